#pragma once

#include <algorithm>

#include "sim/jvm/config.h"

namespace gcsim {

namespace flags {
inline constexpr Flag UseDynamicNumberOfGCThreads{.name = "UseDynamicNumberOfGCThreads",
                                                  .initial = {false, true, true, true},
                                                  .help = "Let each collection use only as many threads as it needs."};
}  // namespace flags

/// How many of the threads get any work. One that wakes to fewer than `objects_each` finds it already done.
inline unsigned busy_workers(unsigned threads, std::uint64_t objects, std::uint64_t objects_each) {
  return static_cast<unsigned>(std::min<std::uint64_t>(threads, 1 + objects / objects_each));
}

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
