// What a scavenge does with one object. The loops that drive these steps include this, so that they can inline them.
#pragma once

#include "collectors/shared/scavenge.h"

namespace gcsim {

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

inline void Scavenge::copy(ObjectId id, const Placement& to) {
  Object& object = vm_.heap[id];
  const bool is_of_age = object.age >= plan_.tenuring_threshold;
  work_.objects += object.members();
  std::string_view why = "survived";
  if (to.old) {
    why = promotions_.add(object, is_of_age);
  } else {
    ages_.add_survivor(object);
    survived_ += to.size;
  }
  vm_.move(id, to, why);
  push_slots(to.old ? *promoted_tasks_ : tasks_, id, object, work_);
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
  if (child == null) return;
  evacuate(child);
  if (holder_is_old && !vm_.heap.is_old(child)) old_to_young_.remember(holder, slot);
}

// Fields go first to last, and the elements of an array last to first.
inline void Scavenge::scan_until_task_changes() {
  vm_.heap.objects.prefetch_below(tasks_, &ScanTask::holder);
  ScanTask task = tasks_.back();
  const Object& holder = vm_.heap[task.holder];
  if (holder.is_reference() && skips_referent(task.holder)) return tasks_.pop_back();
  const bool is_array = holder.kind == Kind::reference_array;
  const bool is_old = vm_.heap.is_old(task.holder);
  const std::size_t tasks = tasks_.size();
  do {
    const std::uint32_t slot = is_array ? --task.end : task.first++;
    tasks_.back() = task;
    if (task.size() == 0) tasks_.pop_back();
    if (is_array && (task.size() + 1) % Forerunner::batch == 0) {
      forerunner_.run_before({task.holder, slot + 1 - Forerunner::batch, slot + 1});
    }
    scan_slot(task.holder, is_old, slot, vm_.heap[task.holder].slots()[slot]);
  } while (task.size() > 0 && tasks_.size() == tasks);
}

}  // namespace gcsim
