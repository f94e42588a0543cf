#pragma once

#include <cmath>
#include <cstdint>

namespace gcsim {

/// Measurements of one quantity, in which each new one counts for more than those before.
class DecayingSeries {
 public:
  explicit DecayingSeries(double weight_of_newest) : weight_{weight_of_newest} {}

  void add(double value) {
    mean_ = count_ == 0 ? value : (1 - weight_) * mean_ + weight_ * value;
    variance_ = (1 - weight_) * variance_ + weight_ * (value - mean_) * (value - mean_);
    ++count_;
    // A run of zeros would otherwise decay into denormal numbers, which are slow.
    if (mean_ < 1e-30) mean_ = variance_ = 0;
  }

  double mean() const { return mean_; }
  double deviation() const { return std::sqrt(variance_); }
  std::uint64_t count() const { return count_; }

 private:
  double weight_;
  double mean_ = 0;
  double variance_ = 0;
  std::uint64_t count_ = 0;
};

}  // namespace gcsim
