#pragma once

#include <cstdint>

namespace gcsim {

/// The generator that the specification of `java.util.Random` lays down, so that a scenario and its Java draw alike.
class Random {
 public:
  /// Many steps of the generator in one.
  struct Leap {
    std::uint64_t times = 1;
    std::uint64_t plus = 0;

    Leap then(Leap next) const { return {times * next.times, plus * next.times + next.plus}; }
    static Leap over(std::uint64_t steps) {
      if (steps == 0) return {};
      const Leap half = over(steps / 2);
      return half.then(half).then(steps % 2 == 0 ? Leap{} : Leap{multiplier, increment});
    }
  };

  explicit Random(std::int64_t seed) : state_{(static_cast<std::uint64_t>(seed) ^ multiplier) << unused_bits} {}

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
  /// These do not count as draws.
  void skip(Leap leap) { state_ = state_ * leap.times + leap.plus; }

 private:
  static constexpr std::uint64_t multiplier = 0x5DEECE66D;
  /// The state has 48 bits. At the top of a word they need no mask.
  static constexpr unsigned unused_bits = 16;
  static constexpr std::uint64_t increment = 11U << unused_bits;

  std::uint64_t bits(int count) {
    ++draws_;
    state_ = state_ * multiplier + increment;
    return state_ >> (64 - count);
  }

  std::uint64_t state_;
  std::uint64_t draws_ = 0;
};

}  // namespace gcsim
