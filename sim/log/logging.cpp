#include "sim/log/logging.h"

#include <algorithm>
#include <filesystem>
#include <optional>

#include "sim/base/errors.h"
#include "sim/jvm/profile.h"
#include "sim/log/events_writer.h"
#include "sim/log/legacy_log.h"
#include "sim/log/log_file.h"
#include "sim/log/plain_writer.h"
#include "sim/log/totals.h"
#include "sim/log/xlog.h"
#include "sim/log/xlog_notices.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folder_hint = "The log's folder must exist and be writable.";

/// Stdout is written out first, so that the two keep their order where they share a pipe.
class ErrorOutput final : public Output {
 public:
  ErrorOutput(Output& out, Output& err) : out_{out}, err_{err} {}

  void write(std::string_view text) override {
    out_.flush();
    err_.write(text);
  }
  void flush() override { err_.flush(); }
  bool is_closed() const override { return err_.is_closed(); }

 private:
  Output& out_;
  Output& err_;
};

/// What the program itself writes. It is the first listener, and gives the logs their clock.
class Console final : public Listener {
 public:
  Console(Output& out_target, Output& err_target, std::string scenario)
      : ordered_err_{out_target, err_target},
        scenario_{std::move(scenario)},
        out{&out_target, "stdout"},
        err{&ordered_err_, "stderr"} {}

  using Listener::on;
  void on(const RunStarted& start) override { moment = &start.moment; }
  void on(const Printed& printed) override { out.print(std::string{printed.text} + '\n'); }
  void on(const OutOfMemoryThrown& /*thrown*/) override { line_ = moment->line > 0 ? moment->line : line_; }

  void on(const RunEnded& end) override {
    if (end.outcome != Outcome::out_of_memory) return;
    err.print(fmt::format("Exception in thread \"main\" java.lang.OutOfMemoryError: {}\n\tat Main.main({}:{})\n",
                          end.error, scenario_.empty() ? "Main.java" : scenario_.substr(scenario_.rfind('/') + 1),
                          line_));
  }

 private:
  ErrorOutput ordered_err_;
  std::string scenario_;
  std::uint32_t line_ = 0;

 public:
  LogStream out;
  LogStream err;
  const Moment* moment = nullptr;
};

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

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  if (fs::exists(a, ignored)) return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
  return fs::weakly_canonical(fs::absolute(a, ignored), ignored) ==
         fs::weakly_canonical(fs::absolute(b, ignored), ignored);
}

}  // namespace

class Logging::Parts {
 public:
  Parts(const Config& config, const CollectorDescriptor& collector, Output& out, Output& err, LoggingOptions options)
      : config_{config}, options_{std::move(options)}, console_{out, err, options_.scenario} {
    main_log = &console_.out;
    profile_of(config.jdk).unified_logging ? plan_unified_log(collector) : plan_legacy_log(collector);
    if (only_helped) return;
    const bool is_plain = !writer_;
    if (is_plain) writer_ = make_plain_writer(*main_log, collector.choice.name);
    check_files_differ();

    if (options_.filter != nullptr) main_log->filter_through(*options_.filter);
    finisher_.streams = {&console_.out, &console_.err};
    for (const auto& file : files_) {
      file->open(!is_plain);
      finisher_.streams.push_back(file.get());
    }
    if (!options_.events_file.empty()) open_events(collector);
    if (unified_) print_warnings();
  }

  std::vector<Listener*> listeners() {
    if (!events_) return {&console_, writer_.get(), &totals, &finisher_};
    return {&console_, &events_->before_log(), writer_.get(), &totals, &finisher_, events_.get()};
  }

  bool only_helped = false;
  LogStream* main_log = nullptr;
  Totals totals;

