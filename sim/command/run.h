#pragma once

#include <span>
#include <string>

#include "sim/command/logging.h"
#include "sim/command/setup.h"
#include "sim/events/listener.h"
#include "sim/log/output.h"

namespace gcsim {

/// Runs the scenario and writes all that the JVM would: its flags where they are asked for, its log and the program's
/// output. `watchers` get each event after its text has been written.
RunEnded run_logged(const Setup& setup, const Scenario& scenario, Output& out, Output& err,
                    std::span<Listener* const> watchers = {}, LoggingOptions options = {});

/// `options`, with what the setup and the scenario add to them. For a caller that makes its own `Logging`.
LoggingOptions logging_options(const Setup& setup, const Scenario& scenario, LoggingOptions options);

/// The JVM's warnings and gcsim's notices, as `run_logged` writes them to stderr.
std::string remarks(const Config& config);

/// What `PrintCommandLineFlags` and `PrintFlagsFinal` print, and the JVM's other remarks on its flags.
std::string flag_printout(const Setup& setup);

/// The JVM's: 1 after an uncaught `OutOfMemoryError`.
inline int exit_status(const RunEnded& end) { return end.outcome == Outcome::out_of_memory ? 1 : 0; }

struct CapturedRun {
  std::string out;
  std::string err;
  RunEnded end;
};

/// `set_up` and `run_logged` in one call, with stdout and stderr kept as strings:
///
///     run_captured({.jdk = Jdk::v17, .flags = {"-Xmx20m -Xlog:gc"}}, load_scenario("testgc"), builtin_collectors())
CapturedRun run_captured(const Request& request, const Scenario& scenario, CollectorDescriptors collectors,
                         std::span<Listener* const> watchers = {});

}  // namespace gcsim
