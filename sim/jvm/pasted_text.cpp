#include "sim/jvm/pasted_text.h"

#include <algorithm>
#include <array>

#include "sim/base/spelling.h"

namespace gcsim {
namespace {

/// The ASCII character that a typesetter's or an input method's character stands for.
char plain_form(char32_t c) {
  if (c <= ' ') return c == '\n' || c == '\r' ? '\n' : ' ';
  if (c < 0x80) return static_cast<char>(c);
  if (c >= U'！' && c <= U'～') return static_cast<char>(c - U'！' + '!');
  if ((c >= U'‐' && c <= U'―') || c == U'−' || c == U'﹣' || c == U'﹘') return '-';
  if (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000) return ' ';
  if (c == U'、' || c == U'。' || c == U'､') return ',';
  if (c == U'∶' || c == U'﹕') return ':';
  if (c >= U'‘' && c <= U'‟') return '"';
  return PastedText::foreign;
}

bool is_invisible(char32_t c) { return c == 0xAD || (c >= 0x200B && c <= 0x200F) || c == 0x2060 || c == 0xFEFF; }

}  // namespace

PastedText::PastedText(std::span<const std::string> words) {
  for (const std::string& word : words) append(word);
  lower_ = lower_case(plain_);
}

void PastedText::append(std::string_view word) {
  const std::size_t index = word_of_.empty() ? 0 : word_of_.back() + 1;
  while (!word.empty()) {
    const auto lead = static_cast<unsigned char>(word[0]);
    char32_t c = lead < 0xC0 ? lead : lead & (lead < 0xE0 ? 0x1F : 0x0F);
    std::size_t size = 1;
    for (; lead >= 0xC0 && size < word.size() && continues_character(word[size]); ++size)
      c = c << 6 | (word[size] & 0x3F);
    if (!is_invisible(c)) add(plain_form(c), word.substr(0, size), index);
    word.remove_prefix(size);
  }
  add(word_end, "", index);
}

void PastedText::add(char plain, std::string_view typed, std::size_t word) {
  plain_ += plain;
  typed_.push_back(typed);
  word_of_.push_back(word);
}

std::size_t PastedText::after_spaces(std::size_t at) const {
  while (at < plain_.size() && is_space(plain_[at])) ++at;
  return at;
}

std::size_t PastedText::end_of_line(std::size_t at) const {
  while (plain_[at] != '\n' && plain_[at] != word_end) ++at;
  return at;
}

bool PastedText::has(std::size_t at, std::initializer_list<std::string_view> starts) const {
  const std::string_view rest = std::string_view{lower_}.substr(std::min(at, lower_.size()));
  return std::any_of(starts.begin(), starts.end(), [&](std::string_view start) { return rest.starts_with(start); });
}

bool PastedText::starts_gc_flag(std::size_t at) const {
  if (peek(at) != '-') return false;
  at = after_spaces(at + 1);
  if (has(at, {"xx"})) return peek(after_spaces(at + 2)) == ':';
  if (has(at, {"xms", "xmx", "xmn", "xss"})) return is_digit(peek(after_spaces(at + 3)));
  return has(at, {"xlog:", "xloggc:", "verbose:"});
}

bool PastedText::starts_flag(std::size_t at) const {
  return starts_gc_flag(at) || (peek(at) == '-' && !is_space(peek(at + 1)));
}

bool PastedText::begins_with_comment(std::string_view lower_case_text) {
  constexpr std::array signs{"#", "rem ", "@rem ", "::", "@echo "};
  return std::ranges::any_of(signs, [&](std::string_view sign) { return lower_case_text.starts_with(sign); });
}

bool PastedText::starts_comment(std::size_t at) const {
  return begins_with_comment(std::string_view{lower_}.substr(at));
}

// As in `export JAVA_OPTS="$JAVA_OPTS`, or `set CATALINA_OPTS=%CATALINA_OPTS%`.
std::size_t PastedText::after_shell_variable(std::size_t at) const {
  std::size_t start = at;
  for (const std::string_view keyword : {"export", "set", "env", "environment="}) {
    if (has(at, {keyword})) start = after_spaces(at + keyword.size());
  }
  if (start != at && is_quote(peek(start))) ++start;
  const bool is_read = is_one_of(peek(start), "$%");
  while (is_one_of(peek(start), "$%{")) ++start;
  std::size_t end = start;
  while (is_letter_or_digit(peek(end)) || peek(end) == '_') ++end;
  const std::string_view name = std::string_view{lower_}.substr(start, end - start);
  if (!name.ends_with("_opts") && !name.ends_with("_options")) return at;
  if (!is_read && peek(end) == '+') ++end;
  return is_one_of(peek(end), is_read ? "}%" : "=") ? end + 1 : is_read ? end : at;
}

// As in `java`, `$ java` or `/usr/bin/java`, with a flag after it.
std::size_t PastedText::after_launcher(std::size_t at) const {
  const std::size_t start = is_one_of(peek(at), "$>") && is_space(peek(at + 1)) ? after_spaces(at + 1) : at;
  std::size_t end = start;
  while (!is_space(peek(end)) && end < start + longest_name) ++end;
  std::string_view name = std::string_view{lower_}.substr(start, end - start);
  if (name.ends_with('"')) name.remove_suffix(1);
  if (name.ends_with(".exe")) name.remove_suffix(4);
  const bool is_java = name == "java" || name.ends_with("bin/java") || name.ends_with("bin\\java");
  std::size_t next = end;
  while (is_java && next < plain_.size() && is_separator(plain_[next])) ++next;
  return is_java && starts_flag(next) ? end : at;
}

std::size_t PastedText::after_label(std::size_t at) const {
  if (const std::size_t end = after_shell_variable(at); end != at) return end;
  if (const std::size_t end = after_launcher(at); end != at) return end;
  // The head of a JDK 8 log.
  if (has(at, {"commandline"}) && has(after_spaces(at + 11), {"flags:"})) return plain_.find(':', at) + 1;
  if (!has(at, {"vm", "jvm"})) return at;
  std::size_t end = after_spaces(lower_.find('m', at) + 1);
  if (!has(end, {"arg", "option"}) && peek(end) != foreign) return at;
  while (is_letter(peek(end)) || peek(end) == foreign) ++end;
  end = after_spaces(end);
  return peek(end) == ':' ? end + 1 : at;
}

}  // namespace gcsim
