#pragma once

#include "sim/run/program_data.h"

namespace gcsim {

/// A claim that fails is a `ProgramFault`. A scenario makes its claims for its own JDK and flags, though, so under
/// others the failure is only narrated.
void check(const step::Check& claims, const Scenario& scenario, ProgramData& data, Mutator& mutator);

}  // namespace gcsim
