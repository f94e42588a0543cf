#include "sim/jvm/pasted.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "sim/base/characters.h"
#include "sim/base/spelling.h"
#include "sim/jvm/known_flags.h"

namespace gcsim {
namespace {

constexpr char word_end = '\0';
constexpr char foreign = '\x7f';

bool is_space(char c) { return c == ' ' || c == '\n' || c == word_end; }
bool is_quote(char c) { return c == '"' || c == '\''; }
bool is_separator(char c) { return is_space(c) || is_quote(c) || is_one_of(c, ",;\\`^"); }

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
  return foreign;
}

bool is_invisible(char32_t c) { return c == 0xAD || (c >= 0x200B && c <= 0x200F) || c == 0x2060 || c == 0xFEFF; }

/// Reads the words as one text of plain characters, each of which remembers how it was typed.
class Scanner {
 public:
  explicit Scanner(std::span<const std::string> words) : words_{words} {
    for (const std::string& word : words) append(word);
    lower_ = lower_case(plain_);
  }

  PastedFlags scan() {
    PastedFlags result;
    while (at_ < plain_.size()) {
      const bool starts_word = at_ == 0 || plain_[at_ - 1] == word_end;
      if (starts_word && !holds_flags()) {
        result.others.push_back(words_[word_of_[at_]]);
        at_ = plain_.find(word_end, at_) + 1;
      } else if (is_separator(plain_[at_])) {
        if (is_quote(plain_[at_])) open_quote_ = open_quote_ == plain_[at_] ? ' ' : plain_[at_];
        ++at_;
      } else if (plain_[at_] == '#') {
        at_ = end_of_line(at_);
      } else if (starts_flag(at_)) {
        result.flags.push_back(flag());
      } else if (!skip_label()) {
        result.others.push_back(typed_until([&] { return is_space(plain_[at_]); }));
      }
    }
    return result;
  }

