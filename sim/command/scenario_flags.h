#pragma once

#include "sim/jvm/config.h"
#include "sim/jvm/flag_table.h"

namespace gcsim {

struct Scenario;

/// `start_jvm` with the scenario's flags as defaults before the arguments in `config`. A default gives way where an
/// argument overrides it or conflicts with it, or where this JDK or collector would refuse it.
Config start_with_scenario_flags(const Config& config, const Scenario& scenario, const FlagTable& table);

}  // namespace gcsim
