#include "collectors/g1/remembered_sets.h"

#include <algorithm>
#include <utility>

#include "collectors/shared/old_to_young.h"
#include "collectors/shared/scan_task.h"
#include "sim/base/errors.h"
#include "sim/time/prices.h"

namespace gcsim::g1 {
namespace {

constexpr std::size_t cards_worth_tidying = 256;

}  // namespace

RememberedSets::RememberedSets(Vm& vm, Regions& regions)
    : vm_{vm}, regions_{regions}, is_broken_{vm.is_broken(card_barrier)} {}

inline bool RememberedSets::leaves_region(ObjectId holder, ObjectId value) const {
  return value != null && regions_.are_apart(vm_.heap[holder].address, vm_.heap[value].address);
}

// A young object is sure to lie in another region.
void RememberedSets::on_store(ObjectId holder, std::uint32_t slot, ObjectId value) {
  const Object& object = vm_.heap[holder];
  if (is_broken_) return;
  if (vm_.heap.is_old(value)) {
    if (!leaves_region(holder, value)) return;
    old_was_stored_ = true;
  }
  if (old_was_stored_ && CardTable::has_one_card(object)) vm_.heap.objects.mute(holder);
  dirty_.dirty(vm_.heap.layout, holder, object, slot);
  vm_.act({.verb = ObjectAction::barrier, .object = holder, .other = value, .slot = slot, .why = "g1_card_queued"});
}

// On each card, one young object says all that young ones can, and so does one old object from another region.
void RememberedSets::on_stores(ObjectId holder, std::uint32_t first, std::span<const ObjectId> values) {
  const auto is_old = [&](ObjectId value) { return vm_.heap.is_old(value); };
  const auto is_old_and_apart = [&](ObjectId value) { return is_old(value) && leaves_region(holder, value); };
  const auto end = static_cast<std::uint32_t>(first + values.size());
  for_each_card_of(vm_.heap.layout, vm_.heap[holder], {first, end}, [&](DirtyCard::SlotRange slots) {
    const std::span on_card = values.subspan(slots.first - first, slots.end - slots.first);
    const auto young = std::ranges::find_if_not(on_card, is_old);
    if (young != on_card.end()) on_store(holder, slots.first, *young);
    if (young != on_card.end() && old_was_stored_) return;
    const auto old = std::ranges::find_if(on_card, is_old_and_apart);
    if (old != on_card.end()) on_store(holder, slots.first, *old);
  });
}

void RememberedSets::add(const DirtyCard& card, Region& target) {
  target.cards.push_back(card);
  if (target.cards.size() > 2 * target.tidy_cards + cards_worth_tidying) tidy(target);
}

void RememberedSets::tidy(Region& region) {
  std::erase_if(region.cards, [&](const DirtyCard& card) { return slots_on(card).end == 0; });
  put_in_order(region.cards);
  region.tidy_cards = region.cards.size();
}

std::size_t RememberedSets::count(Region& region) {
  if (region.cards.size() != region.tidy_cards) tidy(region);
  return region.cards.size();
}

std::vector<NotedCard> RememberedSets::noted() const {
  std::vector<NotedCard> noted = dirty_.noted();
  regions_.for_each_committed([&](const Region& region) {
    for (const DirtyCard& card : region.cards) {
      noted.push_back({card.address(), card.holder, static_cast<std::int64_t>(region.bottom)});
    }
  });
  return noted;
}

DirtyCard::SlotRange RememberedSets::slots_on(const DirtyCard& card) const {
  const Object& holder = vm_.heap[card.holder];
  const bool is_on_card =
      card.index >= holder.address / DirtyCard::size && card.index <= (holder.end() - 1) / DirtyCard::size;
  return vm_.heap.is_old(card.holder) && is_on_card ? card.slots(vm_.heap.layout, holder) : DirtyCard::SlotRange{};
}

template <class Visit>
Work RememberedSets::remember_all(ObjectId holder, Visit on_reference_to) {
  const auto slots = static_cast<std::uint32_t>(vm_.heap[holder].slots().size());
  const auto visit = [&](std::uint32_t slot, ObjectId child) {
    remember(holder, slot, regions_.of(vm_.heap[child]));
    on_reference_to(vm_.heap[child].address);
  };
  for_each_slot_that(
      vm_.heap.objects, {holder, 0, slots}, [](ObjectId child) { return child != null; }, visit);
  return {.slots = slots};
}

void RememberedSets::remember_all(ObjectId holder) {
  remember_all(holder, [](Address /*child*/) {});
}

bool RememberedSets::refine(ObjectId holder, DirtyCard::SlotRange range, bool old_was_stored) {
  const auto slots = vm_.heap[holder].slots();
  std::uint32_t young = 0;
  for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
    const ObjectId child = slots[slot];
    young += vm_.heap.is_old(child) ? 0 : 1;
    if (old_was_stored && child != null && vm_.heap.is_old(child)) remember(holder, slot, regions_.of(vm_.heap[child]));
  }
  return young > 0;
}

