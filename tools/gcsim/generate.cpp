#include "sim/generate/generate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>

#include "sim/generate/corpus.h"
#include "sim/scenario/quantity.h"
#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {
namespace {

constexpr std::int64_t most_jobs = 1024;

constexpr Option generate_options[] = {
    {"size", "SIZE", "end after this much log, such as 1G (default: 1M)"},
    {"collections", "N", "end after this many collections"},
    {"with", "EVENT,...", "bring about these rare events; see gcsim list events"},
    {"damage", "KIND,...", "damage the log as real files suffer it; see gcsim list damage"},
    {"output,o", "FILE", "write the log there instead of to stdout"},
    {"events", "FILE", "also write the ground truth as JSON Lines; - for stdout"},
    {"corpus", "FOLDER", "write a log for each JDK, collector, log style and event"},
    {"jobs,j", "N", "how many logs of a corpus are written at once (default: one for each CPU)"},
    {"jitter", "on|off", "vary pause times by seed, as a real machine does (default: on)"},
};

/// One line on a terminal, which appears once the work has taken a moment.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (is_shown_) std::fputs("\r\033[K", stderr);
  }

  void show(double share, std::string_view done) {
    if (!is_on_terminal_ || Clock::now() < next_) return;
    next_ = Clock::now() + interval;
    is_shown_ = true;
    std::fputs(fmt::format("\rgcsim: {:3.0f}% ({})\033[K\r", 100 * share, done).c_str(), stderr);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{250};

  bool is_on_terminal_ = isatty(STDERR_FILENO) != 0;
  bool is_shown_ = false;
  Clock::time_point next_ = Clock::now() + interval;
};

Bytes parse_positive(std::string_view text) {
  const Bytes value = text.starts_with('-') ? 0 : parse_size(text);
  if (value == 0) throw UserError{fmt::format("It must be above zero, and '{}' is not.", text)};
  return value;
}

Order order_of(const Invocation& invocation, const RareEvents& catalogue) {
  Order order{.request = invocation.request};
  if (!invocation.has("jitter")) order.request.jitter = true;
  order.goal = {invocation.parsed("size", parse_positive).value_or(Extent::unlimited),
                invocation.parsed("collections", parse_positive).value_or(Extent::unlimited), invocation.request.until};
  if (order.goal.time == 0) throw UserError{"--until: It must be above zero."};
  for (const std::string& typed : invocation.listed("with")) {
    const std::string name = catalogue.known_name(typed);
    if (std::ranges::count(order.events, name) == 0) order.events.push_back(name);
  }
  for (const std::string& name : invocation.listed("damage")) order.damages.add(name);
  return order;
}

int generate_corpus(const Invocation& invocation, const Order& order) {
  if (invocation.has("output") || invocation.has("events") || !invocation.operands.empty()) {
    throw UserError{"A corpus chooses its own workloads and file names. Leave out the scenario, -o and --events."};
  }
  const std::int64_t jobs =
      invocation.parsed("jobs", parse_integer).value_or(std::max(std::thread::hardware_concurrency(), 1U));
  if (jobs < 1 || jobs > most_jobs) throw UserError{fmt::format("--jobs is from 1 to {}.", most_jobs)};
  CorpusOrder corpus{order, invocation.value("corpus").value_or(""), static_cast<unsigned>(jobs), &stop_on_signal()};
  const CorpusWritten written = [&] {
    ProgressLine progress;
    corpus.on_progress = [&](std::size_t done, std::size_t all) {
      progress.show(static_cast<double>(done) / static_cast<double>(all), fmt::format("{} of {} logs", done, all));
    };
    return write_corpus(corpus, invocation.collectors);
  }();
  for (const std::string& failure : written.failures) say(failure);
  say(fmt::format("Wrote {} logs, which {}/manifest.jsonl lists.", written.logs, corpus.folder));
  if (written.failures.empty()) return 0;
  throw UserError{fmt::format("{} logs are missing, for the reasons above.", written.failures.size())};
}

Generated write_log(const Invocation& invocation, const Plan& plan) {
  StreamOutput out{stdout, "stdout"};
  StreamOutput err{stderr, "stderr"};
  Destination destination{.log_file = invocation.value("output").value_or(""),
                          .events_file = invocation.value("events").value_or(""),
                          .out = out,
                          .err = err,
                          .watcher = &stop_on_signal()};
  ProgressLine progress;
  const bool log_is_on_screen = isatty(STDOUT_FILENO) != 0 && destination.log_file.empty() && !plan.has_log_file;
  if (!log_is_on_screen && plan.goal.is_limited()) {
    destination.on_progress = [&](const Extent& done) { progress.show(done.share_of(plan.goal), done.spelled()); };
  }
  return generate(plan, destination);
}

void say_what_was_made(const Plan& plan, const Generated& generated) {
  for (const RareEvent& event : plan.hidden) {
    say(fmt::format("{} occurs, but these logging flags do not show it. It needs {}.", event.name,
                    fmt::join(detailed_log(event.jdk, {&event, 1}), " ")));
  }
  if (generated.parts_overwritten > 0) {
    say(fmt::format("Rotation has overwritten the first {} files of the log. To keep all, allow more or larger ones.",
                    generated.parts_overwritten));
  }
  say(fmt::format("Wrote {}. This repeats the run:\n{}", generated.extent.spelled(), generated.command));
}

int run_generation(const Invocation& invocation) {
  const RareEvents catalogue{invocation.collectors};
  Order order = order_of(invocation, catalogue);
  if (invocation.has("corpus")) return generate_corpus(invocation, order);
  if (invocation.has("jobs")) throw UserError{"--jobs is for --corpus. One log is written by one thread."};

  const Scenario scenario = invocation.operands.empty() ? Scenario{} : invocation.scenario();
  if (!invocation.operands.empty()) order.scenario = &scenario;
  const Plan plan = make_plan(order, invocation.collectors, catalogue);
  try {
    const Generated generated = write_log(invocation, plan);
    if (generated.is_complete) say_what_was_made(plan, generated);
    return generated.ran_out_of_memory ? 1 : 0;
  } catch (const WorkloadDied& death) {
    say(death.what());
    return 1;
  }
}

}  // namespace

const Subcommand generate_command{
    .name = "generate",
    .operands = "[JVM flags] [SCENARIO]",
    .summary = "test logs of a given size, or with rare events",
    .options = generate_options,
    .examples =
        "gcsim generate --jdk 17 --size 10M -o gc.log --events gc.jsonl\n"
        "gcsim generate --with concurrent-mode-failure,promotion-failed\n"
        "gcsim generate -XX:+UseG1GC --collections 100 --damage cut-end,crlf\n"
        "gcsim generate --corpus logs --jdk 21 --collector zgc",
    .run = run_generation,
};

}  // namespace gcsim::cli
