#include "sim/log/events_writer.h"

#include <algorithm>
#include <span>
#include <utility>

#include "sim/base/errors.h"
#include "sim/heap/heap.h"
#include "sim/jvm/profile.h"
#include "sim/log/text.h"

namespace gcsim {
namespace {

constexpr std::array<std::string_view, 4> reference_names{"soft", "weak", "final", "phantom"};

}  // namespace

void EventsWriter::on(const RunStarted& start) {
  moment_ = &start.moment;
  heap_ = &start.heap;
  map_ = &start.map;
  const Config& config = run_.config;
  json_.begin("run");
  json_.integer("format", format_version);
  json_.integer("jdk", profile_of(config.jdk).feature);
  json_.text("collector", run_.collector);
  json_.text("scenario", run_.scenario);
  json_.begin_list("flags");
  for (const std::string& argument : config.arguments) json_.text({}, argument);
  json_.end();
  json_.text("start_time", text::date(config.start_time, 0));
  json_.text("log", log_.name());
  json_.count("max_heap", config.heap.max);
  add_usage("heap", start.usage);
  write();
}

void EventsWriter::on(const MainStarted& main) {
  begin_instant("main");
  json_.count("live", main.live);
  json_.count("archived", main.archived);
  add_usage("heap", main.usage);
  write();
}

void EventsWriter::on(const SafepointEnded& safepoint) {
  json_.begin("safepoint");
  json_.text("operation", safepoint.operation);
  json_.integer("start_ns", moment_->clock.now() - safepoint.duration);
  json_.integer("duration_ns", safepoint.duration);
  json_.integer("time_to_stop_ns", safepoint.time_to_stop);
  write();
}

void EventsWriter::on(const PauseBegan& began) {
  pauses_.push_back(began.pause.id);
  last_cause_ = began.pause.cause;
}

void EventsWriter::on(const PauseEnded& ended) {
  const PauseRecord& pause = ended.pause;
  pauses_.pop_back();
  json_.begin("pause");
  json_.count("id", pause.id);
  json_.text("kind", pause_kind_names[static_cast<std::size_t>(pause.kind)]);
  if (!pause.name.empty()) json_.text("name", pause.name);
  json_.text("cause", pause.cause.name);
  if (!pauses_.empty()) json_.count("inside", pauses_.back());
  json_.boolean("encloses_full", pause.encloses_full);
  json_.boolean("failed", pause.failed);
  json_.count("threads", pause.threads);
  add_times(pause.start, pause.duration, pause.cpu);
  json_.count("survived", pause.survived);
  json_.count("promoted", pause.promoted);
  add_usage("before", pause.before);
  add_usage("after", pause.after);
  json_.count("scenario_line", moment_->line);
  add_span(spans_.end_pause());
  write();
}

void EventsWriter::on(const PhaseBegan& began) {
  const PhaseRecord& phase = began.phase;
  if (!phase.concurrent) return;
  // A cycle has the cause of the pause that started it.
  if (std::exchange(cycle_, phase.id) != phase.id) cycle_cause_ = last_cause_;
  phases_.push_back({phase.id, phase.name, cycle_cause_, usage(), spans_.of_phase_event()});
}

void EventsWriter::on(const PhaseEnded& ended) {
  const PhaseRecord& phase = ended.phase;
  json_.begin(phase.concurrent ? "concurrent_phase" : "phase");
  json_.count("id", phase.id);
  json_.text("name", phase.name);
  json_.count("threads", phase.threads);
  add_times(phase.start, phase.duration, phase.cpu);
  if (phase.concurrent) add_concurrent(phase);
  write();
}

void EventsWriter::add_concurrent(const PhaseRecord& phase) {
  const auto open =
      std::ranges::find_if(phases_, [&](const OpenPhase& one) { return one.id == phase.id && one.name == phase.name; });
  ensure(open != phases_.end(), "the phase {} of GC({}) ends without having begun", phase.name, phase.id);
  json_.text("cause", open->cause.name);
  json_.boolean("aborted", phase.aborted);
  add_usage("before", open->before);
  add_usage("after", usage());
  add_span(open->opening.through(spans_.of_phase_event()));
  phases_.erase(open);
}

HeapUsage EventsWriter::usage() const {
  HeapUsage now = map_->usage();
  now.metaspace = heap_->metaspace.usage();
  return now;
}

void EventsWriter::on(const Decision& decision) {
  begin_instant("decision");
  json_.text("rule", decision.rule);
  if (const auto& comparison = decision.comparison) {
    json_.text("left", comparison->left.name);
    json_.text("relation", comparison->relation);
    json_.text("right", comparison->right.name);
    json_.boolean("holds", comparison->holds);
  }
  json_.begin_group("figures");
  if (const auto& comparison = decision.comparison) {
    json_.number(comparison->left.name, comparison->left.value);
    json_.number(comparison->right.name, comparison->right.value);
  }
  for (const Figure& figure : decision.figures) json_.number(figure.name, figure.value);
  json_.end();
  write();
}

void EventsWriter::on(const TenuringChosen& tenuring) {
  begin_instant("tenuring");
  json_.count("desired_survivor_size", tenuring.desired_survivor_size);
  json_.count("threshold", tenuring.threshold);
  json_.count("max_threshold", tenuring.max_threshold);
  std::span<const Bytes> ages = tenuring.bytes_by_age;
  while (!ages.empty() && ages.back() == 0) ages = ages.first(ages.size() - 1);
  json_.begin_list("bytes_by_age");
  for (const Bytes size : ages) json_.count({}, size);
  json_.end();
  write();
}

void EventsWriter::on(const ReferencesProcessed& references) {
  if (std::ranges::all_of(references.lists, [](const auto& list) { return list.discovered == 0; })) return;
  begin_instant("references");
  for (std::size_t kind = 0; kind < reference_names.size(); ++kind) {
    json_.begin_group(reference_names[kind]);
    json_.count("discovered", references.lists[kind].discovered);
    json_.count("cleared", references.lists[kind].cleared);
    json_.end();
  }
  write();
}

void EventsWriter::on(const OutOfMemoryThrown& thrown) {
  begin_instant("out_of_memory");
  json_.text("error", thrown.error);
  json_.count("scenario_line", moment_->line);
  add_usage("heap", thrown.usage);
  write();
}

void EventsWriter::on(const Detail& detail) {
  begin_instant("detail");
  json_.text("name", detail.type());
  json_.begin_group("fields");
  detail.describe(json_);
  json_.end();
  write();
}

void EventsWriter::on(const RunEnded& end) {
  begin_instant("exit");
  json_.text("outcome", outcome_names[static_cast<std::size_t>(end.outcome)]);
  if (!end.error.empty()) json_.text("error", end.error);
  add_usage("heap", end.usage);
  write();
  write_totals();
  out_.flush();
}

void EventsWriter::write_totals() {
  json_.begin("totals");
  json_.integer("elapsed_ns", totals_.elapsed());
  add_durations("pauses", totals_.pauses);
  for (std::size_t kind = 0; kind < pause_kind_names.size(); ++kind) {
    add_durations(pause_kind_names[kind], totals_.by_kind[kind]);
  }
  json_.count("nested_pauses", totals_.nested_pauses);
  json_.count("concurrent_phases", totals_.concurrent_phases);
  json_.integer("stopped_ns", totals_.stopped);
  json_.number("throughput", totals_.throughput());
  json_.count("allocated", totals_.allocated);
  json_.count("promoted", totals_.promoted);
  json_.count("freed", totals_.freed);
  json_.count("peak_used", totals_.peak_used);
  json_.count("peak_capacity", totals_.peak_capacity);
  json_.count("log_bytes", log_.bytes());
  json_.count("log_lines", log_.lines());
  json_.begin_list("log_files");
  for (const LogPart& part : log_.parts()) {
    json_.begin_group({});
    json_.count("part", part.part);
    json_.text("file", part.file);
    json_.end();
  }
  json_.end();
  write();
}

void EventsWriter::begin_instant(std::string_view type) {
  json_.begin(type);
  if (!pauses_.empty()) json_.count("id", pauses_.back());
  json_.integer("time_ns", moment_->clock.now());
}

void EventsWriter::add_times(Nanos start, Nanos duration, CpuTime cpu) {
  json_.integer("start_ns", start);
  json_.integer("duration_ns", duration);
  json_.integer("user_ns", cpu.user);
  json_.integer("system_ns", cpu.system);
}

void EventsWriter::add_usage(std::string_view name, const HeapUsage& usage) {
  const auto add_part = [this](std::string_view part_name, const Usage& part) {
    if (part.used == 0 && part.capacity == 0) return;
    json_.begin_group(part_name);
    json_.count("used", part.used);
    json_.count("capacity", part.capacity);
    json_.end();
  };
  json_.begin_group(name);
  json_.count("used", usage.total.used);
  json_.count("capacity", usage.total.capacity);
  add_part("young", usage.young);
  add_part("eden", usage.eden);
  add_part("survivor", usage.from);
  add_part("old", usage.old);
  add_part("humongous", usage.humongous);
  add_part("metaspace", {usage.metaspace.total().used, usage.metaspace.total().committed});
  json_.end();
}

void EventsWriter::add_span(const LogSpan& span) {
  if (span.first.line == 0) {
    json_.nothing("log");
  } else {
    json_.begin_group("log");
    json_.count("first_part", span.first.part);
    json_.count("first_line", span.first.line);
    json_.count("last_part", span.last.part);
    json_.count("last_line", span.last.line);
    json_.end();
  }
  if (log_.filter() != nullptr && span.given_before) log_.filter()->annotate(json_, *span.given_before);
}

void EventsWriter::add_durations(std::string_view name, const Durations& durations) {
  json_.begin_group(name);
  json_.count("count", durations.count);
  json_.integer("total_ns", durations.total);
  json_.integer("mean_ns", durations.mean());
  json_.integer("p99_ns", durations.percentile(99));
  json_.integer("longest_ns", durations.longest);
  json_.end();
}

}  // namespace gcsim
