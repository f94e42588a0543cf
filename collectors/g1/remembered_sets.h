#pragma once

#include <vector>

#include "collectors/g1/regions.h"

namespace gcsim::g1 {

/// How a pause finds the references into its regions without looking at the rest of the heap. The write barrier queues
/// a dirty card, and refining the card files it under each region that it refers to.
class RememberedSets {
 public:
  RememberedSets(Vm& vm, Regions& regions);

  /// The barrier after a store into an old object. Young objects need none: every pause scans the live ones.
  void on_store(ObjectId holder, std::uint32_t slot, ObjectId value);
  void on_stores(ObjectId holder, std::uint32_t first, std::span<const ObjectId> values);

  /// The slot of an old object refers into `target`.
  void remember(ObjectId holder, std::uint32_t slot, Region& target) {
    const Object& object = vm_.heap[holder];
    if (!target.is_tracked || !regions_.are_apart(object.address, target.bottom)) return;
    const DirtyCard card = DirtyCard::of(vm_.heap.layout, holder, object, slot);
    if (target.cards.empty() || target.cards.back() != card) add(card, target);
  }
  /// Every reference that the old object holds.
  void remember_all(ObjectId holder);

  /// The slots to scan for a card: none if its holder has since moved, or died and so is no longer old.
  DirtyCard::SlotRange slots_on(const DirtyCard& card) const;

  /// If not, the sets of old regions have nothing to learn from the dirty cards.
  bool old_was_stored() const { return old_was_stored_; }
  /// The dirty cards that a pause must refine itself. Background threads have seen to all but `most`, and of those
  /// `for_young` gets the ones that they filed under the young regions.
  Cards take_dirty_cards(std::size_t most, Cards& for_young);
  /// Adds the region's cards to `cards`, and leaves its set empty.
  static void take(Region& region, Cards& cards);
  std::size_t count(Region& region);
  /// The dirty cards and every set, for a picture.
  std::vector<NotedCard> noted() const;

  /// Fills the sets of the regions that have just become tracked, from every old object.
  Work rebuild();
  static void stop_tracking(Region& region);
  /// For a full collection, which moves the objects off their cards.
  void clear();

  /// Every reference from an old object into another, tracked region must be in that region's set or on a dirty card.
  void verify();

 private:
  bool leaves_region(ObjectId holder, ObjectId value) const;
  template <class Visit>
  Work remember_all(ObjectId holder, Visit on_reference_to);
  void add(const DirtyCard& card, Region& target);
  void tidy(Region& region);
  /// Files the references to old objects, and returns whether there is one to a young object.
  bool refine(ObjectId holder, DirtyCard::SlotRange range, bool old_was_stored);

  Vm& vm_;
  Regions& regions_;
  CardTable dirty_;
  bool old_was_stored_ = false;
  bool is_broken_;
};

}  // namespace gcsim::g1
