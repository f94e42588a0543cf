#include "collectors/parallel/parallel_old.h"

#include <array>
#include <utility>

#include "collectors/parallel/dense_prefix.h"
#include "collectors/parallel/flags.h"
#include "collectors/shared/marker.h"
#include "sim/run/pause.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using namespace figures;

constexpr Address nowhere = UINT64_MAX;

}  // namespace

void ParallelOld::collect(const PauseRecord& pause, SoftReferences policy) {
  ++collections_;
  Work live;
  Address prefix_end = 0;
  {
    const Phase phase{vm_, pause.id, "parallel_marking", pause.threads};
    live = Marker{vm_, policy}.mark_heap(prices::parallel_mark, pause.threads);
  }
  {
    const Phase phase{vm_, pause.id, "parallel_summary"};
    for (Space* space : {&old_, &young_.eden, &young_.from, &young_.to}) {
      vm_.sweep(space->objects);
      vm_.heap.objects.sort_by_address(space->objects);
    }
    prefix_end = choose_dense_prefix(pause, policy, live.bytes);
    vm_.spend(prices::region_summary, {.bytes = pause.before.total.used});
  }
  {
    const Phase phase{vm_, pause.id, "parallel_adjust_roots"};
    vm_.spend(prices::adjust_roots, {});
  }
  {
    const Phase phase{vm_, pause.id, "parallel_compaction", pause.threads};
    // The first compaction finds its tables untouched.
    if (collections_ == 1) vm_.spend(prices::first_region_compaction, {});
    moved_ = {.objects = live.objects, .slots = live.slots};
    compact_old(prefix_end);
    Space* target = &old_;
    for (Space* source : {&young_.eden, &young_.from, &young_.to}) target = &compact_young(*source, *target);
    moved_.fresh_bytes = vm_.heap.pages.touch(old_.bottom, old_.used());
    vm_.spend(prices::region_compaction, moved_, pause.threads);
  }
  const Phase phase{vm_, pause.id, "parallel_post_compact"};
  vm_.spend(prices::clearing_mark_bitmap, {.bytes = pause.before.total.used});
}

Address ParallelOld::choose_dense_prefix(const PauseRecord& pause, SoftReferences policy, Bytes live) {
  if (old_.objects.empty()) return old_.bottom;
  if (must_leave_nothing_dead(pause, policy, live)) {
    last_maximum_compaction_ = collections_;
    return old_.bottom;
  }
  return dense_prefix_end(vm_.heap, old_, vm_.config.flags.number(flags::MarkSweepDeadRatio));
}

bool ParallelOld::must_leave_nothing_dead(const PauseRecord& pause, SoftReferences policy, Bytes live) {
  const FlagValues& values = vm_.config.flags;
  if (policy == SoftReferences::clear_all) return true;
  if (is_explicit(pause.cause) && values.on(flags::UseMaximumCompactionOnSystemGC)) return true;
  if (vm_.notice("parallel_live_exceeds_old", bytes("live", live) > bytes("capacity", old_.capacity()))) return true;
  const bool is_due = collections_ == values.number(flags::HeapFirstMaximumCompactionCount) ||
                      collections_ - last_maximum_compaction_ > values.number(flags::HeapMaximumCompactionInterval);
  if (is_due) vm_.note("parallel_maximum_compaction_due", {count("collection", collections_)});
  return is_due;
}

// The dead objects in the dense prefix go on counting as used.
void ParallelOld::compact_old(Address dense_prefix_end) {
  const ObjectList live = std::exchange(old_.objects, {});
  old_.objects.reserve(live.size());
  Bytes live_in_prefix = 0;
  old_.top = dense_prefix_end;
  auto next = live.begin();
  for (; next != live.end() && vm_.heap[*next].address < dense_prefix_end; ++next) {
    old_.objects.push_back(*next);
    old_.top = std::max(old_.top, vm_.heap[*next].end());
    live_in_prefix += vm_.heap[*next].size();
  }
  if (old_.used() > live_in_prefix) {
    vm_.note("parallel_dense_prefix", {bytes("prefix", old_.used()), bytes("dead", old_.used() - live_in_prefix)});
  }
  for (; next != live.end(); ++next) move(*next, old_);
}

// A space that does not fit whole is cut where a region begins. The rest slides to its own bottom.
Space& ParallelOld::compact_young(Space& source, Space& target) {
  const ObjectList live = std::exchange(source.objects, {});
  const Address cut = first_region_to_stay(live, target.free());
  source.clear();
  for (ObjectId id : live) {
    if (vm_.heap[id].address < cut) move(std::exchange(id, split_at(id, cut)), target);
    if (id != null) move(id, source);
  }
  return cut == nowhere ? target : source;
}

Address ParallelOld::first_region_to_stay(const ObjectList& live, Bytes room) const {
  for (const ObjectId id : live) {
    const Object& object = vm_.heap[id];
    if (object.size() > room) return align_down(object.address + align_down(room, object.unit()), compaction_region);
    room -= object.size();
  }
  return nowhere;
}

// Returns the members of a cohort that begin at the boundary or above, if any.
ObjectId ParallelOld::split_at(ObjectId id, Address boundary) {
  const Object& object = vm_.heap[id];
  if (object.end() <= boundary) return null;
  const Bytes below = align_up(boundary - object.address, object.unit());
  return below < object.size() ? vm_.split(id, below) : null;
}

void ParallelOld::move(ObjectId id, Space& target) {
  const Placement to = target.allocate(vm_.heap[id].size());
  if (to.address != vm_.heap[id].address) moved_.bytes += to.size;
  vm_.move(id, to, "compacted");
}

}  // namespace gcsim
