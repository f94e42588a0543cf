#pragma once

#include "collectors/shared/classic.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {

namespace flags {
inline constexpr Flag UseParNewGC{.name = "UseParNewGC",
                                  .status = only_8,
                                  .instead = "-XX:+UseParallelGC or -XX:+UseG1GC",
                                  .help = "Copy the young generation with several threads, over Tenured or CMS."};
}  // namespace flags

inline Classic::Copying copying_of(const Config& config) {
  return config.flags.on(flags::UseParNewGC) ? Classic::Copying::parallel : Classic::Copying::serial;
}

/// ParNew's own ergonomics.
inline void tune_parallel_copying(Config& config) {
  if (config.flags.number(flags::ParallelGCThreads) == 0) {
    throw JvmRefusal{"", "The ParNew GC can not be combined with -XX:ParallelGCThreads=0\n", "Use at least 1 thread."};
  }
  config.flags.set_default(flags::YoungPLABSize, 1024);
}

}  // namespace gcsim
