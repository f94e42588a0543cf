#pragma once

#include <string>

#include "sim/jvm/config.h"

namespace gcsim {

/// Refuses values that contradict each other, and the ranges that JDK 8 checks once it has read all its flags.
void check_flags(const Config& config);

/// For a collector that starts from `InitialTenuringThreshold`. JDK 8 checks it for all.
void check_tenuring_thresholds(const FlagValues& values);

/// The heap must have that many of the units in which the collector lays out its spaces.
void check_survivor_ratio(const Config& config, Bytes grain);

/// A collector's warning about its sizes: on stderr in JDK 8, and in the log later.
void warn_of_ergonomics(Config& config, const std::string& text);

/// Moves each value that JDK 8 would let pass, but that has no meaning, to the nearest one that has.
void clamp_flags(Config& config);

/// Throws `UserError` for a heap, or a number of threads, beyond what gcsim simulates.
void check_limits(const Config& config);

inline constexpr Bytes largest_heap = 1024 * GB;
inline constexpr unsigned most_threads = 1024;

}  // namespace gcsim
