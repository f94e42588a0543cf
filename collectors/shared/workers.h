#pragma once

#include <algorithm>

#include "sim/jvm/config.h"

namespace gcsim {

namespace flags {
inline constexpr Flag UseDynamicNumberOfGCThreads{.name = "UseDynamicNumberOfGCThreads",
                                                  .initial = {false, true, true, true},
                                                  .help = "Let each collection use only as many threads as it needs."};
}  // namespace flags

/// How many of a collector's threads take part. A small heap may get fewer, unless their number was given.
class Workers {
 public:
  Workers(const Config& config, const Flag& threads)
      : total_{static_cast<unsigned>(config.flags.number(threads))},
        is_dynamic_{config.flags.on(flags::UseDynamicNumberOfGCThreads) && !config.flags.given(threads)} {}

  unsigned choose(Bytes heap_capacity) {
    if (!is_dynamic_) return total_;
    const auto wanted =
        static_cast<unsigned>(std::min<Bytes>(std::max(heap_capacity / heap_per_worker, fewest), total_));
    return active_ = wanted < active_ ? (wanted + active_) / 2 : wanted;
  }

 private:
  static constexpr Bytes heap_per_worker = 43'620'760;
  static constexpr Bytes fewest = 2;

  unsigned total_;
  bool is_dynamic_;
  unsigned active_ = 1;
};

}  // namespace gcsim
