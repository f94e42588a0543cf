#pragma once

#include <cstdint>

#include "sim/base/units.h"

/// Past these, a scenario is refused. docs/limits.md states them.
namespace gcsim::scenario_limit {

inline constexpr Bytes file_size = 8 * MB;
/// Of YAML's lists and mappings. A loop takes two levels.
inline constexpr std::uint32_t nesting = 200;
/// What all aliases together may stand for, counted as text.
inline constexpr Bytes alias_expansion = 2 * MB;
inline constexpr Bytes flags_text = 256 * KB;
inline constexpr std::uint32_t threads = 4096;
inline constexpr std::uint32_t sites = 1'000'000;
inline constexpr std::uint32_t fields = 65535;
inline constexpr std::uint32_t path_length = 100;
inline constexpr std::uint32_t lifetimes = 100;
inline constexpr std::uint64_t array_length = INT32_MAX;
inline constexpr std::uint64_t count = std::uint64_t{1} << 50;
inline constexpr Bytes rate = 1024 * GB;
inline constexpr Nanos duration = second * 3600 * 24 * 3650;

}  // namespace gcsim::scenario_limit
