#pragma once

#include <cstdint>
#include <vector>

#include "sim/heap/object.h"

namespace gcsim {

/// Slots of a copied object that have yet to be scanned.
struct ScanTask {
  ScanTask(ObjectId object, std::uint32_t from, std::uint32_t to) : holder{object}, first{from}, end{to} {}

  std::uint32_t size() const { return end - first; }

  ObjectId holder;
  std::uint32_t first;
  std::uint32_t end;
};

using ScanTasks = std::vector<ScanTask>;

inline void push_slots(ScanTasks& tasks, ObjectId id, const Object& object) {
  const auto slots = static_cast<std::uint32_t>(object.slots().size());
  if (slots > 0) tasks.emplace_back(id, 0, slots);
}

/// The newest task. Of a long array a parallel worker takes only a slice, so that others can steal the rest.
inline ScanTask pop_slice(ScanTasks& tasks) {
  constexpr std::uint32_t slice = 50;
  ScanTask task = tasks.back();
  if (task.size() > 2 * slice) {
    task.end = tasks.back().first += slice;
  } else {
    tasks.pop_back();
  }
  return task;
}

}  // namespace gcsim
