#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/events/listener.h"
#include "sim/jvm/config.h"
#include "sim/log/log_stream.h"
#include "sim/log/output.h"
#include "sim/run/descriptor.h"

namespace gcsim {

class Totals;

struct LoggingOptions {
  std::string events_file;  ///< `--events`; "-" is stdout, and moves all else to stderr.
  /// The scenario's name or path, for the stack trace of an uncaught error.
  std::string scenario;
  std::string command_line_flags;  ///< As `-XX:+PrintCommandLineFlags` shows them, for the header of `-Xloggc`.
  /// Whole lines that come first. They go through here so that line numbers count them.
  std::string first_on_stderr;
  std::string first_on_stdout;
  LogFilter* filter = nullptr;  ///< For the main log.
  Output* events = nullptr;     ///< Stands in for `events_file`, which then is not opened.
  std::string stdout_name = "stdout";
  std::uint64_t lines_on_stdout = 0;  ///< From an earlier run.
};

/// All that a run writes: the log, the program's own output, and the events file.
///
///     Logging logging{config, collector, out, err};
///     simulate(config, collector, scenario, logging.listeners());
class Logging {
 public:
  /// Checks every logging option and file name, and throws `JvmRefusal` or `UserError` before it touches any file. Then
  /// it opens the files and writes the config's `logged_warnings`. All is flushed when the run ends.
  Logging(const Config& config, const CollectorDescriptor& collector, Output& out, Output& err,
          const LoggingOptions& options = {});
  ~Logging();

  /// A listener that is added after these gets each event after its text has been written.
  std::vector<Listener*> listeners() const;

  /// `-Xlog:help` has been answered, and the JVM would now exit with 0.
  bool only_helped() const;
  /// The output that ground truth refers to: the first file that gets the pauses, or else a standard stream.
  const LogStream& main_log() const;
  const Totals& totals() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace gcsim
