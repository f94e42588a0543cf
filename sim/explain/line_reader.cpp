#include "sim/explain/line_reader.h"

#include <algorithm>
#include <utility>

#include "sim/base/characters.h"
#include "sim/base/embedded.h"
#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/explain/catalogue.h"

namespace gcsim {
namespace {

constexpr std::size_t no_match = std::string_view::npos;
constexpr std::string_view digits = "0123456789";

bool is_in_word(char c) { return is_letter(c) || (c & 0x80) != 0; }

std::size_t index_of(char first) { return is_digit(first) ? '0' : first & 0x7F; }

std::size_t span_of(std::string_view text, std::string_view characters, std::size_t from = 0) {
  return std::min(text.find_first_not_of(characters, from), text.size());
}

// "0x00fe", "12", "0.003", "0,003" as some locales have it, and "6815K".
std::size_t number_length(std::string_view text) {
  if (text.starts_with("0x")) return span_of(text, "0123456789abcdef", 2);
  std::size_t end = span_of(text, digits);
  if (end == 0) return no_match;
  const auto at = [&](std::size_t index) { return index < text.size() ? text[index] : ' '; };
  if ((at(end) == '.' || at(end) == ',') && is_digit(at(end + 1))) end = span_of(text, digits, end + 1);
  const bool has_unit = is_one_of(at(end), "BKMG") && !is_in_word(at(end + 1));
  return end + (has_unit ? 1 : 0);
}

// Up to `stop`, but not one inside parentheses: "System.gc()".
std::size_t text_length(std::string_view text, std::string_view stop) {
  constexpr std::size_t longest = 200;
  if (stop.empty()) return text.size();
  int depth = 0;
  for (std::size_t at = 0; at < std::min(text.size(), longest); ++at) {
    if (depth == 0 && text[at] == stop[0]) return at;
    depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
  }
  return no_match;
}

std::size_t match(std::string_view pattern, std::string_view text, std::vector<Fragment::Field>& fields) {
  std::string_view rest = text;
  while (!pattern.empty()) {
    std::size_t taken = rest.starts_with(pattern[0]) ? 1 : no_match;
    std::size_t used = 1;
    if (pattern[0] == ' ') {
      taken = span_of(rest, " ");
    } else if (pattern[0] == '{') {
      used = pattern.find('}') + 1;
      const bool is_text = pattern[used - 2] == '*';
      taken = is_text ? text_length(rest, pattern.substr(used)) : number_length(rest);
      fields.push_back({pattern.substr(1, used - (is_text ? 3 : 2)), rest.substr(0, taken)});
    }
    if (taken == no_match) return no_match;
    pattern.remove_prefix(used);
    rest.remove_prefix(taken);
  }
  const std::size_t length = text.size() - rest.size();
  return !rest.empty() && is_in_word(rest[0]) && is_in_word(text[length - 1]) ? no_match : length;
}

void set_attribute(LinePattern& pattern, std::string_view attribute) {
  using Member = std::string_view LinePattern::*;
  constexpr std::array<std::pair<std::string_view, Member>, 6> members{{{"part=", &LinePattern::part},
                                                                        {"in=", &LinePattern::within},
                                                                        {"pause=", &LinePattern::pause},
                                                                        {"by=", &LinePattern::collectors},
                                                                        {"jdk=", &LinePattern::jdks},
                                                                        {"flag=", &LinePattern::flag}}};
  for (const auto& [name, member] : members) {
    if (!attribute.starts_with(name)) continue;
    pattern.*member = attribute.substr(name.size());
    return;
  }
  ensure(attribute == "stamp" || attribute == "once", "the pattern '{}' has the unknown attribute '{}'", pattern.text,
         attribute);
  pattern.is_labelled_once = true;
  pattern.is_stamp = attribute == "stamp";
}

// A range of addresses, "[low, high)", opens nothing.
bool opens_bracket(std::string_view pattern) {
  return pattern.starts_with('[') && !pattern.starts_with("[{") && !pattern.ends_with(']');
}

}  // namespace

LineReader::LineReader() {
  constexpr std::string_view arrow = " => ";
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.ends_with("/lines.txt")) continue;
    for (const std::string_view line : data_lines(file.text)) {
      const std::vector<std::string_view> words = split(line.substr(line.find(arrow) + arrow.size()), ' ');
      std::string_view text = trimmed(line.substr(0, line.find(arrow)));
      if (text.starts_with('\\')) text.remove_prefix(1);
      LinePattern pattern{text, words[0]};
      for (const std::string_view attribute : std::span{words}.subspan(1)) set_attribute(pattern, attribute);
      patterns_[text[0] == '{' ? '0' : index_of(text[0])].push_back(pattern);
    }
  }
}

// Of two that are as long, the one that leaves less open wins.
std::optional<Fragment> LineReader::longest_match(std::string_view text, std::string_view part) const {
  Fragment best;
  std::vector<Fragment::Field> fields;
  for (const LinePattern& pattern : patterns_[index_of(text[0])]) {
    if (!pattern.within.empty() && (pattern.within == "any" ? part.empty() : pattern.within != part)) continue;
    fields.clear();
    const std::size_t length = match(pattern.text, text, fields);
    if (length == no_match || length < best.text.size()) continue;
    if (length == best.text.size() && fields.size() >= best.fields.size()) continue;
    best = {&pattern, text.substr(0, length), pattern.part.empty() ? part : pattern.part, fields};
  }
  return best.pattern != nullptr ? std::optional{std::move(best)} : std::nullopt;
}

std::vector<Fragment> LineReader::read(std::string_view line) {
  constexpr std::size_t deepest = 8;
  std::vector<std::string_view> open = open_;
  std::string_view part = open.empty() ? "" : open.back();
  std::vector<Fragment> fragments;
  std::size_t known = 0;
  std::size_t unknown = 0;
  while (!line.empty()) {
    std::size_t length = 1;
    if (std::optional<Fragment> fragment = longest_match(line, part)) {
      length = fragment->text.size();
      known += fragment->pattern->is_stamp ? 0 : length;
      if (opens_bracket(fragment->pattern->text)) open.push_back(fragment->part);
      if (fragment->text.back() != ']') part = fragment->part;
      fragments.push_back(std::move(*fragment));
    } else if (is_in_word(line[0]) || is_digit(line[0])) {
      while (length < line.size() && (is_digit(line[0]) ? is_digit : is_in_word)(line[length])) ++length;
      unknown += length;
    } else if (line[0] == '[') {
      open.push_back(part = "");
    } else if (line[0] == ']') {
      if (!open.empty()) open.pop_back();
      part = open.empty() ? "" : open.back();
    }
    line.remove_prefix(length);
  }
  const bool is_known = known > 2 * unknown || std::ranges::any_of(fragments, [](const Fragment& fragment) {
                          return !fragment.pattern->pause.empty() && fragment.pattern->within.empty();
                        });
  if (!is_known) return {};
  open_ = open.size() > deepest ? std::vector<std::string_view>{} : std::move(open);
  return fragments;
}

}  // namespace gcsim
