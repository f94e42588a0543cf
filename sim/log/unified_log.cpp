#include "sim/log/unified_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "sim/log/log_profile.h"
#include "sim/log/log_stream.h"
#include "sim/log/text.h"
#include "sim/log/xlog.h"

namespace gcsim {

/// One output, which pads each decorator to the widest that it has written.
class UnifiedLog::Destination {
 public:
  Destination(const UnifiedLog& log, OutputSettings output, LogStream& stream)
      : settings{std::move(output)}, log_{log}, stream_{stream} {}

  void write(const Topic& topic, Nanos time, std::string_view message) {
    line_.clear();
    for (std::size_t i = 0; i < decorator_count; ++i) {
      if (!settings.decorators[i]) continue;
      line_ += '[';
      const std::size_t start = line_.size();
      add_decoration(static_cast<Decorator>(i), topic, time);
      widths_[i] = std::max(widths_[i], line_.size() - start);
      line_.resize(start + widths_[i], ' ');
      line_ += ']';
    }
    if (!line_.empty()) line_ += ' ';
    line_.append(message) += '\n';
    stream_.print(line_);
    stream_.rotate_if_due(time);
  }

  const OutputSettings settings;

 private:
  std::string& add_decoration(Decorator decorator, const Topic& topic, Nanos time) {
    const StartTime start = log_.config.start_time;
    switch (decorator) {
      case Decorator::time: return line_ += text::date(start, time);
      case Decorator::utctime: return line_ += text::date({start.epoch_millis, 0}, time);
      case Decorator::uptime: return line_.append(text::fixed(time, second, 3)) += 's';
      case Decorator::timemillis: return line_.append(std::to_string(start.epoch_millis + time / millisecond)) += "ms";
      case Decorator::uptimemillis: return line_.append(std::to_string(time / millisecond)) += "ms";
      case Decorator::timenanos: return line_.append(std::to_string(process::machine_uptime + time)) += "ns";
      case Decorator::uptimenanos: return line_.append(std::to_string(time)) += "ns";
      case Decorator::hostname: return line_ += process::host;
      case Decorator::pid: return line_ += std::to_string(process::id);
      case Decorator::tid: return line_ += std::to_string(process::id + static_cast<int>(log_.thread));
      case Decorator::level: return line_ += level_names[static_cast<std::size_t>(topic.level)];
      case Decorator::tags: return line_ += topic.tags;
    }
    return line_;
  }

  const UnifiedLog& log_;
  LogStream& stream_;
  std::array<std::size_t, decorator_count> widths_{};
  std::string line_;
};

void UnifiedLog::Channel::lines(std::optional<GcId> id, std::string_view text) const {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    id ? (*this)(*id, "{}", text.substr(0, end)) : (*this)("{}", text.substr(0, end));
    text.remove_prefix(end + 1);
  }
}

UnifiedLog::Channel UnifiedLog::Channel::at(Nanos time) const {
  Channel channel = *this;
  channel.time_ = time;
  return channel;
}

UnifiedLog::Channel UnifiedLog::Channel::on_stdout_only() const {
  Channel channel = *this;
  channel.outputs_ &= 1;
  return channel;
}

UnifiedLog::UnifiedLog(const Config& run_config, const Moment* const& moment) : config{run_config}, moment_{moment} {}

UnifiedLog::~UnifiedLog() = default;

void UnifiedLog::add_output(const OutputSettings& settings, LogStream& stream) {
  destinations_.push_back(std::make_unique<Destination>(*this, settings, stream));
}

UnifiedLog::Channel UnifiedLog::channel(std::string_view tags, Level level) {
  Channel channel;
  channel.log_ = this;
  channel.topic_ = {tags, level};
  for (std::size_t i = 0; i < destinations_.size(); ++i) {
    if (destinations_[i]->settings.wants(channel.topic_)) channel.outputs_ |= std::uint64_t{1} << i;
  }
  if (moment_ == nullptr) topics_.push_back(channel.topic_);
  return channel;
}

void UnifiedLog::print(const Channel& channel, std::optional<GcId> id, fmt::string_view format,
                       fmt::format_args values) {
  fmt::memory_buffer message;
  if (id) fmt::format_to(fmt::appender{message}, "GC({}) ", *id);
  fmt::vformat_to(fmt::appender{message}, format, values);
  // The clock stands at 0 while the heap is set up, which takes a JVM a few milliseconds.
  const Nanos time = channel.time_.value_or(std::max(now(), process::heap_is_ready));
  for (std::size_t i = 0; i < destinations_.size(); ++i) {
    if ((channel.outputs_ >> i & 1) != 0)
      destinations_[i]->write(channel.topic_, time, {message.data(), message.size()});
  }
}

}  // namespace gcsim
