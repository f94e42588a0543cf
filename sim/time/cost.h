#pragma once

#include <algorithm>

#include "sim/time/prices.h"

namespace gcsim {

/// `threads` share the work, as far as there are `cpus` for them. The mutator asks at each new TLAB, so it is inline.
inline Cost cost_of(const Price& price, const Work& work, unsigned threads, unsigned cpus) {
  const auto times = [](std::uint64_t count, double each) { return static_cast<double>(count) * each; };
  const double user = times(work.objects, price.per_object) + times(work.bytes, price.per_kb / KB) +
                      times(work.slots, price.per_slot) + times(work.cards, price.per_card);
  const double system = times(work.fresh_bytes, prices::first_touch_per_kb / KB);
  if (threads <= 1) {
    return {static_cast<Nanos>(price.fixed + user + system),
            {static_cast<Nanos>(price.fixed + user), static_cast<Nanos>(system)}};
  }

  // Workers steal from each other and share the memory bus, so each further one helps a little less.
  const double running = std::clamp(threads, 1U, cpus);
  const double slowdown = 1 + prices::contention_per_thread * (running - 1);
  const double fixed = price.fixed + prices::waking_a_worker * threads;
  return {static_cast<Nanos>(fixed + (user + system) * slowdown / running),
          {static_cast<Nanos>(fixed + user * slowdown), static_cast<Nanos>(system * slowdown)}};
}

}  // namespace gcsim
