#include "collectors/g1/destinations.h"

#include <algorithm>

#include "sim/jvm/shared_flags.h"

namespace gcsim::g1 {
namespace {

// So that the last, half-empty buffers waste about a tenth.
constexpr Bytes refills_wanted = 5;

PlabSizer first_plabs(const Config& config, const Flag& words) {
  return PlabSizer{std::clamp(config.flags.number(words), PlabSizer::smallest / word_size, GB) * word_size};
}

}  // namespace

CopyHistory::CopyHistory(const Config& config)
    : survivor_plabs{first_plabs(config, flags::YoungPLABSize)}, old_plabs{first_plabs(config, flags::OldPLABSize)} {}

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
  // Giving up the buffer for so large an object could waste too much.
  if (unit >= plab_ / 10) return take(std::min(unit, size), size, std::min(unit, size));

  const bool is_cohort = unit < size;
  if (!is_cohort || (!extend_buffer(size) && buffer_.size < unit)) {
    statistics_.wasted += buffer_.size;
    buffer_ = take(std::max(unit, plab_grain_), align_up(size, plab_), plab_grain_);
    statistics_.allocated += buffer_.size;
    if (!buffer_) return {};
  }
  return take_from_buffer(size <= buffer_.size ? size : align_down(buffer_.size, unit));
}

// A cohort's members would fill one PLAB after another. Where those are neighbours, it need not be split.
bool Destination::extend_buffer(Bytes size) {
  if (!current_ || buffer_.residents != &current_->objects || buffer_.address + buffer_.size != current_->top ||
      current_->free() < size - buffer_.size + plab_grain_) {
    return false;
  }
  const Bytes more = take(plab_grain_, align_up(size - buffer_.size, plab_), plab_grain_).size;
  buffer_.size += more;
  statistics_.allocated += more;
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

// The copies went through one run of buffers. Every further worker would have ended in the middle of one more.
void Destination::finish(unsigned workers) {
  statistics_.unused = buffer_.size;
  for (unsigned worker = 1; worker < workers && buffer_ && current_; ++worker) {
    const Bytes tail = take(word_size, align_up(plab_ / 2, word_size), word_size).size;
    statistics_.allocated += tail;
    statistics_.unused += tail;
  }
  if (role_ == Role::old) regions_.being_filled = current_;
}

// What went outside the buffers does not count, so PLABs that are too small for the objects stay so.
void Destination::adapt(unsigned workers) {
  const Bytes used = statistics_.allocated - statistics_.wasted - statistics_.unused;
  const PlabTarget::Statistics one_refill{.allocated = used / refills_wanted};
  sizer_.adapt(regions_.profile.plabs_follow_bytes_copied ? one_refill : statistics_, workers);
}

}  // namespace gcsim::g1
