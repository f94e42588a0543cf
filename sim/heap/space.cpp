#include "sim/heap/space.h"

#include "sim/heap/usage.h"

namespace gcsim {

HeapUsage HeapMap::usage() const {
  HeapUsage usage;
  for (const Area& area : areas()) {
    usage.total.used += area.used;
    usage.total.reserved += area.capacity;
    if (area.role != Role::to_space) usage.total.capacity += area.capacity;
  }
  return usage;
}

}  // namespace gcsim
