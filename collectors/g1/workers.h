#pragma once

#include <algorithm>

#include "collectors/g1/flags.h"
#include "collectors/g1/regions.h"

namespace gcsim::g1 {

/// How many of the collector's threads take part. From JDK 11 a small heap gets fewer, unless the flag was given.
class Workers {
 public:
  Workers(const Config& config, const Regions& regions, const Flag& threads)
      : regions_{regions},
        total_{static_cast<unsigned>(config.flags.number(threads))},
        is_dynamic_{regions.profile.workers_follow_heap_size && !config.flags.given(threads)} {}

  unsigned choose() {
    if (!is_dynamic_) return total_;
    const auto wanted =
        static_cast<unsigned>(std::min<Bytes>(std::max<Bytes>(regions_.capacity() / heap_per_worker, fewest), total_));
    return active_ = wanted < active_ ? (wanted + active_) / 2 : wanted;
  }

 private:
  static constexpr Bytes heap_per_worker = 43'620'760;
  static constexpr Bytes fewest = 2;

  const Regions& regions_;
  unsigned total_;
  bool is_dynamic_;
  unsigned active_ = 1;
};

}  // namespace gcsim::g1
