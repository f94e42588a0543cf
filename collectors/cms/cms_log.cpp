// CMS's log in JDK 11.
#include "collectors/cms/cms_log.h"

#include <string_view>
#include <utility>

#include "collectors/cms/events.h"
#include "collectors/shared/classic_log.h"
#include "sim/jvm/shared_flags.h"
#include "sim/log/text.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

std::string_view concurrent_title(std::string_view phase) {
  if (phase == cms::mark) return "Mark";
  if (phase == cms::preclean) return "Preclean";
  if (phase == cms::abortable_preclean) return "Abortable Preclean";
  return phase == cms::sweep ? "Sweep" : "Reset";
}

std::string_view remark_title(std::string_view phase) {
  if (phase == cms::parallel_rescan) return "Rescan (parallel)";
  if (phase == cms::serial_rescan) return "Rescan (non-parallel)";
  if (phase == cms::references) return "Reference Processing";
  if (phase == cms::unload_classes) return "Class Unloading";
  if (phase == cms::scrub_symbols) return "Scrub Symbol Table";
  if (phase == cms::scrub_strings) return "Scrub String Table";
  return {};
}

class CmsUnifiedWriter final : public ClassicUnifiedWriter {
 public:
  explicit CmsUnifiedWriter(UnifiedLog& log) : ClassicUnifiedWriter{log, "Concurrent Mark Sweep", "ParNew", "CMS"} {}

  using ClassicUnifiedWriter::on;

  void on(const PauseBegan& began) override {
    const PauseRecord& pause = began.pause;
    ClassicUnifiedWriter::on(began);
    if (pause.kind == PauseKind::young) task_(pause.id, "Using {0} workers of {0} for evacuation", pause.threads);
    if (pause.kind != PauseKind::marking) return;
    cycle_ = pause.id;
    if (pause.name == cms::initial_mark) count_full_collection();
    print_start(pause, marking_title(pause));
  }

  void on(const PauseEnded& ended) override {
    const PauseRecord& pause = ended.pause;
    if (pause.kind != PauseKind::marking) return ClassicUnifiedWriter::on(ended);
    print_summary(pause, marking_title(pause));
    print_cpu(pause.id, pause.cpu, pause.duration);
  }

  void on(const PhaseBegan& began) override {
    const PhaseRecord& phase = began.phase;
    if (phase.concurrent) return as_cms_thread([&] { print_concurrent_start(phase); });
    const std::string_view title = remark_title(phase.name);
    if (title.empty()) return ClassicUnifiedWriter::on(began);
    id_ = phase.id;
    step_starts_(phase.id, "{}", title);
  }

  void on(const PhaseEnded& ended) override {
    const PhaseRecord& phase = ended.phase;
    if (phase.concurrent) return as_cms_thread([&] { print_concurrent_end(phase); });
    const std::string_view title = remark_title(phase.name);
    if (title.empty()) return ClassicUnifiedWriter::on(ended);
    steps_(phase.id, "{} {}ms", title, text::millis(phase.duration));
  }

  void on(const Decision& decision) override {
    if (!debug_) return;
    if (decision.rule == cms::mode_failure) debug_(id_, "Concurrent mode failure");
    if (decision.rule == cms::mode_interrupted) debug_(id_, "Concurrent mode interrupted");
    if (decision.rule == cms::preclean_timed_out) debug_(cycle_, " CMS: abort preclean due to time ");
    if (decision.rule == cms::preclean_looped_out) debug_(cycle_, " CMS: abort preclean due to loops ");
  }

  void on(const Detail& detail) override {
    if (const auto* worked = dynamic_cast<const cms::PhaseWorked*>(&detail)) {
      active_ = worked->active;
    } else if (const auto* remark = dynamic_cast<const cms::RemarkBegan*>(&detail)) {
      debug_(cycle_, "YG occupancy: {} K ({} K)", remark->young.used / KB, remark->young.capacity / KB);
    } else if (const auto* cycle = dynamic_cast<const cms::CycleEnded*>(&detail)) {
      as_cms_thread([&] { heap_(cycle->id, "Old: {}", text::change(cycle->old_before, cycle->old_after)); });
    } else {
      ClassicUnifiedWriter::on(detail);
    }
  }

 private:
  static std::string_view marking_title(const PauseRecord& pause) {
    return pause.name == cms::initial_mark ? "Pause Initial Mark" : "Pause Remark";
  }

  void introduce() override {
    debug_("ConcGCThreads: {}", log_.config.flags.number(flags::ConcGCThreads));
    debug_("ParallelGCThreads: {}", log_.config.flags.number(flags::ParallelGCThreads));
    ClassicUnifiedWriter::introduce();
  }

  void describe_heap(HeapText& out, const HeapUsage& usage) const override { describe_cms_heap(out, usage); }

  template <class Print>
  void as_cms_thread(Print print) {
    const UnifiedLog::Thread interrupted = std::exchange(log_.thread, UnifiedLog::Thread::concurrent);
    print();
    log_.thread = interrupted;
  }

  void print_concurrent_start(const PhaseRecord& phase) const {
    gc_(phase.id, "Concurrent {}", concurrent_title(phase.name));
    if (phase.threads > 1) task_(phase.id, "Using {0} workers of {0} for marking", phase.threads);
    if (!precleaned_ || phase.name != cms::preclean) return;
    const std::string time = text::millis(static_cast<Nanos>(prices::reference_list.fixed));
    for (const std::string_view kind : reference_kinds) precleaned_(phase.id, "Preclean {}References {}ms", kind, time);
  }

  void print_concurrent_end(const PhaseRecord& phase) const {
    debug_(phase.id, "Concurrent active time: {}ms", text::millis(active_));
    gc_(phase.id, "Concurrent {} {}ms", concurrent_title(phase.name), text::millis(phase.duration));
    print_cpu(phase.id, phase.cpu, phase.duration);
  }

  const Channel debug_ = log_.channel("gc", Level::debug);
  const Channel steps_ = log_.channel("gc,phases", Level::debug);
  const Channel step_starts_ = log_.channel("gc,phases,start", Level::debug);
  const Channel precleaned_ = log_.channel("gc,ref", Level::debug);
  GcId cycle_ = 0;
  Nanos active_ = 0;
};

}  // namespace

void describe_cms_heap(HeapText& out, const HeapUsage& usage) {
  describe_classic_young(out, usage);
  out.generation("concurrent mark-sweep generation", 20, usage.old, usage.old.bottom + usage.old.capacity);
}

std::unique_ptr<Listener> cms_unified_log(UnifiedLog& log) { return std::make_unique<CmsUnifiedWriter>(log); }

}  // namespace gcsim
