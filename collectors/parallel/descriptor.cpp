#include "sim/run/descriptor.h"

#include <algorithm>
#include <array>

#include "collectors/parallel/flags.h"
#include "collectors/parallel/log.h"
#include "collectors/parallel/parallel.h"
#include "sim/jvm/checks.h"

namespace gcsim {
namespace {

constexpr std::array barriers{card_barrier};

// Eden and the two survivor spaces each get a share at least.
constexpr std::uint64_t smallest_survivor_ratio = 3;

void settle_survivor_ratios(FlagValues& values) {
  for (const Flag* ratio : {&flags::InitialSurvivorRatio, &flags::MinSurvivorRatio}) {
    if (values.given(flags::SurvivorRatio)) values.set_default(*ratio, values.number(flags::SurvivorRatio) + 2);
    if (values.number(*ratio) < smallest_survivor_ratio) values.set(*ratio, smallest_survivor_ratio);
  }
}

void tune(Config& config) {
  FlagValues& values = config.flags;
  if (values.number(flags::ParallelGCThreads) == 0) {
    throw JvmRefusal{"", "The Parallel GC can not be combined with -XX:ParallelGCThreads=0\n",
                     "Give at least one thread, or leave the flag out."};
  }
  check_tenuring_thresholds(values);
  values.set_default(flags::ScavengeBeforeFullGC, true);
  values.set_default(flags::UseParallelOldGC, true);
  if (values.on(flags::UseParallelOldGC)) values.set_default(flags::MarkSweepDeadRatio, 1);
  if (values.on(flags::UseAdaptiveSizePolicy)) {
    values.set_default(flags::MinHeapFreeRatio, 0);
    values.set_default(flags::MaxHeapFreeRatio, 100);
  }
  settle_survivor_ratios(values);
  settle_generation_flags(config, parallel_grain);
}

}  // namespace

extern const CollectorDescriptor parallel_collector{
    .choice = {.name = "parallel",
               .summary = "Several threads copy and compact, and the spaces resize themselves for throughput.",
               .selected_by = &flags::UseParallelGC,
               .also_selected_by = &flags::UseParallelOldGC,
               .is_default = {true, false, false, false},
               .flags = flags::parallel,
               .barriers = barriers,
               .tune = tune},
    .create = create_collector<Parallel>,
    .legacy_log = parallel_legacy_log,
    .unified_log = parallel_unified_log,
};

}  // namespace gcsim
