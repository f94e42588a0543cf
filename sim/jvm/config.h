#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/units.h"
#include "sim/jvm/flag.h"
#include "sim/jvm/jdk.h"

namespace gcsim {

/// After the ergonomics that all collectors share, so min <= initial <= max, each a multiple of 2M.
struct HeapSizes {
  Bytes min = 0;
  Bytes initial = 0;
  Bytes max = 0;
};

/// The wall-clock moment at which the JVM starts, for date stamps.
struct StartTime {
  std::int64_t epoch_millis = 1'704'067'200'000;  ///< 2024-01-01T00:00:00Z
  int zone_minutes = 0;                           ///< East of UTC.
};

/// A warning that JDK 11 and later write through the unified log as they start.
struct LoggedWarning {
  std::string tags;  ///< "gc" or "gc,ergo"
  std::string text;
};

/// All that a run needs to know besides its scenario.
struct Config {
  Jdk jdk = Jdk::v8;
  FlagValues flags;
  std::string collector;  ///< A `CollectorChoice::name`.
  HeapSizes heap;
  unsigned cpus = 4;
  Bytes ram = 8 * GB;
  bool compressed_oops = true;
  bool compressed_class_pointers = true;

  std::vector<std::string> log_options;  ///< `-Xlog…`, `-Xloggc:…` and `-verbose:gc`, in the order given.
  bool logs_to_stdout_only = false;      ///< A log that names a file goes to stdout instead.

  std::optional<std::int64_t> seed;  ///< Overrides the scenario's.
  Nanos until = never;
  bool jitter = false;  ///< The collector's work takes more or less time, by seed.
  StartTime start_time;
  std::optional<Bytes> startup_used;
  std::optional<Bytes> startup_live;
  std::string broken_barrier;  ///< One of `CollectorChoice::barriers`, or empty.
  /// The request changes what the scenario's `check` steps rely on: its JDK, collector, seed, sizes or policy.
  bool overrides_scenario = false;

  std::vector<std::string> arguments;    ///< The JVM flags in effect, in their clean form.
  std::vector<std::string> other_flags;  ///< The `-XX` flags among them that are not modelled.
  std::vector<std::string> printed;      ///< Lines that the JVM prints on stdout as it reads its flags.
  std::vector<std::string> warnings;     ///< The JVM's, on stderr, each after "OpenJDK 64-Bit Server VM warning: ".
  std::vector<LoggedWarning> logged_warnings;
  std::vector<std::string> notices;  ///< gcsim's own, on stderr.
};

/// The JVM would not start. The program prints the JVM's words, then the hint, and exits with 1.
struct JvmRefusal : std::runtime_error {
  JvmRefusal(std::string stdout_text, std::string stderr_text, std::string advice);

  /// `reason` on stderr, followed by "Error: Could not create the Java Virtual Machine." and its second line.
  static JvmRefusal of_arguments(std::string_view reason, std::string hint = {});
  /// "Error occurred during initialization of VM" and `reason`, on stdout.
  static JvmRefusal at_initialization(std::string_view reason, std::string hint = {});

  std::string out;  ///< Whole lines, as is `err`.
  std::string err;
  std::string hint;
};

}  // namespace gcsim
