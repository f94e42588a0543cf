#include "sim/command/run.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "sim/command/file_clashes.h"
#include "sim/explain/explain.h"
#include "sim/heap/verifier.h"
#include "sim/jvm/print_flags.h"
#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {
namespace {

constexpr Option plain_run_options[] = {
    {"events", "FILE", "also write what happened as JSON Lines; - for stdout"},
};

bool asks(const Invocation& invocation, std::string_view flag) {
  return std::ranges::count(invocation.request.flags, flag) > 0;
}

int print_initial_flags(const Invocation& invocation) {
  std::optional<Jdk> jdk = invocation.request.jdk;
  if (!jdk && !invocation.operands.empty()) jdk = set_up({}, invocation.scenario(), invocation.collectors).config.jdk;
  const Jdk chosen = jdk.value_or(Jdk::v8);
  print(flag_listing(FlagValues{chosen}, flag_table_of(invocation.collectors), chosen));
  return 0;
}

int run_plainly(const Invocation& invocation) {
  if (asks(invocation, "-XX:+PrintFlagsInitial")) return print_initial_flags(invocation);
  const bool shows_version = asks(invocation, "-version") || asks(invocation, "-showversion");
  const bool only_asks = shows_version || asks(invocation, "-XX:+PrintFlagsFinal") ||
                         asks(invocation, "-XX:+PrintCommandLineFlags") || asks(invocation, "-Xlog:help");
  const bool has_no_program = asks(invocation, "-version") || (only_asks && invocation.operands.empty());

  // As with java -version, a JVM without a program still starts, logs and exits.
  Scenario scenario = has_no_program && invocation.operands.empty() ? Scenario{} : invocation.scenario();
  if (has_no_program) scenario.steps.clear();
  Request request = invocation.request;
  request.default_log = !has_no_program;
  const Setup setup = invocation.set_up_aloud(request, scenario);

  const std::string events_file = invocation.value("events").value_or("");
  refuse_clashes({{scenario.path, "the scenario"}, {events_file, "the events file"}}, &setup.config);
  if (shows_version) std::fputs(version_lines(setup.config.jdk).c_str(), stderr);
  StreamOutput out{stdout, "stdout"};
  StreamOutput err{stderr, "stderr"};
  try {
    return exit_status(
        run_logged(setup, scenario, out, err, std::array{&stop_on_signal()}, {.events_file = events_file}));
  } catch (const LostObject&) {
    out.flush();
    err.write(story_of_lost_object(setup, scenario));
    throw;
  }
}

}  // namespace

const Subcommand run_command{
    .name = "run",
    .operands = "[JVM flags] SCENARIO",
    .summary = "run it, and write the JVM's log",
    .options = plain_run_options,
    .examples =
        "gcsim -XX:+UseSerialGC -XX:+PrintGCDetails eden-overflow\n"
        "gcsim --jdk 17 -Xmx64m -Xlog:gc --until 1m testgc\n"
        "gcsim -Xloggc:gc.log -XX:+PrintGCDateStamps --events gc.jsonl testgc\n"
        "gcsim -XX:+PrintCommandLineFlags -version",
    .run = run_plainly,
};

}  // namespace gcsim::cli
