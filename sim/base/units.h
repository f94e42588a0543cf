#pragma once

#include <cstdint>

namespace gcsim {

using Bytes = std::uint64_t;
/// A moment of virtual time since the JVM started, or a span of it.
using Nanos = std::int64_t;

inline constexpr Bytes KB = 1024;
inline constexpr Bytes MB = 1024 * KB;
inline constexpr Bytes GB = 1024 * MB;
inline constexpr Bytes word_size = 8;

inline constexpr Nanos microsecond = 1000;
inline constexpr Nanos millisecond = 1000 * microsecond;
inline constexpr Nanos second = 1000 * millisecond;
inline constexpr Nanos never = INT64_MAX;

constexpr std::uint64_t divide_up(std::uint64_t value, std::uint64_t divisor) {
  return (value + divisor - 1) / divisor;
}
constexpr Bytes align_down(Bytes value, Bytes grain) { return value / grain * grain; }
constexpr Bytes align_up(Bytes value, Bytes grain) { return divide_up(value, grain) * grain; }

/// `a - b`, or 0 where that would be negative.
constexpr Bytes excess(Bytes a, Bytes b) { return a > b ? a - b : 0; }

constexpr double in_seconds(Nanos time) { return static_cast<double>(time) / second; }
constexpr double in_milliseconds(Nanos time) { return static_cast<double>(time) / millisecond; }

}  // namespace gcsim
