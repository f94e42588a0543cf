#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

/// Flags as people paste them from books and blogs, sorted into clean flags and the words that are none.
struct PastedFlags {
  std::vector<std::string> flags;
  std::vector<std::string> others;
  bool mended = false;  ///< A real JVM would have refused the text as it stood.
  bool has_flag_in_comment = false;
};

/// For the words of a command line. A word that is no flag, such as a file's name, is kept as it is.
PastedFlags clean_flags(std::span<const std::string> words);

/// For a line of text, in which spaces part the flags.
PastedFlags clean_flags(std::string_view text);

}  // namespace gcsim
