#include "sim/command/logging.h"

#include <algorithm>
#include <optional>

#include "sim/base/errors.h"
#include "sim/jvm/log_flags.h"
#include "sim/jvm/profile.h"
#include "sim/log/console.h"
#include "sim/log/events_writer.h"
#include "sim/log/legacy_log.h"
#include "sim/log/log_file.h"
#include "sim/log/plain_writer.h"
#include "sim/log/totals.h"
#include "sim/log/xlog.h"
#include "sim/log/xlog_notices.h"
#include "sim/run/simulation.h"

namespace gcsim {
namespace {

constexpr std::string_view folder_hint = "The log's folder must exist and be writable.";

/// Ends the run when a reader has gone, and writes out every buffer when it does end.
class Finisher final : public Listener {
 public:
  using Listener::on;
  void on(const RunEnded& /*end*/) override {
    for (LogStream* stream : streams) stream->finish();
  }
  bool wants_to_stop() const override { return std::ranges::any_of(streams, &LogStream::is_closed); }

  std::vector<LogStream*> streams;
};

}  // namespace

class Logging::Parts {
 public:
  Parts(const Config& config, const CollectorDescriptor& collector, Output& out, Output& err, LoggingOptions options)
      : config_{config}, options_{std::move(options)}, console_{out, err, options_.scenario, events_take_stdout()} {
    console_.out().follow(options_.lines_on_stdout);
    console_.real_stdout().rename(options_.stdout_name);
    console_.err().print(options_.first_on_stderr);
    main_log = &console_.out();
    profile_of(config.jdk).unified_logging ? plan_unified_log(collector) : plan_legacy_log(collector);
    if (only_helped) return;
    if (!writer_) writer_ = make_plain_writer(*main_log, collector.choice.name);
    events_stream_ = events_take_stdout() ? &console_.real_stdout() : console_.stream_named(options_.events_file);
    if (options_.events != nullptr)
      events_stream_ = &events_file_stream_.emplace(options_.events, options_.events_file);
    check_files();
    // A JVM that cannot start must not cost the user an earlier log.
    if (!files_.empty() || !options_.events_file.empty()) check_start(config, collector);

    if (options_.filter != nullptr) main_log->filter_through(*options_.filter);
    finisher_.streams = {&console_.real_stdout(), &console_.err()};
    for (const auto& file : files_) {
      file->open();
      finisher_.streams.push_back(file.get());
    }
    if (legacy_ && !config_.log_options.empty()) main_log->print(header_);
    if (!options_.events_file.empty()) open_events(collector);
    if (unified_) print_warnings();
    if (legacy_) mention_idle_flags();
    console_.out().print(options_.first_on_stdout);
  }

  std::vector<Listener*> listeners() {
    if (!events_) return {&console_, writer_.get(), &totals, &finisher_};
    return {&console_, &events_->before_log(), writer_.get(), &totals, &finisher_, events_.get()};
  }

  bool only_helped = false;
  LogStream* main_log = nullptr;
  Totals totals;

 private:
  bool events_take_stdout() const {
    return options_.events == nullptr && (options_.events_file == "-" || names_stdout(options_.events_file));
  }

  void plan_legacy_log(const CollectorDescriptor& collector) {
    if (collector.legacy_log != nullptr) header_ = legacy_header(config_, options_.command_line_flags);
    if (!config_.log_options.empty()) {
      const std::string& option = config_.log_options.back();
      main_log = &plan_legacy_file(option.substr(option.find(':') + 1));
    }
    if (collector.legacy_log == nullptr) return;
    writer_ = collector.legacy_log(legacy_.emplace(config_, *main_log, console_.moment));
  }

  // The JVM would warn of a file that it cannot open, and run on without its log.
  LogStream& plan_legacy_file(const std::string& pattern) {
    if (LogStream* stream = console_.stream_named(pattern)) return *stream;
    LogFile& file = *files_.emplace_back(make_legacy_file(config_, pattern, header_));
    const std::string reason = why_unwritable(file.first_file());
    if (reason.empty()) return file;
    throw UserError{fmt::format("Cannot open file {} due to {}. {}", file.name(), reason, folder_hint)};
  }

  void plan_unified_log(const CollectorDescriptor& collector) {
    xlog_ = read_xlog_options(config_);
    UnifiedLog& log = unified_.emplace(config_, console_.moment);
    bool has_main_file = false;
    for (const OutputSettings& output : xlog_.outputs) {
      LogStream& stream = output.is_file()          ? plan_unified_file(output)
                          : output.name == "stdout" ? console_.out()
                                                    : console_.err();
      log.add_output(output, stream);
      if (has_main_file || !output.wants({"gc"})) continue;
      if (output.is_file() || !xlog_.outputs.front().wants({"gc"})) main_log = &stream;
      has_main_file = output.is_file();
    }
    if (collector.unified_log != nullptr) writer_ = collector.unified_log(log);
    only_helped = xlog_.help;
    if (!only_helped) return;
    console_.out().print(xlog_help(log.topics()));
    console_.out().flush();
  }

