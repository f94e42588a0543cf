#pragma once

#include "sim/run/mutator.h"
#include "sim/run/runtime_profile.h"

namespace gcsim {

/// The mean size of the JVM's own objects, which are mostly strings, their arrays and map entries.
inline constexpr Shape small_object{.size = 48};

/// Puts the objects of the class-data archive in the heap, if the collector takes them. Returns their size.
Bytes map_archive(Vm& vm, const StartupObjects& startup);

/// Allocates the objects that the JVM keeps, `live` bytes of them, and roots them.
void allocate_live_objects(Mutator& mutator, const StartupObjects& startup, Bytes live);

/// Adds to them, as loading a class does. A run that has none stays without.
void keep_for_jvm(Mutator& mutator, Bytes size);
/// Allocates them and leaves `unlinked` empty. Such late objects can lie amid the program's, and hold dead space open.
void link_on_first_use(Mutator& mutator, FirstUses::Objects& unlinked);

}  // namespace gcsim
