// What a whole program may do, found by reading its steps.
#pragma once

#include <vector>

#include "sim/scenario/scenario.h"

namespace gcsim {

/// For each variable, whether its object, or one that it leads to, may get stored in another object.
std::vector<bool> variables_that_reach_the_heap(const Scenario& scenario);

/// Whether its Java needs a `java.util.Random`.
bool draws_numbers(const Scenario& scenario);

}  // namespace gcsim
