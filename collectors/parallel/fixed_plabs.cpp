#include "collectors/parallel/fixed_plabs.h"

#include <algorithm>
#include <utility>

namespace gcsim {
namespace {

// Kept at a buffer's end for the filler that closes it.
constexpr Bytes end_reserve = 16;

}  // namespace

FixedPlabs::FixedPlabs(Heap& heap, Space& space, Bytes plab_size, Grow grow)
    : heap_{heap}, space_{space}, plab_size_{plab_size}, grow_{std::move(grow)} {}

Placement FixedPlabs::place_slowly(Bytes size, Bytes unit) {
  // Only some members of a cohort can fit the buffer here.
  const bool buffer_is_on_top = buffer_.address + buffer_.size + end_reserve == space_.top;
  if (!has_given_up_ && (!buffer_holds(unit) || buffer_is_on_top)) {
    const bool is_large = unit > plab_size_ / 2;
    if (const Placement room = is_large ? take(unit, size / unit) : place_in_new_buffers(size, unit)) return room;
    // Smaller objects may still fit to-space after a large one has not.
    has_given_up_ = !is_large || space_.old;
  }
  return rest_of_buffer(unit);
}

// A cohort's members would fill one buffer after another. They lie in one piece, which saves splitting them, and the
// tails that they would have left lie behind it.
Placement FixedPlabs::place_in_new_buffers(Bytes size, Bytes unit) {
  const Bytes in_old_buffer = align_down(buffer_.size, unit);
  const Bytes in_each = align_down(plab_size_ - end_reserve, unit);
  const Placement run = take(plab_size_, divide_up(size - in_old_buffer, in_each));
  if (!run) return {};

  const Bytes in_all_but_last = in_old_buffer + (run.size / plab_size_ - 1) * in_each;
  const Bytes in_last = std::min(size - in_all_but_last, in_each);
  const Address start = in_old_buffer > 0 ? buffer_.address : run.address;
  buffer_ = {space_.top - plab_size_ + in_last, plab_size_ - end_reserve - in_last, run.residents, run.old};
  return {start, in_all_but_last + in_last, run.residents, run.old};
}

Placement FixedPlabs::take(Bytes piece, std::uint64_t count) {
  make_room(space_, piece * count, piece, grow_);
  const Bytes size = std::min(piece * count, align_down(space_.free(), piece));
  if (size == 0) return {};
  fresh_bytes += heap_.pages.touch(space_.top, size);
  return space_.allocate(size);
}

// The copies went through one run of buffers. Every further worker would have left half of one unused.
void FixedPlabs::finish(unsigned workers) {
  if (!buffer_ || has_given_up_) return;
  const std::uint64_t buffers = divide_up(excess((workers - 1) * plab_size_ / 2, buffer_.size), plab_size_);
  has_given_up_ = take(plab_size_, buffers).size < buffers * plab_size_;
}

}  // namespace gcsim
