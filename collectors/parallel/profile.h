#pragma once

#include "sim/base/units.h"
#include "sim/jvm/jdk.h"

namespace gcsim {

/// Every space of Parallel is a multiple of this.
inline constexpr Bytes parallel_grain = 512 * KB;

struct ParallelProfile {
  /// A scavenge is followed by a full collection if the next one might not fit in the old generation.
  bool collects_on_forecast = false;
  /// The expected promotion includes what the program allocates in the old generation.
  bool expects_direct_allocation = false;
  /// Room that the old generation could grow by counts towards a safe scavenge.
  bool counts_on_growth = false;
  /// The variables' own objects are copied before the JVM's, and so find room in to-space first.
  bool scans_stacks_early = false;
  /// Not only after those that a full heap causes: after those for Metaspace, tools and the GC locker too.
  bool resizes_after_any_collection = false;
  bool resizes_young_in_full_collection = true;
  bool loads_archived_objects = false;
};

inline constexpr PerJdk<ParallelProfile> parallel_profiles{
    {.collects_on_forecast = true,
     .expects_direct_allocation = true,
     .scans_stacks_early = true,
     .resizes_after_any_collection = true,
     .resizes_young_in_full_collection = false},
    {.collects_on_forecast = true, .scans_stacks_early = true},
    {},
    {.counts_on_growth = true, .scans_stacks_early = true, .loads_archived_objects = true},
};

}  // namespace gcsim
