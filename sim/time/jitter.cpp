#include "sim/time/jitter.h"

#include <algorithm>
#include <array>

namespace gcsim {
namespace {

struct Quantile {
  double share;
  double pace;
};

/// A young pause's time over the median of its ten neighbours, from 2,035 pauses in 38 real logs. The quickest 1% had
/// less work than their neighbours, and the slowest 0.1% are too few to measure, so both ends stop short of those.
constexpr std::array<Quantile, 11> paces{{{0, 0.39},
                                          {0.05, 0.62},
                                          {0.1, 0.73},
                                          {0.25, 0.88},
                                          {0.5, 1},
                                          {0.75, 1.12},
                                          {0.9, 1.37},
                                          {0.95, 1.55},
                                          {0.99, 2.1},
                                          {0.999, 5.74},
                                          {1, 5.74}}};

// Luck evens out: pauses of more than 5 ms kept nearer to their neighbours.
constexpr Nanos short_work = 5 * millisecond;
constexpr double quickest_long_pace = 0.66;
constexpr double slowest_long_pace = 1.3;

// `Random` begins alike for seeds that are close.
constexpr std::uint64_t scrambler = 0x9E3779B97F4A7C15;

}  // namespace

Jitter::Jitter(bool is_on, std::int64_t seed)
    : is_on_{is_on}, random_{static_cast<std::int64_t>(~static_cast<std::uint64_t>(seed) * scrambler >> 16)} {}

void Jitter::draw() {
  if (!is_on_) return;
  const double share = random_.fraction();
  const auto* above = &*std::ranges::upper_bound(paces, share, {}, &Quantile::share);
  const Quantile& below = *(above - 1);
  pace_ = below.pace + (above->pace - below.pace) * (share - below.share) / (above->share - below.share);
}

Cost Jitter::at_pace(const Cost& cost) const {
  const double long_pace = std::clamp(pace_, quickest_long_pace, slowest_long_pace);
  const double short_share = static_cast<double>(short_work) / static_cast<double>(std::max(cost.elapsed, short_work));
  const double pace = long_pace + (pace_ - long_pace) * short_share;
  const auto scaled = [pace](Nanos time) { return static_cast<Nanos>(static_cast<double>(time) * pace); };
  return {scaled(cost.elapsed), {scaled(cost.cpu.user), scaled(cost.cpu.system)}};
}

}  // namespace gcsim
