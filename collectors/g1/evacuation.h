#pragma once

#include <cstddef>

#include "collectors/g1/destinations.h"
#include "collectors/g1/predictor.h"
#include "collectors/shared/forerunner.h"
#include "collectors/shared/promotions.h"
#include "collectors/shared/references.h"
#include "collectors/shared/scan_task.h"

namespace gcsim::g1 {

/// Copies the live objects out of the collection set. It finds them from the roots and the remembered sets alone, so
/// any object elsewhere counts as a root, dead or not.
class Evacuation final : public Tracer {
 public:
  struct Plan {
    const CollectionSet& set;
    unsigned tenuring_threshold;
    std::size_t survivor_regions;
    std::size_t dirty_cards;  ///< The most that the background threads leave to the pause.
  };

  Evacuation(Vm& vm, Regions& regions, RememberedSets& remembered, CopyHistory& history, PauseRecord& pause,
             const Plan& plan);

  void copy_from_roots();
  void copy_from_cards();
  /// Copies all that the copies so far refer to, and then judges the reference objects.
  void copy_the_rest();
  /// A region with an object that found no room becomes old, whole. The others become free.
  void free_collection_set();

  EvacuationTimes times;

  bool is_live(ObjectId id) const override;
  void keep_alive(ObjectId id) override;

 private:
  void gather_cards();
  Nanos scan_cards(Cards& cards, bool old_was_stored);
  void scan_card(ScanTask card, bool old_was_stored);
  void scan(ScanTask task);
  /// Until that many tasks are left.
  void drain(std::size_t left = 0);
  void reach(ObjectId id);
  bool may_survive(const Object& object, const Region& source) const;
  void copy(ObjectId id, Region& source);
  void find_room_and_copy(ObjectId id, Region& source);
  void copy_to(const Placement& to, ObjectId id, Region& source);
  void leave_in_place(ObjectId id, Region& source);
  bool discovers(ObjectId reference);

  void keep_failed(const RegionList& failed);

  Vm& vm_;
  Regions& regions_;
  RememberedSets& remembered_;
  AgeTable& ages_;
  PauseRecord& pause_;
  Plan plan_;
  Destination survivors_;
  Destination old_;
  References references_;
  ObjectList old_references_;  ///< Discovered, so nothing has remembered their referents yet.

  Cards dirty_cards_;
  Cards remembered_cards_;
  bool old_was_stored_ = false;
  bool collects_old_or_humongous_ = !plan_.set.old.empty();
  ScanTasks tasks_;
  Forerunner forerunner_{vm_.heap};
  bool survivors_are_full_ = false;

  Work work_;
  Work stayed_;
  Promotions promotions_;
};

}  // namespace gcsim::g1
