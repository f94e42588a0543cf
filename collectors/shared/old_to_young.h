#pragma once

#include <array>
#include <span>

#include "sim/heap/card_table.h"
#include "sim/run/vm.h"

namespace gcsim {

/// The name by which `--break` switches the card-marking barrier off.
inline constexpr std::string_view card_barrier = "cards";
inline constexpr std::array card_barrier_only{card_barrier};

/// The card table between two generations, and the write barrier that fills it.
class OldToYoung {
 public:
  explicit OldToYoung(Vm& vm) : vm_{vm}, is_broken_{vm.is_broken(card_barrier)} {}

  /// Like HotSpot's, the barrier does not look at the value: that would cost more than a needless card.
  void on_store(ObjectId holder, std::uint32_t slot) {
    if (is_broken_) return;
    remember(holder, slot);
    vm_.act({.verb = ObjectAction::barrier, .object = holder, .slot = slot, .why = "card_dirtied"});
  }

  void remember(ObjectId holder, std::uint32_t slot) { cards.dirty(vm_.heap.layout, holder, vm_.heap[holder], slot); }

  /// After a compaction, which has moved the old objects off their cards.
  void rebuild(std::span<const ObjectId> old_objects, bool young_is_empty);

  /// Every reference from old to young must lie on a dirty card.
  void verify(std::span<const ObjectId> old_objects);

  CardTable cards;

 private:
  template <class Visit>
  void for_each_reference_to_young(std::span<const ObjectId> old_objects, Visit visit) const;

  Vm& vm_;
  bool is_broken_;
};

}  // namespace gcsim
