#include "collectors/zgc/settings.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "collectors/zgc/flags.h"
#include "sim/jvm/checks.h"
#include "sim/jvm/dialect.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim::zgc {
namespace {

using namespace flags;

constexpr Bytes largest_medium_page = 32 * MB;
// Partly filled pages may hold this fraction of the heap.
constexpr Bytes open_page_share = 32;
constexpr std::uint64_t longest_delay_in_seconds = never / second / 4;

bool has_dynamic_workers(const Config& config) {
  return profiles[config.jdk].has_dynamic_workers && config.flags.on(UseDynamicNumberOfGCThreads);
}

Bytes medium_page_size(const Config& config) {
  if (!profiles[config.jdk].scales_with_heap) return largest_medium_page;
  const Bytes size = std::min(std::bit_floor(config.heap.max / open_page_share), largest_medium_page);
  return size > granule ? size : 0;
}

unsigned count_open_small_pages(const Config& config) {
  const bool is_tight = config.heap.max / open_page_share < config.cpus * granule;
  return profiles[config.jdk].scales_with_heap && is_tight ? 1 : config.cpus;
}

Nanos delay_before_uncommitting(const Config& config) {
  if (!profiles[config.jdk].uncommits || !config.flags.on(ZUncommit) || config.heap.min == config.heap.max) {
    return never;
  }
  return static_cast<Nanos>(std::min(config.flags.number(ZUncommitDelay), longest_delay_in_seconds)) * second;
}

// Each worker needs a page to copy to, and together these may take 2% of the heap.
void choose_workers(Config& config, const Flag& flag, std::uint64_t per_mille_of_cpus) {
  std::uint64_t workers = divide_up(config.cpus * per_mille_of_cpus, 1000);
  if (profiles[config.jdk].scales_with_heap) {
    workers = std::min(workers, std::max<std::uint64_t>(config.heap.max / 50 / granule, 1));
  }
  config.flags.set_default(flag, workers);
  if (config.flags.number(flag) != 0) return;
  throw JvmRefusal::at_initialization(fmt::format("The flag -XX:+UseZGC can not be combined with -XX:{}=0", flag.name),
                                      "ZGC needs at least one thread of each kind.");
}

// The colours take up bits that a compressed reference does not have.
void widen_references(Config& config) {
  config.compressed_oops = false;
  config.flags.set(UseCompressedOops, false);
  if (!dialects[config.jdk].class_pointers_need_compressed_oops) return;
  config.compressed_class_pointers = false;
  config.flags.set(UseCompressedClassPointers, false);
}

void settle_soft_max(Config& config) {
  if (!config.flags.given(SoftMaxHeapSize)) config.flags.set(SoftMaxHeapSize, config.heap.max);
  if (config.flags.number(SoftMaxHeapSize) <= config.heap.max) return;
  throw JvmRefusal::of_arguments("SoftMaxHeapSize must be less than or equal to the maximum heap size",
                                 "Lower SoftMaxHeapSize, or raise -Xmx.");
}

void check_timer(const Config& config) {
  const double interval = config.flags.real(ZCollectionInterval);
  if (profiles[config.jdk].timer_takes_fractions || (interval >= 0 && interval == std::floor(interval))) return;
  throw JvmRefusal::of_arguments(fmt::format("Improperly specified VM option 'ZCollectionInterval={}'", interval),
                                 "This JDK takes whole seconds only.");
}

}  // namespace

Settings::Settings(const Config& config)
    : profile{profiles[config.jdk]},
      heap{config.heap},
      soft_max{config.flags.number(SoftMaxHeapSize)},
      parallel_workers{static_cast<unsigned>(config.flags.number(ParallelGCThreads))},
      concurrent_workers{static_cast<unsigned>(config.flags.number(ConcGCThreads))},
      dynamic_workers{has_dynamic_workers(config)},
      medium_page{medium_page_size(config)},
      open_small_pages{count_open_small_pages(config)},
      reserve{profile.keeps_reserve ? medium_page + most_workers() * granule : 0},
      headroom{medium_page + most_workers() * granule},
      initial_pages{std::min(heap.initial, excess(heap.max, reserve))},
      uncommit_delay{delay_before_uncommitting(config)} {}

void tune(Config& config) {
  check_timer(config);
  check_survivor_ratio(config, granule);
  widen_references(config);
  settle_soft_max(config);
  config.flags.set_default(MinHeapDeltaBytes, 2 * MB);
  choose_workers(config, ParallelGCThreads, 600);
  choose_workers(config, ConcGCThreads, has_dynamic_workers(config) ? 250 : 125);
  if (has_dynamic_workers(config)) config.flags.set_default(ZAllocationSpikeTolerance, 1.0);

  const Bytes reserve = Settings{config}.reserve;
  if (config.heap.max > reserve) return;
  throw JvmRefusal::at_initialization(
      "java.lang.OutOfMemoryError: Java heap too small",
      fmt::format("This JDK's ZGC keeps {}m for relocation. Raise -Xmx well above that.", reserve / MB));
}

}  // namespace gcsim::zgc
