#include "sim/scenario/java_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <set>

#include "sim/base/characters.h"

namespace gcsim {
namespace {

constexpr std::string_view keywords =
    " _ abstract assert boolean break byte case catch char class const continue default do double else enum extends"
    " false final finally float for goto if implements import instanceof int interface long native new null package"
    " private protected public return short static strictfp super switch synchronized this throw throws transient true"
    " try void volatile while ";

/// The program's own code needs these.
constexpr std::string_view taken_types =
    " Critical Exception IllegalStateException InheritableThreadLocal Integer JDK Lifetime Loader Long Math ClassLoader"
    " Builder OutOfMemoryError State String SuppressWarnings System Thread ThreadLocal Twin Variables "
    "UncaughtExceptionHandler Worker ";

bool is_among(std::string_view name, std::string_view words) {
  return words.find(fmt::format(" {} ", name)) != words.npos;
}

bool is_plain_character(char c) { return is_letter_or_digit(c) || c == '_'; }
bool is_plain(std::string_view name) { return std::ranges::all_of(name, is_plain_character); }

}  // namespace

std::string java_escaped(std::string_view text) {
  std::string escaped;
  for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(text.data(), text.data() + text.size())) {
    // javac reads \uXXXX before all else, so a line end must not be written that way.
    if (unit < ' ') {
      escaped += unit == '\n' ? "\\n" : fmt::format("\\{:03o}", static_cast<int>(unit));
    } else if (unit > '~') {
      escaped += fmt::format("\\u{:04x}", static_cast<int>(unit));
    } else {
      if (unit == '\\' || unit == '"') escaped += '\\';
      escaped += static_cast<char>(unit);
    }
  }
  return escaped;
}

JavaNames::JavaNames(const Scenario& scenario) : scenario_{scenario} {
  std::set<std::string_view> seen;
  for (const Variable& variable : scenario.variables) {
    const std::string name = is_plain(variable.name) ? "v_" + variable.name : "v";
    const bool unique = is_plain(variable.name) && seen.insert(variable.name).second;
    variables_.push_back(unique ? name : fmt::format("{}${}", name, variables_.size()));
  }
}

std::string JavaNames::type(std::uint32_t class_index) const {
  const std::string& name = scenario_.classes[class_index].name;
  const bool usable = is_plain(name) && name[0] >= 'A' && name[0] <= 'Z' && !is_among(name, taken_types);
  return usable ? name : fmt::format("Class${}", class_index);
}

std::string JavaNames::field(std::string_view name) {
  if (is_among(name, keywords)) return fmt::format("{}$", name);
  std::string spelling;
  for (const char c : name) {
    spelling += is_plain_character(c) ? std::string{c} : fmt::format("${:02x}", static_cast<unsigned char>(c));
  }
  return spelling;
}

}  // namespace gcsim
