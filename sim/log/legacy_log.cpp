#include "sim/log/legacy_log.h"

#include <fmt/format.h>

#include "sim/jvm/log_flags.h"
#include "sim/log/log_stream.h"
#include "sim/log/text.h"

namespace gcsim {

void LegacyLog::Channel::print(fmt::string_view format, fmt::format_args values) const {
  fmt::memory_buffer buffer;
  fmt::vformat_to(fmt::appender{buffer}, format, values);
  stream_->print({buffer.data(), buffer.size()});
}

LegacyLog::LegacyLog(const Config& run_config, LogStream& stream, const Moment* const& moment)
    : config{run_config},
      gc{config.flags.on(flags::PrintGC) ? &stream : nullptr},
      details{config.flags.on(flags::PrintGCDetails) ? &stream : nullptr},
      brief{gc && !details ? &stream : nullptr},
      stream_{stream},
      moment_{moment},
      dates_{config.flags.on(flags::PrintGCDateStamps)},
      uptimes_{config.flags.on(flags::PrintGCTimeStamps)},
      ids_{config.flags.on(flags::PrintGCID)},
      causes_{config.flags.on(flags::PrintGCCause)} {}

LegacyLog::Channel LegacyLog::channel(const Flag& flag) const {
  return Channel{config.flags.on(flag) ? &stream_ : nullptr};
}

std::string LegacyLog::stamps(std::optional<GcId> id, Nanos time) const {
  std::string stamps;
  if (dates_) stamps.append(text::date(config.start_time, time)).append(": ");
  if (uptimes_) stamps.append(text::fixed(time, second, 3)).append(": ");
  if (ids_ && id) stamps += fmt::format("#{}: ", *id);
  return stamps;
}

std::string LegacyLog::cause(Cause cause) const { return causes_ ? fmt::format("({}) ", cause.name) : ""; }

void LegacyLog::end_line_with_times(CpuTime cpu, Nanos elapsed) const {
  details(" [Times: user={} sys={}, real={} secs] ", text::fixed(cpu.user, second, 2),
          text::fixed(cpu.system, second, 2), text::fixed(elapsed, second, 2));
  gc("\n");
}

void LegacyLog::rotate_if_due() const { stream_.rotate_if_due(now()); }

}  // namespace gcsim
