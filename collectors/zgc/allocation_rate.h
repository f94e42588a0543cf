#pragma once

#include <array>
#include <cstddef>

#include "sim/base/units.h"

namespace gcsim::zgc {

/// The director looks at the heap this often.
inline constexpr Nanos tick = 100 * millisecond;

/// The last second's samples, one for each tick.
class Window {
 public:
  static constexpr std::size_t length = second / tick;

  void add(double sample);

  double sum() const;
  double mean() const { return count_ == 0 ? 0 : sum() / static_cast<double>(count_); }
  double deviation() const;
  /// The next sample, on the straight line that fits best.
  double forecast() const;

 private:
  std::array<double, length> samples_{};  ///< Oldest first.
  std::size_t count_ = 0;
};

/// How fast the program takes pages, in bytes a second.
class AllocationRate {
 public:
  AllocationRate(Nanos first_tick, bool samples_whole_seconds)
      : next_tick_{first_tick}, samples_whole_seconds_{samples_whole_seconds} {}

  void count(Bytes size, Nanos now) {
    catch_up(now);
    in_this_tick_ += size;
    quiet_ticks_ = 0;
  }
  /// Takes the samples of all ticks up to now.
  void catch_up(Nanos now);

  Nanos next_tick() const { return next_tick_; }
  /// The first tick at or after that time.
  Nanos tick_from(Nanos time) const;
  /// All figures are zero, and stay so until the next page is taken.
  bool is_at_rest() const { return quiet_ticks_ > 2 * Window::length; }

  double mean() const { return samples_whole_seconds_ ? smoothed_.mean() : ticks_.mean(); }
  double deviation() const { return smoothed_.deviation(); }
  double forecast() const { return smoothed_.forecast(); }

 private:
  Nanos next_tick_;
  bool samples_whole_seconds_;
  Bytes in_this_tick_ = 0;
  std::size_t quiet_ticks_ = 0;
  Window ticks_;
  Window smoothed_;
};

}  // namespace gcsim::zgc
