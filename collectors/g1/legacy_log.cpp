// JDK 8's log of G1.
#include <array>
#include <string>

#include "collectors/g1/events.h"
#include "collectors/g1/flags.h"
#include "collectors/g1/logs.h"
#include "sim/log/legacy_writer.h"

namespace gcsim::g1 {
namespace {

constexpr std::size_t cards_per_buffer = 256;

struct SizeUnit {
  Bytes size;
  char letter;
};

// A size moves to the next unit when it reaches a hundred of it.
SizeUnit unit_for(Bytes size) {
  for (const SizeUnit unit : {SizeUnit{GB, 'G'}, SizeUnit{MB, 'M'}, SizeUnit{KB, 'K'}}) {
    if (size >= 100 * unit.size) return unit;
  }
  return {1, 'B'};
}

std::string whole(Bytes size) { return std::to_string(size / unit_for(size).size) + unit_for(size).letter; }

std::string decimal(Bytes size) {
  const SizeUnit unit = unit_for(size);
  return text::millis(static_cast<Nanos>((size * 10 + unit.size / 2) / unit.size) * (millisecond / 10), 1) +
         unit.letter;
}

std::string ms(Nanos time) { return text::millis(time, 1); }

std::string change(const PauseRecord& pause) {
  return fmt::format("{}->{}({})", whole(pause.before.total.used), whole(pause.after.total.used),
                     whole(pause.after.total.capacity));
}

std::string_view title_of(std::string_view phase) {
  return phase == phases::scan_root_regions    ? "concurrent-root-region-scan"
         : phase == phases::mark               ? "concurrent-mark"
         : phase == phases::concurrent_cleanup ? "concurrent-cleanup"
         : phase == phases::finalize_marking   ? "Finalize Marking"
         : phase == phases::process_references ? "GC ref-proc"
         : phase == phases::unload             ? "Unloading"
                                               : "";
}

class LegacyG1Writer final : public LegacyWriter {
 public:
  using LegacyWriter::LegacyWriter;

  using LegacyWriter::on;
  void on(const PauseBegan& began) override;
  void on(const PauseEnded& ended) override;
  void on(const PhaseBegan& began) override;
  void on(const PhaseEnded& ended) override;
  void on(const Detail& detail) override { latest_.take(detail); }

 private:
  void describe_heap(HeapText& out, const HeapUsage& usage) const override;
  void end_evacuation(const PauseRecord& pause) const;
  void end_full(const PauseRecord& pause) const;
  void print_workers(Nanos workers) const;
  void print_serial_parts(const PauseRecord& pause) const;
  void print_transition(const PauseRecord& pause) const;

