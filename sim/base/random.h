#pragma once

#include <cmath>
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

  /// A number below 2^31, prepared so that draws below it need no division.
  class Bound {
   public:
    Bound() : Bound{1} {}
    explicit Bound(std::uint32_t size) : size_{size} {
      if ((size & (size - 1)) == 0) return;
      scale_ = UINT64_MAX / size + 1;
      fair_draws_ -= reduce(fair_draws_);
    }

    std::uint32_t size() const { return size_; }
    /// A draw from the last, incomplete run of `size` values would favour small results.
    bool is_fair(std::uint64_t draw) const { return draw < fair_draws_; }
    /// The draw's top bits for a power of two, and else its remainder.
    std::uint32_t reduce(std::uint64_t draw) const { return ((draw * scale_ >> 32U) + 1) * size_ >> 32U; }

   private:
    std::uint32_t size_;
    std::uint32_t fair_draws_ = 1U << 31U;
    std::uint64_t scale_ = std::uint64_t{1} << 33U;
  };

  /// How many of the values of `fraction` lie below a probability.
  struct Odds {
    std::uint64_t values = 0;

    static Odds of(double probability) { return {static_cast<std::uint64_t>(std::ceil(probability * 0x1p53))}; }
  };

  explicit Random(std::int64_t seed) : state_{(static_cast<std::uint64_t>(seed) ^ multiplier) << unused_bits} {}

  /// `nextInt(bound)`: from 0 up to, but excluding, `bound`.
  std::uint32_t below(std::uint32_t bound) { return below(Bound{bound}); }
  std::uint32_t below(const Bound& bound) {
    std::uint64_t draw = bits(31);
    while (!bound.is_fair(draw)) [[unlikely]] {
        draw = bits(31);
      }
    return bound.reduce(draw);
  }

  /// `nextDouble()`: from 0 up to, but excluding, 1.
  double fraction() { return static_cast<double>(bits_of_fraction()) * 0x1p-53; }
  /// `nextDouble() < probability`.
  bool comes_true(Odds odds) { return bits_of_fraction() < odds.values; }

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

  std::uint64_t bits_of_fraction() {
    const std::uint64_t high = bits(26);
    return (high << 27U) + bits(27);
  }

  std::uint64_t state_;
  std::uint64_t draws_ = 0;
};

}  // namespace gcsim
