#pragma once

#include <span>

#include "sim/events/listener.h"
#include "sim/jvm/config.h"
#include "sim/run/descriptor.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

/// Runs a scenario from the JVM's start to its exit. It shares nothing with other runs, so several can go side by side.
/// Throws `UserError` for a fault in the program, `JvmRefusal` if the JVM cannot start, and `LostObject`.
RunEnded simulate(const Config& config, const CollectorDescriptor& collector, const Scenario& scenario,
                  std::span<Listener* const> listeners);

/// Throws what `simulate` would before `main`.
void check_start(const Config& config, const CollectorDescriptor& collector);

}  // namespace gcsim
