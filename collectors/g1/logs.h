#pragma once

#include <memory>

#include "collectors/g1/events.h"
#include "sim/run/descriptor.h"

namespace gcsim::g1 {

/// What both logs keep from a pause's details, to print when it ends.
struct LatestDetails {
  EvacuationTimes times;
  Bytes in_open_regions = 0;

  void take(const Detail& detail) {
    if (const auto* taken = dynamic_cast<const EvacuationTimes*>(&detail)) times = *taken;
    if (const auto* states = dynamic_cast<const RegionStates*>(&detail))
      in_open_regions = states->used_in_open_regions();
  }
};

std::unique_ptr<Listener> write_legacy_log(LegacyLog& log);
std::unique_ptr<Listener> write_unified_log(UnifiedLog& log);

}  // namespace gcsim::g1
