#pragma once

#include <span>

#include "collectors/shared/references.h"

namespace gcsim {

/// The room that a record takes where no block is smaller than `smallest`.
inline Bytes block_size(const Object& object, Bytes smallest) {
  return object.unit() >= smallest ? object.size() : object.members() * smallest;
}

struct SpaceToCompact {
  Space& space;
  /// Dead objects at the bottom may stay, up to this much, to save moving everything above them.
  Bytes dead_space_allowed = 0;

  // Of a space with free lists.
  Bytes smallest_block = 0;
  Work blocks;  ///< Finding the live ones takes a walk over all of them.
};

/// Marks the whole heap with one thread, and slides the live objects down in address order. They fill the first space
/// until one does not fit, and from then on the next.
void mark_compact(Vm& vm, GcId id, std::span<const SpaceToCompact> spaces, SoftReferences policy);

/// `MarkSweepDeadRatio` of the space, except in every `MarkSweepAlwaysCompactCount`-th collection, counted from 1.
Bytes dead_space_allowed(const Config& config, const Space& space, std::uint64_t collection);

}  // namespace gcsim