 private:
  void plan_legacy_log(const CollectorDescriptor& collector) {
    if (!config_.log_options.empty()) {
      const std::string& option = config_.log_options.back();
      files_.push_back(make_legacy_file(config_, option.substr(option.find(':') + 1), options_.command_line_flags));
      main_log = files_.back().get();
      // The JVM would warn and run on without its log.
      const std::string reason = why_unwritable(files_.back()->first_file());
      if (!reason.empty()) {
        throw UserError{fmt::format("Cannot open file {} due to {}. {}", main_log->name(), reason, folder_hint)};
      }
    }
    if (collector.legacy_log != nullptr)
      writer_ = collector.legacy_log(legacy_.emplace(config_, *main_log, console_.moment));
  }

  void plan_unified_log(const CollectorDescriptor& collector) {
    xlog_ = read_xlog_options(config_);
    UnifiedLog& log = unified_.emplace(config_, console_.moment);
    bool has_main_file = false;
    for (const OutputSettings& output : xlog_.outputs) {
      LogStream& stream = output.is_file() ? plan_file(output) : output.name == "stdout" ? console_.out : console_.err;
      log.add_output(output, stream);
      if (has_main_file || !output.wants({"gc"})) continue;
      if (output.is_file() || !xlog_.outputs.front().wants({"gc"})) main_log = &stream;
      has_main_file = output.is_file();
    }
    if (collector.unified_log != nullptr) writer_ = collector.unified_log(log);
    only_helped = xlog_.help;
    if (!only_helped) return;
    console_.out.print(xlog_help(log.topics()));
    console_.out.flush();
  }

  LogStream& plan_file(const OutputSettings& output) {
    LogFile& file =
        *files_.emplace_back(make_unified_file(config_, output.file(), {output.file_count, output.file_size}));
    const std::string reason = why_unwritable(file.name());
    if (reason.empty()) return file;
    std::error_code ignored;
    throw refusal_of_output(
        output,
        output.file_count > 0 && fs::is_directory(file.name(), ignored)
            ? fmt::format("Unable to log to file {0} with log file rotation: {0} is not a regular file", file.name())
            : fmt::format("Error opening log file '{}': {}", file.name(), reason),
        std::string{folder_hint});
  }

  void check_files_differ() const {
    std::vector<std::string> names;
    for (const auto& file : files_) names.push_back(file->first_file());
    if (!options_.events_file.empty() && options_.events_file != "-") {
      names.push_back(options_.events_file);
      const std::string reason = why_unwritable(names.back());
      if (!reason.empty())
        throw UserError{fmt::format("cannot write {}: {}. Give --events another file.", names.back(), reason)};
    }
    std::error_code ignored;
    for (auto name = names.begin(); name != names.end(); ++name) {
      const auto is_same = [&](const std::string& other) { return is_same_file(*name, other); };
      if (fs::exists(options_.scenario, ignored) && is_same(options_.scenario)) {
        throw UserError{fmt::format("{} is the scenario, and would be overwritten. Name another file.", *name)};
      }
      if (std::any_of(names.begin(), name, is_same)) {
        throw UserError{fmt::format("{} is named as two outputs. Give each a file of its own.", *name)};
      }
    }
  }

  void open_events(const CollectorDescriptor& collector) {
    if (options_.events_file != "-") {
      events_file_.emplace(options_.events_file);
      events_stream_.emplace(&*events_file_, options_.events_file);
    }
    events_ = std::make_unique<EventsWriter>(events_stream_ ? *events_stream_ : console_.out, *main_log, totals,
                                             EventsWriter::Run{config_, collector.choice.name, options_.scenario});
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
      console_.err.print(fmt::format("gcsim: {}\n", notice));
    }
  }

  const Config& config_;
  LoggingOptions options_;
  Console console_;
  XlogSettings xlog_;
  std::vector<std::unique_ptr<LogFile>> files_;
  std::optional<LegacyLog> legacy_;
  std::optional<UnifiedLog> unified_;
  std::unique_ptr<Listener> writer_;
  Finisher finisher_;
  std::optional<FileOutput> events_file_;
  std::optional<LogStream> events_stream_;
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
