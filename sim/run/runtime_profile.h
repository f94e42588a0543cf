#pragma once

#include <array>

#include "sim/events/cause.h"
#include "sim/heap/metaspace.h"
#include "sim/heap/tlab.h"
#include "sim/jvm/config.h"

namespace gcsim {

/// What a JDK allocates before `main`, measured with compressed oops and a program that does nothing.
struct StartupObjects {
  struct LargeArray {
    Bytes allocated_after;  ///< So much has been allocated before it.
    Bytes copied_after;     ///< The same for a breadth-first copy.
    Bytes size;
  };

  /// What the class-data archive changes, for a collector that can take its objects in.
  struct Totals {
    Nanos time_to_main;
    Bytes allocated;
    Bytes live;
    unsigned other_threads;  ///< Each takes one TLAB and barely uses it.
  };

  Totals without_archive;
  Totals with_archive;
  Bytes archived;
  Bytes archived_garbage;  ///< Part of those.

  Bytes softly_live;           ///< Part of `live`.
  Bytes unused_table_entries;  ///< Part of `live`, until the first full collection.
  Bytes in_tiny_objects = 0;   ///< Part of `live`, in objects of 16 bytes. Each takes 24 in a free-list space.
  /// How much a breadth-first copy has moved when it comes to the program's objects at each distance from the roots.
  /// This decides who overflows a survivor space. The softly live objects come after these.
  std::array<Bytes, 8> depth_ends;
  /// Mostly the buffers of `System.in`, `out` and `err`. In the order of copying. They are large enough to miss a TLAB
  /// or a PLAB.
  std::array<LargeArray, 6> large_arrays;
};

/// What the JVM allocates as it loads and links what a program's Java needs.
struct FirstUses {
  struct Objects {
    Bytes kept;
    Bytes garbage;
  };

  Objects of_each_class;  ///< Of the scenario.
  Objects of_random;
  Objects of_sleep;
  Objects of_print;
  Objects of_threads;
  Objects of_service;
  Objects of_class_loader;
};

/// How one JDK's runtime behaves, whatever the collector.
struct RuntimeProfile {
  StartupObjects startup;
  FirstUses first_use;
  Bytes kept_for_system_gc;  ///< On the first call.
  Bytes allocated_as_main_ends;
  Bytes allocated_at_exit;
  Bytes allocated_for_uncaught_error;
  Bytes tlab_end_reserve;
  bool clears_phantom_references;
  Cause jcmd_cause;
  Cause last_metaspace_cause;
  ChunkPool::Rules non_class_metaspace;
  ChunkPool::Rules class_metaspace;
  Metaspace::ClassBlocks class_blocks;
  Bytes metaspace_for_first_loader = 0;
};

const RuntimeProfile& runtime_profile(Jdk jdk);

Tlabs::Rules tlab_rules(const Config& config);
Metaspace::Rules metaspace_rules(const Config& config);

}  // namespace gcsim
