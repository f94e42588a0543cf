#pragma once

#include "collectors/shared/generation_sizes.h"
#include "collectors/shared/young_generation.h"

namespace gcsim {

/// Parallel's young generation, whose three spaces change their sizes independently. Gaps between them are normal.
class ElasticYoung : public YoungGeneration {
 public:
  ElasticYoung(Address bottom, const HeapSizes& size_limits, std::uint64_t survivor_ratio);

  /// Comes as near to these sizes as it can without moving an object. Returns whether it laid the spaces out afresh.
  bool resize(Bytes eden_size, Bytes survivor_size);

  const HeapSizes limits;
  Address end() const { return end_; }

 private:
  void commit(Bytes size);
  void put_to_space_on_top(Bytes survivor_size);
  void put_to_space_below_from(Bytes survivor_size);

  Address end_;
};

/// Parallel's old generation, at the bottom of the heap.
class ElasticOld : public Space {
 public:
  ElasticOld(const HeapSizes& size_limits, Bytes smallest_step);

  /// By at least that much if it can, and otherwise by all that is left. Returns whether it grew.
  bool grow(Bytes size);
  void resize_to_leave(Bytes free_room);

  Usage usage() const { return {used(), capacity(), bottom, limits.max}; }

  const HeapSizes limits;

 private:
  Bytes smallest_step_;
};

}  // namespace gcsim
