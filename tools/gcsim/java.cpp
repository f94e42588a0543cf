#include "sim/scenario/java_export.h"
#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {
namespace {

constexpr Option java_options[] = {
    {"no-sleep", "", "leave the sleeps out, for timing a real JVM"},
    {"seed", "N", "use this seed instead of the scenario's"},
};

int java(const Invocation& invocation) {
  Scenario scenario = invocation.scenario();
  scenario.seed = invocation.parsed("seed", parse_integer).value_or(scenario.seed);
  print(java_program(scenario, {.sleeps = !invocation.has("no-sleep")}));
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
