#pragma once

#include "sim/heap/damping.h"
#include "sim/run/vm.h"

namespace gcsim {

/// Keeps the free part of an old generation between `MinHeapFreeRatio` and `MaxHeapFreeRatio`.
class FreeRatioSizing {
 public:
  FreeRatioSizing(Vm& vm, const HeapSizes& limits);

  /// The capacity after growing for an object that does not fit.
  Bytes grown_for(Bytes request, Bytes capacity) const;

  /// The capacity after a collection, which began with `capacity_at_start`.
  Bytes after_collection(Bytes used, Bytes capacity, Bytes capacity_at_start);

 private:
  static constexpr Bytes page = 4 * KB;

  Vm& vm_;
  HeapSizes limits_;
  Bytes smallest_step_;
  ShrinkDamping damping_;
};

}  // namespace gcsim
