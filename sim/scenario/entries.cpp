#include "sim/scenario/entries.h"

#include <algorithm>
#include <array>
#include <map>

#include "sim/base/spelling.h"
#include "sim/scenario/quantity.h"

namespace gcsim {

std::string as_keyword(std::string_view text) {
  std::string word = lower_case(trimmed(text));
  std::ranges::replace_if(
      word, [](char c) { return c == '_' || c == ' '; }, '-');
  return word;
}

std::string one_of(std::span<const std::string_view> words) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
    list += words[i];
  }
  return list;
}

std::string_view Entry::text() const {
  if (is_empty()) refuse(position, "'{}' has no value. Write one after the colon.", key);
  if (value->kind != YamlNode::Kind::text) {
    refuse(value->position, "'{}' takes a single value. Check the indentation, and quote text that has brackets.", key);
  }
  return trimmed(value->text);
}

std::uint64_t Entry::number(std::uint64_t least, std::uint64_t most) const {
  const std::uint64_t result = parsed(parse_size);
  if (result < least) refuse(value->position, "'{}' must be at least {}.", key, least);
  if (result > most) refuse(value->position, "'{}' can be at most {}.", key, most);
  return result;
}

std::size_t Entry::choice(std::span<const std::string_view> words) const {
  const auto found = std::ranges::find(words, as_keyword(text()));
  if (found == words.end()) {
    refuse(value->position, "'{}' takes {}, not '{:.60}'.{}", key, one_of(words), text(), did_you_mean(text(), words));
  }
  return static_cast<std::size_t>(found - words.begin());
}

bool Entry::is(std::string_view word) const { return as_keyword(value->text) == word; }

bool Entry::is_true() const { return choice(std::array<std::string_view, 4>{"true", "false", "yes", "no"}) % 2 == 0; }

Prose Entry::prose() const {
  if (is_empty()) return {};
  if (value->kind != YamlNode::Kind::mapping) return {std::string{text()}, ""};
  const Entries translations{*value, Entries::Keys::keywords};
  translations.allow_only(std::array<std::string_view, 2>{"en", "zh"}, "a translated text");
  const Entry* chinese = translations.find("zh");
  const Entry& english = chinese && !translations.find("en") ? *chinese : translations.require("en", "en: Hello");
  return {std::string{english.text()}, chinese ? std::string{chinese->text()} : ""};
}

std::vector<Entry> Entry::elements() const {
  if (value->kind != YamlNode::Kind::list) return {*this};
  std::vector<Entry> all;
  for (const YamlNode* child : value->children) all.push_back({key, child->position, child});
  return all;
}

Entries::Entries(const YamlNode& mapping, Keys keys) : position_{mapping.position} {
  std::map<std::string, std::uint32_t> lines;
  for (std::size_t i = 0; i + 1 < mapping.children.size(); i += 2) {
    const YamlNode& key = *mapping.children[i];
    if (key.kind != YamlNode::Kind::text)
      refuse(key.position, "A key must be a word. Look for a stray comma or bracket.");
    std::string name = keys == Keys::keywords ? as_keyword(key.text) : key.text;
    const auto [earlier, fresh] = lines.emplace(name, key.position.line);
    if (!fresh) {
      refuse(key.position,
             "'{:.60}' already stands in line {}. Remove one or, if this is a new step, begin it with '- '.", name,
             earlier->second);
    }
    entries_.push_back({std::move(name), key.position, mapping.children[i + 1]});
  }
}

const Entry* Entries::find(std::string_view key) const {
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  return found == entries_.end() ? nullptr : &*found;
}

const Entry& Entries::require(std::string_view key, std::string_view example) const {
  const Entry* entry = find(key);
  if (!entry) refuse(position_, "'{}' is missing. Write it as in {}.", key, example);
  return *entry;
}

void Entries::allow_only(std::span<const std::string_view> keys, std::string_view owner) const {
  for (const Entry& entry : entries_) {
    if (std::ranges::find(keys, entry.key) != keys.end()) continue;
    std::string fix = did_you_mean(entry.key, keys);
    if (fix.empty() && entry.is_empty()) fix = " Between braces a comma ends a value, so put such a value in quotes.";
    refuse(entry.position, "'{:.60}' is not a key of {}, which takes {}.{}", entry.key, owner, one_of(keys), fix);
  }
}

}  // namespace gcsim
