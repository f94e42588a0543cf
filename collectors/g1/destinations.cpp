#include "collectors/g1/destinations.h"

#include <algorithm>

#include "sim/jvm/shared_flags.h"

namespace gcsim::g1 {

CopyHistory::CopyHistory(const Config& config)
    : survivor_plabs{config, flags::YoungPLABSize}, old_plabs{config, flags::OldPLABSize} {}

Destination::Destination(Vm& vm, Regions& regions, Role role, std::size_t most_regions, PlabSizer& sizer)
    : vm_{vm},
      regions_{regions},
      role_{role},
      regions_left_{most_regions},
      sizer_{sizer},
      plab_{std::min(sizer.size(), regions.size / 2)},
      plab_grain_{regions.profile.buffers_fit_region_ends ? word_size : plab_},
      current_{role == Role::old ? regions.being_filled : nullptr} {}

Placement Destination::place_slowly(Bytes size, Bytes unit) {
  if (bypasses_plab(unit, plab_)) return take(unit, size, unit);

  const bool is_cohort = unit < size;
  if (!is_cohort || (!extend_buffer(size) && buffer_.size < unit)) {
    use_.wasted += buffer_.size;
    buffer_ = take(std::max(unit, plab_grain_), align_up(size, plab_), plab_grain_);
    use_.allocated += buffer_.size;
    if (!buffer_) return {};
  }
  return buffer_holds(size) ? take_from_buffer(size) : rest_of_buffer(unit);
}

// A cohort's members would fill one PLAB after another. Where those are neighbours, it need not be split.
bool Destination::extend_buffer(Bytes size) {
  if (!current_ || buffer_.residents != &current_->objects || buffer_.address + buffer_.size != current_->top ||
      current_->free() < size - buffer_.size + plab_grain_) {
    return false;
  }
  const Bytes more = take(plab_grain_, align_up(size - buffer_.size, plab_), plab_grain_).size;
  buffer_.size += more;
  use_.allocated += more;
  return true;
}

Placement Destination::take(Bytes least, Bytes wanted, Bytes grain) {
  if (!current_ || current_->free() < least) {
    if (current_) regions_.fill(*current_);
    if (regions_left_ > 0 && regions_.free() == 0) regions_.commit(1);
    current_ = regions_left_ > 0 ? regions_.take(role_) : nullptr;
    if (!current_) return {};
    --regions_left_;
  }
  const Bytes size = wanted <= current_->free() ? wanted : align_down(current_->free(), grain);
  fresh_bytes += vm_.heap.pages.touch(current_->top, size);
  return regions_.allocate(*current_, size);
}

void Destination::finish(unsigned workers) {
  use_.unused = buffer_.size;
  const auto take_tail = [this](Bytes tail) { return current_ ? take(word_size, tail, word_size).size : 0; };
  if (buffer_) use_.add_tails(workers, plab_, take_tail);
  if (role_ == Role::old) regions_.being_filled = current_;
}

// What went outside the buffers does not count, so PLABs that are too small for the objects stay so.
void Destination::adapt(unsigned workers) {
  if (!regions_.profile.plabs_follow_bytes_copied) return sizer_.adapt(use_, workers);
  // Each worker is expected to leave half a buffer unused.
  sizer_.move_towards(use_.used() * 2 * PlabSizer::waste_percent / 100 / workers);
}

}  // namespace gcsim::g1
