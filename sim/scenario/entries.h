#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/errors.h"
#include "sim/scenario/document.h"
#include "sim/scenario/fault.h"

/// Checked access to a document's values. Each mistake is a `Fault` at the value.
namespace gcsim {

/// A key and its value.
struct Entry {
  std::string key;
  Position position;
  const YamlNode* value;

  bool is_empty() const { return value->kind == YamlNode::Kind::nothing; }
  std::string_view text() const;

  /// Applies one of the functions of quantity.h.
  template <class Parse>
  auto parsed(Parse parse) const {
    try {
      return parse(text());
    } catch (const UserError& error) {
      throw Fault{value->position, error.what()};
    }
  }

  std::uint64_t number(std::uint64_t least, std::uint64_t most) const;
  /// The index of the word among `words`.
  std::size_t choice(std::span<const std::string_view> words) const;
  bool is(std::string_view word) const;
  bool is_true() const;
  /// Text, or `{en: ..., zh: ...}`.
  Prose prose() const;
  /// The elements of a list, each under this key. A single value counts as a list of one.
  std::vector<Entry> elements() const;
};

/// A mapping, none of whose keys stands twice.
class Entries {
 public:
  /// The format's own keys may be typed in any letter case; users' names are taken as they are.
  enum class Keys : std::uint8_t { keywords, names };

  Entries(const YamlNode& mapping, Keys keys);

  const Entry* find(std::string_view key) const;
  /// `example` shows the missing key in use.
  const Entry& require(std::string_view key, std::string_view example) const;
  void allow_only(std::span<const std::string_view> keys, std::string_view owner) const;

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  std::size_t size() const { return entries_.size(); }

 private:
  Position position_;
  std::vector<Entry> entries_;
};

/// "Load_Classes" and "load classes" are both "load-classes".
std::string as_keyword(std::string_view text);

/// "a, b or c".
std::string one_of(std::span<const std::string_view> words);

}  // namespace gcsim
