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

PlabTarget::Rules plab_rules(const Regions& regions, const PlabSizer& sizer) {
  const Bytes size = std::min(sizer.size(), regions.size / 2);
  return {.size = size, .direct_from = size / 10, .smallest = regions.profile.buffers_fit_region_ends ? 0 : size};
}

}  // namespace

CopyHistory::CopyHistory(const Config& config)
    : survivor_plabs{first_plabs(config, flags::YoungPLABSize)}, old_plabs{first_plabs(config, flags::OldPLABSize)} {}

Destination::Destination(Vm& vm, Regions& regions, Role role, std::size_t most_regions, PlabSizer& sizer)
    : regions_{regions},
      role_{role},
      regions_left_{most_regions},
      sizer_{sizer},
      plabs_{vm.heap, [this](Bytes least, Bytes wanted) { return take(least, wanted); }, plab_rules(regions, sizer)} {
  if (role == Role::old) current_ = regions.being_filled;
}

Placement Destination::take(Bytes least, Bytes wanted) {
  if (!current_ || current_->free() < least) {
    if (current_) regions_.fill(*current_);
    if (regions_left_ > 0 && regions_.free() == 0) regions_.commit(1);
    current_ = regions_left_ > 0 ? regions_.take(role_) : nullptr;
    if (!current_) return {};
    --regions_left_;
  }
  return regions_.allocate(*current_, std::min(wanted, current_->free()));
}

Bytes Destination::finish(unsigned busy, unsigned workers) {
  plabs_.finish(busy);
  if (role_ == Role::old) regions_.being_filled = current_;

  const PlabTarget::Statistics& plabs = plabs_.statistics();
  const Bytes copied = plabs.allocated - plabs.wasted - plabs.unused + plabs.direct;
  sizer_.adapt(
      regions_.profile.plabs_follow_bytes_copied ? PlabTarget::Statistics{.allocated = copied / refills_wanted} : plabs,
      workers);
  return plabs_.fresh_bytes;
}

}  // namespace gcsim::g1
