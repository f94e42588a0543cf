#include "collectors/shared/mark_compact.h"

#include <utility>

#include "collectors/shared/marker.h"
#include "sim/jvm/shared_flags.h"
#include "sim/run/pause.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

class Slide {
 public:
  Slide(Vm& vm, std::span<const SpaceToCompact> spaces) : vm_{vm}, target_{spaces.begin()} {}

  void compact(const SpaceToCompact& source) {
    Space& space = source.space;
    const Address old_top = std::exchange(space.top, space.bottom);
    vm_.sweep(space.objects);
    vm_.heap.objects.sort_by_address(space.objects);
    const ObjectList live = std::exchange(space.objects, {});
    space.objects.reserve(live.size());

    allowance_ = source.dead_space_allowed;
    Address dead_from = space.bottom;
    for (const ObjectId id : live) {
      leave_dead_space(space, dead_from, vm_.heap[id].address);
      dead_from = vm_.heap[id].end();
      slide(id);
    }
    leave_dead_space(space, dead_from, old_top);
  }

  Work moved;
  Bytes dead_space = 0;

 private:
  // Only while nothing has moved. The first run of dead objects that exceeds the allowance ends it.
  void leave_dead_space(const Space& space, Address start, Address end) {
    if (allowance_ == 0 || &target_->space != &space || space.top != start) return;
    const Bytes run = end - start;
    if (run > allowance_) {
      allowance_ = 0;
      return;
    }
    allowance_ -= run;
    dead_space += run;
    target_->space.top = end;
  }

  void slide(ObjectId id) {
    while (block_size(vm_.heap[id], target_->smallest_block) > target_->space.free()) {
      const Bytes unit = vm_.heap[id].unit();
      if (const Bytes part = target_->space.free() / std::max(unit, target_->smallest_block) * unit) {
        move(std::exchange(id, vm_.split(id, part)));
      }
      ++target_;
    }
    move(id);
  }

  void move(ObjectId id) {
    Object& object = vm_.heap[id];
    const Placement to = target_->space.allocate(block_size(object, target_->smallest_block));
    if (to.address != object.address) moved += {.objects = object.members(), .bytes = to.size};
    // Marking overwrites the header, and the age with it.
    object.age = 0;
    vm_.move(id, to, "compacted");
  }

  Vm& vm_;
  std::span<const SpaceToCompact>::iterator target_;
  Bytes allowance_ = 0;
};

Work dead_in(const Heap& heap, std::span<const SpaceToCompact> spaces, const Work& live) {
  Work all{.objects = heap.unrecorded.count()};
  for (const SpaceToCompact& each : spaces) all += {.objects = each.space.objects.size(), .bytes = each.space.used()};
  return {.objects = excess(all.objects, live.objects), .bytes = excess(all.bytes, live.bytes)};
}

}  // namespace

void mark_compact(Vm& vm, GcId id, std::span<const SpaceToCompact> spaces, SoftReferences policy) {
  Work live;
  {
    const Phase phase{vm, id, "mark_live_objects"};
    live = Marker{vm, policy}.mark_heap(prices::full_mark);
  }
  // References here are ids, which a move leaves valid. So these two phases only take their time.
  {
    const Phase phase{vm, id, "compute_new_addresses"};
    vm.spend(prices::compute_addresses, live);
    vm.spend(prices::step_over_dead, dead_in(vm.heap, spaces, live));
    vm.spend(prices::free_list_walk, spaces.front().blocks);
  }
  {
    const Phase phase{vm, id, "adjust_pointers"};
    vm.spend(prices::adjust_pointers, live);
  }
  const Phase phase{vm, id, "move_objects"};
  Slide slide{vm, spaces};
  for (const SpaceToCompact& source : spaces) slide.compact(source);
  const Space& first = spaces.front().space;
  slide.moved.fresh_bytes = vm.heap.pages.touch(first.bottom, first.used());
  vm.spend(prices::slide, slide.moved);
  Bytes left = 0;
  for (const SpaceToCompact& later : spaces.subspan(1)) left += later.space.used();
  if (left > 0) vm.note("old_could_not_take_all", {figures::bytes("left_in_young", left)});
  if (slide.dead_space > 0) vm.note("dead_space_left", {figures::bytes("dead", slide.dead_space)});
}

Bytes dead_space_allowed(const Config& config, const Space& space, std::uint64_t collection) {
  const std::uint64_t period = std::max<std::uint64_t>(config.flags.number(flags::MarkSweepAlwaysCompactCount), 1);
  if (collection % period == 0) return 0;
  return align_down(space.capacity() * config.flags.number(flags::MarkSweepDeadRatio) / 100, word_size);
}

}  // namespace gcsim
