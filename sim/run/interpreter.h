#pragma once

#include "sim/run/mutator.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

/// Runs the scenario's steps as its Java program would, until `main` and all its threads have ended. Throws what the
/// mutator throws, and `UserError` for a fault in the program or a `check` that fails.
void run_program(const Scenario& scenario, Mutator& mutator);

}  // namespace gcsim