// Nothing reads a remembered set between pauses, so the background threads' share can be done as the pause begins.
Cards RememberedSets::take_dirty_cards(std::size_t most, Cards& for_young) {
  Cards cards = dirty_.take();
  const bool old_was_stored = std::exchange(old_was_stored_, false);
  if (cards.size() <= most) return cards;
  Work work{.cards = cards.size() - most};
  for_young.reserve(work.cards);
  for_each_card(vm_.heap.objects, std::span{cards}.subspan(most), [&](const DirtyCard& card) {
    const DirtyCard::SlotRange range = slots_on(card);
    work.slots += range.end - range.first;
    if (refine(card.holder, range, old_was_stored)) for_young.push_back(card);
  });
  vm_.moment.clock.add_cpu(vm_.cost(prices::scan_region_card, work).cpu);
  cards.resize(most);
  return cards;
}

void RememberedSets::take(Region& region, Cards& cards) {
  if (region.cards.empty()) return;
  cards.insert(cards.end(), region.cards.begin(), region.cards.end());
  region.cards.clear();
  region.tidy_cards = 0;
}

// A reference into another region than the one before it misses the cache, and counts as a card.
[[gnu::flatten]] Work RememberedSets::rebuild() {
  Work work;
  Address last = 0;
  for (const Region& region : regions_.all()) {
    if (!region.old) continue;
    for (const ObjectId id : region.objects) {
      work.objects += vm_.heap[id].members();
      work +=
          remember_all(id, [&](Address child) { work.cards += regions_.are_apart(std::exchange(last, child), child); });
    }
    if (region.role == Role::old) work.bytes += region.live();
  }
  return work;
}

void RememberedSets::stop_tracking(Region& region) {
  region.is_tracked = false;
  region.cards = {};
  region.tidy_cards = 0;
}

void RememberedSets::clear() {
  dirty_.clear();
  for (Region& region : regions_.all()) {
    region.cards.clear();
    region.tidy_cards = 0;
  }
}

void RememberedSets::verify() {
  // Copies, since tidying the sets themselves would change when they are next tidied.
  std::vector<Cards> sets;
  for (const Region& region : regions_.all()) put_in_order(sets.emplace_back(region.cards));
  const auto dirty = dirty_.dirty_cards();

  for (const Region& region : regions_.all()) {
    for (const ObjectId holder : region.objects) {
      const Object& object = vm_.heap[holder];
      ensure(vm_.heap.is_old(holder) == region.old, "object {} and region {} disagree on being old", holder,
             regions_.number_of(region));
      const auto slots = object.slots();
      for (std::uint32_t slot = 0; region.old && slot < slots.size(); ++slot) {
        if (slots[slot] == null) continue;
        const Region& target = regions_.of(vm_.heap[slots[slot]]);
        const DirtyCard card = DirtyCard::of(vm_.heap.layout, holder, object, slot);
        ensure(&target == &region || !target.is_tracked || std::ranges::binary_search(dirty, card) ||
                   std::ranges::binary_search(sets[regions_.number_of(target)], card),
               "slot {} of object {} refers into region {}, whose remembered set lacks card {}", slot, holder,
               regions_.number_of(target), card.index);
      }
    }
  }
}

}  // namespace gcsim::g1
