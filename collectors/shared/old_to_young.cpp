#include "collectors/shared/old_to_young.h"

#include <algorithm>

#include "sim/base/errors.h"

namespace gcsim {

template <class Visit>
void OldToYoung::for_each_reference_to_young(std::span<const ObjectId> old_objects, Visit visit) const {
  for (const ObjectId holder : old_objects) {
    const auto slots = vm_.heap[holder].slots();
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
      if (!vm_.heap.is_old(slots[slot])) visit(holder, slot);
    }
  }
}

void OldToYoung::rebuild(std::span<const ObjectId> old_objects, bool young_is_empty) {
  cards.clear();
  if (young_is_empty) return;
  for_each_reference_to_young(old_objects, [&](ObjectId holder, std::uint32_t slot) { remember(holder, slot); });
}

void OldToYoung::verify(std::span<const ObjectId> old_objects) {
  const auto dirty = cards.dirty_cards();
  for_each_reference_to_young(old_objects, [&](ObjectId holder, std::uint32_t slot) {
    const DirtyCard card = DirtyCard::of(vm_.heap.layout, holder, vm_.heap[holder], slot);
    ensure(std::ranges::binary_search(dirty, card), "slot {} of old object {} refers to young, but card {} is clean",
           slot, holder, card.index);
  });
}

}  // namespace gcsim
