#pragma once

#include <cstdint>

#include "sim/time/clock.h"

namespace gcsim {

/// What a collector or the mutator did, counted as it went.
struct Work {
  std::uint64_t objects = 0;
  Bytes bytes = 0;
  std::uint64_t slots = 0;
  std::uint64_t cards = 0;
  Bytes fresh_bytes = 0;  ///< Written to pages that had never been touched.

  Work& operator+=(const Work& more) {
    objects += more.objects;
    bytes += more.bytes;
    slots += more.slots;
    cards += more.cards;
    fresh_bytes += more.fresh_bytes;
    return *this;
  }
};

/// Nanoseconds of one thread. The table is in sim/time/prices.h.
struct Price {
  double fixed = 0;  ///< More threads do not shorten it.
  double per_object = 0;
  double per_kb = 0;
  double per_slot = 0;
  double per_card = 0;
};

}  // namespace gcsim
