#pragma once

#include <cstdint>

#include "sim/base/units.h"
#include "sim/heap/average.h"

namespace gcsim {

/// What the pauses of one kind, young or full, have cost lately.
class PauseHistory {
 public:
  explicit PauseHistory(unsigned weight) : pause_{weight, 1}, cost_{weight}, interval_{weight} {}

  /// `size` is that of the space which the policy would shrink to shorten such pauses.
  void sample(Nanos start, Nanos end, Bytes size);
  /// A pause that says nothing about the program only starts the next interval.
  void skip(Nanos end) { last_end_ = end; }

  std::uint64_t count() const { return pause_.count(); }
  double padded_pause() const { return pause_.padded(); }
  /// The share of time that goes to these pauses, from 0 to 1.
  double cost() const { return cost_.mean(); }
  /// The same, but fading once the next pause is long overdue.
  double cost_at(Nanos now) const;
  /// Unless the least-squares line of pause against size slopes down.
  bool shrinking_should_help() const;

 private:
  PaddedAverage pause_;
  Average cost_;
  Average interval_;
  /// The policy's clocks start when the heap has been set up.
  Nanos last_end_ = 3 * millisecond;

  double mean_size_ = 0;
  double mean_pause_ = 0;
  double covariance_ = 0;
};

}  // namespace gcsim
