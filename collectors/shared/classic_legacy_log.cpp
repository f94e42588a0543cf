#include <algorithm>
#include <utility>

#include "collectors/shared/classic_flags.h"
#include "collectors/shared/classic_log.h"
#include "sim/jvm/log_flags.h"

namespace gcsim {

ClassicLegacyWriter::ClassicLegacyWriter(LegacyLog& log, std::string_view old_name, bool scavenges_before_full)
    : LegacyWriter{log},
      young_name_{copying_of(log.config) == Classic::Copying::parallel ? "ParNew" : "DefNew"},
      old_name_{old_name},
      scavenges_before_full_{scavenges_before_full},
      failure_sizes_{log.channel(flags::PrintPromotionFailure)} {}

// With details, a collection is one line with a bracket for each generation. Without, each generation has a line.
void ClassicLegacyWriter::on(const PauseBegan& began) {
  const PauseRecord& pause = began.pause;
  if (pause.kind == PauseKind::marking) return;
  id_ = pause.id;
  const std::string stamps = log_.stamps(pause.id);
  const bool is_full = pause.kind == PauseKind::full;
  if (young_) {
    close_brief_scavenge(pause.before, pause.start - young_->start);
  } else {
    print_heap_before(pause.before);
    count_collection();
    log_.details("{}[{} {}", stamps, is_full ? "Full GC" : "GC", log_.cause(pause.cause));
  }
  if (!is_full) {
    young_ = pause;
    return;
  }
  count_full_collection();
  if (young_ || !scavenges_before_full_) log_.details("{}[{}", stamps, old_name_);
  log_.brief("{}[Full GC {}", stamps, log_.cause(pause.cause));
}

void ClassicLegacyWriter::on(const PauseEnded& ended) {
  const PauseRecord& pause = ended.pause;
  if (pause.kind == PauseKind::marking) return;
  const std::string change = text::change(pause.before.total, pause.after.total);
  if (pause.kind == PauseKind::full) {
    log_.brief(" {}, {} secs]\n", change, text::seconds(pause.duration));
    if (young_) return;
  } else {
    close_brief_scavenge(pause.after, pause.duration);
    young_.reset();
  }
  if (!log_.details) return;
  log_.details(" {}", change);
  if (pause.kind == PauseKind::full || pause.encloses_full) {
    // The JVM prints this before it frees the unloaded classes.
    log_.details(", {}", text::metaspace_change(pause.before.metaspace, pause.before.metaspace));
  }
  log_.details("{}, {} secs]", before_total_time_, text::seconds(pause.duration));
  log_.end_line_with_times(pause.cpu, pause.duration);
}

void ClassicLegacyWriter::on(const PhaseBegan& began) {
  if (began.phase.name == "scavenge") log_.details("{}[{}", log_.stamps(began.phase.id), young_name_);
}

void ClassicLegacyWriter::on(const TenuringChosen& tenuring) {
  open_brief_scavenge();
  LegacyWriter::on(tenuring);
}

void ClassicLegacyWriter::on(const Decision& decision) {
  if (decision.rule == "gc_locker_scavenge_failed") {
    log_.details("GC locker: Trying a full collection because scavenge failed\n");
  }
  // A single thread says so at once, and parallel workers when all are done.
  if (!failure_sizes_ || has_workers() || decision.rule != "promotion_failed") return;
  const auto size = std::ranges::find(decision.figures, std::string_view{"size"}, &Figure::name);
  open_brief_scavenge();
  failure_sizes_(" (promotion failure size = {}) ", static_cast<Bytes>(size->value) / word_size);
}

void ClassicLegacyWriter::on(const Detail& detail) {
  if (const auto* part = dynamic_cast<const GenerationCollected*>(&detail)) print_part(*part);
  if (const auto* sized = dynamic_cast<const GenerationsSized*>(&detail)) print_heap_after(sized->usage);
}

void ClassicLegacyWriter::print_part(const GenerationCollected& part) {
  if (!part.is_old && !part.declined) open_brief_scavenge();
  for (std::size_t worker = 0; has_workers() && worker < part.failed_sizes.size(); ++worker) {
    failure_sizes_(" ({}: promotion failure size = {}) ", worker, part.failed_sizes[worker] / word_size);
  }
  promotion_failed_ = !part.failed_sizes.empty();
  if (promotion_failed_) log_.details(" (promotion failed){}", has_workers() ? "" : " ");
  log_.details(": {}, {} secs]", text::change(part.before, part.after), text::seconds(part.duration));
  if (!part.is_old && !young_) log_.details("{}[{}", log_.stamps(id_), old_name_);
}

// A declined scavenge has no line, so this waits until the scavenge is known to have run.
void ClassicLegacyWriter::open_brief_scavenge() {
  if (!log_.brief || !young_ || std::exchange(brief_scavenge_is_open_, true)) return;
  log_.brief("{}[GC {}", log_.stamps(young_->id, young_->start), log_.cause(young_->cause));
}

void ClassicLegacyWriter::close_brief_scavenge(const HeapUsage& after, Nanos duration) {
  if (!young_ || !std::exchange(brief_scavenge_is_open_, false)) return;
  if (has_workers() || !promotion_failed_) log_.brief(" {}", text::change(young_->before.total, after.total));
  log_.brief(", {} secs]\n", text::seconds(duration));
}

}  // namespace gcsim
