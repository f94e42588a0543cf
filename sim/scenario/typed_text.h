#pragma once

#include <string>
#include <string_view>

/// From a file as people save and type it to the text that they meant. Line numbers stay as they are.
namespace gcsim {

/// UTF-8 with "\n" line ends, from UTF-8 or, after its byte-order mark, UTF-16. Throws a `Fault`.
std::string decoded(std::string_view bytes);

/// Replaces full-width punctuation, curly quotes and unusual spaces by ASCII, and adds the space that YAML needs after
/// a key's colon. Prose and comments stay as typed. Throws a `Fault` at a mistake that it cannot mend.
std::string with_plain_punctuation(std::string_view text);

/// Replaces the tabs that indent a line.
std::string with_tab_stops(std::string_view text, std::size_t width);

}  // namespace gcsim
