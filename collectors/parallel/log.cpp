#include "collectors/parallel/log.h"

#include <algorithm>

#include "collectors/parallel/events.h"
#include "collectors/parallel/flags.h"
#include "collectors/parallel/profile.h"
#include "collectors/shared/classic_log.h"
#include "sim/log/legacy_writer.h"
#include "sim/log/unified_writer.h"

namespace gcsim {
namespace {

std::string_view old_name(const Config& config) {
  return config.flags.on(flags::UseParallelOldGC) ? "ParOldGen" : "PSOldGen";
}

void describe_space(HeapText& out, std::string_view name, const Usage& space) {
  out.line("  {} space {}K, {}% used [{},{},{})", name, space.capacity / KB, space.used * 100 / space.capacity,
           out.address(space.bottom), out.address(space.bottom + space.used),
           out.address(space.bottom + space.capacity));
}

void describe_generations(HeapText& out, const HeapUsage& usage) {
  constexpr int title_width = 15;
  out.generation("PSYoungGen", title_width, usage.young, usage.eden.bottom + usage.eden.reserved);
  describe_space(out, "eden", usage.eden);
  describe_space(out, "from", usage.from);
  describe_space(out, "to  ", usage.to);
  out.generation(old_name(out.config), title_width, usage.old, usage.old.bottom + usage.old.capacity);
  describe_space(out, "object", usage.old);
}

class ParallelLegacyWriter final : public LegacyWriter {
 public:
  using LegacyWriter::LegacyWriter;
  using LegacyWriter::on;

  void on(const PauseBegan& event) override {
    const PauseRecord& pause = event.pause;
    id_ = pause.id;
    count_collection();
    if (pause.kind == PauseKind::full) count_full_collection();
    print_heap_before(pause.before);
    log_.gc("{}[{} {}", log_.stamps(pause.id), pause.kind == PauseKind::full ? "Full GC" : "GC",
            log_.cause(pause.cause));
  }

  void on(const PauseEnded& event) override {
    const PauseRecord& pause = event.pause;
    const bool is_full = pause.kind == PauseKind::full;
    if (pause.failed) log_.gc("--");
    log_.details("[PSYoungGen: {}]", text::change(pause.before.young, pause.after.young));
    if (is_full) log_.details(" [{}: {}]", old_name(log_.config), text::change(pause.before.old, pause.after.old));
    log_.gc(" {}", text::change(pause.before.total, pause.after.total));
    if (is_full) log_.details(", {}", text::metaspace_change(pause.before.metaspace, pause.after.metaspace));
    log_.gc(", {} secs]", text::seconds(pause.duration));
    log_.end_line_with_times(pause.cpu, pause.duration);
    print_heap_after(pause.after);
  }

  void on(const PhaseBegan& event) override {
    if (!policy_ || event.phase.name != resizing_phase) return;
    policy_("AdaptiveSizeStart: {} collection: {} \n", text::fixed(log_.now(), second, 3), id_ + 1);
  }

  void on(const PhaseEnded& event) override {
    if (event.phase.name == resizing_phase) policy_("AdaptiveSizeStop: collection: {} \n", id_ + 1);
  }

  void on(const Detail& detail) override {
    if (!policy_) return;
    if (const auto* kept = dynamic_cast<const SurvivalMeasured*>(&detail)) {
      policy_("AdaptiveSizePolicy::update_averages:  survived: {}  promoted: {}  overflow: {}\n", kept->survived,
              kept->promoted, kept->overflowed);
    } else if (const auto* choice = dynamic_cast<const SizeChosen*>(&detail)) {
      if (choice->wanted > choice->limit) print_limits(*choice);
      print_costs(*choice);
    } else if (const auto* young = dynamic_cast<const YoungLaidOut*>(&detail)) {
      policy_("AdaptiveSizePolicy::survivor space sizes: collection: {} ({}, {}) -> ({}, {}) \n", id_ + 1,
              young->from_before, young->to_before, young->from, young->to);
    } else if (const auto* old = dynamic_cast<const OldResized*>(&detail)) {
      policy_("AdaptiveSizePolicy::old generation size: collection: {} ({}) -> ({}) \n", id_ + 1, old->before,
              old->after);
    }
  }

 private:
  void describe_heap(HeapText& out, const HeapUsage& usage) const override { describe_generations(out, usage); }

