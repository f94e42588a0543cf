#pragma once

#include "sim/jvm/jdk.h"

namespace gcsim {

struct ClassicProfile {
  /// An old collection that follows a scavenge lies inside the young pause, and a new capacity first shows in the next
  /// one. Otherwise each has a pause of its own, and the last of them resizes the heap.
  bool nests_pauses = false;
  /// A young pause opens even where no scavenge is tried, and then leaves its id to the old collection.
  bool has_empty_young_pauses = false;
  bool obeys_scavenge_before_full = true;
};

inline constexpr PerJdk<ClassicProfile> classic_profiles{
    {.nests_pauses = true, .has_empty_young_pauses = true, .obeys_scavenge_before_full = false},
    {.nests_pauses = true},
    {},
    {},
};

}  // namespace gcsim
