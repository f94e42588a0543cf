#include "collectors/cms/promotion.h"

#include <algorithm>
#include <utility>

#include "sim/time/prices.h"

namespace gcsim {
namespace {

// Promoted objects are linked through their headers, which are saved in a block of the old generation meanwhile.
constexpr Bytes saved_headers = 2 * KB + 2 * word_size;

}  // namespace

FreeListTarget::FreeListTarget(Vm& vm, FreeListSpace& space, Grow grow, unsigned batch)
    : vm_{vm}, space_{space}, grow_{std::move(grow)}, batch_{batch}, searches_at_start_{space.lists().searches()} {}

Placement FreeListTarget::place_slowly(Bytes size, Bytes unit) {
  // After one failure, parallel workers promote nothing more.
  if (has_failed_ && batch_ > 0) return {};
  if (objects_ == 0) space_.set_aside(saved_headers);

  Placement room = find_room(size, unit);
  while (!room && grow_(unit)) room = find_room(size, unit);
  if (!room) {
    fail(unit);
    return {};
  }
  objects_ += room.size == unit ? 1 : room.size / unit;
  highest_ = std::max(highest_, room.address + room.size);
  return room;
}

Placement FreeListTarget::find_room(Bytes size, Bytes unit) {
  if (unit < size) return space_.allocate_members(unit, size);
  return batch_ > 0 ? space_.allocate_in_batches(size, batch_) : space_.allocate(size);
}

void FreeListTarget::fail(Bytes size) {
  using figures::bytes;
  if (std::exchange(has_failed_, true)) return;
  vm_.notice("cms_fragmented", bytes("free", space_.free()) >= bytes("size", size),
             {bytes("largest_block", space_.lists().largest())});
}

void FreeListTarget::finish(unsigned workers) {
  fresh_bytes = vm_.heap.pages.touch(space_.bottom(), excess(highest_, space_.bottom()));
  if (objects_ == 0) return;
  vm_.spend(prices::free_list_promotion, {.objects = objects_, .slots = space_.lists().searches() - searches_at_start_},
            workers);
}

}  // namespace gcsim
