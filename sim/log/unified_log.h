#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/events/events.h"
#include "sim/jvm/config.h"

namespace gcsim {

class LogStream;
struct OutputSettings;

enum class Level : std::uint8_t { trace, debug, info, warning, error, off };

/// The log of JDK 11 and later: lines with tags and a level, each sent to the outputs whose selectors want it.
///
///     const Channel phases_ = log_.channel("gc,phases");
///     phases_(pause.id, "Evacuate Collection Set: {}ms", text::millis(duration, 1));
class UnifiedLog {
 public:
  struct Topic {
    std::string_view tags;  ///< As they are printed: "gc,heap,exit".
    Level level = Level::info;
  };

  /// Prints if any output wants it. The arguments are evaluated either way, so test it before a long passage.
  class Channel {
   public:
    explicit operator bool() const { return outputs_ != 0; }

    /// A line that begins with "GC(id) ".
    template <class... Values>
    void operator()(GcId id, fmt::format_string<const Values&...> format, const Values&... values) const {
      if (outputs_ != 0) log_->print(*this, id, format, fmt::make_format_args(values...));
    }
    template <class... Values>
    void operator()(fmt::format_string<const Values&...> format, const Values&... values) const {
      if (outputs_ != 0) log_->print(*this, std::nullopt, format, fmt::make_format_args(values...));
    }
    /// Several lines, each with its line end.
    void lines(std::optional<GcId> id, std::string_view text) const;

    /// The same channel, with stamps for another moment than now.
    Channel at(Nanos time) const;
    Channel on_stdout_only() const;

   private:
    friend class UnifiedLog;

    UnifiedLog* log_ = nullptr;
    Topic topic_;
    std::uint64_t outputs_ = 0;
    std::optional<Nanos> time_;
  };

  /// Who is writing, for the `tid` decorator.
  enum class Thread : std::uint8_t { main = 1, concurrent, vm };

  static constexpr std::size_t most_outputs = 64;

  UnifiedLog(const Config& run_config, const Moment* const& moment);
  ~UnifiedLog();

  /// Make channels as the writer is constructed. That is how gcsim knows which selectors it models.
  Channel channel(std::string_view tags, Level level = Level::info);
  Nanos now() const { return moment_ == nullptr ? 0 : moment_->clock.now(); }

  /// Before any channel is made, and stdout first.
  void add_output(const OutputSettings& settings, LogStream& stream);
  const std::vector<Topic>& topics() const { return topics_; }

  const Config& config;
  Thread thread = Thread::main;

 private:
  class Destination;

  void print(const Channel& channel, std::optional<GcId> id, fmt::string_view format, fmt::format_args values);

  const Moment* const& moment_;
  std::vector<std::unique_ptr<Destination>> destinations_;
  std::vector<Topic> topics_;
};

}  // namespace gcsim
