// CMS's log in JDK 8. The CMS thread prints whenever it has something to say, even into the middle of a pause's line.
#include <string>
#include <string_view>

#include "collectors/cms/cms_log.h"
#include "collectors/cms/events.h"
#include "collectors/cms/flags.h"
#include "collectors/shared/classic_log.h"
#include "sim/jvm/log_flags.h"
#include "sim/log/text.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

std::string_view legacy_concurrent_title(std::string_view phase) {
  if (phase == cms::mark) return "mark";
  if (phase == cms::preclean) return "preclean";
  if (phase == cms::abortable_preclean) return "abortable-preclean";
  return phase == cms::sweep ? "sweep" : "reset";
}

std::string_view legacy_remark_title(std::string_view phase) {
  if (phase == cms::parallel_rescan) return "Rescan (parallel) ";
  if (phase == cms::serial_rescan) return "Rescan (non-parallel) ";
  if (phase == cms::rescan_cards) return "grey object rescan";
  if (phase == cms::rescan_roots) return "root rescan";
  if (phase == cms::rescan_loaders) return "visit unhandled CLDs";
  if (phase == cms::rescan_classes) return "dirty klass scan";
  if (phase == cms::references) return "weak refs processing";
  if (phase == cms::unload_classes) return "class unloading";
  if (phase == cms::scrub_symbols) return "scrub symbol table";
  if (phase == cms::scrub_strings) return "scrub string table";
  return {};
}

std::string used_of_capacity(const Usage& usage) {
  return fmt::format("{}K({}K)", usage.used / KB, usage.capacity / KB);
}

class CmsLegacyWriter final : public ClassicLegacyWriter {
 public:
  explicit CmsLegacyWriter(LegacyLog& log)
      : ClassicLegacyWriter{log, "CMS", !log.config.flags.on(flags::UseCMSCompactAtFullCollection)},
        precleaned_{log.details ? log.channel(flags::PrintReferenceGC) : log.details} {}

  using ClassicLegacyWriter::on;

  void on(const PauseBegan& began) override {
    const PauseRecord& pause = began.pause;
    if (pause.kind != PauseKind::marking) return ClassicLegacyWriter::on(began);
    if (pause.name == cms::initial_mark) count_full_collection();
    log_.gc("{}[GC {}", log_.stamps(pause.id), log_.cause(pause.cause));
  }

  void on(const PauseEnded& ended) override {
    const PauseRecord& pause = ended.pause;
    if (pause.kind != PauseKind::marking) return ClassicLegacyWriter::on(ended);
    log_.details("[1 CMS-{}: {}]", pause.name == cms::remark ? "remark" : "initial-mark",
                 used_of_capacity(pause.after.old));
    log_.gc(" {}, {} secs]", used_of_capacity(pause.after.total), text::seconds(pause.duration));
    log_.end_line_with_times(pause.cpu, pause.duration);
  }

  void on(const PhaseBegan& began) override {
    const PhaseRecord& phase = began.phase;
    if (!log_.details) return;
    if (phase.concurrent) return print_concurrent_start(phase);
    const std::string_view title = legacy_remark_title(phase.name);
    if (title.empty()) return ClassicLegacyWriter::on(began);
    id_ = phase.id;
    log_.details("{}[{}", log_.stamps(phase.id), title);
  }

  void on(const PhaseEnded& ended) override {
    const PhaseRecord& phase = ended.phase;
    if (!log_.details) return;
    if (phase.concurrent) return print_concurrent_end(phase);
    if (!legacy_remark_title(phase.name).empty()) log_.details(", {} secs]", text::seconds(phase.duration));
  }

  void on(const Decision& decision) override {
    ClassicLegacyWriter::on(decision);
    if (decision.rule == cms::mode_failure) log_.details(" (concurrent mode failure)");
    if (decision.rule == cms::mode_interrupted) log_.details(" (concurrent mode interrupted)");
    if (decision.rule == cms::preclean_timed_out) log_.details(" CMS: abort preclean due to time ");
    if (decision.rule == cms::preclean_looped_out) log_.details(" CMS: abort preclean due to loops ");
  }

  void on(const Detail& detail) override {
    if (const auto* worked = dynamic_cast<const cms::PhaseWorked*>(&detail)) {
      active_ = worked->active;
    } else if (const auto* remark = dynamic_cast<const cms::RemarkBegan*>(&detail)) {
      log_.details("[YG occupancy: {} K ({} K)]", remark->young.used / KB, remark->young.capacity / KB);
    } else if (const auto* paced = dynamic_cast<const cms::DutyCyclePaced*>(&detail)) {
      before_total_time_ = fmt::format(" icms_dc={} ", paced->percent);
    } else {
      ClassicLegacyWriter::on(detail);
    }
  }

 private:
  void describe_heap(HeapText& out, const HeapUsage& usage) const override { describe_cms_heap(out, usage); }

  void print_concurrent_start(const PhaseRecord& phase) const {
    log_.details("{}[CMS-concurrent-{}-start]\n", log_.stamps(phase.id), legacy_concurrent_title(phase.name));
  }

  void print_concurrent_end(const PhaseRecord& phase) const {
    if (precleaned_ && phase.name == cms::preclean) print_precleaned_references(phase);
    log_.details("{}[CMS-concurrent-{}: {}/{} secs]", log_.stamps(phase.id), legacy_concurrent_title(phase.name),
                 text::fixed(active_, second, 3), text::fixed(phase.duration, second, 3));
    log_.end_line_with_times(phase.cpu, phase.duration);
  }

  void print_precleaned_references(const PhaseRecord& phase) const {
    for (const std::string_view kind : reference_kinds) {
      precleaned_("{}[Preclean {}References, {} secs]", log_.stamps(phase.id), kind,
                  text::seconds(static_cast<Nanos>(prices::reference_list.fixed)));
    }
  }

  LegacyLog::Channel precleaned_;
  Nanos active_ = 0;
};

}  // namespace

std::unique_ptr<Listener> cms_legacy_log(LegacyLog& log) { return std::make_unique<CmsLegacyWriter>(log); }

}  // namespace gcsim
