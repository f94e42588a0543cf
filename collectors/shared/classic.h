#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "collectors/shared/card_marking.h"
#include "collectors/shared/classic_profile.h"
#include "collectors/shared/effort.h"
#include "collectors/shared/generation_sizes.h"
#include "collectors/shared/mark_compact.h"
#include "collectors/shared/plabs.h"
#include "collectors/shared/scavenge.h"
#include "sim/run/pause.h"

namespace gcsim {

/// The framework of Serial, ParNew and CMS: a copying young generation, and the rules for when to collect which
/// generation. A subclass supplies the old one.
class Classic : public CardMarkingCollector {
 public:
  static constexpr Bytes grain = 64 * KB;

  enum class Copying { serial, parallel };

  Placement allocate(Bytes size) override;
  Placement allocate_many(Bytes size, std::uint64_t count) override;
  void collect(Cause cause) override;

  TlabSupply tlab_supply() const override { return young_.tlab_supply(); }
  Placement new_tlab(Bytes least, Bytes wanted) override { return young_.new_tlab(least, wanted); }
  Bytes room_before_collecting() const override { return pretenure_size_ > 0 ? 0 : young_.eden.free(); }
  HeapUsage usage() const override { return young_.usage_with(old_usage(), sizes_.young.max); }

 protected:
  Classic(Vm& vm, Copying copying, unsigned promotion_average_weight);

  // The old generation, which lies above the young one.

  virtual Usage old_usage() const = 0;
  virtual Placement allocate_old(Bytes size) = 0;
  /// By at least that much if it can, and otherwise by all that is left. Returns whether it grew.
  virtual bool grow_old(Bytes size) = 0;
  virtual std::unique_ptr<CopyTarget> promotion_target() = 0;
  /// Whether the old generation should be collected although the scavenge has made room for the request.
  virtual bool old_wants_collecting() { return false; }
  /// Collects the whole heap.
  virtual void compact(const PauseRecord& pause, Effort effort) = 0;
  virtual void resize_old() = 0;
  /// Whether a full collection leaves young alone, so that a scavenge must come first.
  virtual bool scavenges_before_full() const { return false; }
  /// Within the pause, whether the scavenge ran or was declined.
  virtual void after_scavenge(const PauseRecord& /*pause*/) {}
  virtual void after_collection() {}

  /// `request` is the allocation that is waiting, if any. If the scavenge does not serve it, old is collected too.
  void collect_young(Cause cause, Bytes request);
  /// Mark-compact over both generations.
  void compact_heap(GcId id, const SpaceToCompact& old, Effort effort);
  bool scavenge_is_risky() const { return scavenge_would_fail_ || !promotion_is_safe(); }

  const GenerationSizes sizes_;
  const Copying copying_;
  const unsigned threads_;
  YoungGeneration young_;
  PaddedAverage promoted_;
  Bytes old_capacity_at_start_ = 0;  ///< Of the present collection.
  /// A scavenge was declined or failed, and no collection of the old generation has made one safe since.
  bool scavenge_would_fail_ = false;

 private:
  bool is_pretenured(Bytes size) const;
  Placement allocate_young(Bytes size);
  Placement allocate_before_collecting(Bytes size);
  Placement allocate_after_collecting(Bytes size);
  Placement allocate_by_growing(Bytes size);

  void scavenge(PauseRecord& pause);
  /// These three return `Scavenge::failed_sizes`.
  std::vector<Bytes> copy_survivors(Scavenge& scavenge, PauseRecord& pause);
  std::vector<Bytes> copy_alone(PauseRecord& pause);
  std::vector<Bytes> copy_in_parallel(PauseRecord& pause);
  Comparison promotion_fits() const;
  bool promotion_is_safe() const { return young_.to.empty() && promotion_fits().holds; }
  bool decide_to_scavenge();

  bool old_must_follow(Bytes request);
  void collect_old(Cause cause, Effort effort, std::optional<GcId> id = {});
  void collect_full(Cause cause, Effort effort);
  void collect_in_one_pause(Cause cause, Bytes request);
  void collect_for_pretenured(Cause cause);
  Pause young_pause(Cause cause);

  void resize(bool collected_old);
  void lay_out_young(Bytes size);
  void resize_young();

  const ClassicProfile& profile_;
  const Bytes pretenure_size_;
  unsigned tenuring_threshold_;
  PlabSizer survivor_plabs_;
  bool allocates_in_from_space_ = false;
};

}  // namespace gcsim
