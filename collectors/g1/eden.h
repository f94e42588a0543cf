#pragma once

#include <algorithm>
#include <utility>

#include "collectors/g1/regions.h"

namespace gcsim::g1 {

/// The mutator bumps a pointer in one eden region at a time. No object crosses into the next.
class Eden {
 public:
  Eden(Regions& regions, Bytes smallest_tlab) : regions_{regions}, smallest_tlab_{smallest_tlab} {}

  /// From the regions that it has. A miss gives the current one up only in `allocate_in_new_region`.
  Placement allocate(Bytes least, Bytes wanted) {
    for (Region* region : {kept_aside_, current_}) {
      if (region && region->free() >= least) return regions_.allocate(*region, std::min(wanted, region->free()));
    }
    return {};
  }

  Placement allocate_in_new_region(Bytes size, bool may_grow) {
    if (current_) retire(*std::exchange(current_, nullptr));
    if (may_grow) current_ = regions_.take(Role::eden);
    return current_ ? regions_.allocate(*current_, size) : Placement{};
  }

  /// The largest TLAB that needs no new region, unless that would be too small to be one.
  Bytes available() const { return current_ ? std::max(current_->free(), smallest_tlab_) : regions_.size; }

  /// A pause collects its regions. Returns them in the order in which they were given up.
  RegionList close() {
    for (Region** open : {&current_, &kept_aside_}) {
      if (*open) spent_.push_back(std::exchange(*open, nullptr));
    }
    RegionList spent = std::exchange(spent_, {});
    spent_.reserve(spent.size());
    return spent;
  }

 private:
  void retire(Region& region) {
    const bool is_worth_keeping = regions_.profile.buffers_fit_region_ends && region.free() >= smallest_tlab_ &&
                                  (!kept_aside_ || region.free() > kept_aside_->free());
    Region* spent = is_worth_keeping ? std::exchange(kept_aside_, &region) : &region;
    if (spent) regions_.fill(*spent_.emplace_back(spent));
  }

  Regions& regions_;
  Bytes smallest_tlab_;
  Region* current_ = nullptr;
  Region* kept_aside_ = nullptr;  ///< Too full for the object that came next, but good for smaller ones.
  RegionList spent_;
};

}  // namespace gcsim::g1
