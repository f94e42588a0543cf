#pragma once

#include <algorithm>

#include "sim/base/units.h"

namespace gcsim {

/// HotSpot gives memory back in steps, so that one roomy moment does not cause growing all over again: 0%, 10%, 40%
/// and then all of the surplus, over collections in a row that find one.
class ShrinkDamping {
 public:
  unsigned percent() const { return percent_; }

  Bytes step(Bytes surplus) {
    const Bytes cut = surplus / 100 * percent_;
    percent_ = percent_ == 0 ? 10 : std::min(100U, percent_ * 4);
    return cut;
  }

  void reset() { percent_ = 0; }

 private:
  unsigned percent_ = 0;
};

/// The capacity at which `free_percent` of it is free.
inline Bytes capacity_for(Bytes used, std::uint64_t free_percent) {
  const double capacity = static_cast<double>(used) / (1 - static_cast<double>(free_percent) / 100);
  return free_percent >= 100 ? UINT64_MAX : static_cast<Bytes>(capacity);
}

}  // namespace gcsim
