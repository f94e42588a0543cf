#include "collectors/parallel/generations.h"

#include <algorithm>

#include "collectors/parallel/profile.h"

namespace gcsim {
namespace {

Address lowest_end_of(const Space& survivor) {
  return survivor.bottom + std::max(align_up(survivor.used(), parallel_grain), parallel_grain);
}

}  // namespace

ElasticYoung::ElasticYoung(Address bottom, const HeapSizes& size_limits, std::uint64_t survivor_ratio)
    : limits{size_limits}, end_{bottom + limits.initial} {
  const Bytes survivor = std::max(align_down(limits.initial / survivor_ratio, parallel_grain), parallel_grain);
  eden.set_bounds(bottom, limits.initial - 2 * survivor);
  to.set_bounds(eden.end, survivor);
  from.set_bounds(to.end, survivor);
}

bool ElasticYoung::resize(Bytes eden_size, Bytes survivor_size) {
  const Bytes size = eden_size + 2 * survivor_size;
  commit(std::clamp(size, limits.min, limits.max));
  if (!eden.empty() || !to.empty()) return false;
  if (eden.capacity() == eden_size && from.capacity() == survivor_size && to.capacity() == survivor_size) return false;

  // From-space holds the survivors, so the other two must arrange themselves around it.
  if (from.bottom < to.bottom) {
    put_to_space_on_top(survivor_size);
  } else {
    put_to_space_below_from(survivor_size);
  }
  // What cannot be given back to the system may as well be eden's.
  const Bytes room = std::min(from.bottom, to.bottom) - eden.bottom;
  eden.set_bounds(eden.bottom, size <= limits.min ? room : std::min(eden_size, room));
  return true;
}

void ElasticYoung::commit(Bytes size) {
  Space& upper = from.bottom > to.bottom ? from : to;
  end_ = std::max(eden.bottom + size, lowest_end_of(upper));
  upper.end = std::min(upper.end, end_);
}

void ElasticYoung::put_to_space_on_top(Bytes survivor_size) {
  if (excess(end_, survivor_size) < from.end) from.end = lowest_end_of(from);
  const Address start = std::max(excess(end_, survivor_size), from.end);
  to.set_bounds(start, end_ - start);
}

void ElasticYoung::put_to_space_below_from(Bytes survivor_size) {
  const Address end = std::max(std::min(excess(end_, survivor_size), from.bottom), eden.bottom + 2 * parallel_grain);
  const Address start = std::max(excess(end, survivor_size), eden.bottom + parallel_grain);
  to.set_bounds(start, end - start);
}

ElasticOld::ElasticOld(const HeapSizes& size_limits, Bytes smallest_step)
    : Space{.end = size_limits.initial, .old = true}, limits{size_limits}, smallest_step_{smallest_step} {}

bool ElasticOld::grow(Bytes size) {
  const Bytes left = limits.max - capacity();
  const Bytes needed = align_up(size, parallel_grain);
  end += std::min(smallest_step_ <= left ? std::max(needed, smallest_step_) : needed, left);
  return left > 0;
}

void ElasticOld::resize_to_leave(Bytes free_room) {
  const Bytes wanted =
      std::clamp(align_up(used() + std::min(free_room, limits.max), parallel_grain), limits.min, limits.max);
  if (wanted > capacity()) {
    grow(wanted - capacity());
  } else {
    end = bottom + wanted;
  }
}

}  // namespace gcsim
