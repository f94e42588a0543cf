#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace gcsim::g1 {

/// Measurements of one quantity, in which the newest weighs 30%.
class Series {
 public:
  Series() = default;
  explicit Series(double first) { add(first); }

  void add(double value) {
    mean_ = count_ == 0 ? value : 0.7 * mean_ + 0.3 * value;
    variance_ = 0.7 * variance_ + 0.3 * (value - mean_) * (value - mean_);
    ++count_;
    // A run of zeros would otherwise decay into denormal numbers, which are slow.
    if (mean_ < 1e-30) mean_ = variance_ = 0;
  }

  /// The mean and a margin, which is wide until there are five samples: one sample predicts twice itself.
  double predict(double confidence) const {
    const double for_few_samples = count_ < 5 ? mean_ * static_cast<double>(5 - count_) / 2 : 0;
    return mean_ + confidence * std::max(std::sqrt(variance_), for_few_samples);
  }

  std::uint64_t count() const { return count_; }

 private:
  double mean_ = 0;
  double variance_ = 0;
  std::uint64_t count_ = 0;
};

}  // namespace gcsim::g1
