#include "sim/log/legacy_writer.h"

#include "sim/jvm/log_flags.h"

namespace gcsim {

LegacyWriter::LegacyWriter(LegacyLog& log)
    : log_{log},
      heap_at_gc_{log.channel(flags::PrintHeapAtGC)},
      tenuring_{log.channel(flags::PrintTenuringDistribution)},
      references_{log.details ? log.channel(flags::PrintReferenceGC) : log.details},
      stopped_time_{log.channel(flags::PrintGCApplicationStoppedTime)},
      concurrent_time_{log.channel(flags::PrintGCApplicationConcurrentTime)} {}

void LegacyWriter::on(const SafepointBegan& /*safepoint*/) {
  print_application_time();
  log_.rotate_if_due();
}

void LegacyWriter::on(const SafepointEnded& safepoint) {
  running_since_ = log_.now();
  if (stopped_time_) stopped_time_("{}{}\n", log_.stamps(), stopped_time(safepoint));
}

void LegacyWriter::on(const TenuringChosen& tenuring) {
  if (!tenuring_) return;
  tenuring_("\nDesired survivor size {} bytes, new threshold {} (max {})\n", tenuring.desired_survivor_size,
            tenuring.threshold, tenuring.max_threshold);
  for (const std::string& row : age_rows(tenuring)) tenuring_("{}\n", row);
}

void LegacyWriter::on(const ReferencesProcessed& references) {
  if (!references_) return;
  for (std::size_t kind = 0; kind < reference_kinds.size(); ++kind) {
    const ReferencesProcessed::List& list = references.lists[kind];
    references_("{}[{}Reference, {} refs, {} secs]", log_.stamps(id_, list.start), reference_kinds[kind],
                list.discovered, text::seconds(list.duration));
  }
  // No program here holds a JNI reference, so this takes as long as any empty list.
  const auto& quickest = std::ranges::min(references.lists, {}, &ReferencesProcessed::List::duration);
  references_("{}[JNI Weak Reference, {} secs]", log_.stamps(id_), text::seconds(quickest.duration));
}

void LegacyWriter::on(const RunEnded& end) {
  log_.details("Heap\n{}", heap_summary(log_.config, end.usage));
  print_application_time();
}

void LegacyWriter::print_heap_before(const HeapUsage& usage) const {
  if (heap_at_gc_) heap_at_gc_("{{{}\n{}", heap_title("before"), heap_summary(log_.config, usage));
}

void LegacyWriter::print_heap_after(const HeapUsage& usage) const {
  if (heap_at_gc_) heap_at_gc_("{}\n{}}}\n", heap_title("after"), heap_summary(log_.config, usage));
}

void LegacyWriter::print_application_time() const {
  if (!concurrent_time_) return;
  concurrent_time_("{}Application time: {} seconds\n", log_.stamps(), text::seconds(log_.now() - running_since_));
}

}  // namespace gcsim
