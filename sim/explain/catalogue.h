#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/base/units.h"

namespace gcsim {

struct CollectorDescriptor;

enum class Language : std::uint8_t { english, chinese };

/// From "en" or "zh", and also "zh-CN" or "zh_CN.UTF-8". Throws `UserError`.
Language parse_language(std::string_view text);

/// What `{name}` stands for in a sentence.
struct Word {
  std::string_view name;
  std::string text;
  double value = 0;  ///< For conditions.
};
using Words = std::vector<Word>;

namespace words {
/// In the logs' unit where that is readable: "528B", "6815K", "1234M".
std::string size_text(Bytes size);
std::string duration_text(Nanos time);

inline Word size(std::string_view name, Bytes value) { return {name, size_text(value), static_cast<double>(value)}; }
inline Word duration(std::string_view name, Nanos value) {
  return {name, duration_text(value), static_cast<double>(value)};
}
inline Word number(std::string_view name, std::uint64_t value) {
  return {name, std::to_string(value), static_cast<double>(value)};
}
inline Word text(std::string_view name, std::string_view value) {
  return {name, std::string{value}, value.empty() ? 0.0 : 1.0};
}
}  // namespace words

/// Every sentence of one language: all embedded files named `*.en.txt` or `*.zh.txt`, whose lines read `key = text`.
///
///     {name}               a word; {name:exact} is its bare number
///     {name|page|pages}    a count with its noun
///     {@key}               another text
///     {@key if a<b}        the same, if two words or numbers compare so by <, > or =
///
/// A key such as `serial,parnew/key` holds for those collectors alone. Quotes keep the space that a text begins with.
class Catalogue {
 public:
  /// A collector's own sentences, from its descriptor or its folder, come first. English fills the gaps in Chinese.
  explicit Catalogue(Language language, const CollectorDescriptor* collector = nullptr);

  Language language() const { return language_; }
  bool has(std::string_view key) const { return texts_.contains(key); }

  /// Empty for an unknown key. A placeholder that has no word stays as it is.
  std::string say(std::string_view key, const Words& words = {}) const;
  /// The text as it was written.
  std::string_view raw(std::string_view key) const;
  /// The keys with this prefix and their texts, sorted: for a page that needs its own words.
  std::vector<std::pair<std::string_view, std::string_view>> starting_with(std::string_view prefix) const;

  /// Two sentences in a row, with a space between them if the language has spaces.
  std::string join(std::string first, std::string_view next) const;

 private:
  void add_files(std::string_view collector, int rank);
  void add(std::string_view file, std::string_view collector);
  void expand(std::string& out, std::string_view text, const Words& words, int depth) const;

  Language language_;
  std::unordered_map<std::string_view, std::string_view> texts_;
  std::vector<std::pair<std::string_view, std::string_view>> restricted_;  ///< Applied after all files are read.
};

/// The lines of a data file, trimmed, without the empty ones and the comments.
std::vector<std::string_view> data_lines(std::string_view file);

}  // namespace gcsim
