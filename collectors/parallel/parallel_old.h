#pragma once

#include <cstdint>

#include "collectors/shared/references.h"
#include "collectors/shared/young_generation.h"

namespace gcsim {

/// Marks the whole heap and compacts it region by region, with several threads. Objects keep their order and ages.
class ParallelOld {
 public:
  ParallelOld(Vm& vm, Space& old, YoungGeneration& young) : vm_{vm}, old_{old}, young_{young} {}

  void collect(const PauseRecord& pause, SoftReferences policy);

 private:
  Address choose_dense_prefix(const PauseRecord& pause, SoftReferences policy, Bytes live);
  bool must_leave_nothing_dead(const PauseRecord& pause, SoftReferences policy, Bytes live);

  void compact_old(Address dense_prefix_end);
  /// Returns the space that the next one should go to.
  Space& compact_young(Space& source, Space& target);
  Address first_region_to_stay(const ObjectList& live, Bytes room) const;
  ObjectId split_at(ObjectId id, Address boundary);
  void move(ObjectId id, Space& target);

  Vm& vm_;
  Space& old_;
  YoungGeneration& young_;
  std::uint64_t collections_ = 0;
  std::uint64_t last_maximum_compaction_ = 0;
  Work moved_;
};

}  // namespace gcsim
