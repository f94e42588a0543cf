#include "sim/run/descriptor.h"

#include <algorithm>
#include <array>

#include "collectors/cms/cms.h"
#include "collectors/cms/cms_log.h"
#include "collectors/cms/flags.h"
#include "collectors/cms/profile.h"
#include "collectors/shared/classic_flags.h"

namespace gcsim {
namespace {

constexpr std::array barriers{card_barrier, incremental_update_barrier};
constexpr unsigned tenuring_threshold = 6;
constexpr unsigned ratio_for_unused_survivors = 1024;
constexpr unsigned blocks_in_a_batch = 16;

constexpr Shorthand shorthands[] = {
    {"-Xconcgc", "-XX:+UseConcMarkSweepGC", {true, true, false, false}},
    {"-Xincgc", "-XX:+UseConcMarkSweepGC -XX:+CMSIncrementalMode", {true, false, false, false}},
};

void choose_young_collector(Config& config) {
  FlagValues& values = config.flags;
  if (values.given(flags::UseParNewGC) && !values.on(flags::UseParNewGC)) {
    config.warnings.emplace_back(
        "Using the DefNew young collector with the CMS collector is deprecated and will likely be removed in a future "
        "release");
    return;
  }
  tune_parallel_copying(config);
  const auto choose = cms_profiles[config.jdk].announces_parnew ? &FlagValues::set : &FlagValues::set_default;
  (values.*choose)(flags::UseParNewGC, true);
  if (!values.given(flags::OldPLABSize)) (values.*choose)(flags::OldPLABSize, blocks_in_a_batch);
}

// Short pauses are the aim, so the young generation is no larger than its threads can copy quickly.
void size_young(Config& config) {
  FlagValues& values = config.flags;
  if (values.given(flags::MaxNewSize) || values.given(flags::NewRatio)) return;
  const Bytes per_worker = std::min(values.number(flags::CMSYoungGenPerWorker), config.heap.max);
  const Bytes for_workers = per_worker * std::max<std::uint64_t>(values.number(flags::ParallelGCThreads), 1) * 13 / 10;
  const Bytes preferred =
      align_up(std::min(config.heap.max / (values.number(flags::NewRatio) + 1), for_workers), 4 * KB);
  values.set(flags::MaxNewSize, std::max(preferred, values.given(flags::NewSize) ? values.number(flags::NewSize) : 0));
  if (!values.given(flags::NewSize) && config.heap.min > preferred) values.set(flags::NewSize, preferred);
}

// One marking thread is the CMS thread itself, which the flag shows as 0.
void choose_marking_threads(FlagValues& values) {
  const std::uint64_t wanted = values.given(flags::ConcGCThreads) ? values.number(flags::ConcGCThreads)
                                                                  : (values.number(flags::ParallelGCThreads) + 3) / 4;
  const bool has_workers = wanted > 1 && values.on(flags::CMSConcurrentMTEnabled);
  values.set_default(flags::CMSConcurrentMTEnabled, has_workers);
  values.set_default(flags::ConcGCThreads, has_workers ? wanted : 0);
}

void choose_tenuring(FlagValues& values) {
  if (values.on(flags::AlwaysTenure)) values.set(flags::MaxTenuringThreshold, 0);
  if (values.given(flags::SurvivorRatio)) return;
  if (values.number(flags::MaxTenuringThreshold) == 0) {
    values.set(flags::SurvivorRatio, ratio_for_unused_survivors);
  } else if (!values.given(flags::MaxTenuringThreshold)) {
    values.set(flags::MaxTenuringThreshold, tenuring_threshold);
  }
}

void tune(Config& config) {
  FlagValues& values = config.flags;
  choose_young_collector(config);
  size_young(config);
  choose_marking_threads(values);
  choose_tenuring(values);
  if (values.on(flags::ExplicitGCInvokesConcurrentAndUnloadsClasses)) {
    values.set_default(flags::ExplicitGCInvokesConcurrent, true);
  }
  settle_generation_flags(config, Classic::grain);
}

}  // namespace

extern const CollectorDescriptor cms_collector{
    .choice = {.name = "cms",
               .summary =
                   "Marks and sweeps the old generation while the program runs, and compacts only when it fails.",
               .selected_by = &flags::UseConcMarkSweepGC,
               .combines_with = &flags::UseParNewGC,
               .exists = {true, true, false, false},
               .flags = flags::cms,
               .shorthands = shorthands,
               .barriers = barriers,
               .tune = tune},
    .create = create_collector<Cms>,
    .legacy_log = cms_legacy_log,
    .unified_log = cms_unified_log,
};

}  // namespace gcsim
