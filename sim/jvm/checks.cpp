#include "sim/jvm/checks.h"

#include <fmt/core.h>

#include <string>

#include "sim/base/errors.h"
#include "sim/jvm/dialect.h"
#include "sim/jvm/flag_syntax.h"
#include "sim/jvm/profile.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

bool below_range(const FlagValues::Setting& setting, const FlagRange& range) {
  return less(setting.flag->type, setting.value, range.min);
}

bool outside_range(const FlagValues::Setting& setting, const FlagRange& range) {
  if (!setting.given || !range.limited) return false;
  return below_range(setting, range) || less(setting.flag->type, range.max, setting.value);
}

void refuse_interval(std::string_view name, FlagType type, FlagValue value, const FlagRange& range) {
  const std::string min = value_text(type, range.min);
  const std::string allowed = range.max.bits >= UINT32_MAX
                                  ? "at least " + min
                                  : fmt::format("between {} and {}", min, value_text(type, range.max));
  throw JvmRefusal::of_arguments(
      fmt::format("{} of {} is invalid; must be {}", name, value_text(type, value), allowed));
}

void check_ranges_late(const Config& config) {
  const FlagValues& values = config.flags;
  for (const Flag* flag : {&flags::MinHeapFreeRatio, &flags::MaxHeapFreeRatio}) {
    if (values.number(*flag) <= 100) continue;
    throw JvmRefusal::of_arguments(fmt::format("{} must have a value between 0 and 100", flag->name));
  }
  for (const FlagValues::Setting& setting : values.settings()) {
    const FlagRange& range = setting.flag->range[config.jdk];
    if (!range.always_checked || !outside_range(setting, range)) continue;
    refuse_interval(setting.flag->name, setting.flag->type, setting.value, range);
  }
  const std::uint64_t threshold = values.number(flags::MaxTenuringThreshold);
  if (values.given(flags::InitialTenuringThreshold) && values.number(flags::InitialTenuringThreshold) > threshold) {
    // The JVM names the wrong flag.
    refuse_interval(flags::MaxTenuringThreshold.name, FlagType::uintx, values.value(flags::InitialTenuringThreshold),
                    flags::between(0, threshold));
  }
  if (values.number(flags::SurvivorRatio) == 0) {
    throw JvmRefusal::at_initialization("Invalid young gen ratio specified", "SurvivorRatio must be at least 1.");
  }
}

std::string at_most(const FlagValues& values, const Flag& low, const Flag& high) {
  return fmt::format("{} ({}) must be less than or equal to {} ({})", low.name, values.number(low), high.name,
                     values.number(high));
}

std::string at_least(const FlagValues& values, const Flag& high, const Flag& low) {
  return fmt::format("{} ({}) must be greater than or equal to {} ({})", high.name, values.number(high), low.name,
                     values.number(low));
}

void check_free_ratios(const FlagValues& values, bool says_both) {
  using namespace flags;
  if (values.number(MinHeapFreeRatio) > values.number(MaxHeapFreeRatio)) {
    std::string words = at_most(values, MinHeapFreeRatio, MaxHeapFreeRatio);
    if (says_both) words += '\n' + at_least(values, MaxHeapFreeRatio, MinHeapFreeRatio);
    throw JvmRefusal::of_arguments(words);
  }
  if (values.number(MinMetaspaceFreeRatio) <= values.number(MaxMetaspaceFreeRatio)) return;
  if (says_both) {
    throw JvmRefusal::of_arguments(at_least(values, MaxMetaspaceFreeRatio, MinMetaspaceFreeRatio) + '\n' +
                                   at_most(values, MinMetaspaceFreeRatio, MaxMetaspaceFreeRatio));
  }
  const auto shown = [&](const Flag& flag) {
    return fmt::format("{} ({}{})", flag.name, values.given(flag) ? "" : "Default: ", values.number(flag));
  };
  throw JvmRefusal::of_arguments(
      fmt::format("{} must be less than or equal to {}", shown(MinMetaspaceFreeRatio), shown(MaxMetaspaceFreeRatio)));
}

