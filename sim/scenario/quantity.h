#pragma once

#include <string_view>
#include <utility>

#include "sim/base/units.h"

/// Numbers as people type them. A fault is a `UserError` that shows a right form.
namespace gcsim {

/// A size or a count: "2M", "2 mb", "1.5G", "10_000", "4 * 1M". K is 1024.
Bytes parse_size(std::string_view text);

/// "5ms", "1.5 s", "1h30m".
Nanos parse_duration(std::string_view text);

/// Bytes a second, from "200M/s" or "1G/min".
Bytes parse_rate(std::string_view text);

/// From 0 to 1, given as "0.25" or "25%".
double parse_share(std::string_view text);

/// The ends of "low..high". Where there is only one value, it is both.
std::pair<std::string_view, std::string_view> range_ends(std::string_view text);

}  // namespace gcsim
