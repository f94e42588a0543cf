#pragma once

#include "sim/heap/heap.h"

namespace gcsim {

/// Parallel Old plans and shares out its work in regions of this size.
inline constexpr Bytes compaction_region = 512 * KB;

/// Where the part of the old generation ends that is so nearly all alive that moving it would not pay. The space lists
/// only its live objects, in address order. `least_dead_percent` of it may always stay dead.
Address dense_prefix_end(const Heap& heap, const Space& old, std::uint64_t least_dead_percent);

}  // namespace gcsim
