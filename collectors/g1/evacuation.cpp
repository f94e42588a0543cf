#include "collectors/g1/evacuation.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "collectors/shared/workers.h"
#include "sim/run/pause.h"
#include "sim/time/prices.h"

namespace gcsim::g1 {
namespace {

using namespace figures;

constexpr std::uint64_t objects_per_worker = 200;

// Without the branches of `||`.
bool any(auto... conditions) { return (unsigned{conditions} | ...) != 0; }

}  // namespace

Evacuation::Evacuation(Vm& vm, Regions& regions, RememberedSets& remembered, CopyHistory& history, PauseRecord& pause,
                       const Plan& plan)
    : vm_{vm},
      regions_{regions},
      remembered_{remembered},
      ages_{history.ages},
      pause_{pause},
      plan_{plan},
      survivors_{vm, regions, Role::survivor, plan.survivor_regions, history.survivor_plabs},
      old_{vm, regions, Role::old, SIZE_MAX, history.old_plabs},
      references_{vm, SoftReferences::by_age} {
  ages_ = {};
  gather_cards();
  times.prepare = vm_.spend(prices::choose_regions, {.objects = plan.set.young() + plan.set.old.size()});
  times.workers_start = vm_.now();
  times.worker_stagger = static_cast<Nanos>(prices::waking_a_worker);
}

void Evacuation::gather_cards() {
  old_was_stored_ = remembered_.old_was_stored();
  Cards cards;
  dirty_cards_ = remembered_.take_dirty_cards(plan_.dirty_cards, cards);
  plan_.set.for_each([&](Region& region) { RememberedSets::take(region, cards); });
  for (Region* region : regions_.humongous) {
    if (region->fate != Fate::doubted) continue;
    RememberedSets::take(*region, cards);
    collects_old_or_humongous_ = true;
  }
  put_in_order(cards);
  remembered_cards_.reserve(cards.size());
  std::ranges::set_difference(cards, dirty_cards_, std::back_inserter(remembered_cards_));
  times.dirty_card_count = dirty_cards_.size();
  times.remembered_card_count = remembered_cards_.size();
}

inline bool Evacuation::may_survive(const Object& object, const Region& source) const {
  return !source.old && object.age < plan_.tenuring_threshold && !survivors_are_full_;
}

// The mark stands for the forwarding address: it says that the object has been dealt with.
inline void Evacuation::copy(ObjectId id, Region& source) {
  vm_.heap.objects.mark(id);
  const Object& object = vm_.heap[id];
  Destination& destination = may_survive(object, source) ? survivors_ : old_;
  if (object.kind == Kind::cohort || !destination.buffer_holds(object.size())) return find_room_and_copy(id, source);
  copy_to(destination.take_from_buffer(object.size()), id, source);
}

[[gnu::noinline, gnu::flatten]] void Evacuation::find_room_and_copy(ObjectId id, Region& source) {
  Placement to;
  if (may_survive(vm_.heap[id], source)) {
    to = survivors_.place(vm_.heap[id]);
    survivors_are_full_ = !to;
  }
  if (!to) to = old_.place(vm_.heap[id]);
  if (!to) return leave_in_place(id, source);
  // The rest of a cohort is reached through the part that fitted.
  if (to.size < vm_.heap[id].size()) source.objects.push_back(vm_.split(id, to.size));
  copy_to(to, id, source);
}

inline void Evacuation::copy_to(const Placement& to, ObjectId id, Region& source) {
  Object& object = vm_.heap[id];
  work_.objects += object.members();
  source.survived += to.size;
  if (!to.old) {
    ages_.add_survivor(object);
    pause_.survived += to.size;
    vm_.move(id, to, "survived");
  } else if (source.old) {
    vm_.move(id, to, "g1_old_evacuated");
  } else {
    vm_.move(id, to, promotions_.add(object, object.age >= plan_.tenuring_threshold));
  }
  push_slots(tasks_, id, object, work_);
}

[[gnu::noinline]] void Evacuation::leave_in_place(ObjectId id, Region& source) {
  const Object& object = vm_.heap[id];
  if (!pause_.failed) vm_.note("g1_evacuation_failed", {site("object", object.site), bytes("size", object.unit())});
  pause_.failed = source.failed = true;
  stayed_.objects += object.members();
  vm_.act({ObjectAction::stayed, id});
  push_slots(tasks_, id, object, work_);
}

inline void Evacuation::reach(ObjectId id) {
  Region& region = regions_.of(vm_.heap[id]);
  if (region.fate == Fate::evacuated) {
    if (!vm_.heap.objects.is_marked(id)) copy(id, region);
  } else if (region.fate == Fate::doubted) {
    region.fate = Fate::reprieved;
    push_slots(tasks_, id, vm_.heap[id], work_);
  }
}

// A reference object that was old before this pause, and stays where it is, never comes here.
[[gnu::noinline]] bool Evacuation::discovers(ObjectId reference) {
  const bool is_old = vm_.heap.is_old(reference);
  if (is_old && !regions_.profile.judges_promoted_references) return false;
  if (!references_.discover_if_in_doubt(reference, *this)) return false;
  if (is_old) old_references_.push_back(reference);
  return true;
}

inline void Evacuation::scan(ScanTask task) {
  if (vm_.heap[task.holder].is_reference() && discovers(task.holder)) return;
  const bool is_old = vm_.heap.is_old(task.holder);
  forerunner_.run_before(task);
  for (std::uint32_t slot = task.first; slot < task.end; ++slot) {
    // Read afresh each time, since splitting a cohort may move the records.
    const ObjectId child = vm_.heap[task.holder].slots()[slot];
    if (child == null) continue;
    reach(child);
    if (is_old) remembered_.remember(task.holder, slot, regions_.of(vm_.heap[child]));
  }
}

// Unless an old object was stored on it, only the objects that this pause deals with need the card remembered.
[[gnu::flatten]] void Evacuation::scan_card(ScanTask card, bool old_was_stored) {
  const ObjectTable& objects = vm_.heap.objects;
  const Region* last = nullptr;
  const auto visit = [&](std::uint32_t slot, ObjectId child) {
    if (!objects.is_marked(child)) reach(child);
    Region& target = regions_.of(objects[child]);
    if (std::exchange(last, &target) != &target) remembered_.remember(card.holder, slot, target);
  };
  if (!old_was_stored && !collects_old_or_humongous_) {
    return for_each_slot_that(
        objects, card, [&](ObjectId child) { return objects.is_young_or_marked(child); }, visit);
  }
  const auto matters = [&](ObjectId child) {
    const Region& region = regions_.of(objects[child]);
    return !any(child == null,
                !any(region.fate != Fate::stays, objects.is_marked(child), old_was_stored && region.is_tracked));
  };
  for_each_slot_that(objects, card, matters, visit);
}

[[gnu::flatten]] void Evacuation::drain(std::size_t left) {
  while (tasks_.size() > left) scan(pop_slice(tasks_, vm_.heap.objects));
}

void Evacuation::copy_from_roots() {
  const Phase phase{vm_, pause_.id, phases::scan_roots, pause_.threads};
  vm_.heap.metaspace.for_each_loader([&](ObjectId loader) { reach(loader); });
  vm_.heap.roots.for_each([&](ObjectId root) { reach(root); });
  // The first pause finds the workers' stacks and queues untouched.
  const Price& price = pause_.id == 0 ? prices::first_region_roots : prices::scan_region_roots;
  times.roots = vm_.spend(price, {.slots = vm_.heap.roots.stack.size()}, pause_.threads);
}

// The order decides which objects find the survivor regions, or the heap, full.
Nanos Evacuation::scan_cards(Cards& cards, bool old_was_stored) {
  if (cards.empty()) return 0;
  const bool goes_backwards = regions_.profile.copies_last_card_first;
  if (goes_backwards) std::ranges::reverse(cards);
  const std::size_t left_for_later = goes_backwards ? tasks_.size() : 0;
  Work work{.cards = cards.size()};
  forerunner_.for_each_card(cards, Forerunner::Reach::all, [&](const DirtyCard& card) {
    const auto slots = remembered_.slots_on(card);
    // A holder whose own life is in question is scanned if it turns out to be alive.
    if (slots.first == slots.end || is_in_question(regions_.of(vm_.heap[card.holder]).fate)) return;
    vm_.act({.verb = ObjectAction::barrier, .object = card.holder, .slot = slots.first, .why = "g1_card_scanned"});
    work.slots += slots.end - slots.first;
    scan_card({card.holder, slots.first, slots.end}, old_was_stored);
    drain(left_for_later);
  });
  return vm_.spend(prices::scan_region_card, work, pause_.threads);
}

void Evacuation::copy_from_cards() {
  const Phase phase{vm_, pause_.id, phases::scan_cards, pause_.threads};
  times.dirty_cards = scan_cards(dirty_cards_, old_was_stored_);
  times.remembered_cards = scan_cards(remembered_cards_, false);
}

bool Evacuation::is_live(ObjectId id) const {
  return regions_.of(vm_.heap[id]).fate != Fate::evacuated || vm_.heap.objects.is_marked(id);
}

void Evacuation::keep_alive(ObjectId id) {
  reach(id);
  drain();
}

void Evacuation::copy_the_rest() {
  const Phase phase{vm_, pause_.id, phases::copy, pause_.threads};
  drain();
  const Nanos start = vm_.now();
  references_.process(*this);
  for (const ObjectId reference : old_references_) remembered_.remember_all(reference);
  times.references = vm_.now() - start;

  const unsigned busy = busy_workers(pause_.threads, work_.objects, objects_per_worker);
  for (Destination* destination : {&survivors_, &old_}) {
    destination->finish(busy);
    destination->adapt(pause_.threads);
    work_.fresh_bytes += destination->fresh_bytes;
  }
  plan_.set.for_each([&](const Region& region) { work_.bytes += region.survived; });
  times.copied = work_.bytes;
  work_.objects += stayed_.objects;
  times.copy = vm_.spend(prices::evacuate, work_, pause_.threads);

  std::ranges::copy(ages_.bytes_by_age(), times.bytes_by_age.begin());
  pause_.promoted = promotions_.bytes();
  promotions_.report(vm_, plan_.tenuring_threshold, pause_.survived, plan_.survivor_regions * regions_.size);
}

void Evacuation::free_collection_set() {
  std::vector<Space*> emptied_young;
  plan_.set.for_each([&](Region& region) {
    region.old || pause_.failed ? vm_.sweep(region.objects) : emptied_young.push_back(&region);
  });
  if (!pause_.failed) vm_.sweep_young(emptied_young);
  RegionList failed;
  plan_.set.for_each([&](Region& region) { region.failed ? failed.push_back(&region) : regions_.release(region); });
  if (!failed.empty()) keep_failed(failed);

  const std::size_t regions = plan_.set.young() + plan_.set.old.size();
  times.clear_cards = vm_.spend(prices::clear_region_cards, {.bytes = regions * regions_.size}, pause_.threads);
  times.free_regions = vm_.spend(prices::free_regions, {.objects = regions});
}

void Evacuation::keep_failed(const RegionList& failed) {
  for (Region* region : failed) {
    std::erase_if(region->objects, [&](ObjectId id) { return !region->contains(vm_.heap[id].address); });
    regions_.make_old(*region);
    if (!region->is_tracked) RememberedSets::stop_tracking(*region);
    region->fate = Fate::stays;
    region->failed = false;
    region->survived = 0;
  }
  // What stayed is old now, so its references must be remembered like any other old object's.
  for (Region* region : failed) {
    for (const ObjectId id : region->objects) {
      vm_.heap.objects.set_old(id, true);
      remembered_.remember_all(id);
    }
  }
  vm_.note("g1_failed_regions_kept", {count("regions", failed.size())});
  times.failure = vm_.spend(prices::undo_forwarding, stayed_, pause_.threads);
}

}  // namespace gcsim::g1
