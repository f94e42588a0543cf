#include "collectors/cms/incremental_marker.h"

#include <algorithm>
#include <utility>

#include "collectors/cms/free_list_space.h"
#include "collectors/shared/old_to_young.h"

namespace gcsim {
namespace {

// A long array is scanned in pieces, between which the program runs.
constexpr std::uint32_t longest_scan = 1024;
constexpr std::uint64_t slots_per_object = 8;
constexpr Bytes nearby = 128 * KB;

}  // namespace

IncrementalMarker::IncrementalMarker(Vm& vm, const YoungGeneration& young)
    : vm_{vm},
      young_{young},
      barrier_is_broken_{vm.is_broken(card_barrier) || vm.is_broken(incremental_update_barrier)} {}

void IncrementalMarker::begin(bool loaders_are_roots) {
  is_marking_ = true;
  loaders_are_roots_ = loaders_are_roots;
  marks_.reset();
  references_.emplace(vm_, SoftReferences::by_age);
}

void IncrementalMarker::end() {
  is_marking_ = false;
  grey_.clear();
  changed_.clear();
  arrivals_.clear();
}

inline void IncrementalMarker::grey(ObjectId id, ObjectId holder) {
  if (id != null && !is_live(id)) push(id, holder);
}

void IncrementalMarker::push(ObjectId id, ObjectId holder) {
  marks_[id] = Mark::marked;
  grey_.push_back({id, 0});
  vm_.act({ObjectAction::greyed, id, holder});
}

inline void IncrementalMarker::scan(ObjectId holder, std::uint32_t first, std::uint32_t end) {
  const Object& object = vm_.heap[holder];
  if (object.is_reference() && vm_.heap.is_old(holder) && skips_referent(holder)) return;
  const auto slots = object.slots();
  while (end-- > first) grey(slots[end], holder);
}

bool IncrementalMarker::skips_referent(ObjectId reference) {
  if (marks_[reference] == Mark::discovered_reference) return true;
  if (!references_->discover_if_in_doubt(reference, *this)) return false;
  marks_[reference] = Mark::discovered_reference;
  return true;
}

Work IncrementalMarker::grey_roots() {
  const auto grey_root = [&](ObjectId root) { grey(root, null); };
  vm_.heap.roots.for_each(grey_root);
  if (loaders_are_roots_) vm_.heap.metaspace.for_each_loader(grey_root);
  Work work{.objects = vm_.heap.unrecorded.count()};
  for (const Space* space : {&young_.eden, &young_.from, &young_.to}) work += grey_from(*space);
  return work;
}

// Garbage that has no record counts by its bytes too.
Work IncrementalMarker::grey_from(const Space& space) {
  Work work{.bytes = space.used()};
  for (const ObjectId id : space.objects) {
    const Object& object = vm_.heap[id];
    const auto slots = static_cast<std::uint32_t>(object.slots().size());
    scan(id, 0, slots);
    work += {.objects = object.members(), .slots = slots};
    work.bytes -= object.size();
  }
  return work;
}

Work IncrementalMarker::trace(std::uint64_t budget) {
  Work work;
  while (has_grey() && work.objects + work.slots / slots_per_object < budget) {
    const Task task = grey_.back();
    grey_.pop_back();
    const Object& object = vm_.heap[task.object];
    const auto slots = static_cast<std::uint32_t>(object.slots().size());
    const std::uint32_t end = std::min(slots, task.first_slot + longest_scan);
    if (end < slots) grey_.push_back({task.object, end});
    scan(task.object, task.first_slot, end);
    work.slots += end - task.first_slot;
    if (end < slots) continue;
    work += visit_to(object);
    const bool is_far = std::exchange(neighbourhood_, object.address / nearby) != object.address / nearby;
    work.cards += is_far && object.unit() > largest_common_size ? 1 : 0;
    vm_.act({ObjectAction::blackened, task.object});
  }
  return work;
}

void IncrementalMarker::keep_alive(ObjectId id) {
  grey(id, null);
  trace();
}

void IncrementalMarker::on_store(ObjectId holder, std::uint32_t slot, ObjectId value) {
  if (barrier_is_broken_) return;
  changed_.dirty(vm_.heap.layout, holder, vm_.heap[holder], slot);
  vm_.act({.verb = ObjectAction::barrier, .object = holder, .other = value, .slot = slot, .why = "cms_card_changed"});
}

void IncrementalMarker::on_arrival(ObjectId id) {
  if (!is_marking_) return;
  marks_[id] = Mark::marked;
  arrivals_.push_back(id);
  vm_.act({.verb = ObjectAction::blackened, .object = id, .why = "cms_arrived_black"});
}

Work IncrementalMarker::rescan_changes() {
  Work work;
  std::uint64_t last_card = UINT64_MAX;
  const auto count_card = [&](std::uint64_t card) { work.cards += std::exchange(last_card, card) != card ? 1 : 0; };

  for (const DirtyCard& card : changed_.take()) {
    count_card(card.index);
    // A white object is either garbage, or will be scanned when marking finds it.
    if (!is_marked(card.holder)) continue;
    const auto slots = card.slots(vm_.heap.layout, vm_.heap[card.holder]);
    vm_.act({.verb = ObjectAction::barrier, .object = card.holder, .slot = slots.first, .why = "cms_card_rescanned"});
    scan(card.holder, slots.first, slots.end);
    work += {.objects = 1, .slots = slots.end - slots.first};
  }
  for (const ObjectId id : arrivals_) {
    const Object& object = vm_.heap[id];
    const auto slots = static_cast<std::uint32_t>(object.slots().size());
    const std::uint64_t members = object.members();
    count_card(object.address / DirtyCard::size);
    scan(id, 0, slots);
    work += {.objects = members, .slots = slots, .cards = std::min(members - 1, object.size() / DirtyCard::size)};
  }
  arrivals_.clear();
  return work;
}

}  // namespace gcsim
