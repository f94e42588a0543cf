#pragma once

#include <vector>

#include "sim/heap/layout.h"
#include "sim/heap/metaspace.h"
#include "sim/heap/object_table.h"
#include "sim/heap/roots.h"
#include "sim/heap/tlab.h"
#include "sim/heap/touched_pages.h"
#include "sim/heap/unrecorded.h"

namespace gcsim {

/// What soft references are judged by. Both figures date from earlier collections.
struct SoftClock {
  std::uint32_t now_ms = 0;
  Bytes used_after_old_collection = 0;
};

/// The state that is the same under every collector. The spaces are the collector's own.
struct Heap {
  Layout layout;
  Tlabs tlabs;
  Metaspace metaspace;
  ObjectTable objects;
  UnrecordedObjects unrecorded;
  Roots roots;
  SoftClock soft_clock;
  TouchedPages pages;
  std::vector<bool> array_sites;  ///< A cohort's record does not say what its members are.

  Object& operator[](ObjectId id) { return objects[id]; }
  const Object& operator[](ObjectId id) const { return objects[id]; }
  bool is_array(const Object& object) const {
    if (object.kind == Kind::cohort) return object.site < array_sites.size() && array_sites[object.site];
    return object.kind == Kind::reference_array || object.kind == Kind::primitive_array;
  }
  bool is_old(ObjectId id) const { return objects.is_old(id); }
};

}  // namespace gcsim
