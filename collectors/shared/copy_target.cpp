#include "collectors/shared/copy_target.h"

#include <algorithm>
#include <utility>

namespace gcsim {

ExactTarget::ExactTarget(Heap& heap, Space& space, Grow grow)
    : heap_{heap}, space_{space}, grow_{std::move(grow)}, start_{space.top} {
  buffer_ = {space.top, space.free(), &space.objects, space.old};
}

Placement ExactTarget::place_slowly(Bytes size, Bytes unit) {
  space_.top = buffer_.address;
  while (size > buffer_.size && grow_ && grow_(unit)) buffer_.size = space_.free();
  const Bytes fitting = std::min(size, align_down(buffer_.size, unit));
  return fitting == 0 ? Placement{} : take_from_buffer(fitting);
}

void ExactTarget::finish(unsigned /*workers*/) {
  space_.top = buffer_.address;
  fresh_bytes = heap_.pages.touch(start_, space_.top - start_);
}

MemorySource memory_from(Space& space, Grow grow) {
  return [&space, grow = std::move(grow)](Bytes least, Bytes wanted) {
    while (space.free() < wanted && grow && grow(least)) {
    }
    return space.free() < least ? Placement{} : space.allocate(std::min(wanted, space.free()));
  };
}

PlabTarget::PlabTarget(Heap& heap, MemorySource source, const Rules& rules)
    : heap_{heap}, source_{std::move(source)}, rules_{rules} {}

Placement PlabTarget::place_slowly(Bytes size, Bytes unit) {
  if (unit < size && unit < rules_.direct_from) return place_cohort(size, unit);
  if (unit >= rules_.direct_from) return place_directly(unit);
  return refill(size) ? take_from_buffer(size) : place_directly(size);
}

// The members would fill one buffer after another. They take the same room in one piece, which saves splitting them.
Placement PlabTarget::place_cohort(Bytes size, Bytes unit) {
  if ((statistics_.allocated == 0 || size < rules_.direct_from) && refill(unit) && size <= buffer_.size)
    return take_from_buffer(size);
  if (Placement run = take(unit, size)) {
    statistics_.allocated += run.size;
    run.size = align_down(run.size, unit);
    return run;
  }
  if (buffer_.size >= unit) return take_from_buffer(align_down(buffer_.size, unit));
  return {};
}

Placement PlabTarget::place_directly(Bytes size) {
  const Placement placement = take(size, size);
  statistics_.direct += placement.size;
  return placement;
}

bool PlabTarget::refill(Bytes least) {
  statistics_.wasted += std::exchange(buffer_.size, 0);
  buffer_ = take(std::max(least, std::min(rules_.smallest, rules_.size)), std::max(least, rules_.size));
  statistics_.allocated += buffer_.size;
  return static_cast<bool>(buffer_);
}

Placement PlabTarget::take(Bytes least, Bytes wanted) {
  const Placement placement = source_(least, wanted);
  fresh_bytes += heap_.pages.touch(placement.address, placement.size);
  return placement;
}

// The copies went through one run of buffers. Every further worker would have ended in the middle of one more.
void PlabTarget::finish(unsigned workers) {
  statistics_.unused = std::exchange(buffer_.size, 0);
  if (statistics_.allocated == 0) return;
  for (unsigned worker = 1; worker < workers; ++worker) {
    const Bytes tail = take(word_size, align_up(rules_.size / 2, word_size)).size;
    statistics_.allocated += tail;
    statistics_.unused += tail;
  }
}

void PlabSizer::adapt(const PlabTarget::Statistics& statistics, unsigned workers) {
  const Bytes used = statistics.allocated - statistics.wasted - statistics.unused;
  const std::uint64_t refills = statistics.allocated == 0 ? 0 : 5 * statistics.unused / statistics.allocated;
  const Bytes share = used / (std::max<std::uint64_t>(refills, 1) * workers);
  average_.sample(static_cast<double>(share));
  size_ = std::max(smallest, align_down(static_cast<Bytes>(average_.mean()), word_size));
}

}  // namespace gcsim
