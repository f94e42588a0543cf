#include "sim/explain/catalogue.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "sim/base/embedded.h"
#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/run/descriptor.h"

namespace gcsim {
namespace {

// Where two files have the same key, the higher rank wins.
enum Rank : std::uint8_t { of_another_collector, shared, own };

Rank rank_of(std::string_view path, std::string_view collector) {
  if (!path.starts_with("collectors/") || path.starts_with("collectors/shared/")) return shared;
  return split(path, '/')[1] == collector ? own : of_another_collector;
}

const Word* find_word(const Words& words, std::string_view name) {
  const auto found = std::ranges::find(words, name, &Word::name);
  return found == words.end() ? nullptr : &*found;
}

double value_of(std::string_view operand, const Words& words) {
  if (const Word* word = find_word(words, operand)) return word->value;
  std::int64_t number = 0;
  std::from_chars(operand.data(), operand.data() + operand.size(), number);
  return static_cast<double>(number);
}

std::string in_form(const Word& word, std::string_view form) {
  if (form == ":exact") return fmt::format("{:.0f}", word.value);
  if (!form.starts_with('|')) return word.text;
  const std::vector<std::string_view> nouns = split(form.substr(1), '|');
  return fmt::format("{} {}", word.text, word.value == 1 ? nouns.front() : nouns.back());
}

// Chinese has a space between a character and a Latin word.
void append_spaced(std::string& out, std::string_view word) {
  const auto lead = static_cast<unsigned char>(out.size() < 3 ? 0 : out[out.size() - 3]);
  const bool follows_character = lead >= 0xE4 && lead <= 0xE9;
  if (follows_character && !word.empty() && (word[0] & 0x80) == 0) out += ' ';
  out += word;
}

bool holds(std::string_view condition, const Words& words) {
  const std::size_t sign = condition.find_first_of("<>=");
  if (sign == std::string_view::npos) return value_of(condition, words) != 0;
  const double left = value_of(condition.substr(0, sign), words);
  const double right = value_of(condition.substr(sign + 1), words);
  return condition[sign] == '<' ? left < right : condition[sign] == '>' ? left > right : left == right;
}

}  // namespace

Language parse_language(std::string_view text) {
  const std::string name = lower_case(text.substr(0, text.find_first_of("-_.")));
  if (name == "en" || name == "english") return Language::english;
  if (name == "zh" || name == "cn" || name == "chinese" || name == "中文") return Language::chinese;
  throw UserError{fmt::format("There are no sentences in '{}'. The languages are en and zh.", text)};
}

std::string words::size_text(Bytes size) {
  if (size > 0 && size < 10 * KB && size % KB != 0) return fmt::format("{}B", size);
  return size < 256 * MB ? fmt::format("{}K", size / KB) : fmt::format("{}M", size / MB);
}

std::string words::duration_text(Nanos time) {
  if (time < 100 * microsecond && time > 0) return fmt::format("{:.3f} ms", in_milliseconds(time));
  if (time < second) return fmt::format("{:.1f} ms", in_milliseconds(time));
  return fmt::format("{:.1f} s", in_seconds(time));
}

std::vector<std::string_view> data_lines(std::string_view file) {
  std::vector<std::string_view> lines = split(file, '\n');
  std::ranges::transform(lines, lines.begin(), trimmed);
  std::erase_if(lines, [](std::string_view line) { return line.empty() || line.starts_with('#'); });
  return lines;
}

Catalogue::Catalogue(Language language, const CollectorDescriptor* collector) : language_{language} {
  const std::string_view name = collector != nullptr ? collector->choice.name : "";
  texts_.reserve(2048);
  for (const Rank rank : {of_another_collector, shared, own}) add_files(name, rank);
  for (const auto& [key, text] : std::exchange(restricted_, {})) texts_[key] = text;
  if (collector == nullptr) return;
  add(collector->sentences.english, name);
  if (language == Language::chinese) add(collector->sentences.chinese, name);
}

void Catalogue::add_files(std::string_view collector, int rank) {
  for (const std::string_view ending : {".en.txt", ".zh.txt"}) {
    for (const EmbeddedFile& file : embedded_files()) {
      if (file.path.ends_with(ending) && rank_of(file.path, collector) == rank) add(file.text, collector);
    }
    if (language_ == Language::english) break;
  }
}

void Catalogue::add(std::string_view file, std::string_view collector) {
  for (const std::string_view line : data_lines(file)) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string_view key = trimmed(line.substr(0, equals));
    std::string_view text = trimmed(line.substr(equals + 1));
    // Quotes keep the space that an optional sentence needs before it.
    if (text.starts_with("\" ") && text.ends_with('"')) text = text.substr(1, text.size() - 2);
    const std::size_t slash = key.find('/');
    if (slash == std::string_view::npos) {
      texts_[key] = text;
    } else if (std::ranges::count(split(key.substr(0, slash), ','), collector) > 0) {
      restricted_.emplace_back(key.substr(slash + 1), text);
    }
  }
}

std::string_view Catalogue::raw(std::string_view key) const {
  const auto found = texts_.find(key);
  return found == texts_.end() ? "" : found->second;
}

std::string Catalogue::say(std::string_view key, const Words& words) const {
  std::string out;
  expand(out, raw(key), words, 0);
  return out;
}

void Catalogue::expand(std::string& out, std::string_view text, const Words& words, int depth) const {
  constexpr int deepest = 8;
  constexpr std::string_view if_word = " if ";
  for (;;) {
    const std::size_t open = text.find('{');
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) break;
    out += text.substr(0, open);
    const std::string_view inside = text.substr(open + 1, close - open - 1);
    const std::size_t condition = inside.find(if_word);
    const std::size_t form = std::min(inside.find_first_of("|:"), inside.size());
    if (const Word* word = find_word(words, inside.substr(0, form))) {
      append_spaced(out, in_form(*word, inside.substr(form)));
    } else if (!inside.starts_with('@') || !has(inside.substr(0, condition).substr(1)) || depth == deepest) {
      out += text.substr(open, close - open + 1);
    } else if (condition == std::string_view::npos || holds(inside.substr(condition + if_word.size()), words)) {
      expand(out, raw(inside.substr(0, condition).substr(1)), words, depth + 1);
    }
    text.remove_prefix(close + 1);
  }
  out += text;
}

std::vector<std::pair<std::string_view, std::string_view>> Catalogue::starting_with(std::string_view prefix) const {
  std::vector<std::pair<std::string_view, std::string_view>> found;
  for (const auto& entry : texts_) {
    if (entry.first.starts_with(prefix)) found.emplace_back(entry);
  }
  std::ranges::sort(found);
  return found;
}

std::string Catalogue::join(std::string first, std::string_view next) const {
  if (!first.empty() && !next.empty() && language_ == Language::english) first += ' ';
  return first += next;
}

}  // namespace gcsim
