#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/jvm/config.h"
#include "sim/log/json_line.h"
#include "sim/log/log_spans.h"
#include "sim/log/totals.h"

namespace gcsim {

/// `--events`: the run as JSON Lines (docs/events.md). It must hear each event after the log's writer and `totals`.
class EventsWriter final : public Listener {
 public:
  static constexpr int format_version = 1;

  struct Run {
    const Config& config;
    std::string_view collector;
    std::string_view scenario;
  };

  EventsWriter(LogStream& out, const LogStream& log, const Totals& totals, Run run)
      : out_{out}, log_{log}, totals_{totals}, run_{run}, spans_{log} {}

  /// Add this one ahead of the log's writer.
  Listener& before_log() { return spans_; }

  using Listener::on;
  void on(const RunStarted& start) override;
  void on(const MainStarted& main) override;
  void on(const RunEnded& end) override;
  void on(const SafepointEnded& safepoint) override;
  void on(const PauseBegan& began) override;
  void on(const PauseEnded& ended) override;
  void on(const PhaseBegan& began) override;
  void on(const PhaseEnded& ended) override;
  void on(const Decision& decision) override;
  void on(const TenuringChosen& tenuring) override;
  void on(const ReferencesProcessed& references) override;
  void on(const OutOfMemoryThrown& thrown) override;
  void on(const Detail& detail) override;
  bool wants_to_stop() const override { return out_.is_closed(); }

 private:
  struct OpenPhase {
    GcId id;
    std::string_view name;
    Cause cause;
    HeapUsage before;
    LogSpan opening;
  };

  HeapUsage usage() const;
  void add_concurrent(const PhaseRecord& phase);
  /// A record of something that happens at one moment.
  void begin_instant(std::string_view type);
  void add_times(Nanos start, Nanos duration, CpuTime cpu);
  void add_usage(std::string_view name, const HeapUsage& usage);
  void add_span(const LogSpan& span);
  void add_durations(std::string_view name, const Durations& durations);
  void write_totals();
  void write() { out_.print(json_.finish()); }

  LogStream& out_;
  const LogStream& log_;
  const Totals& totals_;
  Run run_;
  LogSpans spans_;
  JsonLine json_;
  const Moment* moment_ = nullptr;
  const Heap* heap_ = nullptr;
  const HeapMap* map_ = nullptr;
  std::vector<GcId> pauses_;
  std::vector<OpenPhase> phases_;
  Cause last_cause_;
  std::optional<GcId> cycle_;
  Cause cycle_cause_;
};

}  // namespace gcsim
