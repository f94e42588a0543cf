#include "sim/generate/generate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>

#include "sim/command/file_clashes.h"
#include "sim/command/output_file.h"
#include "sim/command/run.h"
#include "sim/generate/command_line.h"
#include "sim/generate/finish_line.h"
#include "sim/generate/lookout.h"
#include "sim/log/console.h"
#include "sim/log/totals.h"
#include "sim/run/simulation.h"

namespace gcsim {
namespace {

constexpr Nanos time_to_restart = 5 * second;
constexpr std::uint64_t pauses_between_reports = 64;

class DraftOutput final : public Output {
 public:
  explicit DraftOutput(const std::string& path) : file{path} {}
  void write(std::string_view text) override { file.write(text); }

  OutputFile file;
};

class Reporter final : public Listener {
 public:
  explicit Reporter(std::function<void()> report) : report_{std::move(report)} {}

  using Listener::on;
  void on(const SafepointEnded& /*safepoint*/) override {
    if (++pauses_ % pauses_between_reports == 0) report_();
  }

 private:
  std::function<void()> report_;
  std::uint64_t pauses_ = 0;
};

Extent operator+(const Extent& a, const Extent& b) {
  return {a.size + b.size, a.collections + b.collections, a.time + b.time};
}

bool is_stdout(std::string_view path) { return path == "-" || names_stdout(path); }

class Generator {
 public:
  Generator(const Plan& plan, const Destination& destination) : plan_{plan}, destination_{destination} {
    const bool log_has_file = !destination.log_file.empty() && !is_stdout(destination.log_file);
    check_files(log_has_file);
    if (log_has_file) log_file_.emplace(destination.log_file);
    if (!destination.events_file.empty() && !is_stdout(destination.events_file)) {
      events_file_.emplace(destination.events_file);
    }
  }

  Generated write() {
    Request request = plan_.request;
    Damages damages = plan_.damages;
    if (plan_.damages.has(Damage::two_runs)) {
      damages.set(Damage::two_runs, false);
      damages.set(Damage::cut_end, false);
      run(request, plan_.first_goal(), plan_.events, damages);
      if (!result_.is_complete) return result_;
      request.seed = request.seed.value_or(plan_.scenario.seed) ^ 1;
      request.start_time.epoch_millis += (result_.extent.time + time_to_restart) / millisecond;
      damages = plan_.damages;
      damages.set(Damage::headless, false);
      run(request, plan_.goal.after(result_.extent), {}, damages);
    } else {
      run(request, plan_.goal, plan_.events, damages);
    }
    if (result_.is_complete && log_file_) log_file_->file.commit();
    if (result_.is_complete && events_file_) events_file_->file.commit();
    return result_;
  }

 private:
  void check_files(bool log_has_file) const {
    const Config config = set_up(plan_.request, plan_.scenario, plan_.collectors).config;
    if (log_has_file && plan_.has_log_file) {
      throw UserError{"The JVM flags send the log to a file already. Leave out either -o or that file."};
    }
    refuse_clashes({{plan_.scenario.path, "the scenario"},
                    {destination_.log_file, "the log"},
                    {destination_.events_file, "the events file"}},
                   &config);
  }

  LoggingOptions options() {
    LoggingOptions options{.events_file = destination_.events_file, .lines_on_stdout = lines_};
    if (events_file_) options.events = &*events_file_;
    if (!log_file_) return options;
    options.stdout_name = destination_.log_name.empty() ? destination_.log_file : destination_.log_name;
    if (is_stdout(destination_.events_file)) options.events = &destination_.out;
    return options;
  }

