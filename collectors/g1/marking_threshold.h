#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "collectors/g1/flags.h"
#include "collectors/g1/predictor.h"

namespace gcsim::g1 {

/// IHOP, the occupancy at which marking starts. It is a fixed share of the heap until enough cycles have been timed.
/// From then on it is as late as leaves room for what will be promoted before the first mixed pause.
class MarkingThreshold {
 public:
  MarkingThreshold(const Config& config, const Regions& regions, const Predictor& predictor)
      : regions_{regions},
        predictor_{predictor},
        percent_{config.flags.number(flags::InitiatingHeapOccupancyPercent)},
        waste_percent_{config.flags.number(flags::G1HeapWastePercent)},
        ceiling_{config.heap.max / 100 * excess(100, config.flags.number(flags::G1ReservePercent) + waste_percent_)},
        samples_needed_{config.flags.on(flags::G1UseAdaptiveIHOP)
                            ? config.flags.number(flags::G1AdaptiveIHOPNumInitialSamples)
                            : UINT64_MAX} {}

  bool is_learnt() const { return std::min(marking_seconds_.count(), growth_rate_.count()) >= samples_needed_; }

  Bytes bytes() const {
    const Bytes capacity = regions_.sized_for() * regions_.size;
    if (!is_learnt())
      return regions_.profile.threshold_rounds_down ? capacity / 100 * percent_ : capacity * percent_ / 100;
    const Bytes full = std::min(ceiling_, capacity / 100 * (100 - waste_percent_));
    const double growth = predictor_.predict(marking_seconds_) * predictor_.predict(growth_rate_);
    return excess(full, static_cast<Bytes>(std::min(growth, 1e18)) + young_);
  }

  void learn_growth(Bytes growth, Nanos mutator_time, Bytes young) {
    if (mutator_time <= microsecond) return;
    growth_rate_.add(static_cast<double>(growth) / in_seconds(mutator_time));
    young_ = young;
  }

  // The mutator's time from the start of marking to the first mixed pause.
  void start_timing(Nanos mutator_clock) { start_ = start_.value_or(mutator_clock); }
  void cancel_timing() { start_.reset(); }
  void stop_timing(Nanos mutator_clock) {
    if (const auto start = std::exchange(start_, std::nullopt))
      marking_seconds_.add(in_seconds(mutator_clock - *start));
  }

 private:
  const Regions& regions_;
  const Predictor& predictor_;
  std::uint64_t percent_;
  std::uint64_t waste_percent_;
  Bytes ceiling_;
  std::uint64_t samples_needed_;

  Series marking_seconds_;
  Series growth_rate_;  ///< Of the old and humongous regions, in bytes a second.
  Bytes young_ = 0;
  std::optional<Nanos> start_;
};

}  // namespace gcsim::g1
