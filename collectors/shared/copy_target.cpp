#include "collectors/shared/copy_target.h"

#include <algorithm>
#include <utility>

namespace gcsim {

void make_room(Space& space, Bytes wanted, Bytes step, const Grow& grow) {
  for (bool can_grow = grow != nullptr; can_grow && space.free() < wanted;) can_grow = grow(step);
}

ExactTarget::ExactTarget(Heap& heap, Space& space, Grow grow)
    : heap_{heap}, space_{space}, grow_{std::move(grow)}, start_{space.top} {
  buffer_ = {space.top, space.free(), &space.objects, space.old};
}

Placement ExactTarget::place_slowly(Bytes size, Bytes unit) {
  space_.top = buffer_.address;
  make_room(space_, size, unit, grow_);
  buffer_.size = space_.free();
  const Bytes fitting = std::min(size, align_down(buffer_.size, unit));
  return fitting == 0 ? Placement{} : take_from_buffer(fitting);
}

void ExactTarget::finish(unsigned /*workers*/) {
  space_.top = buffer_.address;
  fresh_bytes = heap_.pages.touch(start_, space_.top - start_);
}

}  // namespace gcsim
