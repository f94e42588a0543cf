#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include "collectors/g1/g1.h"
#include "collectors/g1/logs.h"
#include "collectors/shared/old_to_young.h"
#include "sim/base/errors.h"
#include "sim/jvm/checks.h"
#include "sim/jvm/dialect.h"

namespace gcsim {
namespace {

constexpr std::uint64_t regions_wanted = 2048;
constexpr Bytes largest_usual_region = 32 * MB;
constexpr std::uint64_t most_regions = 1 << 20;
constexpr PerJdk<std::uint64_t> time_ratios{9, 12, 12, 12};
constexpr std::array barriers{card_barrier, g1::satb_barrier};

bool has_constraints(const Config& config) { return dialects[config.jdk].checks_every_range; }

Bytes region_size(const Config& config) {
  const bool follows_max = g1::g1_profiles[config.jdk].region_size_follows_max_heap;
  const Bytes heap = follows_max ? config.heap.max : (config.heap.initial + config.heap.max) / 2;
  const Bytes given = config.flags.number(flags::G1HeapRegionSize);
  const Bytes size = std::max(given != 0 ? given : std::min(heap / regions_wanted, largest_usual_region), MB);
  return follows_max ? std::bit_ceil(size) : std::min(std::bit_floor(size), largest_usual_region);
}

void lay_out_regions(Config& config) {
  const Bytes size = region_size(config);
  config.flags.settle(flags::G1HeapRegionSize, size);
  config.flags.settle(flags::MinHeapDeltaBytes, size);
  const auto align = [&](const Flag& flag, Bytes& heap) {
    if (heap % size != 0) config.flags.settle(flag, heap = align_up(heap, size));
  };
  align(flags::MinHeapSize, config.heap.min);
  align(flags::InitialHeapSize, config.heap.initial);
  align(flags::MaxHeapSize, config.heap.max);
  if (config.heap.max / size > most_regions) {
    throw UserError{fmt::format("the heap would have {} regions, and gcsim's limit is {}; raise G1HeapRegionSize",
                                config.heap.max / size, most_regions)};
  }
}

void choose_threads(Config& config) {
  FlagValues& values = config.flags;
  const std::uint64_t parallel = values.number(flags::ParallelGCThreads);
  if (parallel == 0) {
    throw JvmRefusal::at_initialization("The flag -XX:+UseG1GC can not be combined with -XX:ParallelGCThreads=0",
                                        "G1 needs at least one worker.");
  }
  const std::uint64_t concurrent = values.number(flags::ConcGCThreads);
  if (concurrent == 0) values.settle(flags::ConcGCThreads, std::max<std::uint64_t>((parallel + 2) / 4, 1));
  if (concurrent <= parallel) return;

  const char* hint = "Lower ConcGCThreads, or raise ParallelGCThreads.";
  if (has_constraints(config)) {
    throw JvmRefusal::of_arguments(
        fmt::format("ConcGCThreads ({}) must be less than or equal to ParallelGCThreads ({})", concurrent, parallel),
        hint);
  }
  JvmRefusal refusal = JvmRefusal::at_initialization("Could not create/initialize ConcurrentMark", hint);
  refusal.err = JvmRefusal::of_arguments(fmt::format("OpenJDK 64-Bit Server VM warning: Can't have more ConcGCThreads "
                                                     "({}) than ParallelGCThreads ({}).",
                                                     concurrent, parallel))
                    .err;
  throw refusal;
}

void choose_pause_goal(Config& config) {
  FlagValues& values = config.flags;
  const auto refusal = [&](const std::string& reason) {
    const char* hint = "Set MaxGCPauseMillis to 1 or more, and GCPauseIntervalMillis above it or not at all.";
    return has_constraints(config) ? JvmRefusal::of_arguments(reason, hint)
                                   : JvmRefusal::at_initialization(reason, hint);
  };
  if (values.given(flags::GCPauseIntervalMillis) && values.number(flags::GCPauseIntervalMillis) == 0) {
    throw refusal(has_constraints(config) ? "GCPauseIntervalMillis (0) must be greater than or equal to 1"
                                          : "GCPauseIntervalMillis should be greater than 0");
  }
  if (values.given(flags::GCPauseIntervalMillis) && !values.given(flags::MaxGCPauseMillis)) {
    throw refusal("GCPauseIntervalMillis cannot be set without setting MaxGCPauseMillis");
  }
  values.set_default(flags::MaxGCPauseMillis, 200);
  const std::uint64_t goal = values.number(flags::MaxGCPauseMillis);
  if (goal == 0) throw refusal("MaxGCPauseMillis should be greater than 0");
  values.set_default(flags::GCPauseIntervalMillis, goal + 1);
  const std::uint64_t interval = values.number(flags::GCPauseIntervalMillis);
  if (goal < interval) return;
  throw refusal(
      has_constraints(config)
          ? fmt::format("MaxGCPauseMillis ({0}) must be less than GCPauseIntervalMillis ({1})\n"
                        "GCPauseIntervalMillis ({1}) must be greater than MaxGCPauseMillis ({0})",
                        goal, interval)
          : fmt::format("MaxGCPauseMillis ({}) should be less than GCPauseIntervalMillis ({})", goal, interval));
}

void check_young_bounds(Config& config) {
  FlagValues& values = config.flags;
  const std::uint64_t least = values.number(flags::G1NewSizePercent);
  const std::uint64_t most = values.number(flags::G1MaxNewSizePercent);
  if (least > most) {
    throw JvmRefusal::of_arguments(
        has_constraints(config)
            ? fmt::format("G1MaxNewSizePercent ({1}) must be greater than or equal to G1NewSizePercent ({0})\n"
                          "G1NewSizePercent ({0}) must be less than or equal to G1MaxNewSizePercent ({1})",
                          least, most)
            : fmt::format("G1NewSizePercent of {} is invalid; must be between 0 and {}", least, most),
        "Lower G1NewSizePercent, or raise G1MaxNewSizePercent.");
  }
  if (values.given(flags::NewRatio) && (values.given(flags::NewSize) || values.given(flags::MaxNewSize))) {
    warn_of_ergonomics(config, "-XX:NewSize and -XX:MaxNewSize override -XX:NewRatio");
  }
  if (values.given(flags::MaxNewSize) && values.given(flags::NewSize) &&
      values.number(flags::NewSize) > values.number(flags::MaxNewSize)) {
    warn_of_ergonomics(
        config, fmt::format("NewSize ({0}k) is greater than the MaxNewSize ({1}k). A new max generation size of {0}k "
                            "will be used.",
                            values.number(flags::NewSize) / KB, values.number(flags::MaxNewSize) / KB));
    values.settle(flags::MaxNewSize, values.number(flags::NewSize));
  }
}

void show_largest_young(Config& config) {
  FlagValues& values = config.flags;
  if (values.given(flags::MaxNewSize)) return;
  const Bytes region = values.number(flags::G1HeapRegionSize);
  const std::uint64_t regions = config.heap.max / region;
  const bool by_ratio = values.given(flags::NewRatio) && !values.given(flags::NewSize);
  const std::uint64_t most = by_ratio ? regions / (values.number(flags::NewRatio) + 1)
                                      : regions * values.number(flags::G1MaxNewSizePercent) / 100;
  values.settle(
      flags::MaxNewSize,
      region * std::max({most, values.given(flags::NewSize) ? values.number(flags::NewSize) / region : 0, Bytes{1}}));
}

// Later JDKs have refused such a value by now.
void cap(Config& config, const Flag& flag, std::uint64_t most) {
  if (config.flags.number(flag) <= most) return;
  warn_of_ergonomics(config,
                     fmt::format("{} is set to a value that is too large, it's been updated to {}", flag.name, most));
  config.flags.settle(flag, most);
}

void tune(Config& config) {
  config.flags.set_default(flags::GCTimeRatio, time_ratios[config.jdk]);
  lay_out_regions(config);
  check_survivor_ratio(config, config.flags.number(flags::G1HeapRegionSize));
  choose_threads(config);
  choose_pause_goal(config);
  check_young_bounds(config);
  show_largest_young(config);
  cap(config, flags::G1ConfidencePercent, 100);
  cap(config, flags::G1ReservePercent, 50);
}

}  // namespace

extern const CollectorDescriptor g1_collector{
    .choice = {.name = "g1",
               .summary = "Evacuates the regions with the most garbage first, within a pause goal.",
               .selected_by = &flags::UseG1GC,
               .is_default = {false, true, true, true},
               .flags = flags::of_g1,
               .barriers = barriers,
               .tune = tune},
    .create = create_collector<g1::G1>,
    .legacy_log = g1::write_legacy_log,
    .unified_log = g1::write_unified_log,
};

}  // namespace gcsim
