#include "collectors/shared/classic_log.h"

#include <utility>

#include "collectors/shared/classic_flags.h"

namespace gcsim {
namespace {

void describe_space(HeapText& out, std::string_view name, const Usage& space) {
  out.line("  {:<4} space {}K, {:3}% used [{}, {}, {})", name, space.capacity / KB, space.used * 100 / space.capacity,
           out.address(space.bottom), out.address(space.bottom + space.used),
           out.address(space.bottom + space.capacity));
}

}  // namespace

void describe_classic_young(HeapText& out, const HeapUsage& usage) {
  const bool is_parallel = copying_of(out.config) == Classic::Copying::parallel;
  out.generation(is_parallel ? "par new generation" : "def new generation", 20, usage.young,
                 usage.young.bottom + usage.young.capacity + usage.to.capacity);
  describe_space(out, "eden", usage.eden);
  describe_space(out, "from", usage.from);
  describe_space(out, "to", usage.to);
}

std::string_view mark_compact_phase_title(std::string_view phase) {
  if (phase == "mark_live_objects") return "Phase 1: Mark live objects";
  if (phase == "compute_new_addresses") return "Phase 2: Compute new object addresses";
  if (phase == "adjust_pointers") return "Phase 3: Adjust pointers";
  if (phase == "move_objects") return "Phase 4: Move objects";
  return {};
}

ClassicUnifiedWriter::ClassicUnifiedWriter(UnifiedLog& log, std::string_view name, std::string_view young_name,
                                           std::string_view old_name)
    : UnifiedWriter{log, name},
      young_name_{young_name},
      old_name_{old_name},
      frames_collection_{classic_profiles[log.config.jdk].nests_pauses} {}

void ClassicUnifiedWriter::on(const PauseBegan& began) {
  const PauseRecord& pause = began.pause;
  if (pause.kind == PauseKind::marking) return;
  ++open_pauses_;
  const bool is_first = !std::exchange(collecting_, true);
  if (is_first && frames_collection_) print_heap_before(pause.id, pause.before);
  print_start(pause, title_of(pause));
  if (!frames_collection_) print_heap_before(pause.id, pause.before);
  if (pause.kind == PauseKind::full) count_full_collection();
  if (!is_first) return;
  count_collection();
  before_ = pause.before;
  first_id_ = pause.id;
}

// The generations' lines come once in a collection, with the sizes from before its first pause.
void ClassicUnifiedWriter::on(const PauseEnded& ended) {
  const PauseRecord& pause = ended.pause;
  if (pause.kind == PauseKind::marking) return;
  if (--open_pauses_ > 0) return print_summary(pause, title_of(pause));
  HeapUsage after = pause.after;
  if (frames_collection_) after.metaspace = before_.metaspace;
  if (frames_collection_ || !collecting_) print_generations(pause.id, young_name_, old_name_, before_, after);
  if (!frames_collection_) print_heap_after(pause.id, pause.after);
  print_summary(pause, title_of(pause));
  print_cpu(pause.id, pause.cpu, pause.duration);
}

void ClassicUnifiedWriter::on(const PhaseBegan& began) {
  const std::string_view title = mark_compact_phase_title(began.phase.name);
  if (!title.empty()) print_phase_start(began.phase, title);
}

void ClassicUnifiedWriter::on(const PhaseEnded& ended) {
  const std::string_view title = mark_compact_phase_title(ended.phase.name);
  if (!title.empty()) print_phase_end(ended.phase, title);
}

void ClassicUnifiedWriter::on(const Detail& detail) {
  if (const auto* sized = dynamic_cast<const GenerationsSized*>(&detail)) {
    collecting_ = false;
    if (frames_collection_) print_heap_after(first_id_, sized->usage);
  }
  const auto* part = dynamic_cast<const GenerationCollected*>(&detail);
  if (part == nullptr || part->failed_sizes.empty()) return;
  for (const Bytes failed : part->failed_sizes) {
    // The stray bracket is the JVM's.
    const std::string size = fmt::format("Promotion failure size = {}) \n", failed / word_size);
    failure_sizes_.lines(log_profile_.promotion_failure_has_id ? std::optional{id_} : std::nullopt, size);
  }
  print_promotion_failure(id_);
}

}  // namespace gcsim
