#pragma once

#include "collectors/parallel/generations.h"
#include "collectors/parallel/overhead_limit.h"
#include "collectors/parallel/parallel_old.h"
#include "collectors/parallel/profile.h"
#include "collectors/parallel/size_policy.h"
#include "collectors/shared/card_marking.h"
#include "collectors/shared/workers.h"

namespace gcsim {

/// The throughput collector: several threads scavenge the young generation and compact the old one, and a policy
/// resizes both as it goes.
class Parallel final : public CardMarkingCollector {
 public:
  explicit Parallel(Vm& vm) : Parallel{vm, size_generations(vm.config, parallel_grain)} {}

  Placement allocate(Bytes size) override;
  void collect(Cause cause) override;

  TlabSupply tlab_supply() const override { return young_.tlab_supply(); }
  Placement new_tlab(Bytes least, Bytes wanted) override { return young_.new_tlab(least, wanted); }
  Bytes room_before_collecting() const override { return young_.eden.free(); }
  std::vector<Placement> place_archive(Bytes size) override;

  HeapUsage usage() const override;
  std::vector<Area> areas() const override;
  void verify() override { old_to_young_.verify(old_.objects); }

 private:
  Parallel(Vm& vm, const GenerationSizes& sizes);

  Placement allocate_before_collecting(Bytes size);
  Placement allocate_by_collecting(Bytes size);
  Placement allocate_old(Bytes size);
  bool is_large(Bytes size) const { return size >= young_.eden.capacity() / 2; }

  /// Returns whether a full collection followed, or came instead.
  bool collect_young(Cause cause);
  void collect_both(Cause cause, SoftReferences policy);
  /// Returns whether it emptied eden.
  bool scavenge(Cause cause);
  bool promotion_looks_safe();
  /// Returns whether to-space ran out of buffers.
  bool copy_survivors(PauseRecord& pause);
  void collect_full(Cause cause, SoftReferences policy);
  void compact_serially(const PauseRecord& pause, SoftReferences policy);

  const ParallelProfile& profile_;
  Workers workers_;
  ElasticOld old_;
  ElasticYoung young_;
  SizePolicy policy_;
  OverheadLimit overhead_limit_;
  ParallelOld parallel_old_;
  std::uint64_t serial_compactions_ = 0;
  /// How many more small objects that miss eden may go to the old generation without a collection.
  unsigned death_march_ = 0;
};

}  // namespace gcsim
