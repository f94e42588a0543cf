#pragma once

#include "collectors/shared/old_to_young.h"

namespace gcsim {

/// A collector whose write barrier marks a card whatever is stored, and otherwise does the same for each slot on it.
class CardMarkingCollector : public Collector {
 public:
  void on_store(ObjectId holder, std::uint32_t slot, ObjectId /*previous*/, ObjectId /*value*/) override {
    // A small object's only card stays dirty until the next pause.
    if (CardTable::has_one_card(vm_.heap[holder])) vm_.heap.objects.mute(holder);
    old_to_young_.on_store(holder, slot);
  }

  bool before_stores(ObjectId holder, std::uint32_t first, std::span<const ObjectId> values) final {
    const auto end = static_cast<std::uint32_t>(first + values.size());
    for_each_card_of(vm_.heap.layout, vm_.heap[holder], {first, end},
                     [&](DirtyCard::SlotRange slots) { on_store(holder, slots.first, null, null); });
    return true;
  }

  std::vector<NotedCard> noted_cards() const final { return old_to_young_.cards.noted(); }

 protected:
  explicit CardMarkingCollector(Vm& vm) : vm_{vm}, old_to_young_{vm} { vm.barriers.marks_cards = true; }

  Vm& vm_;
  OldToYoung old_to_young_;
};

}  // namespace gcsim