  void print_limits(const SizeChosen& choice) const {
    if (choice.is_old) {
      policy_(
          "PSAdaptiveSizePolicy::compute_old_gen_free_space limits: desired_promo_size: {} promo_limit: {} "
          "free_in_old_gen: {} max_old_gen_size: {} avg_old_live: {}\n",
          choice.wanted, choice.limit, excess(choice.largest, choice.mean_old_live), choice.largest,
          choice.mean_old_live);
    } else {
      policy_(
          "PSAdaptiveSizePolicy::compute_eden_space_size limits: desired_eden_size: {} old_eden_size: {} eden_limit: "
          "{} cur_eden: {} max_eden_size: {} avg_young_live: {}\n",
          choice.wanted, choice.previous, choice.limit, choice.capacity, choice.largest, choice.mean_young_live);
    }
  }

  void print_costs(const SizeChosen& choice) const {
    // The JVM's guess at its own size, which it adds to the live objects.
    constexpr Bytes base_footprint = 256 * MB;
    policy_(
        "PSAdaptiveSizePolicy::{0}: costs minor_time: {2:.6f} major_cost: {3:.6f} mutator_cost: {4:.6f} "
        "throughput_goal: {5:.6f} live_space: {6} free_space: {7} old_{1}_size: {8} desired_{1}_size: {9}\n",
        choice.is_old ? "compute_old_gen_free_space" : "compute_eden_space_size", choice.is_old ? "promo" : "eden",
        choice.minor_cost, choice.major_cost, std::max(1 - choice.minor_cost - choice.major_cost, 0.0),
        1 - choice.allowed_cost, base_footprint + choice.mean_young_live + choice.mean_old_live, choice.free_room,
        choice.previous, choice.chosen);
  }

  const LegacyLog::Channel policy_ = log_.channel(flags::PrintAdaptiveSizePolicy);
};

std::string_view title_of_phase(std::string_view phase) {
  if (phase == "parallel_marking") return "Marking Phase";
  if (phase == "parallel_summary") return "Summary Phase";
  if (phase == "parallel_adjust_roots") return "Adjust Roots";
  if (phase == "parallel_compaction") return "Compaction Phase";
  if (phase == "parallel_post_compact") return "Post Compact";
  return mark_compact_phase_title(phase);
}

class ParallelUnifiedWriter final : public UnifiedWriter {
 public:
  explicit ParallelUnifiedWriter(UnifiedLog& log) : UnifiedWriter{log, "Parallel"} {}

  using UnifiedWriter::on;

  void on(const PauseBegan& event) override {
    const PauseRecord& pause = event.pause;
    count_collection();
    if (pause.kind == PauseKind::full) count_full_collection();
    print_heap_before(pause.id, pause.before);
    print_start(pause, title_of(pause));
  }

  void on(const PauseEnded& event) override {
    const PauseRecord& pause = event.pause;
    if (pause.failed) print_promotion_failure(pause.id);
    print_generations(pause.id, "PSYoungGen", old_name(log_.config), pause.before, pause.after);
    print_summary(pause, title_of(pause));
    print_cpu(pause.id, pause.cpu, pause.duration);
    print_heap_after(pause.id, pause.after);
  }

  void on(const PhaseBegan& event) override {
    if (const auto title = title_of_phase(event.phase.name); !title.empty()) print_phase_start(event.phase, title);
  }

  void on(const PhaseEnded& event) override {
    if (const auto title = title_of_phase(event.phase.name); !title.empty()) print_phase_end(event.phase, title);
  }

 private:
  void describe_heap(HeapText& out, const HeapUsage& usage) const override { describe_generations(out, usage); }

  void introduce_layout() override {
    init_("Alignments: Space {0}, Generation {0}, Heap 2M", text::exact_size(parallel_grain));
  }

  void introduce_workers() override {
    init_("Parallel Workers: {}", log_.config.flags.number(flags::ParallelGCThreads));
  }
};

}  // namespace

std::unique_ptr<Listener> parallel_legacy_log(LegacyLog& log) { return std::make_unique<ParallelLegacyWriter>(log); }

std::unique_ptr<Listener> parallel_unified_log(UnifiedLog& log) { return std::make_unique<ParallelUnifiedWriter>(log); }

}  // namespace gcsim