  /// One JVM, from start to exit.
  void run(Request request, const Extent& goal, std::span<const RareEvent> events, Damages damages) {
    const bool cuts = damages.has(Damage::cut_end);
    request.until = time_limit_for(cuts ? Extent{.collections = 1} : goal);
    const Setup setup = set_up(request, plan_.scenario, plan_.collectors);
    Damager damager{damages, request.seed.value_or(plan_.scenario.seed)};
    LoggingOptions logging_as = logging_options(setup, plan_.scenario, options());
    if (damages.any()) logging_as.filter = &damager;
    const Logging logging{setup.config, *setup.collector, log_file_ ? *log_file_ : destination_.out, destination_.err,
                          logging_as};
    if (logging.only_helped()) return;
    if (log_file_ && logging.main_log().name() == "stderr") {
      throw UserError{"The JVM flags send the log to stderr. Leave out either -o or that."};
    }

    Lookout lookout{events};
    Odometer odometer{logging.main_log()};
    FinishLine finish{goal, odometer};
    finish.lookout = &lookout;
    finish.cutter = cuts ? &damager : nullptr;
    Reporter reporter{[&] { destination_.on_progress(result_.extent + odometer.extent()); }};
    std::vector<Listener*> listeners = logging.listeners();
    if (damages.any()) listeners.push_back(&damager);
    if (!events.empty()) listeners.push_back(&lookout);
    listeners.insert(listeners.end(), {&odometer, &finish});
    if (destination_.on_progress) listeners.push_back(&reporter);
    if (destination_.watcher != nullptr) listeners.push_back(destination_.watcher);
    const RunEnded end = simulate(setup.config, *setup.collector, plan_.scenario, listeners);

    add_to_result(logging, odometer.extent());
    const bool has_died = end.outcome == Outcome::out_of_memory;
    result_.ran_out_of_memory = has_died && !goal.is_limited();
    result_.is_complete = !logging.main_log().is_closed() && !destination_.out.is_closed() &&
                          (destination_.watcher == nullptr || !destination_.watcher->wants_to_stop());
    if (!result_.is_complete) return;
    if (goal.is_limited() && !odometer.extent().meets(goal)) fall_short(end, finish.obstacle());
    ensure(lookout.has_seen_all(), "{} events of the trial did not occur in the run", lookout.unseen().size());
    if (damager.undone().any()) {
      throw UserError{fmt::format("This log has no place for {}. Ask for a longer or more detailed one.",
                                  fmt::join(damager.undone().names(), " or "))};
    }
    const Nanos last = finish.crossed_at().value_or(has_died && goal.is_limited() ? odometer.extent().time : never);
    result_.command = command_line(plan_, std::min(last, request.until));
  }

  void add_to_result(const Logging& logging, const Extent& extent) {
    const LogStream& log = logging.main_log();
    lines_ += log.lines();
    result_.extent = result_.extent + extent;
    result_.pauses += logging.totals().pauses.count;
    result_.paused += logging.totals().pauses.total;
    if (!log.parts().empty()) result_.parts_overwritten = log.parts().front().part;
  }

  [[noreturn]] void fall_short(const RunEnded& end, std::string_view obstacle) const {
    const std::string shortfall = fmt::format("after {}, short of {}", result_.extent.spelled(), plan_.goal.spelled());
    const std::string& name = plan_.scenario.name;
    if (end.outcome == Outcome::out_of_memory) {
      throw WorkloadDied{fmt::format("{} died of OutOfMemoryError: {} {}. Give it more memory, or ask for less.", name,
                                     end.error, shortfall)};
    }
    if (end.outcome == Outcome::finished) {
      throw UserError{fmt::format("{} ended {}. Give its loop 'extendable: true', or ask for less.", name, shortfall)};
    }
    throw UserError{fmt::format("{} was given up {}. {}", name, shortfall,
                                obstacle.empty() ? "It has run for ten years: make it allocate more." : obstacle)};
  }

  const Plan& plan_;
  const Destination& destination_;
  std::optional<DraftOutput> log_file_;
  std::optional<DraftOutput> events_file_;
  std::uint64_t lines_ = 0;
  Generated result_;
};

}  // namespace

Generated generate(const Plan& plan, const Destination& destination) { return Generator{plan, destination}.write(); }

}  // namespace gcsim
