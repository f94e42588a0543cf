#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/base/units.h"
#include "sim/jvm/jdk.h"

namespace gcsim {

struct CmsProfile {
  /// The CMS thread waits this long for the JVM to start. A collection ends the wait, but is not looked at.
  Nanos first_sleep = 0;
  /// Otherwise the JVM exits in the middle of it.
  bool finishes_cycle_at_exit = false;
  /// `PrintCommandLineFlags` shows that CMS chose ParNew and its buffers.
  bool announces_parnew = false;
  /// Otherwise the cycle that Metaspace asked for still follows a full collection.
  bool compaction_satisfies_metaspace = false;
};

inline constexpr PerJdk<CmsProfile> cms_profiles{{200 * millisecond, false, true}, {0, true, false, true}, {}, {}};

/// A flag's milliseconds, cut off where they would overflow the clock.
constexpr Nanos from_millis(std::int64_t millis) {
  constexpr std::int64_t longest = never / 4 / millisecond;
  return std::clamp(millis, -longest, longest) * millisecond;
}

}  // namespace gcsim
