#pragma once

#include <cstdint>
#include <string>

namespace gcsim::testing {

/// A scenario that builds and rewires a graph with every kind of object, and sleeps often enough for stores to fall
/// into concurrent phases. It ends by collecting a few times and then printing a line.
std::string random_program(std::int64_t seed);

/// Heap sizes and tuning flags under which that program collects often.
std::string random_flags(std::int64_t seed);

/// How many seeds a property test tries: `GCSIM_SEEDS`, or else a quick few.
std::int64_t seeds();

}  // namespace gcsim::testing
