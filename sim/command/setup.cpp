#include "sim/command/setup.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/command/scenario_flags.h"
#include "sim/jvm/arguments.h"
#include "sim/jvm/log_flags.h"
#include "sim/jvm/log_options.h"
#include "sim/jvm/pasted.h"
#include "sim/jvm/profile.h"
#include "sim/scenario/scenario.h"

namespace gcsim {
namespace {

std::string collector_named(std::string_view typed, const FlagTable& table) {
  std::string name = lower_case(typed);
  if (name.empty() || table.collector(name)) return name;
  std::vector<std::string_view> names;
  for (const CollectorChoice* choice : table.collectors()) names.push_back(choice->name);
  throw UserError{fmt::format("There is no collector '{}'.{} The collectors are {}.", typed, did_you_mean(name, names),
                              fmt::join(names, ", "))};
}

bool steers_collections(const std::string& argument, const FlagTable& table) {
  return std::ranges::any_of(flags_set_by(argument), [&](std::string_view name) {
    const bool only_watches = name.starts_with("Print") || name.starts_with("Verify") || name.starts_with("Unlock");
    return table.find(name) && !only_watches && !lists(flags::logging, name);
  });
}

bool overrides(const Config& config, const Scenario& scenario, const FlagTable& table) {
  const auto differs = [&, own = clean_flags(scenario.flags).flags](const std::string& argument) {
    // -Xmx sets the scenario's other sizes aside even where it repeats the scenario's.
    return steers_collections(argument, table) &&
           (argument.starts_with("-Xmx") || std::ranges::count(own, argument) == 0);
  };
  return config.jdk != jdk_of({}, scenario) || config.seed.value_or(scenario.seed) != scenario.seed ||
         !config.collector.empty() || !config.broken_barrier.empty() || config.startup_used || config.startup_live ||
         config.jitter || std::ranges::any_of(config.arguments, differs);
}

// Like the scenario's flags, its collector gives way to the command line's, and to a JDK that lacks it.
std::string scenario_collector(Config& config, const Scenario& scenario, const FlagTable& table) try {
  const std::string name = collector_named(scenario.collector, table);
  const bool is_overridden = std::ranges::any_of(
      config.arguments, [&](const std::string& argument) { return table.turns_a_collector_on(argument); });
  if (name.empty() || is_overridden) return "";
  if (table.collector(name)->exists[config.jdk]) return name;
  config.notices.push_back(
      fmt::format("The scenario's collector is left out. JDK {} has no {}.", profile_of(config.jdk).feature, name));
  return "";
} catch (const UserError& error) {
  throw UserError{message_at(scenario, scenario.collector_position, error.what())};
}

Config config_of(const Request& request, const Scenario& scenario, const FlagTable& table) {
  Config config;
  config.jdk = jdk_of(request, scenario);
  config.collector = collector_named(request.collector, table);
  config.seed = request.seed;
  config.until = request.until;
  config.jitter = request.jitter;
  config.start_time = request.start_time;
  config.startup_used = request.startup_used;
  config.startup_live = request.startup_live;
  config.broken_barrier = request.broken_barrier;
  config.logs_to_stdout_only = request.logs_to_stdout_only;

  PastedFlags pasted = clean_flags(request.flags);
  if (!pasted.others.empty()) throw UserError{fmt::format("'{}' is not a JVM flag.", pasted.others[0])};
  config.arguments = std::move(pasted.flags);
  config.overrides_scenario = overrides(config, scenario, table);
  if (config.collector.empty()) config.collector = scenario_collector(config, scenario, table);
  return config;
}

}  // namespace

FlagTable flag_table_of(CollectorDescriptors collectors) {
  std::vector<const CollectorChoice*> choices;
  for (const CollectorDescriptor* descriptor : collectors) choices.push_back(&descriptor->choice);
  return FlagTable{std::move(choices)};
}

Setup set_up(const Request& request, const Scenario& scenario, CollectorDescriptors collectors) {
  const FlagTable table = flag_table_of(collectors);
  Setup setup{start_with_scenario_flags(config_of(request, scenario, table), scenario, table)};
  setup.collectors = collectors;
  if (request.default_log && !has_logging_flag(setup.config)) add_default_log(setup.config);
  setup.collector = *std::find_if(collectors.begin(), collectors.end(), [&](const CollectorDescriptor* descriptor) {
    return descriptor->choice.name == setup.config.collector;
  });
  return setup;
}

Jdk jdk_of(const Request& request, const Scenario& scenario) {
  return request.jdk.value_or(scenario.jdk ? parse_jdk(std::to_string(*scenario.jdk)) : Jdk::v8);
}

Jdk parse_jdk(std::string_view text) {
  if (text.find(',') != std::string_view::npos) throw UserError{"Give one JDK. 'gcsim compare --jdks' takes several."};
  std::string_view number = text.substr(std::min(text.find_first_of("0123456789"), text.size()));
  if (number.starts_with("1.")) number.remove_prefix(2);
  int feature = 0;
  std::from_chars(number.data(), number.data() + number.size(), feature);
  for (const Jdk jdk : all_jdks) {
    if (profile_of(jdk).feature == feature) return jdk;
  }
  throw UserError{fmt::format("JDK '{}' is not modelled: choose 8, 11, 17 or 21.", text)};
}

}  // namespace gcsim
