#include "collectors/cms/free_list_space.h"

#include <algorithm>
#include <utility>

namespace gcsim {
namespace {

constexpr unsigned single_thread_batch = 4;
// One by one, small objects would fill the smallest holes first. A cohort passes over those below this size, for each
// hole costs it a record.
constexpr Bytes hole_worth_a_split = 64 * KB;

}  // namespace

FreeListSpace::FreeListSpace(Vm& vm, Address bottom, Bytes capacity) : vm_{vm}, space_{.old = true} {
  space_.set_bounds(bottom, capacity);
  lists_.add({capacity, bottom});
}

Area FreeListSpace::area() const {
  std::span<const ObjectId> objects = space_.objects;
  if (kept_ < next_) {
    without_hole_.assign(objects.begin(), objects.begin() + static_cast<std::ptrdiff_t>(kept_));
    without_hole_.insert(without_hole_.end(), objects.begin() + static_cast<std::ptrdiff_t>(next_), objects.end());
    objects = without_hole_;
  }
  return {Role::old, "old", space_.bottom, used(), capacity(), objects, true};
}

Block FreeListSpace::allocate(Bytes size) {
  if (const Block room = allocate_in_batches(size, single_thread_batch)) return room;
  return first_part(lists_.take_from_larger_small(std::max(size, smallest_block)), size);
}

Block FreeListSpace::allocate_members(Bytes unit, Bytes size) {
  const Bytes each = std::max(unit, smallest_block);
  const Bytes wanted = size / unit * each;
  const Block run = lists_.take_run(each, std::min(wanted, align_up(hole_worth_a_split, each)), wanted);
  return run ? first_part(run, run.size / each * unit) : allocate(unit);
}

void FreeListSpace::keep_reserve(Bytes size) {
  if (const Block block = reserve_ == 0 ? lists_.take(size, 1) : Block{}) aside_[block.address] = reserve_ = size;
}

bool FreeListSpace::keep_for_headers(std::uint64_t blocks) {
  constexpr Bytes each = 2 * KB + 2 * word_size;
  while (for_headers_ < blocks * each) {
    const Bytes missing = blocks * each - for_headers_;
    const Block run = lists_.take_run(each, missing, missing);
    if (!run) return false;
    for_headers_ += aside_[run.address] = run.size;
  }
  return true;
}

void FreeListSpace::resize(Bytes capacity) {
  const Address old_end = std::exchange(space_.end, space_.bottom + capacity);
  if (space_.end < old_end) return list_gaps();
  const Address start = old_end - lists_.take_largest_ending_at(old_end).size;
  lists_.add({space_.end - start, start});
}

void FreeListSpace::begin_sweep() {
  vm_.heap.objects.sort_by_address(space_.objects);
  limit_ = space_.objects.size();
  is_sweeping_ = true;
}

// The slices joined only dead neighbours. This joins them to the blocks that were free before.
void FreeListSpace::end_sweep() {
  const auto first = space_.objects.begin();
  space_.objects.erase(first + static_cast<std::ptrdiff_t>(kept_), first + static_cast<std::ptrdiff_t>(next_));
  kept_ = next_ = limit_ = 0;
  is_sweeping_ = false;
  vm_.heap.objects.sort_by_address(space_.objects);
  list_gaps();
}

SpaceToCompact FreeListSpace::to_compact() {
  aside_.clear();
  reserve_ = for_headers_ = 0;
  Work blocks;
  for (const ObjectId id : space_.objects) blocks += visit_to(vm_.heap[id]);
  return {.space = space_, .smallest_block = smallest_block, .blocks = blocks};
}

void FreeListSpace::list_gaps() {
  lists_.clear();
  Address start = space_.bottom;
  for (const ObjectId id : space_.objects) {
    const Object& object = vm_.heap[id];
    if (object.address > start) list_gap(start, object.address);
    start = object.address + block_size(object, smallest_block);
  }
  list_gap(start, space_.end);
}

void FreeListSpace::list_gap(Address start, Address end) {
  for (auto block = aside_.lower_bound(start); block != aside_.end() && block->first < end; ++block) {
    lists_.add({block->first - start, start});
    start = block->first + block->second;
  }
  lists_.add({end - start, start});
}

}  // namespace gcsim
