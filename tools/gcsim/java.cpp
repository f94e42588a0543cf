#include <fmt/ranges.h>

#include "sim/base/spelling.h"
#include "sim/jvm/pasted.h"
#include "sim/scenario/java_export.h"
#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {
namespace {

constexpr Option java_options[] = {
    {"no-sleep", "", "leave the sleeps out, for timing a real JVM"},
    {"seed", "N", "use this seed instead of the scenario's"},
};

std::string flags_for_java(const Scenario& scenario, CollectorDescriptors collectors) {
  std::vector<std::string> flags = clean_flags(scenario.flags).flags;
  const CollectorChoice* collector = flag_table_of(collectors).collector(lower_case(scenario.collector));
  if (const Flag* selector = collector ? collector->selected_by : nullptr) {
    if (selector->status[jdk_of({}, scenario)].kind == FlagStatus::experimental) {
      flags.emplace_back("-XX:+UnlockExperimentalVMOptions");
    }
    flags.push_back(fmt::format("-XX:+{}", selector->name));
  }
  return fmt::format("{}", fmt::join(flags, " "));
}

int java(const Invocation& invocation) {
  Scenario scenario = invocation.scenario();
  scenario.seed = invocation.parsed("seed", parse_integer).value_or(scenario.seed);
  print(java_program(
      scenario, {.sleeps = !invocation.has("no-sleep"), .flags = flags_for_java(scenario, invocation.collectors)}));
  return 0;
}

}  // namespace

const Subcommand java_command{
    .name = "java",
    .operands = "SCENARIO",
    .summary = "print the Java program that a scenario stands for",
    .options = java_options,
    .examples = "gcsim java testgc > Twin.java",
    .simulates = false,
    .run = java,
};

}  // namespace gcsim::cli
