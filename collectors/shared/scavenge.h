#pragma once

#include "collectors/shared/ages.h"
#include "collectors/shared/copy_target.h"
#include "collectors/shared/forerunner.h"
#include "collectors/shared/old_to_young.h"
#include "collectors/shared/promotions.h"
#include "collectors/shared/references.h"
#include "collectors/shared/scan_task.h"
#include "collectors/shared/young_generation.h"

namespace gcsim {

/// One young collection: copies what is reachable out of eden and from-space. The order of copying decides who finds
/// the survivor space full, and a subclass chooses it: see copy_orders.h.
class Scavenge : public Tracer {
 public:
  struct Plan {
    CopyTarget& survivors;
    CopyTarget& old;
    unsigned tenuring_threshold;
    const Price& price;
    unsigned threads = 1;
  };

  Scavenge(Vm& vm, YoungGeneration& young, OldToYoung& old_to_young, const Plan& plan);

  void copy_from_roots();
  /// Every old object on a dirty card counts as a root, whether it is alive or not.
  void copy_from_dirty_cards();
  /// Its `Class` object is either among the copies by now, or old and on one of the last cards.
  void copy_from_static_field();
  /// Copies all that the copies so far refer to.
  virtual void drain() = 0;
  /// Judges the reference objects, pays, and empties eden and from-space unless promotion failed. The caller then
  /// flips the survivor spaces.
  void finish(PauseRecord& pause);

  /// Some object found no room in the old generation, and stayed where it was.
  bool promotion_failed() const { return !failed_sizes_.empty(); }
  /// The first such objects, one for each busy worker.
  const std::vector<Bytes>& failed_sizes() const { return failed_sizes_; }
  const AgeTable& ages() const { return ages_; }

  bool is_live(ObjectId id) const final { return vm_.heap.objects.is_old_or_marked(id); }
  void keep_alive(ObjectId id) final;

 protected:
  virtual void scan_card(ScanTask card);
  Bytes copied() const { return survived_ + promotions_.bytes(); }

  // Inline, in scavenge_steps.h.
  void evacuate(ObjectId id);
  void scan(ScanTask task);
  /// The same for slots on one card, most of which lead to old objects.
  void scan_old(ScanTask task);
  /// Scans the newest task's slots, up to the first that leads to a young object.
  void scan_next_reference();

  Vm& vm_;
  const Plan plan_;
  ScanTasks tasks_;
  Forerunner forerunner_{vm_.heap};
  Forerunner::Reach reach_from_cards_ = Forerunner::Reach::children;
  ScanTasks* promoted_tasks_ = &tasks_;  ///< An order that scans the promoted objects apart points this elsewhere.

 private:
  bool may_survive(const Object& object) const;
  Placement find_room(const Object& object);
  void find_room_and_copy(ObjectId id);
  void survive(ObjectId id, const Placement& to);
  void promote(ObjectId id, const Placement& to);
  void leave_in_place(ObjectId id);
  void scan_slot(ObjectId holder, bool holder_is_old, std::uint32_t slot, ObjectId child);
  bool skips_referent(ObjectId holder);
  void keep_what_stayed(Space& space);

  YoungGeneration& young_;
  OldToYoung& old_to_young_;
  References references_;

  AgeTable ages_;
  Work work_;
  Bytes survived_ = 0;
  Promotions promotions_;
  Bytes smallest_overflow_ = UINT64_MAX;  ///< Nothing of this size or more fits the survivor space any longer.
  std::vector<Bytes> failed_sizes_;
};

}  // namespace gcsim
