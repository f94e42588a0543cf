#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/jvm/config.h"
#include "sim/jvm/flag_table.h"
#include "sim/run/descriptor.h"

namespace gcsim {

struct Scenario;

/// What a command line asks for, apart from the scenario.
struct Request {
  std::optional<Jdk> jdk;          ///< Otherwise the scenario's, or 8.
  std::vector<std::string> flags;  ///< JVM flags as typed or pasted. One string may hold several.
  std::string collector;           ///< By name, instead of by flag.
  std::optional<std::int64_t> seed;
  Nanos until = never;
  StartTime start_time;
  std::optional<Bytes> startup_used;
  std::optional<Bytes> startup_live;
  std::string broken_barrier;
  bool logs_to_stdout_only = false;
  bool default_log = true;  ///< Write a detailed log when no logging flag is given.
  bool jitter = false;
};

/// A run that is ready to start.
struct Setup {
  Config config;
  const CollectorDescriptor* collector = nullptr;
  CollectorDescriptors collectors;  ///< All that there were to choose from.
};

/// Merges the request with the scenario's defaults and starts the JVM on paper. It touches no file and prints nothing:
/// what there is to say is in the config's warnings and notices. Throws `JvmRefusal` or `UserError`.
Setup set_up(const Request& request, const Scenario& scenario, CollectorDescriptors collectors);

FlagTable flag_table_of(CollectorDescriptors collectors);

Jdk jdk_of(const Request& request, const Scenario& scenario);

/// From "17", and also "1.8", "jdk17" or "17.0.2".
Jdk parse_jdk(std::string_view text);

/// From ISO 8601 as GC logs print it, "2024-05-01T12:00:00.000+0800". The time and the zone may be left out.
StartTime parse_start_time(std::string_view text);

}  // namespace gcsim
