#pragma once

#include <string>
#include <vector>

#include "sim/generate/plan.h"

namespace gcsim {

struct Trial {
  Extent extent;  ///< When the last of the events had occurred, or the trial was given up.
  std::vector<std::string> unseen;
  std::vector<RareEvent> hidden;
  bool ran_out_of_memory = false;
};

/// Runs the plan without writing anything, until its events have occurred. A workload that `repeats` itself is given up
/// after a while, whatever the plan's goal.
Trial try_out(const Plan& plan, bool repeats);

}  // namespace gcsim
