#pragma once

#include "sim/jvm/config.h"

namespace gcsim {

struct GenerationSizes {
  HeapSizes young;
  HeapSizes old;
};

/// Divides the heap between two generations, in multiples of `grain`, by `-Xmn` and its kin or else by `NewRatio`.
GenerationSizes size_generations(const Config& config, Bytes grain);

/// For a collector's `tune`: gives the JVM's warnings and refusals for the flags that size the generations.
void settle_generation_flags(Config& config, Bytes grain);

}  // namespace gcsim
