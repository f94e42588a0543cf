#pragma once

#include <vector>

#include "collectors/shared/ages.h"
#include "collectors/shared/copy_target.h"
#include "collectors/shared/old_to_young.h"
#include "collectors/shared/promotions.h"
#include "collectors/shared/references.h"
#include "collectors/shared/young_generation.h"

namespace gcsim {

/// The order of copying decides who finds the survivor space full.
enum class CopyOrder {
  breadth_first,     ///< Cheney's: the copies are the queue.
  object_by_object,  ///< Copy all of an object's children, then scan the last of them.
  slot_by_slot,      ///< Follow one reference to its end before the next.
};

/// One young collection: copies what is reachable out of eden and from-space.
class Scavenge final : public Tracer {
 public:
  struct Plan {
    CopyTarget& survivors;
    CopyTarget& old;
    unsigned tenuring_threshold;
    CopyOrder order;
    const Price& price;
    unsigned threads = 1;
  };

  Scavenge(Vm& vm, YoungGeneration& young, OldToYoung& old_to_young, const Plan& plan);

  void copy_from_roots();
  /// Some of the roots may be taken ahead of the rest: the variables' own objects, or a share of the JVM's.
  void copy_from_stacks();
  void trace_jvm_roots(unsigned percent);
  /// Every old object on a dirty card counts as a root, whether it is alive or not.
  void copy_from_dirty_cards();
  /// Copies all that the copies so far refer to.
  void drain();
  /// Judges the reference objects, pays, and empties eden and from-space unless promotion failed.
  void finish(PauseRecord& pause);

  /// Some object found no room in the old generation, and stayed where it was.
  bool promotion_failed() const { return first_failed_size_ != 0; }
  Bytes first_failed_size() const { return first_failed_size_; }
  const AgeTable& ages() const { return ages_; }

  bool is_live(ObjectId id) const override { return vm_.heap.objects.is_marked(id) || vm_.heap[id].old; }
  void keep_alive(ObjectId id) override;

 private:
  /// Slots of a copied object that have yet to be scanned.
  struct Task {
    Task(ObjectId object, std::uint32_t from, std::uint32_t to) : holder{object}, first{from}, end{to} {}

    ObjectId holder;
    std::uint32_t first;
    std::uint32_t end;
  };

  void evacuate(ObjectId id);
  bool may_survive(const Object& object) const;
  void find_room_and_copy(ObjectId id);
  void copy(ObjectId id, const Placement& to);
  void leave_in_place(ObjectId id);
  void push(ObjectId id, const Object& object);
  void scan_slot(ObjectId holder, bool holder_is_old, std::uint32_t slot, ObjectId child);
  void scan(Task task);
  void scan_next_slot();
  void scan_beyond_backlog(Task card);
  bool skips_referent(ObjectId holder);

  void drain_breadth_first();
  void drain_object_by_object();
  void drain_slot_by_slot(std::size_t left_waiting);

  void keep_what_stayed(Space& space);
  Bytes copied() const { return survived_ + promotions_.bytes(); }

  Vm& vm_;
  YoungGeneration& young_;
  OldToYoung& old_to_young_;
  Plan plan_;
  References references_;
  std::vector<Task> tasks_;
  std::vector<Task> promoted_tasks_;  ///< Breadth first scans these after the survivors.

  AgeTable ages_;
  Work work_;
  Bytes survived_ = 0;
  Promotions promotions_;
  Bytes smallest_overflow_ = UINT64_MAX;  ///< Nothing of this size or more fits the survivor space any longer.
  Bytes first_failed_size_ = 0;
};

}  // namespace gcsim
