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
    : vm_{vm}, space_{space}, grow_{std::move(grow)}, batch_{batch} {}

Placement FreeListTarget::place_slowly(Bytes size, Bytes unit) {
  // After one failure, parallel workers promote nothing more.
  if (has_failed_ && batch_ > 0) return {};
  if (work_.objects == 0) space_.set_aside(FreeListSpace::bookkeeping, saved_headers);

  Placement room = find_room(size, unit);
  while (!room && grow_(unit)) room = find_room(size, unit);
  if (!room) {
    fail(unit);
    return {};
  }
  work_.objects += room.size == unit ? 1 : room.size / unit;
  work_.slots += unit > largest_common_size && room.address != last_end_ ? 1 : 0;
  last_end_ = room.address + room.size;
  highest_ = std::max(highest_, last_end_);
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
  if (work_.objects > 0) vm_.spend(prices::free_list_promotion, work_, workers);
}

}  // namespace gcsim
