#include "collectors/zgc/allocation_rate.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace gcsim::zgc {

void Window::add(double sample) {
  if (count_ == length) {
    std::shift_left(samples_.begin(), samples_.end(), 1);
    --count_;
  }
  samples_[count_++] = sample;
}

double Window::sum() const { return std::accumulate(samples_.begin(), samples_.end(), 0.0); }

double Window::deviation() const {
  const double middle = mean();
  double squares = 0;
  for (std::size_t i = 0; i < count_; ++i) squares += (samples_[i] - middle) * (samples_[i] - middle);
  return count_ == 0 ? 0 : std::sqrt(squares / static_cast<double>(count_));
}

double Window::forecast() const {
  if (count_ < 2) return mean();
  const double middle = static_cast<double>(count_ - 1) / 2;
  double covariance = 0;
  double variance = 0;
  for (std::size_t i = 0; i < count_; ++i) {
    const double distance = static_cast<double>(i) - middle;
    covariance += distance * samples_[i];
    variance += distance * distance;
  }
  return mean() + covariance / variance * (middle + 1);
}

void AllocationRate::catch_up(Nanos now) {
  for (; next_tick_ <= now && !is_at_rest(); next_tick_ += tick, ++quiet_ticks_) {
    ticks_.add(static_cast<double>(std::exchange(in_this_tick_, 0) * Window::length));
    // Early on, a whole second includes ticks that have not happened, so the rate seems to climb.
    smoothed_.add(samples_whole_seconds_ ? ticks_.sum() / Window::length : ticks_.mean());
  }
  next_tick_ = tick_from(now + 1);
}

Nanos AllocationRate::tick_from(Nanos time) const {
  if (time == never) return never;
  return time <= next_tick_ ? next_tick_ : next_tick_ + static_cast<Nanos>(align_up(time - next_tick_, tick));
}

}  // namespace gcsim::zgc
