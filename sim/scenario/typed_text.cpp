#include "sim/scenario/typed_text.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <iterator>
#include <optional>

#include "sim/base/spelling.h"
#include "sim/scenario/fault.h"
#include "sim/scenario/limits.h"

namespace gcsim {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;
constexpr char32_t byte_order_mark = 0xFEFF;

template <class Unit>
std::string to_utf8(std::basic_string_view<Unit> units) {
  std::string text;
  std::uint32_t line = 1;
  std::size_t line_start = 0;
  for (auto at = units.begin(); at != units.end();) {
    char32_t c = boost::locale::utf::utf_traits<Unit>::decode(at, units.end());
    if (c == '\r' && at != units.end() && *at == '\n') continue;
    if (c == '\r') c = '\n';
    if (!boost::locale::utf::is_valid_codepoint(c) || (c < ' ' && c != '\n' && c != '\t')) {
      refuse({line, static_cast<std::uint32_t>(text.size() - line_start + 1)},
             "This is not UTF-8 text. Save the scenario as UTF-8.");
    }
    if (c != byte_order_mark) Utf8::encode(c, std::back_inserter(text));
    if (c == '\n') {
      ++line;
      line_start = text.size();
    }
  }
  return text;
}

/// The ASCII character that was meant, or `c` itself. 0 stands for an invisible one.
char32_t plain(char32_t c) {
  if (c >= U'！' && c <= U'～') return c - U'！' + '!';
  if (c == 0xA0 || c == 0x202F || c == 0x3000 || (c >= 0x2000 && c <= 0x200A)) return ' ';
  if ((c >= 0x200B && c <= 0x200F) || c == 0x2060) return 0;
  if ((c >= U'‐' && c <= U'—') || c == U'−') return '-';
  switch (c) {
    case U'、': return ',';
    case U'。': return '.';
    case U'【': return '[';
    case U'】': return ']';
    case U'×': return '*';
    case U'“':
    case U'”': return '"';
    case U'‘':
    case U'’': return '\'';
    default: return c;
  }
}

bool is_among(char32_t c, std::u32string_view set) { return set.find(c) != set.npos; }

bool is_translation(std::string_view key) { return key == "en" || key == "zh"; }

bool takes_prose(std::string_view key) {
  return key == "title" || key == "about" || key == "say" || key == "print" || key == "flags" || is_translation(key);
}

/// Follows just enough of YAML to tell punctuation from prose.
class Punctuation {
 public:
  explicit Punctuation(std::string_view text) : rest_{text} {}

  std::string mended() && {
    while (!rest_.empty()) line();
    return std::move(out_);
  }

 private:
  char32_t peek() const {
    auto at = rest_.begin();
    return rest_.empty() ? '\n' : Utf8::decode(at, rest_.end());
  }

  char32_t take() {
    auto at = rest_.begin();
    const char32_t c = Utf8::decode(at, rest_.end());
    rest_ = {at, rest_.end()};
    return c;
  }

  void put(char32_t c) {
    if (c != 0) Utf8::encode(c, std::back_inserter(out_));
    if (c != '\n') return;
    ++line_;
    line_start_ = out_.size();
  }

  std::size_t column() const { return out_.size() - line_start_; }
  Position position() const { return {line_, static_cast<std::uint32_t>(column() + 1)}; }
  bool at_comment() const { return peek() == '#' && (column() == 0 || out_.back() == ' ' || out_.back() == '\t'); }

  void blanks() {
    for (char32_t c = plain(peek()); c == ' ' || c == '\t' || c == 0; c = plain(peek())) {
      // An ideographic space is as wide as two others.
      if (take() == 0x3000) put(' ');
      put(c);
    }
  }

  void rest_of_line() {
    while (peek() != '\n') put(take());
  }

  void line() {
    // A fence that was copied from a web page along with the scenario.
    if (rest_.starts_with("```")) rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    blanks();
    if (peek() != '\n' && prose_key_column_ && column() <= *prose_key_column_) prose_key_column_.reset();
    if (prose_key_column_ && !may_be_structure()) rest_of_line();
    while (peek() != '\n') token();
    if (!rest_.empty()) put(take());
  }

  /// Under a bare "say:" stand either its translations or its text.
  bool may_be_structure() {
    if (prose_begun_ || peek() == '\n' || at_comment()) return false;
    const auto key = key_ahead();
    prose_begun_ = !(key && is_translation(key->name)) && !opens_structure();
    return !prose_begun_;
  }

  bool opens_structure() const { return is_among(peek(), U"{[｛\"'&"); }

  struct Key {
    std::string name;
    std::size_t length;  ///< With the colon.
  };

  std::optional<Key> key_ahead() const {
    std::string name;
    for (auto at = rest_.begin(); at != rest_.end();) {
      const char32_t c = plain(Utf8::decode(at, rest_.end()));
      if (c == ':' && !name.empty())
        return Key{std::string{trimmed(name)}, static_cast<std::size_t>(at - rest_.begin())};
      const bool letter = ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c > 0x7F;
      if (!letter && (name.empty() || !is_among(c, U"-_. "))) break;
      Utf8::encode(c, std::back_inserter(name));
    }
    return std::nullopt;
  }

