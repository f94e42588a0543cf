#include "collectors/shared/plabs.h"

#include <algorithm>
#include <utility>

#include "sim/jvm/shared_flags.h"

namespace gcsim {

Bytes plab_size(const Config& config, const Flag& words) {
  return std::clamp(config.flags.number(words), smallest_plab / word_size, GB) * word_size;
}

PlabSizer::PlabSizer(const Config& config, const Flag& first_size)
    : size_{plab_size(config, first_size)}, target_survivor_ratio_{config.flags.number(flags::TargetSurvivorRatio)} {}

void PlabSizer::adapt(const PlabUse& use, unsigned workers) {
  const std::uint64_t refills =
      use.allocated == 0 ? 0 : target_survivor_ratio_ * use.unused / use.allocated / waste_percent;
  move_towards(use.used() / (std::max<std::uint64_t>(refills, 1) * workers));
}

void PlabSizer::move_towards(Bytes size) {
  average_.sample(static_cast<double>(size));
  size_ = std::max(smallest_plab, align_down(static_cast<Bytes>(average_.mean()), word_size));
}

PlabTarget::PlabTarget(Heap& heap, Space& space, Bytes plab, Bytes smallest, Grow grow)
    : heap_{heap}, space_{space}, plab_{plab}, smallest_{smallest}, grow_{std::move(grow)} {}

Placement PlabTarget::place_slowly(Bytes size, Bytes unit) {
  if (bypasses_plab(unit, plab_)) return take(unit, unit);
  if (unit < size) return place_cohort(size, unit);
  return refill(size) ? take_from_buffer(size) : take(size, size);
}

// The members would fill one buffer after another. They take the same room in one piece, which saves splitting them.
Placement PlabTarget::place_cohort(Bytes size, Bytes unit) {
  const bool wants_buffer = use_.allocated == 0 || !bypasses_plab(size, plab_);
  if (wants_buffer && buffer_holds(unit)) return rest_of_buffer(unit);
  if (wants_buffer && refill(unit) && buffer_holds(size)) return take_from_buffer(size);
  if (Placement run = take(unit, size)) {
    use_.allocated += run.size;
    run.size = align_down(run.size, unit);
    return run;
  }
  return rest_of_buffer(unit);
}

bool PlabTarget::refill(Bytes least) {
  use_.wasted += buffer_.size;
  buffer_ = take(std::max(least, smallest_), std::max(least, plab_));
  use_.allocated += buffer_.size;
  return static_cast<bool>(buffer_);
}

Placement PlabTarget::take(Bytes least, Bytes wanted) {
  make_room(space_, wanted, least, grow_);
  if (space_.free() < least) return {};
  const Placement room = space_.allocate(std::min(wanted, space_.free()));
  fresh_bytes += heap_.pages.touch(room.address, room.size);
  return room;
}

void PlabTarget::finish(unsigned workers) {
  use_.unused = buffer_.size;
  if (use_.allocated > 0) use_.add_tails(workers, plab_, [this](Bytes tail) { return take(word_size, tail).size; });
}

}  // namespace gcsim
