#pragma once

#include <cstdint>

#include "sim/base/random.h"
#include "sim/time/clock.h"

namespace gcsim {

/// The luck of a real machine, on which the same work never takes the same time twice.
class Jitter {
 public:
  Jitter(bool is_on, std::int64_t seed);

  /// Chooses the pace of all work until the next draw.
  void draw();
  Cost vary(const Cost& cost) const { return pace_ == 1 ? cost : at_pace(cost); }

 private:
  Cost at_pace(const Cost& cost) const;

  bool is_on_;
  Random random_;
  double pace_ = 1;
};

}  // namespace gcsim