  void token() {
    const char32_t c = plain(peek());
    if (at_comment()) return rest_of_line();
    if (c == '"' || c == '\'') {
      quoted(true);
    } else if (c == '{' || c == '[' || c == '}' || c == ']' || c == ',' || c == ':' || c == '?' || at_dash()) {
      bracket(c);
    } else if (c == '&' || c == '!') {
      put(take());
      while (peek() > ' ' && !is_among(peek(), U"{[]},")) put(take());
    } else if (const auto key = key_ahead()) {
      key_and_prose(*key);
    } else {
      value();
    }
    blanks();
  }

  bool at_dash() {
    const std::string_view start = rest_;
    const bool dash = plain(take()) == '-' && plain(peek()) <= ' ';
    rest_ = start;
    return dash;
  }

  void bracket(char32_t c) {
    if (c == '{' || c == '[') ++depth_;
    if ((c == '}' || c == ']') && depth_ > 0) --depth_;
    if (depth_ > scenario_limit::nesting)
      refuse(position(), "Nesting is limited to {} levels.", scenario_limit::nesting);
    if (take() != c && c == ':' && plain(peek()) > ' ') {
      out_ += ": ";
    } else {
      put(c);
    }
  }

  void quoted(bool is_prose) {
    const Position start = position();
    const char32_t opening = take();
    const char32_t quote = plain(opening);
    put(quote);
    while (!rest_.empty()) {
      const char32_t c = take();
      if (c == quote || (opening != quote && plain(c) == quote)) return put(quote);
      put(is_prose ? c : plain(c));
      if (c == '\\' && quote == '"' && !rest_.empty()) put(take());
    }
    refuse(start, "This quote is never closed. Add the closing one.");
  }

  void key_and_prose(const Key& key) {
    const std::size_t key_column = column();
    rest_.remove_prefix(key.length);
    out_ += key.name + ':';
    if (plain(peek()) > ' ') put(' ');
    blanks();
    const bool is_prose = takes_prose(lower_case(key.name));
    if (!is_prose && (plain(peek()) == '"' || plain(peek()) == '\'')) quoted(false);
    if (!is_prose || opens_structure()) return;
    if (depth_ > 0) {
      while (!rest_.empty() && !is_among(peek(), U",{[]}｝") && !at_comment()) put(take());
      return;
    }
    prose_key_column_ = key_column;
    prose_begun_ = peek() != '\n' && !at_comment();
    rest_of_line();
  }

  void value() {
    const Position start = position();
    const std::size_t offset = out_.size();
    while (peek() != '\n' && !at_comment()) {
      const char32_t c = plain(peek());
      if (depth_ > 0 && (c == ',' || c == '}' || c == ']')) return;
      if (depth_ > 0 && c == '[') refuse_brackets(start, out_.substr(offset));
      take();
      put(c);
      if (c == ':' && plain(peek()) <= ' ') return;
    }
  }

  [[noreturn]] void refuse_brackets(Position start, std::string typed) {
    for (int open = 0; peek() != '\n' && plain(peek()) != ',' && plain(peek()) != '}';) {
      const char32_t c = plain(take());
      open += (c == '[' ? 1 : 0) - (c == ']' ? 1 : 0);
      if (open < 0) break;
      Utf8::encode(c, std::back_inserter(typed));
    }
    refuse(start, "Between braces or brackets, YAML needs quotes around a value that has brackets. Write \"{:.80}\".",
           trimmed(typed));
  }

  std::string_view rest_;
  std::string out_;
  std::uint32_t line_ = 1;
  std::size_t line_start_ = 0;
  std::uint32_t depth_ = 0;                      ///< Of open braces and brackets.
  std::optional<std::size_t> prose_key_column_;  ///< Lines that are indented further continue this key's prose.
  bool prose_begun_ = false;
};

}  // namespace

std::string decoded(std::string_view bytes) {
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  if (!big_endian && !bytes.starts_with("\xFF\xFE")) return to_utf8(bytes);
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto next = static_cast<unsigned char>(bytes[i + 1]);
    units += static_cast<char16_t>(big_endian ? first << 8 | next : next << 8 | first);
  }
  return to_utf8<char16_t>(units);
}

std::string with_plain_punctuation(std::string_view text) { return Punctuation{text}.mended(); }

std::string with_tab_stops(std::string_view text, std::size_t width) {
  std::string spaced;
  std::size_t column = 0;
  bool indenting = true;
  for (const char c : text) {
    indenting = c == '\n' || (indenting && (c == ' ' || c == '\t' || c == '-'));
    const bool expands = c == '\t' && indenting;
    const std::size_t count = expands ? width - column % width : 1;
    spaced.append(count, expands ? ' ' : c);
    column = c == '\n' ? 0 : column + count;
  }
  return spaced;
}

}  // namespace gcsim
