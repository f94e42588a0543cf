#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/jvm/config.h"
#include "sim/log/unified_log.h"

namespace gcsim {

inline constexpr std::array<std::string_view, 6> level_names{"trace", "debug", "info", "warning", "error", "off"};

/// In the order in which they are printed.
enum class Decorator : std::uint8_t {
  time,
  utctime,
  uptime,
  timemillis,
  uptimemillis,
  timenanos,
  uptimenanos,
  hostname,
  pid,
  tid,
  level,
  tags,
};
inline constexpr std::size_t decorator_count = 12;
using Decorators = std::bitset<decorator_count>;
/// uptime, level and tags.
inline constexpr Decorators default_decorators{0b1100'0000'0100};

/// One of the parts of `gc*,gc+age=trace`.
struct Selector {
  std::vector<std::string> tags;  ///< None for `all`.
  bool wildcard = true;
  Level level = Level::info;

  /// `tag_set` is written as in the log: "gc,heap".
  bool matches(std::string_view tag_set) const;
  /// Without its level: "gc+heap*".
  std::string name() const;
};

/// What all the `-Xlog` options for one output add up to.
struct OutputSettings {
  std::string name;  ///< "stdout", "stderr" or "file=gc.log".
  std::vector<Selector> selectors;
  Decorators decorators = default_decorators;
  std::uint64_t file_count = 5;
  Bytes file_size = 20 * MB;

  std::string argument;  ///< The option that first named it.
  std::string options;   ///< That option's last field.

  /// The last selector that matches decides.
  bool wants(const UnifiedLog::Topic& topic) const;
  bool is_file() const { return name.starts_with("file="); }
  std::string file() const { return name.substr(name.find('=') + 1); }
};

struct XlogSettings {
  std::vector<OutputSettings> outputs;  ///< Stdout, stderr, and then the files.
  std::vector<std::string> warnings;    ///< The JVM's, about the options.
  bool help = false;
};

/// Reads the config's `-Xlog` options, and touches no file. Throws `JvmRefusal`.
XlogSettings read_xlog_options(const Config& config);

/// The JVM's answer to an output that it cannot open or whose options are wrong.
JvmRefusal refusal_of_output(const OutputSettings& output, std::string_view reason, std::string hint);

}  // namespace gcsim
