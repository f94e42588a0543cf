#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/heap/card_table.h"
#include "sim/heap/object_table.h"
#include "sim/time/work.h"

namespace gcsim {

/// Slots of a copied object that have yet to be scanned.
struct ScanTask {
  ScanTask(ObjectId object, std::uint32_t from, std::uint32_t to) : holder{object}, first{from}, end{to} {}

  std::uint32_t size() const { return end - first; }

  ObjectId holder;
  std::uint32_t first;
  std::uint32_t end;
};

using ScanTasks = LargeVector<ScanTask>;

/// Counts the slots as work now, since an object that plainly refers to nothing needs no task.
inline void push_slots(ScanTasks& tasks, ObjectId id, const Object& object, Work& work) {
  const auto slots = static_cast<std::uint32_t>(object.slots().size());
  work.slots += slots;
  const bool is_leaf =
      slots == 0 || (slots <= Object::slots_in_one_record && (object.slot[0] | object.slot[1]) == null);
  if (!is_leaf) tasks.emplace_back(id, 0, slots);
}

/// The newest task. Of a long array a parallel worker takes only a slice, so that others can steal the rest.
inline ScanTask pop_slice(ScanTasks& tasks, const ObjectTable& objects) {
  constexpr std::uint32_t slice = 50;
  objects.prefetch_below(tasks, &ScanTask::holder);
  ScanTask task = tasks.back();
  if (task.size() > 2 * slice) {
    task.end = tasks.back().first += slice;
  } else {
    tasks.pop_back();
  }
  return task;
}

/// Their holders lie anywhere in the host's memory, so each is asked for early.
template <class Visit>
void for_each_card(const ObjectTable& objects, std::span<const DirtyCard> cards, Visit visit) {
  for (std::size_t i = 0; i < cards.size(); ++i) {
    objects.prefetch_ahead(i, cards.size(), [&](std::size_t at) { return cards[at].holder; });
    visit(cards[i]);
  }
}

/// Calls `visit(slot, child)` for each slot whose child `matters`, which is asked of null too. Which ones do is a
/// toss-up on a dirty card, so they are picked first, without a branch for the host to mispredict.
template <class Matters, class Visit>
void for_each_slot_that(const ObjectTable& objects, ScanTask task, Matters matters, Visit visit) {
  if (objects[task.holder].inline_slots != Object::in_block) {
    for (std::uint32_t slot = task.first; slot < task.end; ++slot) {
      // Read afresh each time, since splitting a cohort may move the records.
      const ObjectId child = objects[task.holder].slots()[slot];
      if (matters(child)) visit(slot, child);
    }
    return;
  }
  constexpr std::uint32_t batch = 128;
  constexpr std::uint32_t ahead = 24;
  const ObjectId* const slots = objects[task.holder].slots().data();
  std::array<std::uint32_t, batch + ahead> picked;
  for (std::uint32_t first = task.first; first < task.end; first += batch) {
    std::size_t count = 0;
#pragma GCC unroll 4
    for (std::size_t slot = first, end = std::min(first + batch, task.end); slot < end; ++slot) {
      picked[count] = slot;
      count += matters(slots[slot]) ? 1 : 0;
    }
    std::fill_n(&picked[count], ahead, first);
    for (std::size_t i = 0; i < std::min<std::size_t>(ahead, count); ++i) objects.prefetch(slots[picked[i]]);
    for (std::size_t i = 0; i < count; ++i) {
      objects.prefetch(slots[picked[i + ahead]]);
      visit(picked[i], slots[picked[i]]);
    }
  }
}

}  // namespace gcsim
