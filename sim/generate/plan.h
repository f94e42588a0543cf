#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/command/setup.h"
#include "sim/generate/catalogue.h"
#include "sim/generate/damage.h"
#include "sim/generate/extent.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

/// What the user wants of a test log.
struct Order {
  Request request;                     ///< Its `until` is not read.
  const Scenario* scenario = nullptr;  ///< Otherwise a workload is chosen.
  Extent goal;
  std::vector<std::string> events;  ///< As the catalogue spells them.
  Damages damages;
};

/// An order with nothing left open, which a trial has shown to bring about its events.
struct Plan {
  Request request;
  Scenario scenario;
  CollectorDescriptors collectors;
  Extent goal;  ///< Without a limit, the scenario runs to its end.
  std::vector<RareEvent> events;
  Damages damages;
  std::vector<RareEvent> hidden;  ///< Events that the logging flags do not show by name.
  bool has_log_file = false;      ///< The flags name one.

  /// What the first JVM has to reach.
  Extent first_goal() const { return damages.has(Damage::two_runs) ? goal.half() : goal; }
};

/// Touches no file. Throws `UserError` or `JvmRefusal`.
Plan make_plan(const Order& order, CollectorDescriptors collectors, const RareEvents& catalogue);

/// The logging flags of a detailed log with time stamps, which shows these events.
std::vector<std::string> detailed_log(Jdk jdk, std::span<const RareEvent> events);

/// Whether the request names a collector, by `--collector` or by a flag.
bool chooses_collector(const Request& request, CollectorDescriptors collectors);

}  // namespace gcsim
