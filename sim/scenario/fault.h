#pragma once

#include <fmt/core.h>

#include <string>

#include "sim/scenario/steps.h"

namespace gcsim {

/// What is wrong with a scenario, and where. `parse_scenario` turns it into a `UserError` that shows the line.
struct Fault {
  Position position;
  std::string message;
};

template <class... Values>
[[noreturn]] void refuse(Position position, fmt::format_string<const Values&...> message, const Values&... values) {
  throw Fault{position, fmt::format(message, values...)};
}

}  // namespace gcsim
