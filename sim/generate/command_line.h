#pragma once

#include <string>

#include "sim/generate/plan.h"

namespace gcsim {

/// The shell command that writes the plan's log again: a plain run that stops at `until` or, since only `generate` does
/// damage, that subcommand with nothing left to choose.
std::string command_line(const Plan& plan, Nanos until);

}  // namespace gcsim
