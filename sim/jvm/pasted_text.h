#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/characters.h"

namespace gcsim {

/// Words as one text of plain characters, each of which remembers how it was typed, and what begins where in it.
class PastedText {
 public:
  static constexpr char word_end = '\0';
  static constexpr char foreign = '\x7f';

  static bool is_space(char c) { return c == ' ' || c == '\n' || c == word_end; }
  static bool is_quote(char c) { return c == '"' || c == '\''; }
  static bool is_separator(char c) { return is_space(c) || is_quote(c) || is_one_of(c, ",;\\`^"); }
  static bool begins_with_comment(std::string_view lower_case_text);

 protected:
  /// Looking no further ahead keeps the time in step with the text's length.
  static constexpr std::size_t longest_name = 256;

  explicit PastedText(std::span<const std::string> words);

  char peek(std::size_t at) const { return at < plain_.size() ? plain_[at] : word_end; }
  std::size_t after_spaces(std::size_t at) const;
  std::size_t end_of_line(std::size_t at) const;
  /// Whether one of the lower-case `starts` stands at `at`, in any case.
  bool has(std::size_t at, std::initializer_list<std::string_view> starts) const;

  /// A dash that begins a GC flag beyond doubt, with or without spaces around it.
  bool starts_gc_flag(std::size_t at) const;
  bool starts_flag(std::size_t at) const;
  bool starts_comment(std::size_t at) const;
  /// Where the label of a pasted line ends, such as "java" or "VM Args:"; `at` itself if there is none.
  std::size_t after_label(std::size_t at) const;

  std::string plain_;
  std::vector<std::string_view> typed_;
  std::vector<std::size_t> word_of_;

 private:
  void append(std::string_view word);
  void add(char plain, std::string_view typed, std::size_t word);
  std::size_t after_shell_variable(std::size_t at) const;
  std::size_t after_launcher(std::size_t at) const;

  std::string lower_;
};

}  // namespace gcsim
