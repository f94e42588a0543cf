#include "collectors/shared/scavenge.h"

#include <algorithm>
#include <utility>

namespace gcsim {
namespace {

using namespace figures;

// Parallel workers scan a long array in slices, so that others can steal the rest.
constexpr std::uint32_t slice = 50;
// A worker that wakes to fewer objects than this finds the work already done.
constexpr std::uint64_t objects_per_worker = 1000;
constexpr std::uint32_t few_slots = 4;
constexpr std::size_t references_left_to_steal = 64;

// For the JVM's own objects, among which no two paths meet.
Bytes young_bytes_behind(const Heap& heap, ObjectList pending) {
  Bytes total = 0;
  while (!pending.empty()) {
    const ObjectId id = pending.back();
    pending.pop_back();
    if (id == null || heap[id].old) continue;
    total += heap[id].size();
    pending.insert(pending.end(), heap[id].slots().begin(), heap[id].slots().end());
  }
  return total;
}

}  // namespace

Scavenge::Scavenge(Vm& vm, YoungGeneration& young, OldToYoung& old_to_young, const Plan& plan)
    : vm_{vm}, young_{young}, old_to_young_{old_to_young}, plan_{plan}, references_{vm, SoftReferences::by_age} {}

// The mark stands for the forwarding address: it says that the object has been dealt with.
inline void Scavenge::evacuate(ObjectId id) {
  if (id == null || is_live(id)) return;
  vm_.heap.objects.mark(id);
  const Object& object = vm_.heap[id];
  CopyTarget& target = may_survive(object) ? plan_.survivors : plan_.old;
  if (target.buffer_holds(object.size())) [[likely]] {
    return copy(id, target.take_from_buffer(object.size()));
  }
  find_room_and_copy(id);
}

inline bool Scavenge::may_survive(const Object& object) const {
  return object.age < plan_.tenuring_threshold && object.unit() < smallest_overflow_;
}

// Each object overflows on its own: smaller ones still fill the survivor space after a large one has missed it.
[[gnu::noinline]] void Scavenge::find_room_and_copy(ObjectId id) {
  for (;;) {
    Placement to;
    if (may_survive(vm_.heap[id]) && !(to = plan_.survivors.place(vm_.heap[id])))
      smallest_overflow_ = vm_.heap[id].unit();
    if (!to) to = plan_.old.place(vm_.heap[id]);
    if (!to) return leave_in_place(id);
    if (to.size == vm_.heap[id].size()) return copy(id, to);

    const ObjectId rest = vm_.split(id, to.size);
    copy(std::exchange(id, rest), to);
    (young_.eden.contains(vm_.heap[rest].address) ? young_.eden : young_.from).objects.push_back(rest);
    vm_.heap.objects.mark(rest);
  }
}

inline void Scavenge::copy(ObjectId id, const Placement& to) {
  Object& object = vm_.heap[id];
  const bool is_of_age = object.age >= plan_.tenuring_threshold;
  work_.objects += object.members();
  std::string_view why = "survived";
  if (to.old) {
    why = promotions_.add(object, is_of_age);
  } else {
    object.age += object.age < oldest_age ? 1 : 0;
    ages_.add(object.age, to.size);
    survived_ += to.size;
  }
  vm_.move(id, to, why);
  push(id, object);
}

inline void Scavenge::push(ObjectId id, const Object& object) {
  const auto slots = static_cast<std::uint32_t>(object.slots().size());
  if (slots == 0) return;
  (object.old && plan_.order == CopyOrder::breadth_first ? promoted_tasks_ : tasks_).emplace_back(id, 0, slots);
}

[[gnu::noinline]] void Scavenge::leave_in_place(ObjectId id) {
  const Object& object = vm_.heap[id];
  if (!promotion_failed()) {
    first_failed_size_ = object.unit();
    vm_.note("promotion_failed", {site("object", object.site), bytes("size", object.unit())});
  }
  vm_.act({ObjectAction::stayed, id});
  push(id, object);
}

// A reference object in the old generation, even one just promoted, holds its referent strongly.
[[gnu::noinline]] bool Scavenge::skips_referent(ObjectId holder) {
  Object& object = vm_.heap[holder];
  return !object.old && object.referent() != null && !is_live(object.referent()) && references_.discover(holder);
}

inline void Scavenge::scan_slot(ObjectId holder, bool holder_is_old, std::uint32_t slot, ObjectId child) {
  if (child == null) return;
  evacuate(child);
  if (holder_is_old && !vm_.heap[child].old) old_to_young_.remember(holder, slot);
}

inline void Scavenge::scan(Task task) {
  if (vm_.heap[task.holder].is_reference() && skips_referent(task.holder)) return;
  const bool is_old = vm_.heap[task.holder].old;
  work_.slots += task.end - task.first;
  for (std::uint32_t slot = task.first; slot < task.end; ++slot) {
    // Read afresh each time, since splitting a cohort may move the records.
    const auto slots = vm_.heap[task.holder].slots();
    if (slot + ObjectTable::look_ahead < slots.size()) vm_.heap.objects.prefetch(slots[slot + ObjectTable::look_ahead]);
    scan_slot(task.holder, is_old, slot, slots[slot]);
  }
}

// Fields go first to last, and the elements of an array last to first.
inline void Scavenge::scan_next_slot() {
  Task& task = tasks_.back();
  const ObjectId id = task.holder;
  const Object& holder = vm_.heap[id];
  const bool is_old = holder.old;
  const std::uint32_t slot = holder.kind == Kind::reference_array ? --task.end : task.first++;
  const ObjectId child = holder.slots()[slot];
  if (task.first == task.end) tasks_.pop_back();
  if (slot >= few_slots) vm_.heap.objects.prefetch(holder.slots()[slot - few_slots]);
  ++work_.slots;
  if (!holder.is_reference() || !skips_referent(id)) scan_slot(id, is_old, slot, child);
}

void Scavenge::copy_from_roots() {
  vm_.heap.metaspace.for_each_loader([&](ObjectId loader) { evacuate(loader); });
  vm_.heap.roots.for_each([&](ObjectId root) { evacuate(root); });
}

void Scavenge::copy_from_stacks() {
  for (const ObjectId root : vm_.heap.roots.stack) evacuate(root);
  if (plan_.threads == 1) drain();
}

void Scavenge::trace_jvm_roots(unsigned percent) {
  const Bytes own_work = young_bytes_behind(vm_.heap, vm_.heap.roots.jvm);
  const Bytes enough = copied() + own_work * percent / 100;
  const std::size_t waiting = tasks_.size();
  for (const ObjectId root : vm_.heap.roots.jvm) evacuate(root);
  while (tasks_.size() > waiting && copied() < enough) scan_next_slot();
  std::rotate(tasks_.begin(), tasks_.begin() + static_cast<std::ptrdiff_t>(waiting), tasks_.end());
}

// A worker keeps its first few references waiting, so that the others have something to steal.
void Scavenge::scan_beyond_backlog(Task card) {
  const std::size_t backlog = plan_.threads == 1 ? 0 : references_left_to_steal;
  for (; card.first < card.end && tasks_.size() < backlog; ++card.first) {
    const ObjectId child = vm_.heap[card.holder].slots()[card.first];
    if (child != null && !vm_.heap[child].old) tasks_.push_back({card.holder, card.first, card.first + 1});
  }
  scan(card);
  drain_slot_by_slot(backlog);
}

void Scavenge::copy_from_dirty_cards() {
  const std::vector<DirtyCard> cards = old_to_young_.cards.take();
  work_.cards += cards.size();
  // Runs of adjacent cards are found from the top down, and each is scanned from the bottom up.
  for (std::size_t end = cards.size(), start = end; end > 0; end = start) {
    for (--start; start > 0 && cards[start].index - cards[start - 1].index <= 1;) --start;
    for (const DirtyCard& card : std::span{cards}.subspan(start, end - start)) {
      const auto slots = card.slots(vm_.heap.layout, vm_.heap[card.holder]);
      vm_.act({.verb = ObjectAction::barrier, .object = card.holder, .slot = slots.first, .why = "card_scanned"});
      if (plan_.order == CopyOrder::slot_by_slot) {
        scan_beyond_backlog({card.holder, slots.first, slots.end});
      } else {
        scan({card.holder, slots.first, slots.end});
      }
    }
  }
}

void Scavenge::drain() {
  switch (plan_.order) {
    case CopyOrder::breadth_first: return drain_breadth_first();
    case CopyOrder::object_by_object: return drain_object_by_object();
    case CopyOrder::slot_by_slot: return drain_slot_by_slot(0);
  }
}

[[gnu::flatten]] void Scavenge::drain_breadth_first() {
  std::vector<Task> level;
  while (!tasks_.empty() || !promoted_tasks_.empty()) {
    for (std::vector<Task>* queue : {&tasks_, &promoted_tasks_}) {
      while (!queue->empty()) {
        level.swap(*queue);
        for (std::size_t i = 0; i < level.size(); ++i) {
          vm_.heap.objects.prefetch_ahead(i, level.size(), [&](std::size_t at) { return level[at].holder; });
          scan(level[i]);
        }
        level.clear();
      }
    }
  }
}

[[gnu::flatten]] void Scavenge::drain_object_by_object() {
  while (!tasks_.empty()) {
    Task task = tasks_.back();
    if (task.end - task.first > 2 * slice) {
      task.end = tasks_.back().first += slice;
    } else {
      tasks_.pop_back();
    }
    scan(task);
  }
}

[[gnu::flatten]] void Scavenge::drain_slot_by_slot(std::size_t left_waiting) {
  while (tasks_.size() > left_waiting) scan_next_slot();
}

void Scavenge::keep_alive(ObjectId id) {
  evacuate(id);
  drain();
}

void Scavenge::finish(PauseRecord& pause) {
  references_.process(*this);
  const auto workers =
      static_cast<unsigned>(std::min<std::uint64_t>(plan_.threads, 1 + work_.objects / objects_per_worker));
  plan_.survivors.finish(workers);
  plan_.old.finish(workers);

  pause.survived = survived_;
  pause.promoted = promotions_.bytes();
  pause.failed = promotion_failed();
  work_.bytes = pause.survived + pause.promoted;
  work_.fresh_bytes = plan_.survivors.fresh_bytes + plan_.old.fresh_bytes;
  vm_.spend(plan_.price, work_, plan_.threads);
  promotions_.report(vm_, plan_.tenuring_threshold, survived_, young_.to.capacity());

  for (Space* space : {&young_.eden, &young_.from}) {
    if (promotion_failed()) {
      keep_what_stayed(*space);
    } else {
      vm_.sweep(space->objects);
      space->clear();
    }
  }
}

// After a failure nothing can be freed, as live objects lie among the dead.
void Scavenge::keep_what_stayed(Space& space) {
  std::erase_if(space.objects, [&](ObjectId id) {
    vm_.heap.objects.unmark(id);
    return !space.contains(vm_.heap[id].address);
  });
}

}  // namespace gcsim
