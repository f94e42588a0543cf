// The log of G1 from JDK 11 on.
#include <array>
#include <string>

#include "collectors/g1/events.h"
#include "collectors/g1/flags.h"
#include "collectors/g1/logs.h"
#include "collectors/g1/profile.h"
#include "sim/log/unified_writer.h"

namespace gcsim::g1 {
namespace {

/// How one JDK words and orders G1's lines. The defaults are JDK 17's.
struct Wording {
  bool is_terse = false;  ///< JDK 11: fewer lines, fewer decimals, and "Concurrent Mark" ends before remark.
  bool heap_comes_before_workers = false;
  bool failure_is_in_title = false;
  bool summary_counts_open_regions = true;
  std::string_view cycle = "Concurrent Mark Cycle";
  std::string_view rebuild = "Concurrent Rebuild Remembered Sets";
  std::string_view prepare = "Phase 2: Prepare for compaction";
  std::string_view reset;
  std::string_view first_attempt = "Attempting full compaction";
  std::string_view last_attempt = "Attempting maximum full compaction clearing soft references";
};

constexpr PerJdk<Wording> wordings{
    {},
    {.is_terse = true,
     .summary_counts_open_regions = false,
     .cycle = "Concurrent Cycle",
     .first_attempt = "",
     .last_attempt = ""},
    {},
    {.heap_comes_before_workers = true,
     .failure_is_in_title = true,
     .rebuild = "Concurrent Rebuild Remembered Sets and Scrub Regions",
     .prepare = "Phase 2: Prepare compaction",
     .reset = "Phase 5: Reset Metadata",
     .last_attempt = "Attempting maximal full compaction clearing soft references"},
};

constexpr Bytes archive_regions = 2;

class UnifiedG1Writer final : public UnifiedWriter {
 public:
  explicit UnifiedG1Writer(UnifiedLog& log) : UnifiedWriter{log, "G1"} {}

  using UnifiedWriter::on;
  void on(const MainStarted& main) override { has_archive_ = main.archived > 0; }
  void on(const PauseBegan& began) override;
  void on(const PauseEnded& ended) override;
  void on(const PhaseBegan& began) override;
  void on(const PhaseEnded& ended) override;
  void on(const TenuringChosen& tenuring) override;
  void on(const Decision& decision) override;
  void on(const Detail& detail) override { latest_.take(detail); }

 private:
  void introduce() override;
  void introduce_layout() override { init_("Heap Region Size: {}", text::exact_size(region_size_)); }
  void introduce_workers() override;
  void describe_heap(HeapText& out, const HeapUsage& usage) const override;

  std::string title_of(const PauseRecord& pause) const;
  std::string_view title_of(const PhaseRecord& phase) const;
  void print_workers(const PauseRecord& pause) const;
  void print_phases(const PauseRecord& pause) const;
  void print_ages() const;
  void print_regions(const PauseRecord& pause) const;
  void begin_concurrent(const PhaseRecord& phase);
  void end_concurrent(const PhaseRecord& phase) const;

  const FlagValues& flags_ = log_.config.flags;
  const Wording& wording_ = wordings[log_.config.jdk];
  const Bytes region_size_ = flags_.number(flags::G1HeapRegionSize);
  const std::uint64_t threads_ = flags_.number(flags::ParallelGCThreads);
  const Channel marking_ = log_.channel("gc,marking");
  const Channel ergonomics_ = log_.channel("gc,ergo");
  const Channel mmu_ = log_.channel("gc,mmu");
  const Channel strings_ = log_.channel("gc,stringtable");
  const Channel age_table_ = log_.channel("gc,age", Level::trace);

