#include "collectors/cms/promotion.h"

#include <algorithm>
#include <utility>

#include "sim/jvm/shared_flags.h"
#include "sim/time/prices.h"

namespace gcsim {

FreeListTarget::FreeListTarget(Vm& vm, FreeListSpace& space, Grow grow, unsigned batch)
    : vm_{vm}, space_{space}, grow_{std::move(grow)}, batch_{batch} {}

Placement FreeListTarget::place_slowly(Bytes size, Bytes unit) {
  // After one failure, parallel workers promote nothing more.
  if (has_failed_ && batch_ > 0) return {};
  if (work_.objects == 0) space_.keep_for_headers(1);
  do {
    if (const Block block = find_room(size, unit)) return use(block, unit);
  } while (grow_(unit));
  fail(unit);
  return {};
}

inline Block FreeListTarget::find_room(Bytes size, Bytes unit) {
  if (unit < size) return space_.allocate_members(unit, size);
  return batch_ > 0 ? space_.allocate_in_batches(size, batch_) : space_.allocate(size);
}

inline Placement FreeListTarget::use(Block block, Bytes unit) {
  work_.objects += block.size == unit ? 1 : block.size / unit;
  work_.slots += unit > largest_common_size && block.address != last_end_ ? 1 : 0;
  last_end_ = block.end();
  highest_ = std::max(highest_, last_end_);
  return space_.placement(block);
}

void FreeListTarget::fail(Bytes size) {
  using figures::bytes;
  if (std::exchange(has_failed_, true)) return;
  vm_.notice("cms_fragmented", bytes("free", space_.free()) >= bytes("size", size),
             {bytes("largest_block", space_.lists().largest())});
}

// Promoted objects are linked through their headers. One that is not plain is saved meanwhile, in blocks of the old
// generation that stay in use. Under biased locking, that is the header of every instance.
void FreeListTarget::save_headers() {
  constexpr std::uint64_t headers_in_a_block = 256;
  const FlagValues& values = vm_.config.flags;
  if (!values.on(flags::UseBiasedLocking)) return;
  if (static_cast<std::uint64_t>(vm_.now() / millisecond) < values.number(flags::BiasedLockingStartupDelay)) return;
  std::uint64_t instances = 0;
  for (const ObjectId id : space_.objects().subspan(first_promoted_)) {
    instances += vm_.heap.is_array(vm_.heap[id]) ? 0 : vm_.heap[id].members();
  }
  while (!space_.keep_for_headers(divide_up(instances, headers_in_a_block)) && grow_(word_size)) {
  }
}

void FreeListTarget::finish(unsigned workers) {
  save_headers();
  fresh_bytes = vm_.heap.pages.touch(space_.bottom(), excess(highest_, space_.bottom()));
  if (work_.objects > 0) vm_.spend(prices::free_list_promotion, work_, workers);
}

}  // namespace gcsim