 private:
  void append(std::string_view word) {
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

  void add(char plain, std::string_view typed, std::size_t word) {
    plain_ += plain;
    typed_.push_back(typed);
    word_of_.push_back(word);
  }

  char peek(std::size_t at) const { return at < plain_.size() ? plain_[at] : word_end; }

  std::size_t after_spaces(std::size_t at) const {
    while (at < plain_.size() && is_space(plain_[at])) ++at;
    return at;
  }

  std::size_t end_of_line(std::size_t at) const {
    while (plain_[at] != '\n' && plain_[at] != word_end) ++at;
    return at;
  }

  /// Whether one of the lower-case `starts` stands at `at`, in any case.
  bool has(std::size_t at, std::initializer_list<std::string_view> starts) const {
    const std::string_view rest = std::string_view{lower_}.substr(std::min(at, lower_.size()));
    return std::any_of(starts.begin(), starts.end(), [&](std::string_view start) { return rest.starts_with(start); });
  }

  /// A dash that begins a GC flag beyond doubt, with or without spaces around it.
  bool starts_gc_flag(std::size_t at) const {
    if (peek(at) != '-') return false;
    at = after_spaces(at + 1);
    if (has(at, {"xx"})) return peek(after_spaces(at + 2)) == ':';
    if (has(at, {"xms", "xmx", "xmn", "xss"})) return is_digit(peek(after_spaces(at + 3)));
    return has(at, {"xlog:", "xloggc:", "verbose:"});
  }

  bool starts_flag(std::size_t at) const { return starts_gc_flag(at) || (peek(at) == '-' && !is_space(peek(at + 1))); }

  /// As in `export JAVA_OPTS="$JAVA_OPTS`, or `set CATALINA_OPTS=%CATALINA_OPTS%`.
  std::size_t after_shell_variable(std::size_t at) const {
    std::size_t start = at;
    if (has(at, {"export", "set"})) start = after_spaces(lower_.find('t', at) + 1);
    if (start != at && is_quote(peek(start))) ++start;
    const bool is_read = is_one_of(peek(start), "$%");
    while (is_one_of(peek(start), "$%{")) ++start;
    std::size_t end = start;
    while (is_letter_or_digit(peek(end)) || peek(end) == '_') ++end;
    const std::string_view name = std::string_view{lower_}.substr(start, end - start);
    if (!name.ends_with("_opts") && !name.ends_with("_options")) return at;
    return is_one_of(peek(end), is_read ? "}%" : "=") ? end + 1 : is_read ? end : at;
  }

  /// As in `java`, `$ java` or `/usr/bin/java`, with a flag after it.
  std::size_t after_launcher(std::size_t at) const {
    const std::size_t start = is_one_of(peek(at), "$>") && is_space(peek(at + 1)) ? after_spaces(at + 1) : at;
    std::size_t end = start;
    while (!is_space(peek(end))) ++end;
    std::string_view name = std::string_view{lower_}.substr(start, end - start);
    if (name.ends_with('"')) name.remove_suffix(1);
    if (name.ends_with(".exe")) name.remove_suffix(4);
    const bool is_java = name == "java" || name.ends_with("bin/java") || name.ends_with("bin\\java");
    std::size_t next = end;
    while (is_java && next < plain_.size() && is_separator(plain_[next])) ++next;
    return is_java && starts_flag(next) ? end : at;
  }

  /// Where the label of a pasted line ends, such as "java" or "VM Args:"; `at` itself if there is none.
  std::size_t after_label(std::size_t at) const {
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

  bool skip_label() {
    const std::size_t start = std::exchange(at_, after_label(at_));
    return at_ != start;
  }

  bool holds_flags() const {
    std::size_t at = at_;
    while (plain_[at] != word_end && is_separator(plain_[at])) ++at;
    const bool is_comment = plain_[at] == '#' && plain_[end_of_line(at)] == '\n';
    return plain_[at] == word_end || is_comment || starts_flag(at) || after_label(at) != at;
  }

  template <class Ends>
  std::string typed_until(Ends ends) {
    std::string text;
    for (; peek(at_) != word_end && !ends(); ++at_) text += typed_[at_];
    return text;
  }

  /// Up to the next separator or flag, or one of `stops`.
  std::string token(std::string_view stops = "") {
    std::string text;
    for (; !is_separator(peek(at_)) && !is_one_of(plain_[at_], stops) && !starts_gc_flag(at_); ++at_) {
      plain_[at_] == foreign ? text += typed_[at_] : text += plain_[at_];
    }
    return text;
  }

  /// Takes the next character, after any spaces, if it is one of these.
  std::string symbol(std::string_view set) {
    const std::size_t next = after_spaces(at_);
    if (!is_one_of(peek(next), set) || starts_gc_flag(next)) return "";
    at_ = next + 1;
    return {plain_[next]};
  }

  bool number_follows() const { return is_digit(peek(after_spaces(at_))); }

  std::string number() {
    at_ = after_spaces(at_);
    std::string text = token();
    const std::size_t unit = after_spaces(at_);
    const std::size_t end = unit + 1 + has(unit + 1, {"b"});
    if (!is_digit(text.back()) || !has(unit, {"k", "m", "g"}) || !(is_separator(peek(end)) || starts_gc_flag(end))) {
      return text;
    }
    at_ = unit;
    return text + token();
  }

  /// A path or a command may hold spaces and dashes, so only the plain start of another flag or a comment ends it.
  bool ends_free_text(bool parted) const {
    if (!parted) return has(at_, {"-xx:"});
    if (plain_[at_] == '#') return plain_[at_ - 1] == '\n' || is_space(peek(at_ + 1)) || peek(at_ + 1) == '-';
    return starts_gc_flag(at_) || has(at_, {"-x", "-server", "-javaagent:", "-agent"}) ||
           plain_.compare(at_, 2, "-D") == 0 || (plain_[at_ - 1] == '\n' && starts_flag(at_));
  }

  bool closes_quote_around_flags() const {
    return is_quote(plain_[at_]) &&
           (plain_[at_] == open_quote_ ? is_separator(peek(at_ + 1)) : plain_[at_] == '"' && peek(at_ + 1) == word_end);
  }

  /// Curly quotes around a file's name go, but in `-Xlog`, which has `mended` characters, they become ASCII ones.
  std::string free_text(std::string_view mended = "") {
    std::string text;
    std::size_t kept = 0;
    bool parted = false;
    bool is_quoted = false;
    bool quotes_a_name = false;
    for (; peek(at_) != word_end && !ends_free_text(parted) && (is_quoted || !closes_quote_around_flags()); ++at_) {
      const char c = plain_[at_];
      if (c == '"') {
        is_quoted = !is_quoted;
        if (is_quoted) quotes_a_name = typed_[at_] != "\"" && is_one_of(plain_[at_ - 1], "=:");
      }
      if (c == '"' && quotes_a_name) {
        text += mended.empty() ? "" : "\"";
      } else {
        is_one_of(c, mended) && plain_[at_ - 1] != foreign ? text += c : text += typed_[at_];
      }
      if (is_one_of(c, mended) && continues_xlog(after_spaces(at_ + 1))) at_ = after_spaces(at_ + 1) - 1;
      parted = is_one_of(c, " \n,;\\") || (parted && is_separator(c));
      if (!parted) kept = text.size();
    }
    text.resize(kept);
    return text;
  }

  /// Tells "-Xlog:gc*, safepoint" from "-Xlog:gc*, gc-demo.yaml".
  bool continues_xlog(std::size_t at) const {
    if (!has(at,
             {"gc", "safepoint", "file", "std", "time", "uptime", "utctime", "level", "tags", "pid", "tid", "none"}))
      return false;
    while (is_letter(peek(at))) ++at;
    return is_separator(peek(at)) || is_one_of(peek(at), ":=+*");
  }

  std::string xx_flag() {
    std::string text = symbol(":");
    const std::string sign = symbol("+-");
    if (is_letter(peek(after_spaces(at_)))) at_ = after_spaces(at_);
    text += sign + token(sign.empty() ? "=" : "");
    if (!sign.empty() || symbol("=").empty()) return text;
    const bool names_a_path = text.ends_with("Path") || text.ends_with("File");
    const bool numeric = !names_a_path && (number_follows() || (peek(at_) == '-' && is_digit(peek(at_ + 1))));
    while (at_ < plain_.size() && plain_[at_] == ' ') ++at_;
    return text + '=' + (numeric ? number() : free_text());
  }

  std::string flag() {
    at_ = after_spaces(at_ + 1);
    if (starts_gc_flag(at_)) at_ = after_spaces(at_ + 1);  // An editor's long dash, typed out as two.
    const auto take = [&](std::size_t count) { return '-' + plain_.substr(std::exchange(at_, at_ + count), count); };
    if (has(at_, {"xx"}) && peek(after_spaces(at_ + 2)) == ':') {
      const std::string start = take(2);
      return start + xx_flag();
    }
    if (has(at_, {"xms", "xmx", "xmn", "xss"})) {
      const std::string start = take(3);
      return start + (number_follows() ? number() : token());
    }
    if (has(at_, {"xloggc:", "xlog:", "verbose:"})) {
      const std::string start = take(plain_.find(':', at_) + 1 - at_);
      if (!starts_flag(after_spaces(at_))) at_ = after_spaces(at_);
      return start + (start == "-verbose:" ? token() : free_text(start == "-Xlog:" ? ":,=+*" : ""));
    }
    return launcher_option();
  }

  std::string launcher_option() {
    const std::size_t start = at_;
    const std::string text = '-' + token();
    const LauncherOption* option = find_launcher_option(text);
    if (!option || option->form == LauncherOption::exact) return text;
    if (option->form == LauncherOption::with_value && text == option->name) {
      at_ = after_spaces(at_);
      return text + ' ' + free_text();
    }
    at_ = start;
    return '-' + free_text();
  }

  std::span<const std::string> words_;
  std::string plain_;
  std::string lower_;
  std::vector<std::string_view> typed_;
  std::vector<std::size_t> word_of_;
  std::size_t at_ = 0;
  char open_quote_ = ' ';  ///< Around the flags.
};

/// A comment stays in one word with the end of its line.
std::vector<std::string> split_at_spaces(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t start = 0, end = 0; (start = text.find_first_not_of(" \t\n", end)) != std::string_view::npos;) {
    const bool is_comment = text[start] == '#';
    end = text.find_first_of(is_comment ? "\n" : " \t\n", start);
    words.emplace_back(text.substr(start, end - start)) += is_comment ? "\n" : "";
  }
  return words;
}

}  // namespace

PastedFlags clean_flags(std::span<const std::string> words) {
  PastedFlags result = Scanner{words}.scan();
  // Nothing was mended if the flags and the other words, taken in their order, are the words as they stood.
  auto flag = result.flags.begin();
  auto other = result.others.begin();
  for (std::size_t i = 0; i < words.size() && !result.mended; ++i) {
    const std::string_view next = flag == result.flags.end() ? std::string_view{} : *flag;
    const bool with_value = i + 1 < words.size() && next == words[i] + ' ' + words[i + 1];
    if (!next.empty() && (next == words[i] || (with_value && find_launcher_option(words[i])))) {
      ++flag;
      i += with_value;
    } else if (other != result.others.end() && *other == words[i]) {
      ++other;
    } else {
      result.mended = !words[i].empty();
    }
  }
  return result;
}

PastedFlags clean_flags(std::string_view text) { return clean_flags(split_at_spaces(text)); }

}  // namespace gcsim
