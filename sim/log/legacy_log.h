#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>

#include "sim/events/events.h"
#include "sim/jvm/config.h"

namespace gcsim {

class LogStream;

/// JDK 8's log: a stream of fragments, each of which some flag switches on.
///
///     log.gc("{}[GC {}", log.stamps(pause.id), log.cause(pause.cause));
///     log.details("[PSYoungGen: {}]", text::change(pause.before.young, pause.after.young));
class LegacyLog {
 public:
  /// Prints if its flag is on. The arguments are evaluated either way, so test it before a long passage.
  class Channel {
   public:
    explicit Channel(LogStream* stream) : stream_{stream} {}

    explicit operator bool() const { return stream_ != nullptr; }

    template <class... Values>
    void operator()(fmt::format_string<const Values&...> format, const Values&... values) const {
      if (stream_ != nullptr) print(format, fmt::make_format_args(values...));
    }

   private:
    void print(fmt::string_view format, fmt::format_args values) const;

    LogStream* stream_;
  };

  /// The flags in `run_config` must be those in effect, as `Logging` makes them.
  LegacyLog(const Config& run_config, LogStream& stream, const Moment* const& moment);

  const Config& config;
  const Channel gc;       ///< `PrintGC`, which `PrintGCDetails` implies.
  const Channel details;  ///< `PrintGCDetails`
  const Channel brief;    ///< `PrintGC` without details.
  /// For any other flag. This is a search, so keep the result.
  Channel channel(const Flag& flag) const;

  Nanos now() const { return moment_->clock.now(); }
  /// "2024-01-01T00:00:00.035+0000: 0.035: #0: ", or as much of it as the flags ask for.
  std::string stamps(std::optional<GcId> id = {}) const { return stamps(id, now()); }
  std::string stamps(std::optional<GcId> id, Nanos time) const;
  /// "(Allocation Failure) ", or nothing under `-XX:-PrintGCCause`.
  std::string cause(Cause cause) const;
  /// " [Times: user=0.00 sys=0.01, real=0.00 secs] " with details, and then the line's end.
  void end_line_with_times(CpuTime cpu, Nanos elapsed) const;

  /// The JVM looks at the file's size only as a safepoint begins.
  void rotate_if_due() const;

 private:
  LogStream& stream_;
  const Moment* const& moment_;
  bool dates_;
  bool uptimes_;
  bool ids_;
  bool causes_;
};

}  // namespace gcsim
