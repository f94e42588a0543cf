#include "collectors/shared/scavenge.h"

#include <algorithm>
#include <utility>

#include "collectors/shared/scavenge_steps.h"
#include "collectors/shared/workers.h"

namespace gcsim {
namespace {

using namespace figures;

constexpr std::uint64_t objects_per_worker = 1000;

}  // namespace

Scavenge::Scavenge(Vm& vm, YoungGeneration& young, OldToYoung& old_to_young, const Plan& plan)
    : vm_{vm}, plan_{plan}, young_{young}, old_to_young_{old_to_young}, references_{vm, SoftReferences::by_age} {}

// Each object overflows on its own: smaller ones still fill the survivor space after a large one has missed it.
inline Placement Scavenge::find_room(const Object& object) {
  if (may_survive(object)) {
    if (const Placement to = plan_.survivors.place(object)) return to;
    smallest_overflow_ = object.unit();
  }
  return plan_.old.place(object);
}

[[gnu::noinline, gnu::flatten]] void Scavenge::find_room_and_copy(ObjectId id) {
  for (;;) {
    const Object& object = vm_.heap[id];
    const Placement to = find_room(object);
    if (!to) return leave_in_place(id);
    // If only a part of a cohort fits, the rest looks for room again.
    const ObjectId rest = to.size < object.size() ? vm_.split(id, to.size) : null;
    to.old ? promote(id, to) : survive(id, to);
    if (rest == null) return;
    (young_.eden.contains(vm_.heap[rest].address) ? young_.eden : young_.from).objects.push_back(rest);
    vm_.heap.objects.mark(id = rest);
  }
}

[[gnu::noinline]] void Scavenge::leave_in_place(ObjectId id) {
  const Object& object = vm_.heap[id];
  if (!promotion_failed()) {
    vm_.note("promotion_failed", {site("object", object.site), bytes("size", object.unit())});
  }
  if (failed_sizes_.size() < busy_workers(plan_.threads, work_.objects, objects_per_worker)) {
    failed_sizes_.push_back(object.unit());
  }
  vm_.act({ObjectAction::stayed, id});
  push_slots(tasks_, id, object, work_);
}

// A reference object in the old generation, even one just promoted, holds its referent strongly.
[[gnu::noinline]] bool Scavenge::skips_referent(ObjectId holder) {
  return !vm_.heap.is_old(holder) && references_.discover_if_in_doubt(holder, *this);
}

void Scavenge::copy_from_roots() {
  // Each `Class` object is a root itself. They hang from their loader in a chain, the newest first.
  vm_.heap.metaspace.for_each_loader([&](ObjectId loader) {
    evacuate(loader);
    for (ObjectId id = vm_.heap[loader].slot[0]; !vm_.heap.is_old(id); id = vm_.heap[id].slot[0]) {
      evacuate(id);
    }
  });
  vm_.heap.roots.for_each([&, later = vm_.heap.roots.in_static_field()](ObjectId root) {
    if (root != later) evacuate(root);
  });
}

void Scavenge::copy_from_static_field() { evacuate(vm_.heap.roots.in_static_field()); }

void Scavenge::copy_from_dirty_cards() {
  Cards cards = old_to_young_.cards.take();
  work_.cards += cards.size();
  // Runs of adjacent cards are found from the top down, and each is scanned from the bottom up.
  std::ranges::reverse(cards);
  for (auto run = cards.begin(); run != cards.end();) {
    const auto are_apart = [](const DirtyCard& above, const DirtyCard& below) { return above.index - below.index > 1; };
    const auto last = std::min(std::adjacent_find(run, cards.end(), are_apart), cards.end() - 1);
    std::reverse(std::exchange(run, last + 1), last + 1);
  }
  forerunner_.for_each_card(cards, reach_from_cards_, [&](const DirtyCard& card) {
    const auto slots = card.slots(vm_.heap.layout, vm_.heap[card.holder]);
    vm_.act({.verb = ObjectAction::barrier, .object = card.holder, .slot = slots.first, .why = "card_scanned"});
    work_.slots += slots.end - slots.first;
    scan_card({card.holder, slots.first, slots.end});
  });
}

[[gnu::flatten]] void Scavenge::scan_card(ScanTask card) { scan_old(card); }

void Scavenge::keep_alive(ObjectId id) {
  evacuate(id);
  drain();
}

void Scavenge::finish(PauseRecord& pause) {
  references_.process(*this);
  const unsigned workers = busy_workers(plan_.threads, work_.objects, objects_per_worker);
  plan_.survivors.finish(workers);
  plan_.old.finish(workers);

  pause.survived = survived_;
  pause.promoted = promotions_.bytes();
  pause.failed = promotion_failed();
  work_.bytes = pause.survived + pause.promoted;
  work_.fresh_bytes = plan_.survivors.fresh_bytes + plan_.old.fresh_bytes;
  vm_.spend(plan_.price, work_, plan_.threads);
  promotions_.report(vm_, plan_.tenuring_threshold, survived_, young_.to.capacity());

  const std::array spaces{&young_.eden, &young_.from};
  if (!promotion_failed()) vm_.sweep_young(spaces);
  for (Space* space : spaces) promotion_failed() ? keep_what_stayed(*space) : space->clear();
}

// After a failure nothing can be freed, as live objects lie among the dead.
void Scavenge::keep_what_stayed(Space& space) {
  std::erase_if(space.objects, [&](ObjectId id) {
    vm_.heap.objects.unmark(id);
    return !space.contains(vm_.heap[id].address);
  });
}

}  // namespace gcsim
