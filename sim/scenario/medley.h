#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gcsim {

/// The text of a scenario that plays built-in ones in turn: "surge+idle". With "@400%" at the end, all their rates are
/// four times as high. Nothing, if a part is not built in.
std::optional<std::string> medley(std::string_view names);

}  // namespace gcsim
