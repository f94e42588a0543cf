#pragma once

#include <functional>
#include <span>
#include <string>

#include "sim/base/errors.h"
#include "sim/generate/plan.h"
#include "sim/log/output.h"

namespace gcsim {

/// The workload threw an `OutOfMemoryError` before it reached the goal.
struct WorkloadDied : UserError {
  using UserError::UserError;
};

struct Destination {
  std::string log_file;     ///< Takes what the JVM writes to stdout. Empty for `out`.
  std::string events_file;  ///< "-" is `out`. Empty for none.
  Output& out;
  Output& err;
  std::string log_name;  ///< What the ground truth calls `log_file`, if not by its path.
  Listener* watcher = nullptr;
  /// Called now and then, with how far the whole log has come.
  std::function<void(const Extent&)> on_progress;
};

struct Generated {
  bool is_complete = false;  ///< Otherwise the watcher or a closed pipe stopped it.
  bool ran_out_of_memory = false;
  Extent extent{0, 0, 0};
  std::uint64_t pauses = 0;
  Nanos paused = 0;
  std::uint64_t parts_overwritten = 0;  ///< By rotation.
  std::string command;                  ///< For a shell. It writes the same bytes.
};

/// Writes the log. The destination's files are replaced only when it is complete; falling short is a `UserError`.
Generated generate(const Plan& plan, const Destination& destination);

}  // namespace gcsim
