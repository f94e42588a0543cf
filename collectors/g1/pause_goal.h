#pragma once

#include <algorithm>
#include <vector>

#include "collectors/g1/flags.h"
#include "sim/jvm/config.h"

namespace gcsim::g1 {

/// A flag's milliseconds, cut to a century so that sums of them cannot overflow.
inline Nanos millis_of(const Config& config, const Flag& flag) {
  return static_cast<Nanos>(std::min<std::uint64_t>(config.flags.number(flag), 3'000'000'000'000)) * millisecond;
}

/// At most `MaxGCPauseMillis` of pauses in any `GCPauseIntervalMillis`.
class PauseGoal {
 public:
  explicit PauseGoal(const Config& config)
      : goal_{millis_of(config, flags::MaxGCPauseMillis)},
        interval_{std::max(millis_of(config, flags::GCPauseIntervalMillis), goal_ + millisecond)} {}

  Nanos length() const { return goal_; }
  Nanos interval() const { return interval_; }
  double ms() const { return in_milliseconds(goal_); }

  void record(Nanos start, Nanos end) {
    if (recent_.size() == remembered_pauses) recent_.erase(recent_.begin());
    recent_.push_back({start, end});
  }

  /// The pauses in the interval that ends now.
  Nanos paused_until(Nanos now) const {
    Nanos total = 0;
    for (auto pause = recent_.rbegin(); pause != recent_.rend() && pause->end > now - interval_; ++pause) {
      total += pause->end - std::max(pause->start, now - interval_);
    }
    return total;
  }

  /// How long a pause of that length must wait to keep the goal.
  Nanos wait_for(Nanos pause, Nanos now) const {
    pause = std::min(pause, goal_);
    // Going back in time, find where the earlier pauses use up what this one leaves. The interval must start there.
    Nanos allowance = goal_ - pause;
    for (auto earlier = recent_.rbegin(); earlier != recent_.rend(); ++earlier) {
      const Nanos duration = earlier->end - earlier->start;
      if (duration > allowance) return std::max<Nanos>(earlier->end - allowance + interval_ - pause - now, 0);
      allowance -= duration;
    }
    return 0;
  }

 private:
  struct Span {
    Nanos start;
    Nanos end;
  };
  static constexpr std::size_t remembered_pauses = 64;

  Nanos goal_;
  Nanos interval_;
  std::vector<Span> recent_;
};

}  // namespace gcsim::g1
