#include "sim/jvm/startup.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "sim/base/errors.h"
#include "sim/jvm/arguments.h"
#include "sim/jvm/checks.h"
#include "sim/jvm/dialect.h"
#include "sim/jvm/ergonomics.h"
#include "sim/jvm/flag_syntax.h"
#include "sim/jvm/log_options.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

void notice_other_collectors_flags(Config& config, const FlagTable& table) {
  for (const FlagValues::Setting& setting : config.flags.settings()) {
    if (!setting.given || table.selects_a_collector(setting.flag->name)) continue;
    const std::vector<std::string_view> owners = table.owners(*setting.flag);
    if (owners.empty() || std::find(owners.begin(), owners.end(), config.collector) != owners.end()) continue;
    config.notices.push_back(fmt::format("{} is modelled for {} only, and changes nothing under {}.",
                                         setting.flag->name, fmt::join(owners, " and "), config.collector));
  }
}

/// A collector that HotSpot lacks has no generations, threads or goals, unless it lists their flags as its own.
void notice_hotspot_policy_flags(Config& config, const CollectorChoice& choice) {
  using namespace flags;
  static constexpr std::array policy{&NewSize,
                                     &MaxNewSize,
                                     &OldSize,
                                     &NewRatio,
                                     &SurvivorRatio,
                                     &TargetSurvivorRatio,
                                     &MaxTenuringThreshold,
                                     &InitialTenuringThreshold,
                                     &PretenureSizeThreshold,
                                     &MinHeapFreeRatio,
                                     &MaxHeapFreeRatio,
                                     &MaxGCPauseMillis,
                                     &GCTimeRatio,
                                     &ParallelGCThreads,
                                     &ConcGCThreads};
  std::vector<std::string_view> idle;
  for (const Flag* flag : policy) {
    if (config.flags.given(*flag) && !lists(choice.flags, flag->name)) idle.push_back(flag->name);
  }
  if (!idle.empty()) config.notices.push_back(fmt::format("{} has no use for {}.", choice.name, fmt::join(idle, ", ")));
}

void check_broken_barrier(const Config& config, const CollectorChoice& choice) {
  const auto& barriers = choice.barriers;
  if (config.broken_barrier.empty() || std::count(barriers.begin(), barriers.end(), config.broken_barrier)) return;
  if (barriers.empty()) throw UserError{fmt::format("--break: {} has no barrier to switch off.", choice.name)};
  throw UserError{fmt::format("--break: {} has no barrier \"{}\". Choose {}.", choice.name, config.broken_barrier,
                              fmt::join(barriers, " or "))};
}

void check_startup_use(const Config& config) {
  if (config.startup_used.value_or(0) <= config.heap.max) return;
  throw UserError{fmt::format("--startup-used is more than the whole heap of {}. Lower it, or raise -Xmx.",
                              size_text(config.heap.max))};
}

void lower_initial_threshold(FlagValues& values) {
  const std::uint64_t limit = values.number(flags::MaxTenuringThreshold);
  if (values.given(flags::InitialTenuringThreshold) || values.number(flags::InitialTenuringThreshold) <= limit) return;
  values.set(flags::InitialTenuringThreshold, limit);
}

void complete(Config& config, const FlagTable& table) {
  read_arguments(config, table);
  check_flags(config);
  check_limits(config);
  settle_log_options(config);
  size_machine(config);
  const CollectorChoice& choice = choose_collector(config, table);
  check_broken_barrier(config, choice);
  notice_other_collectors_flags(config, table);
  if (!choice.selected_by) notice_hotspot_policy_flags(config, choice);
  clamp_flags(config);
  lower_initial_threshold(config.flags);
  if (dialects[config.jdk].scavenge_first_is_opt_in) config.flags.set_default(flags::ScavengeBeforeFullGC, false);
  size_memory(config);
  if (choice.tune) choice.tune(config);
  check_startup_use(config);
}

}  // namespace

Config start_jvm(Config config, const FlagTable& table) {
  try {
    complete(config, table);
  } catch (const JvmRefusal& refusal) {
    throw JvmRefusal{refusal.out, warning_lines(config) + refusal.err, refusal.hint};
  }
  return config;
}

std::string warning_lines(const Config& config) {
  std::string lines;
  for (const std::string& warning : config.warnings) lines += "OpenJDK 64-Bit Server VM warning: " + warning + '\n';
  return lines;
}

}  // namespace gcsim
