#pragma once

#include <algorithm>

#include "collectors/shared/decaying_series.h"

namespace gcsim::g1 {

/// What all of G1's predictions come from. The newest measurement weighs 30%.
class Series : public DecayingSeries {
 public:
  Series() : DecayingSeries{0.3} {}
  explicit Series(double first) : Series{} { add(first); }

  /// The mean and a margin, which is wide until there are five samples: one sample predicts twice itself.
  double predict(double confidence) const {
    const double for_few_samples = count() < 5 ? mean() * static_cast<double>(5 - count()) / 2 : 0;
    return mean() + confidence * std::max(deviation(), for_few_samples);
  }
};

}  // namespace gcsim::g1