void check_tlab_sizes(const FlagValues& values) {
  constexpr Bytes tlab_reserve = 576;
  if (const Bytes smallest = values.number(flags::MinTLABSize); smallest < tlab_reserve) {
    throw JvmRefusal::of_arguments(fmt::format(
        "MinTLABSize ({}) must be greater than or equal to reserved area in TLAB ({})", smallest, tlab_reserve));
  }
  if (values.given(flags::TLABSize) && values.number(flags::TLABSize) < values.number(flags::MinTLABSize)) {
    throw JvmRefusal::of_arguments(at_least(values, flags::TLABSize, flags::MinTLABSize));
  }
}

void check_biased_locking(const FlagValues& values) {
  const std::uint64_t delay = values.number(flags::BiasedLockingStartupDelay);
  if (delay % 10 == 0) return;
  throw JvmRefusal::of_arguments(fmt::format(
      "BiasedLockingStartupDelay ({}) must be evenly divisible by PeriodicTask::interval_gran (10)", delay));
}

}  // namespace

void check_flags(const Config& config) {
  const bool checked_as_read = dialects[config.jdk].checks_every_range;
  if (checked_as_read) {
    check_tlab_sizes(config.flags);
    check_biased_locking(config.flags);
  } else {
    check_ranges_late(config);
  }
  check_free_ratios(config.flags, checked_as_read);
}

void check_tenuring_thresholds(const FlagValues& values) {
  using namespace flags;
  if (values.number(InitialTenuringThreshold) <= values.number(MaxTenuringThreshold)) return;
  throw JvmRefusal::of_arguments(at_least(values, MaxTenuringThreshold, InitialTenuringThreshold) + '\n' +
                                 at_most(values, InitialTenuringThreshold, MaxTenuringThreshold));
}

void check_survivor_ratio(const Config& config, Bytes grain) {
  const std::uint64_t ratio = config.flags.number(flags::SurvivorRatio);
  const std::uint64_t most = config.heap.max / grain;
  if (!dialects[config.jdk].checks_every_range || !config.flags.given(flags::SurvivorRatio) || ratio <= most) return;
  throw JvmRefusal::of_arguments(
      fmt::format("SurvivorRatio ({}) must be less than or equal to ergonomic SurvivorRatio maximum ({})", ratio, most),
      "Lower SurvivorRatio, or raise -Xmx.");
}

void warn_of_ergonomics(Config& config, const std::string& text) {
  if (!profile_of(config.jdk).unified_logging) return config.warnings.push_back(text);
  config.logged_warnings.push_back({"gc,ergo", text});
}

void clamp_flags(Config& config) {
  for (const FlagValues::Setting& setting : config.flags.settings()) {
    const Flag& flag = *setting.flag;
    const FlagRange& range = flag.range[config.jdk];
    if (!outside_range(setting, range)) continue;
    const FlagValue nearest = below_range(setting, range) ? range.min : range.max;
    config.notices.push_back(
        fmt::format("{} is not modelled; the run uses {}, the nearest value that later JDKs allow.",
                    flag_text(flag.name, flag.type, setting.value), value_text(flag.type, nearest)));
    config.flags.settle(flag, nearest);
  }
}

void check_limits(const Config& config) {
  for (const Flag* flag : {&flags::ActiveProcessorCount, &flags::ParallelGCThreads, &flags::ConcGCThreads}) {
    if (config.flags.value(*flag).real <= most_threads) continue;
    throw UserError{fmt::format("{} is above gcsim's limit of {}.", flag->name, most_threads)};
  }
  for (const Flag* flag :
       {&flags::MaxHeapSize, &flags::InitialHeapSize, &flags::MinHeapSize, &flags::NewSize, &flags::OldSize}) {
    if (config.flags.number(*flag) <= largest_heap) continue;
    throw UserError{fmt::format("{} of {} is above gcsim's limit of {}.", flag->name,
                                size_text(config.flags.number(*flag)), size_text(largest_heap))};
  }
}

}  // namespace gcsim
