#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace gcsim {

/// The generator that the specification of `java.util.Random` lays down, so that a scenario and its Java draw alike.
class Random {
 public:
  explicit Random(std::int64_t seed) : state_{(static_cast<std::uint64_t>(seed) ^ multiplier) & mask} {}

  /// `nextInt(bound)`: from 0 up to, but excluding, `bound`, which is below 2^31.
  std::uint32_t below(std::uint32_t bound) {
    if ((bound & (bound - 1)) == 0) return static_cast<std::uint32_t>((bound * bits(31)) >> 31);
    // A draw from the last, incomplete run of `bound` values would favour small results.
    for (;;) {
      const auto draw = static_cast<std::uint32_t>(bits(31));
      const std::uint32_t result = draw % bound;
      if (draw - result + bound <= (1U << 31)) return result;
    }
  }

  /// `nextDouble()`: from 0 up to, but excluding, 1.
  double fraction() {
    const std::uint64_t high = bits(26);
    return static_cast<double>((high << 27) + bits(27)) * 0x1p-53;
  }

  std::uint64_t draws() const { return draws_; }
  /// The generator as it will be that many draws later, up to `most_draws_skipped`.
  Random after(std::size_t draws) const {
    Random later = *this;
    later.state_ = (state_ * leaps[draws].factor + leaps[draws].addend) & mask;
    return later;
  }
  static constexpr std::size_t most_draws_skipped = 255;

 private:
  static constexpr std::uint64_t multiplier = 0x5DEECE66D;
  static constexpr std::uint64_t increment = 11;
  static constexpr std::uint64_t mask = (std::uint64_t{1} << 48) - 1;

  struct Leap {
    std::uint64_t factor;
    std::uint64_t addend;
  };
  static constexpr auto leaps = [] {
    std::array<Leap, most_draws_skipped + 1> all{{{1, 0}}};
    for (std::size_t i = 1; i < all.size(); ++i) {
      all[i] = {all[i - 1].factor * multiplier, all[i - 1].addend * multiplier + increment};
    }
    return all;
  }();

  std::uint64_t bits(int count) {
    ++draws_;
    state_ = (state_ * multiplier + increment) & mask;
    return state_ >> (48 - count);
  }

  std::uint64_t state_;
  std::uint64_t draws_ = 0;
};

}  // namespace gcsim
