#include "collectors/shared/forerunner.h"

#include <algorithm>
#include <utility>

namespace gcsim {

void Forerunner::run_from(std::span<const ObjectId> slots) { run(enqueue(slots, 0)); }

// An array's card has slots enough to be waited for at once. G1 keeps the cards of holders that have died.
void Forerunner::run_from(std::span<const DirtyCard> cards, Reach reach) {
  std::size_t end = 0;
  for (const DirtyCard& card : cards) {
    const Object& holder = heap_[card.holder];
    if (holder.inline_slots != Object::in_block && heap_.is_old(card.holder)) end = enqueue(holder.slots(), end);
  }
  if (reach == Reach::all) run(end);
}

// Without a branch, since it is a toss-up which have yet to be copied.
inline std::size_t Forerunner::enqueue(std::span<const ObjectId> slots, std::size_t end) {
  for (const ObjectId child : slots.first(std::min(slots.size(), queue_.size() - end))) {
    const ObjectId id = queue_[end] = heap_.objects.is_old_or_marked(child) ? null : child;
    end += id != null ? 1 : 0;
    heap_.objects.prefetch(id);
  }
  return end;
}

// Along a single chain there is nothing to overlap.
void Forerunner::run(std::size_t end) {
  for (std::size_t next = 0; next + 1 < end && end < queue_.size(); ++next) {
    const ObjectId id = queue_[next];
    if (std::exchange(recent_[id % recent_.size()], id) != id) end = enqueue(heap_[id].slots(), end);
  }
}

}  // namespace gcsim
