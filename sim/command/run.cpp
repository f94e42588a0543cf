#include "sim/command/run.h"

#include <utility>
#include <vector>

#include "sim/jvm/print_flags.h"
#include "sim/jvm/shared_flags.h"
#include "sim/jvm/startup.h"
#include "sim/run/simulation.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

std::string remarks(const Config& config) {
  std::string text = warning_lines(config);
  for (const std::string& notice : config.notices) text += "gcsim: " + notice + '\n';
  return text;
}

std::string flag_printout(const Setup& setup) {
  const Config& config = setup.config;
  std::string text;
  for (const std::string& line : config.printed) text += line + '\n';
  if (config.flags.on(flags::PrintCommandLineFlags)) text += command_line_flags(config) + '\n';
  if (config.flags.on(flags::PrintFlagsFinal))
    text += flag_listing(config.flags, flag_table_of(setup.collectors), config.jdk);
  return text;
}

LoggingOptions logging_options(const Setup& setup, const Scenario& scenario, LoggingOptions options) {
  options.scenario = scenario.name;
  options.command_line_flags = command_line_flags(setup.config);
  options.first_on_stderr = remarks(setup.config);
  options.first_on_stdout = flag_printout(setup);
  return options;
}

RunEnded run_logged(const Setup& setup, const Scenario& scenario, Output& out, Output& err,
                    std::span<Listener* const> watchers, LoggingOptions options) {
  const Logging logging{setup.config, *setup.collector, out, err, logging_options(setup, scenario, std::move(options))};
  if (logging.only_helped()) return {};
  std::vector<Listener*> listeners = logging.listeners();
  listeners.insert(listeners.end(), watchers.begin(), watchers.end());
  return simulate(setup.config, *setup.collector, scenario, listeners);
}

CapturedRun run_captured(const Request& request, const Scenario& scenario, CollectorDescriptors collectors,
                         std::span<Listener* const> watchers) {
  StringOutput out;
  StringOutput err;
  const RunEnded end = run_logged(set_up(request, scenario, collectors), scenario, out, err, watchers);
  return {std::move(out.text), std::move(err.text), end};
}

}  // namespace gcsim
