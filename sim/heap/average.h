#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace gcsim {

/// A running mean in which the newest sample weighs `weight` percent, or more while samples are few.
class Average {
 public:
  explicit Average(unsigned weight) : weight_{weight} {}

  void sample(double value) {
    ++count_;
    mean_ = blend(mean_, value);
  }

  double mean() const { return mean_; }
  std::uint64_t count() const { return count_; }

 protected:
  double blend(double mean, double value) const {
    const std::uint64_t percent = std::max<std::uint64_t>(weight_, 100 / count_);
    return mean + static_cast<double>(percent) / 100 * (value - mean);
  }

 private:
  unsigned weight_;
  std::uint64_t count_ = 0;
  double mean_ = 0;
};

/// A running mean with a margin of some deviations on top.
class PaddedAverage : public Average {
 public:
  explicit PaddedAverage(unsigned weight, unsigned deviations = 3) : Average{weight}, deviations_{deviations} {}

  void sample(double value) {
    Average::sample(value);
    deviation_ = blend(deviation_, std::abs(value - mean()));
  }

  /// A pause that promoted nothing lowers the mean, but says nothing about the spread.
  void sample_ignoring_zero_spread(double value) { value == 0 ? Average::sample(value) : sample(value); }

  double padded() const { return mean() + deviations_ * deviation_; }

 private:
  unsigned deviations_;
  double deviation_ = 0;
};

}  // namespace gcsim
