// What a scavenge does with one object. The loops that drive these steps include this, so that they can inline them.
#pragma once

#include "collectors/shared/scavenge.h"

namespace gcsim {

// The mark stands for the forwarding address: it says that the object has been dealt with.
inline void Scavenge::evacuate(ObjectId id) {
  if (is_live(id)) return;
  vm_.heap.objects.mark(id);
  const Object& object = vm_.heap[id];
  const Bytes size = object.size();
  if (object.kind == Kind::cohort) return find_room_and_copy(id);
  if (may_survive(object)) {
    if (plan_.survivors.buffer_holds(size)) return survive(id, plan_.survivors.take_from_buffer(size));
  } else if (plan_.old.buffer_holds(size)) {
    return promote(id, plan_.old.take_from_buffer(size));
  }
  find_room_and_copy(id);
}

inline bool Scavenge::may_survive(const Object& object) const {
  return object.age < plan_.tenuring_threshold && object.unit() < smallest_overflow_;
}

inline void Scavenge::survive(ObjectId id, const Placement& to) {
  Object& object = vm_.heap[id];
  work_.objects += object.members();
  ages_.add_survivor(object);
  survived_ += to.size;
  vm_.move(id, to, "survived");
  push_slots(tasks_, id, object, work_);
}

inline void Scavenge::promote(ObjectId id, const Placement& to) {
  const Object& object = vm_.heap[id];
  work_.objects += object.members();
  vm_.move(id, to, promotions_.add(object, object.age >= plan_.tenuring_threshold));
  push_slots(*promoted_tasks_, id, object, work_);
}

inline void Scavenge::scan(ScanTask task) {
  if (vm_.heap[task.holder].is_reference() && skips_referent(task.holder)) return;
  const bool is_old = vm_.heap.is_old(task.holder);
  for (std::uint32_t slot = task.first; slot < task.end; ++slot) {
    // Read afresh each time, since splitting a cohort may move the records.
    const auto slots = vm_.heap[task.holder].slots();
    if (slot + ObjectTable::look_ahead < slots.size()) vm_.heap.objects.prefetch(slots[slot + ObjectTable::look_ahead]);
    scan_slot(task.holder, is_old, slot, slots[slot]);
  }
}

inline void Scavenge::scan_old(ScanTask task) {
  bool refers_to_young = false;
  for_each_slot_that(
      vm_.heap.objects, task, [&](ObjectId child) { return !vm_.heap.is_old(child); },
      [&](std::uint32_t /*slot*/, ObjectId child) {
        evacuate(child);
        refers_to_young |= !vm_.heap.is_old(child);
      });
  if (refers_to_young) old_to_young_.remember(task.holder, task.first);
}

inline void Scavenge::scan_slot(ObjectId holder, bool holder_is_old, std::uint32_t slot, ObjectId child) {
  if (vm_.heap.is_old(child)) return;
  evacuate(child);
  if (holder_is_old && !vm_.heap.is_old(child)) old_to_young_.remember(holder, slot);
}

// Fields go first to last, and the elements of an array last to first.
inline void Scavenge::scan_next_reference() {
  ScanTask& task = tasks_.back();
  const ObjectId holder = task.holder;
  const Object& object = vm_.heap[holder];
  if (object.is_reference() && skips_referent(holder)) return tasks_.pop_back();
  const bool is_array = object.kind == Kind::reference_array;
  const ObjectId* const slots = object.slots().data();
  std::uint32_t first = task.first;
  std::uint32_t end = task.end;
  std::uint32_t slot = 0;
  do {
    if (is_array && (end - first) % Forerunner::batch == 0)
      forerunner_.run_before({holder, end - Forerunner::batch, end});
    slot = is_array ? --end : first++;
  } while (first < end && vm_.heap.is_old(slots[slot]));
  if (first == end) {
    tasks_.pop_back();
  } else {
    task = {holder, first, end};
  }
  scan_slot(holder, vm_.heap.is_old(holder), slot, slots[slot]);
}

}  // namespace gcsim