  bool has_archive_ = false;
  Nanos marking_start_ = 0;
  TenuringChosen tenuring_;
  LatestDetails latest_;
  const EvacuationTimes& times_ = latest_.times;
};

void UnifiedG1Writer::introduce() {
  if (wording_.is_terse) heap_("Heap region size: {}M", region_size_ / MB);
  UnifiedWriter::introduce();
}

void UnifiedG1Writer::introduce_workers() {
  init_("Parallel Workers: {}", threads_);
  init_("Concurrent Workers: {}", flags_.number(flags::ConcGCThreads));
  init_("Concurrent Refinement Workers: {}", threads_);
  const std::uint64_t interval = flags_.number(flags::G1PeriodicGCInterval);
  init_("Periodic GC: {}", interval > 0 ? "Enabled" : "Disabled");
  if (interval > 0) init_("Periodic GC Interval: {}ms", interval);
}

void UnifiedG1Writer::describe_heap(HeapText& out, const HeapUsage& usage) const {
  const Bytes used = excess(usage.total.used, wording_.summary_counts_open_regions ? 0 : latest_.in_open_regions);
  out.line(" garbage-first heap   total {}K, used {}K [{}, {})", usage.total.capacity / KB, used / KB, out.address(0),
           out.address(usage.total.reserved));
  const Bytes young = usage.eden.capacity + usage.from.capacity;
  out.line("  region size {}K, {} young ({}K), {} survivors ({}K)", region_size_ / KB, young / region_size_, young / KB,
           usage.from.capacity / region_size_, usage.from.capacity / KB);
}

std::string UnifiedG1Writer::title_of(const PauseRecord& pause) const {
  if (pause.kind == PauseKind::marking) return pause.name == pauses::remark ? "Pause Remark" : "Pause Cleanup";
  if (pause.kind == PauseKind::full) return UnifiedWriter::title_of(pause);
  const std::string_view type = pause.kind == PauseKind::mixed           ? "Mixed"
                                : pause.name == pauses::concurrent_start ? "Concurrent Start"
                                : pause.name == pauses::prepare_mixed    ? "Prepare Mixed"
                                                                         : "Normal";
  return fmt::format("Pause Young ({}) ({}){}", type, pause.cause.name,
                     pause.failed && wording_.failure_is_in_title ? " (Evacuation Failure)" : "");
}

void UnifiedG1Writer::print_workers(const PauseRecord& pause) const {
  task_(pause.id, "Using {} workers of {} for {}", pause.threads, threads_,
        pause.kind == PauseKind::full ? "full compaction" : "evacuation");
}

void UnifiedG1Writer::on(const PauseBegan& began) {
  const PauseRecord& pause = began.pause;
  if (pause.kind == PauseKind::marking) return print_start(pause, title_of(pause));

  const bool is_full = pause.kind == PauseKind::full;
  if (wording_.is_terse) is_full ? print_workers(pause) : print_heap_before(pause.id, pause.before);
  print_start(pause, title_of(pause));
  if (wording_.is_terse) return is_full ? print_heap_before(pause.id, pause.before) : print_workers(pause);

  const bool heap_is_first = is_full || wording_.heap_comes_before_workers;
  if (heap_is_first) print_heap_before(pause.id, pause.before);
  print_workers(pause);
  if (!heap_is_first) print_heap_before(pause.id, pause.before);
}

void UnifiedG1Writer::on(const PauseEnded& ended) {
  const PauseRecord& pause = ended.pause;
  if (pause.kind == PauseKind::young || pause.kind == PauseKind::mixed) {
    if (wording_.is_terse) print_ages();
    if (pause.failed && !wording_.failure_is_in_title) gc_(pause.id, "To-space exhausted");
    print_phases(pause);
    if (!wording_.is_terse) print_ages();
  }
  if (pause.kind != PauseKind::marking) {
    print_regions(pause);
    print_metaspace(pause.id, pause.before.metaspace, pause.after.metaspace);
    count_collection();
    if (pause.kind == PauseKind::full) count_full_collection();
    print_heap_after(pause.id, pause.after);
  }
  print_summary(pause, title_of(pause));
  print_cpu(pause.id, pause.cpu, pause.duration);
}

void UnifiedG1Writer::print_phases(const PauseRecord& pause) const {
  if (!phases_) return;
  const auto part = [&](std::string_view title, Nanos time) {
    phases_(pause.id, "  {}: {}ms", title, text::millis(time, wording_.is_terse ? 1 : 2));
  };
  // Of the work before the workers start, most is outside any phase, and the rest is split between two.
  const Nanos before = times_.prepare / 4;
  const Nanos merge = wording_.is_terse ? 0 : before;
  const Nanos after = times_.references + times_.failure + times_.clear_cards + times_.free_regions;
  part("Pre Evacuate Collection Set", before);
  if (!wording_.is_terse) part("Merge Heap Roots", merge);
  part("Evacuate Collection Set", times_.parallel());
  part("Post Evacuate Collection Set", after);
  part("Other", pause.duration - before - merge - times_.parallel() - after);
}

// The threshold comes from the last pause's ages, but the table that is printed is this pause's.
void UnifiedG1Writer::on(const TenuringChosen& tenuring) {
  tenuring_ = tenuring;
  tenuring_.bytes_by_age = {};
  UnifiedWriter::on(tenuring_);
}

void UnifiedG1Writer::print_ages() const {
  if (!age_table_) return;
  age_table_(id_, "Age table with threshold {} (max threshold {})", tenuring_.threshold, tenuring_.max_threshold);
  for (const std::string& row : age_rows({.bytes_by_age = times_.bytes_by_age})) age_table_(id_, "{}", row);
}

void UnifiedG1Writer::print_regions(const PauseRecord& pause) const {
  if (!heap_) return;
  const auto count = [&](const Usage& part) { return part.capacity / region_size_; };
  const HeapUsage& before = pause.before;
  const HeapUsage& after = pause.after;
  const bool lists_archive = g1_profiles[log_.config.jdk].archive == Archive::own_regions;
  const Bytes archive = lists_archive && has_archive_ ? archive_regions : 0;
  heap_(pause.id, "Eden regions: {}->0({})", count(before.eden), count(after.young) - count(after.from));
  heap_(pause.id, "Survivor regions: {}->{}({})", count(before.from), count(after.from), count(after.to));
  heap_(pause.id, "Old regions: {}->{}", count(before.old) - archive, count(after.old) - archive);
  if (lists_archive) heap_(pause.id, "Archive regions: {0}->{0}", archive);
  heap_(pause.id, "Humongous regions: {}->{}", count(before.humongous), count(after.humongous));
}

std::string_view UnifiedG1Writer::title_of(const PhaseRecord& phase) const {
  const std::array<std::array<std::string_view, 2>, 13> titles{{
      {phases::cycle, wording_.cycle},
      {phases::undo_cycle, "Concurrent Undo Cycle"},
      {phases::clear_claimed_marks, "Concurrent Clear Claimed Marks"},
      {phases::scan_root_regions, "Concurrent Scan Root Regions"},
      {phases::mark, "Concurrent Mark From Roots"},
      {phases::preclean, "Concurrent Preclean"},
      {phases::rebuild, wording_.rebuild},
      {phases::clear_bitmap, "Concurrent Cleanup for Next Mark"},
      {phases::mark_live_objects, "Phase 1: Mark live objects"},
      {phases::compute_new_addresses, wording_.prepare},
      {phases::adjust_pointers, "Phase 3: Adjust pointers"},
      {phases::move_objects, "Phase 4: Compact heap"},
      {phases::reset_regions, wording_.reset},
  }};
  for (const auto& [name, title] : titles) {
    if (name == phase.name) return title;
  }
  return {};
}

void UnifiedG1Writer::on(const PhaseBegan& began) {
  if (began.phase.concurrent) return begin_concurrent(began.phase);
  const std::string_view title = title_of(began.phase);
  if (!title.empty()) print_phase_start(began.phase, title);
}

void UnifiedG1Writer::on(const PhaseEnded& ended) {
  const PhaseRecord& phase = ended.phase;
  if (phase.concurrent) return end_concurrent(phase);
  if (wording_.is_terse && (phase.name == phases::unload || phase.name == phases::mark_live_objects)) {
    // The JVM's own strings and symbols, none of which ever dies.
    strings_(
        phase.id,
        "Cleaned string and symbol table, strings: 1377 processed, 0 removed, symbols: 16383 processed, 0 removed");
  }
  const std::string_view title = title_of(phase);
  if (!title.empty()) print_phase_end(phase, title);
}

void UnifiedG1Writer::begin_concurrent(const PhaseRecord& phase) {
  if (phase.name == phases::cycle || phase.name == phases::undo_cycle) return gc_(phase.id, "{}", title_of(phase));
  if (phase.name == phases::rebuild && !wording_.is_terse) {
    marking_(phase.id, "Concurrent Mark {}ms", text::millis(log_.now() - marking_start_));
  }
  if (phase.name != phases::mark) return marking_(phase.id, "{}", title_of(phase));

  marking_start_ = phase.start;
  marking_(phase.id, "Concurrent Mark{}", wording_.is_terse ? " (" + text::fixed(phase.start, second, 3) + "s)" : "");
  marking_(phase.id, "{}", title_of(phase));
  task_(phase.id, "Using {} workers of {} for marking", phase.threads, flags_.number(flags::ConcGCThreads));
}

void UnifiedG1Writer::end_concurrent(const PhaseRecord& phase) const {
  const bool is_cycle = phase.name == phases::cycle || phase.name == phases::undo_cycle;
  if (is_cycle && phase.aborted) marking_(phase.id, "Concurrent Mark Abort");
  (is_cycle ? gc_ : marking_)(phase.id, "{} {}ms", title_of(phase), text::millis(phase.duration));
  if (phase.name == phases::preclean && wording_.is_terse && !phase.aborted) {
    marking_(phase.id, "Concurrent Mark ({}s, {}s) {}ms", text::fixed(marking_start_, second, 3),
             text::fixed(log_.now(), second, 3), text::millis(log_.now() - marking_start_));
  }
}

void UnifiedG1Writer::on(const Decision& decision) {
  if (decision.rule == rules::goal_missed) {
    const auto ms = [](const Figure& figure) { return text::millis(static_cast<Nanos>(figure.value), 1); };
    return mmu_(id_, "MMU target violated: {}ms ({}ms/{}ms)", ms(decision.comparison->left),
                ms(decision.comparison->right), ms(decision.figures[0]));
  }
  const std::string_view line = decision.rule == rules::full_collection_needed ? wording_.first_attempt
                                : decision.rule == rules::last_attempt         ? wording_.last_attempt
                                : decision.rule == rules::pause_upgraded
                                    ? "Attempting full compaction clearing soft references"
                                    : "";
  if (!line.empty()) ergonomics_("{}", line);
}

}  // namespace

std::unique_ptr<Listener> write_unified_log(UnifiedLog& log) { return std::make_unique<UnifiedG1Writer>(log); }

}  // namespace gcsim::g1
