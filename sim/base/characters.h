// The classes of <cctype>, for ASCII alone and whatever the locale.
#pragma once

#include <string_view>

namespace gcsim {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_letter_or_digit(char c) { return is_letter(c) || is_digit(c); }
constexpr bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// In UTF-8, any byte of a character but its first.
constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace gcsim
