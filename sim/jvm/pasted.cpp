#include "sim/jvm/pasted.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/base/characters.h"
#include "sim/base/spelling.h"
#include "sim/jvm/known_flags.h"
#include "sim/jvm/pasted_text.h"

namespace gcsim {
namespace {

class Scanner : PastedText {
 public:
  explicit Scanner(std::span<const std::string> words) : PastedText{words}, words_{words} {}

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
      } else if (starts_comment(at_)) {
        const std::string_view comment = std::string_view{plain_}.substr(at_, end_of_line(at_) - at_);
        result.has_flag_in_comment |= comment.find("-X") != comment.npos;
        at_ += comment.size();
      } else if (starts_flag(at_)) {
        result.flags.push_back(flag());
      } else if (!skip_label()) {
        result.others.push_back(typed_until([&] { return is_space(plain_[at_]); }));
      }
    }
    return result;
  }

 private:
  bool skip_label() {
    const std::size_t start = std::exchange(at_, after_label(at_));
    return at_ != start;
  }

  bool holds_flags() const {
    std::size_t at = at_;
    while (plain_[at] != word_end && is_separator(plain_[at])) ++at;
    const bool is_comment = starts_comment(at) && plain_[end_of_line(at)] == '\n';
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

  /// As in `-Dx=1-Xmx64m`, but not in `-Xloggc:gc-Xmx64m.log`.
  bool is_flag_after_lost_space() const {
    if (!has(at_, {"-xms", "-xmx", "-xmn", "-xss"})) return has(at_, {"-xx:"});
    std::size_t end = at_ + 4;
    while (is_digit(peek(end))) ++end;
    return end > at_ + 4 && has(end, {"k", "m", "g"}) && (is_separator(peek(end + 1)) || starts_gc_flag(end + 1));
  }

  /// A path or a command may hold spaces and dashes, so only the plain start of another flag or a comment ends it.
  bool ends_free_text(bool parted) const {
    if (!parted) return is_flag_after_lost_space();
    if (plain_[at_] == '#') return is_space(peek(at_ + 1)) || peek(at_ + 1) == '-';
    return starts_gc_flag(at_) || has(at_, {"-x", "xx:", "-server", "-javaagent:", "-agent"}) ||
           plain_.compare(at_, 2, "-D") == 0;
  }

  bool is_closed(std::size_t quote) const {
    const std::array stops{plain_[quote], '\n', word_end};
    return plain_[plain_.find_first_of(stops.data(), quote + 1, stops.size())] == plain_[quote];
  }

  bool closes_quote_around_flags() const {
    return is_quote(plain_[at_]) &&
           (plain_[at_] == open_quote_ ? is_separator(peek(at_ + 1)) : plain_[at_] == '"' && peek(at_ + 1) == word_end);
  }

  /// Curly quotes around a file's name go, but in `-Xlog`, which has `mended` characters, they become ASCII ones.
  std::string free_text(std::string_view mended = "") {
    std::string text;
    std::size_t kept = 0;
    bool parted = is_space(plain_[at_ - 1]);
    char inner_quote = ' ';
    for (; peek(at_) != word_end && plain_[at_] != '\n'; ++at_) {
      if (inner_quote == ' ' && (ends_free_text(parted) || closes_quote_around_flags())) break;
      const char c = plain_[at_];
      const bool opens = inner_quote == ' ' && is_quote(c) && is_one_of(plain_[at_ - 1], "=: ") && is_closed(at_);
      const bool closes = is_quote(c) && c == inner_quote;
      if (opens || closes) inner_quote = opens ? c : ' ';
      if ((opens || closes) && typed_[at_].size() > 1) {
        text += mended.empty() ? "" : "\"";
      } else {
        is_one_of(c, mended) && plain_[at_ - 1] != foreign ? text += c : text += typed_[at_];
      }
      if (is_one_of(c, mended) && continues_xlog(after_spaces(at_ + 1))) at_ = after_spaces(at_ + 1) - 1;
      parted = is_one_of(c, " ,;\\") || (parted && is_separator(c));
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
      const bool next_word_is_empty = at_ + 1 < plain_.size() && plain_[at_] == word_end && plain_[at_ + 1] == word_end;
      if (next_word_is_empty) return text + ' ';
      at_ = after_spaces(at_);
      return text + ' ' + free_text();
    }
    at_ = start;
    return '-' + (is_property_of_flags() ? flags_for_another_jvm() : free_text());
  }

  /// As in `-Dchild.opts=-Xmx1g`.
  bool is_property_of_flags() const {
    std::size_t at = at_;
    while (!is_space(peek(at)) && plain_[at] != '=' && at < at_ + longest_name) ++at;
    return plain_[at_] == 'D' && has(at, {"=-x"});
  }

  /// They fill an argument of their own, as `java` would have it. In a pasted line, a space ends them.
  std::string flags_for_another_jvm() {
    const bool has_own_word = at_ == 1 || plain_[at_ - 2] == word_end;
    return typed_until(
        [&] { return has_own_word ? plain_[at_] == '\n' : is_space(plain_[at_]) || closes_quote_around_flags(); });
  }

  std::span<const std::string> words_;
  std::size_t at_ = 0;
  char open_quote_ = ' ';  ///< Around the flags.
};

/// A comment, a value in quotes or a command may hold spaces, so the rest of its line stays one word.
std::vector<std::string> split_at_spaces(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t start = 0, end = 0; (start = text.find_first_not_of(" \t\n", end)) != std::string_view::npos;) {
    end = text.find_first_of(" \t\n", start);
    const std::string word = lower_case(text.substr(start, end - start));
    const bool is_comment = PastedText::begins_with_comment(word + ' ');
    const std::size_t quote = word.find_first_of("\"'", word.find('=', word.find('-')));
    const bool opens_quote = quote != word.npos && word[quote - 1] == '=' && word.rfind(word[quote]) == quote;
    if (is_comment || opens_quote || word.starts_with("-xx:on")) end = text.find('\n', start);
    words.emplace_back(text.substr(start, end - start)) += is_comment ? " \n" : "";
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
