// What a whole program may do, found by reading its steps.
#pragma once

#include <type_traits>
#include <vector>

#include "sim/scenario/scenario.h"
#include "sim/scenario/walk.h"

namespace gcsim {

/// For each variable, whether its object, or one that it leads to, may get stored in another object.
std::vector<bool> variables_that_reach_the_heap(const Scenario& scenario);

template <class Action>
bool has_step(const Scenario& scenario) {
  bool found = false;
  for_each_action(scenario.steps, [&]<class Other>(const Other&) { found |= std::is_same_v<Other, Action>; });
  return found;
}

/// Whether its Java needs a `java.util.Random`.
bool draws_numbers(const Scenario& scenario);

}  // namespace gcsim