  LogStream& plan_unified_file(const OutputSettings& output) {
    if (LogStream* stream = console_.stream_named(output.file())) return *stream;
    LogFile& file =
        *files_.emplace_back(make_unified_file(config_, output.file(), {output.file_count, output.file_size}));
    if (output.file_count > 0 && cannot_be_rotated(file.name())) {
      throw refusal_of_output(
          output,
          fmt::format("Unable to log to file {0} with log file rotation: {0} is not a regular file", file.name()),
          "Name a file, or turn rotation off with filecount=0.");
    }
    const std::string reason = why_unwritable(file.name());
    if (reason.empty()) return file;
    throw refusal_of_output(output, fmt::format("Error opening log file '{}': {}", file.name(), reason),
                            std::string{folder_hint});
  }

  void check_files() const {
    std::vector<std::string> names;
    for (const auto& file : files_) names.push_back(file->first_file());
    if (!options_.events_file.empty() && events_stream_ == nullptr) {
      const std::string& name = names.emplace_back(options_.events_file);
      const std::string reason = why_unwritable(name);
      if (!reason.empty())
        throw UserError{fmt::format("Cannot write '{}': {}. Give --events another file.", name, reason)};
    }
    for (auto name = names.begin(); name != names.end(); ++name) {
      if (std::any_of(names.begin(), name, [&](const std::string& other) { return is_same_file(*name, other); })) {
        throw UserError{fmt::format("'{}' is named as two outputs. Give each a file of its own.", *name)};
      }
    }
  }

  void open_events(const CollectorDescriptor& collector) {
    if (events_stream_ == nullptr) {
      events_stream_ = &events_file_stream_.emplace(&events_file_.emplace(options_.events_file), options_.events_file);
    }
    events_ = std::make_unique<EventsWriter>(*events_stream_, *main_log, totals,
                                             EventsWriter::Run{config_, collector.choice.name, options_.scenario});
  }

  // The JVM takes these in silence, and prints nothing.
  void mention_idle_flags() {
    const auto mention = [&](const Flag& flag, std::string_view needed) {
      if (!config_.flags.given(flag) || !config_.flags.on(flag)) return;
      console_.err().print(fmt::format("gcsim: -XX:+{} shows no collections without {}.\n", flag.name, needed));
    };
    if (!legacy_->details) mention(flags::PrintReferenceGC, "-XX:+PrintGCDetails");
    if (legacy_->gc) return;
    for (const Flag* flag : {&flags::PrintGCTimeStamps, &flags::PrintGCDateStamps, &flags::PrintGCID}) {
      mention(*flag, "-XX:+PrintGC or -XX:+PrintGCDetails");
    }
  }

  void print_warnings() {
    const std::vector<UnifiedLog::Topic> modelled = unified_->topics();
    for (const std::string& warning : xlog_.warnings) {
      unified_->channel("logging", Level::warning).at(millisecond).on_stdout_only()("{}", warning);
    }
    for (const LoggedWarning& warning : config_.logged_warnings) {
      const UnifiedLog::Channel channel = unified_->channel(warning.tags, Level::warning).at(millisecond);
      // The JVM answers the old flags before it opens the file that they name.
      const bool is_deprecation = warning.text.find(" is deprecated. Will use -Xlog") != std::string::npos;
      (is_deprecation ? channel.on_stdout_only() : channel)("{}", warning.text);
    }
    if (modelled.empty()) return;
    for (const std::string& notice : unmodelled_selectors(xlog_, modelled, config_.jdk)) {
      console_.err().print(fmt::format("gcsim: {}\n", notice));
    }
  }

  const Config& config_;
  LoggingOptions options_;
  Console console_;
  XlogSettings xlog_;
  std::string header_;
  std::vector<std::unique_ptr<LogFile>> files_;
  std::optional<LegacyLog> legacy_;
  std::optional<UnifiedLog> unified_;
  std::unique_ptr<Listener> writer_;
  Finisher finisher_;
  std::optional<FileOutput> events_file_;
  std::optional<LogStream> events_file_stream_;
  LogStream* events_stream_ = nullptr;
  std::unique_ptr<EventsWriter> events_;
};

Logging::Logging(const Config& config, const CollectorDescriptor& collector, Output& out, Output& err,
                 const LoggingOptions& options)
    : parts_{std::make_unique<Parts>(config, collector, out, err, options)} {}

Logging::~Logging() = default;

std::vector<Listener*> Logging::listeners() const { return parts_->listeners(); }
bool Logging::only_helped() const { return parts_->only_helped; }
const LogStream& Logging::main_log() const { return *parts_->main_log; }
const Totals& Logging::totals() const { return parts_->totals; }

}  // namespace gcsim
