#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "sim/base/units.h"

namespace gcsim {

enum class Unit : std::uint8_t { bytes, count, nanoseconds, percent, site };

/// A named quantity. Sentences refer to it as `{name}`.
struct Figure {
  std::string_view name;
  double value = 0;
  Unit unit = Unit::count;
};

namespace figures {
constexpr Figure bytes(std::string_view name, auto value) { return {name, static_cast<double>(value), Unit::bytes}; }
constexpr Figure count(std::string_view name, auto value) { return {name, static_cast<double>(value), Unit::count}; }
constexpr Figure percent(std::string_view name, auto value) {
  return {name, static_cast<double>(value), Unit::percent};
}
constexpr Figure duration(std::string_view name, auto nanos) {
  return {name, static_cast<double>(nanos), Unit::nanoseconds};
}
/// The objects born at an allocation site, which a sentence names by their variable, type and line.
constexpr Figure site(std::string_view name, auto id) { return {name, static_cast<double>(id), Unit::site}; }
}  // namespace figures

/// Made by comparing two figures: `bytes("free", a) >= bytes("expected", b)`.
struct Comparison {
  Figure left;
  std::string_view relation;
  Figure right;
  bool holds = false;
};

constexpr Comparison operator<(Figure a, Figure b) { return {a, "<", b, a.value < b.value}; }
constexpr Comparison operator<=(Figure a, Figure b) { return {a, "<=", b, a.value <= b.value}; }
constexpr Comparison operator>(Figure a, Figure b) { return {a, ">", b, a.value > b.value}; }
constexpr Comparison operator>=(Figure a, Figure b) { return {a, ">=", b, a.value >= b.value}; }

/// Why a collector did something. The rule is the key of its sentences, in the `sentences.*.txt` beside the code.
struct Decision {
  std::string_view rule;
  std::optional<Comparison> comparison;  ///< None for a plain fact.
  std::span<const Figure> figures;
};

}  // namespace gcsim
