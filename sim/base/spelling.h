#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

/// Changes ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

/// "a,b" gives "a" and "b". Empty parts are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The share of neighbouring letter pairs that two names have in common, by which the JVM picks its suggestion.
double similarity(std::string_view known, std::string_view typed);

/// The name that `word` most likely misspells, if any is close. Letter case does not count.
std::optional<std::string_view> nearest_name(std::string_view word, std::span<const std::string_view> names);

/// " Did you mean 'steps'?", or nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> names);

}  // namespace gcsim