  const Bytes region_size_ = log_.config.flags.number(flags::G1HeapRegionSize);
  LatestDetails latest_;
  const EvacuationTimes& times_ = latest_.times;
};

void LegacyG1Writer::describe_heap(HeapText& out, const HeapUsage& usage) const {
  Usage total = usage.total;
  total.used = excess(total.used, latest_.in_open_regions);
  // The middle address is wrong in the JVM too: it adds a word, not a region, for each committed region.
  out.generation("garbage-first heap", 20, total, region_size_ + total.capacity / region_size_ * word_size);
  const Bytes young = usage.eden.capacity + usage.from.capacity;
  out.line("  region size {}K, {} young ({}K), {} survivors ({}K)", region_size_ / KB, young / region_size_, young / KB,
           usage.from.capacity / region_size_, usage.from.capacity / KB);
}

void LegacyG1Writer::on(const PauseBegan& began) {
  const PauseRecord& pause = began.pause;
  id_ = pause.id;
  if (pause.kind != PauseKind::marking) print_heap_before(pause.before);
  if (!log_.gc) return;
  if (pause.kind == PauseKind::marking) {
    log_.gc("{}[GC {}", log_.stamps(id_), pause.name == pauses::remark ? "remark" : "cleanup");
    if (pause.name == pauses::remark) log_.details(" ");
  } else if (pause.kind == PauseKind::full) {
    log_.gc("{}[Full GC {}", log_.stamps(id_), log_.cause(pause.cause));
  } else {
    log_.gc("{}[GC pause {}({}){}", log_.stamps(id_), log_.cause(pause.cause),
            pause.kind == PauseKind::mixed ? "mixed" : "young",
            pause.name == pauses::concurrent_start ? " (initial-mark)" : "");
  }
}

void LegacyG1Writer::on(const PauseEnded& ended) {
  const PauseRecord& pause = ended.pause;
  if (pause.kind == PauseKind::marking) {
    log_.gc("{}, {} secs]", pause.name == pauses::cleanup ? " " + change(pause) : "", text::seconds(pause.duration));
    log_.gc("\n");
  } else {
    if (log_.gc) pause.kind == PauseKind::full ? end_full(pause) : end_evacuation(pause);
    count_collection();
    if (pause.kind == PauseKind::full) count_full_collection();
    print_heap_after(pause.after);
  }
  if (log_.details) log_.end_line_with_times(pause.cpu, pause.duration);
}

void LegacyG1Writer::end_full(const PauseRecord& pause) const {
  log_.gc(" {}, {} secs]\n", change(pause), text::seconds(pause.duration));
  if (!log_.details) return;
  print_transition(pause);
  log_.details(", {}\n", text::metaspace_change(pause.before.metaspace, pause.after.metaspace));
}

void LegacyG1Writer::end_evacuation(const PauseRecord& pause) const {
  if (!log_.details) {
    return log_.gc("{} {}, {} secs]\n", pause.failed ? "--" : "", change(pause), text::seconds(pause.duration));
  }
  log_.details("{}, {} secs]\n", pause.failed ? " (to-space exhausted)" : "", text::seconds(pause.duration));
  if (times_.root_scan_wait > 0) log_.details("   [Root Region Scan Waiting: {} ms]\n", ms(times_.root_scan_wait));
  print_workers(pause.threads);
  print_serial_parts(pause);
  print_transition(pause);
  log_.details("\n");
}

// The workers wake one after another and end together, since those that run out of objects steal from the others.
void LegacyG1Writer::print_workers(Nanos workers) const {
  const auto row = [&](std::string_view title, Nanos mean, Nanos spread) {
    if (workers == 1) return log_.details("      [{} (ms):  {}]\n", title, ms(mean));
    log_.details("      [{} (ms): Min: {}, Avg: {}, Max: {}, Diff: {}, Sum: {}]\n", title, ms(mean - spread), ms(mean),
                 ms(mean + spread), ms(2 * spread), ms(mean * workers));
  };
  const auto moment = [&](std::string_view title, Nanos mean, Nanos spread) {
    if (workers == 1) return log_.details("      [GC Worker {} (ms):  {}]\n", title, ms(mean));
    log_.details("      [GC Worker {} (ms): Min: {}, Avg: {}, Max: {}, Diff: {}]\n", title, ms(mean - spread), ms(mean),
                 ms(mean + spread), ms(2 * spread));
  };
  const auto counts = [&](std::string_view title, Nanos sum) {
    if (workers == 1) return log_.details("         [{}:  {}]\n", title, sum);
    const Nanos most = (sum + workers - 1) / workers;
    log_.details("         [{}: Min: {}, Avg: {}, Max: {}, Diff: {}, Sum: {}]\n", title, sum / workers,
                 ms(sum * millisecond / workers), most, most - sum / workers, sum);
  };
  const Nanos lateness = times_.worker_stagger * (workers - 1) / 2;

  log_.details("   [Parallel Time: {} ms, GC Workers: {}]\n", ms(times_.parallel()), workers);
  moment("Start", times_.workers_start + lateness, lateness);
  row("Ext Root Scanning", times_.roots - lateness, lateness);
  row("Update RS", times_.dirty_cards, 0);
  counts("Processed Buffers", static_cast<Nanos>(divide_up(times_.dirty_card_count, cards_per_buffer)));
  row("Scan RS", times_.remembered_cards, 0);
  row("Code Root Scanning", 0, 0);
  row("Object Copy", times_.copy, 0);
  row("Termination", 0, 0);
  counts("Termination Attempts", workers);
  row("GC Worker Other", 0, 0);
  row("GC Worker Total", times_.parallel() - lateness, lateness);
  moment("End", times_.workers_start + times_.parallel(), 0);
}

void LegacyG1Writer::print_serial_parts(const PauseRecord& pause) const {
  // Half of the work on the card table clears it, and half dirties the cards of what was copied.
  const Nanos clearing = times_.clear_cards / 2;
  log_.details("   [Code Root Fixup: 0.0 ms]\n   [Code Root Purge: 0.0 ms]\n   [Clear CT: {} ms]\n   [Other: {} ms]\n",
               ms(clearing), ms(pause.duration - times_.root_scan_wait - times_.parallel() - clearing));
  if (pause.failed) log_.details("      [Evacuation Failure: {} ms]\n", ms(times_.failure));
  log_.details(
      "      [Choose CSet: 0.0 ms]\n      [Ref Proc: {} ms]\n      [Ref Enq: 0.0 ms]\n      [Redirty Cards: {} ms]\n"
      "      [Humongous Register: 0.0 ms]\n      [Humongous Reclaim: 0.0 ms]\n      [Free CSet: {} ms]\n",
      ms(times_.references), ms(times_.clear_cards - clearing), ms(times_.free_regions));
}

void LegacyG1Writer::print_transition(const PauseRecord& pause) const {
  const HeapUsage& before = pause.before;
  const HeapUsage& after = pause.after;
  log_.details("   [Eden: {}({})->0.0B({}) Survivors: {}->{} Heap: {}({})->{}({})]", decimal(before.eden.capacity),
               decimal(before.young.capacity - before.from.capacity),
               decimal(after.young.capacity - after.from.capacity), decimal(before.from.capacity),
               decimal(after.from.capacity), decimal(before.total.used), decimal(before.total.capacity),
               decimal(after.total.used), decimal(after.total.capacity));
}

void LegacyG1Writer::on(const PhaseBegan& began) {
  const PhaseRecord& phase = began.phase;
  const std::string_view title = title_of(phase.name);
  if (title.empty() || !log_.gc) return;
  if (phase.concurrent) return log_.gc("{}[GC {}-start]\n", log_.stamps(phase.id), title);
  log_.details("{}{}[{}", phase.name == phases::finalize_marking ? "" : " ", log_.stamps(phase.id), title);
}

void LegacyG1Writer::on(const PhaseEnded& ended) {
  const PhaseRecord& phase = ended.phase;
  if (phase.name == phases::cycle && phase.aborted) log_.gc("{}[GC concurrent-mark-abort]\n", log_.stamps(phase.id));
  const std::string_view title = title_of(phase.name);
  if (title.empty() || !log_.gc || (phase.aborted && phase.name == phases::mark)) return;
  if (!phase.concurrent) return log_.details(", {} secs]", text::seconds(phase.duration));
  log_.gc("{}[GC {}-end, {} secs]\n", log_.stamps(phase.id), title, text::seconds(phase.duration));
}

}  // namespace

std::unique_ptr<Listener> write_legacy_log(LegacyLog& log) { return std::make_unique<LegacyG1Writer>(log); }

}  // namespace gcsim::g1
