#pragma once

#include <algorithm>
#include <utility>

#include "sim/heap/usage.h"
#include "sim/run/collector.h"

namespace gcsim {

/// Eden and two survivor spaces, of which `to` is empty between collections.
struct YoungGeneration {
  Space eden;
  Space from;
  Space to;

  Bytes used() const { return eden.used() + from.used(); }
  Bytes capacity() const { return eden.capacity() + from.capacity(); }

  void flip_survivors() { std::swap(from, to); }

  TlabSupply tlab_supply() const { return {eden.capacity(), eden.used(), eden.free(), UINT64_MAX}; }

  Placement new_tlab(Bytes least, Bytes wanted) {
    return eden.free() < least ? Placement{} : eden.allocate(std::min(wanted, eden.free()));
  }

  std::vector<Area> areas_with(const Area& old) const {
    return {Area::of(eden, Role::eden, "eden"), Area::of(from, Role::survivor, "from"),
            Area::of(to, Role::to_space, "to"), old};
  }

  /// Of the whole heap. `reserved` is the most that young may grow to.
  HeapUsage usage_with(const Usage& old, Bytes reserved) const {
    return {.total = {used() + old.used, capacity() + old.capacity, 0, reserved + old.reserved},
            .young = {used(), capacity(), eden.bottom, reserved},
            .eden = Usage::of(eden),
            .from = Usage::of(from),
            .to = Usage::of(to),
            .old = old};
  }
};

}  // namespace gcsim
