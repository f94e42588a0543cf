#include "sim/log/unified_writer.h"

#include <algorithm>

#include "sim/heap/heap.h"
#include "sim/jvm/profile.h"
#include "sim/jvm/shared_flags.h"
#include "sim/log/metaspace_report.h"
#include "sim/log/reference_lines.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using Thread = UnifiedLog::Thread;

std::string_view compressed_oops_mode(const Config& config) {
  const std::uint64_t end = heap_base(config) + config.heap.max;
  return end <= 4 * GB ? "32-bit" : end <= 32 * GB ? "Zero based" : "Non-zero disjoint base";
}

std::string change_of(const MetaspaceUsage::Part& before, const MetaspaceUsage::Part& after) {
  return text::change_with_capacities({before.used, before.committed}, {after.used, after.committed});
}

}  // namespace

UnifiedWriter::UnifiedWriter(UnifiedLog& log, std::string_view name) : log_{log}, name_{name} {}

// Start-up.

void UnifiedWriter::on(const RunStarted& start) {
  heap_state_ = &start.heap;
  run_moment_ = &start.moment;
  introduce();
  if (log_profile_.class_archive_size > 0 && log_.config.compressed_class_pointers) print_class_archive();
  log_.thread = Thread::concurrent;
}

void UnifiedWriter::introduce() {
  const Config& config = log_.config;
  if (log_profile_.names_card_size) init_("CardTable entry size: 512");
  print_using();
  if (config.compressed_oops) print_heap_address();
  if (!log_profile_.has_init_block) return;
  print_version();
  print_machine();
  init_("NUMA Support: Disabled");
  init_("Compressed Oops: {}",
        config.compressed_oops ? fmt::format("Enabled ({})", compressed_oops_mode(config)) : "Disabled");
  introduce_layout();
  init_("Heap Min Capacity: {}", text::exact_size(config.heap.min));
  init_("Heap Initial Capacity: {}", text::exact_size(config.heap.initial));
  init_("Heap Max Capacity: {}", text::exact_size(config.heap.max));
  init_("Pre-touch: {}", config.flags.on(flags::AlwaysPreTouch) ? "Enabled" : "Disabled");
  introduce_workers();
}

void UnifiedWriter::print_using() const {
  const HeapSizes& heap = log_.config.heap;
  heap_debug_("Minimum heap {}  Initial heap {}  Maximum heap {}", heap.min, heap.initial, heap.max);
  gc_("Using {}", name_);
}

void UnifiedWriter::print_version() const { init_("Version: {} (release)", profile_of(log_.config.jdk).vm_version); }

void UnifiedWriter::print_machine() const {
  init_("CPUs: {0} total, {0} available", log_.config.cpus);
  init_("Memory: {}M", log_.config.ram / MB);
  init_("Large Page Support: Disabled");
}

void UnifiedWriter::print_heap_address() const {
  const Config& config = log_.config;
  const std::uint64_t base = heap_base(config);
  coops_("Heap address: {:#018x}, size: {} MB, Compressed Oops mode: {}{}{}", base, config.heap.max / MB,
         compressed_oops_mode(config), base > 32 * GB ? fmt::format(": {:#018x}", 64 * GB) : "",
         base + config.heap.max > 4 * GB ? ", Oop shift amount: 3" : "");
}

void UnifiedWriter::print_class_archive() const {
  constexpr std::uint64_t base = 0x7f10'0000'0000;
  constexpr std::uint64_t classes = base + 16 * MB;
  const Bytes reserved = log_.config.flags.number(flags::CompressedClassSpaceSize);
  const Bytes size = log_profile_.class_archive_size;
  metaspace_(
      "CDS archive(s) mapped at: [{0:#018x}-{1:#018x}-{1:#018x}), size {2}, SharedBaseAddress: {0:#018x}, "
      "ArchiveRelocationMode: 1.",
      base, base + size, size);
  metaspace_("Compressed class space mapped at: {:#018x}-{:#018x}, reserved size: {}", classes, classes + reserved,
             reserved);
  metaspace_("Narrow klass base: {:#018x}, Narrow klass shift: 0, Narrow klass range: 0x100000000", base);
}

// Safepoints and the exit.

void UnifiedWriter::on(const SafepointBegan& safepoint) {
  log_.thread = Thread::vm;
  enter_safepoint(safepoint.operation);
}

void UnifiedWriter::enter_safepoint(std::string_view operation) const {
  if (!safepoint_ || log_profile_.safepoint_is_one_line) return;
  safepoint_("Application time: {} seconds", text::seconds(log_.now() - running_since_));
  safepoint_("Entering safepoint region: {}", operation);
}

void UnifiedWriter::on(const SafepointEnded& safepoint) {
  if (safepoint_ && log_profile_.safepoint_is_one_line) {
    const Nanos leaving = log_profile_.safepoint_shows_leaving ? prices::leaving_a_safepoint : 0;
    const Nanos cleanup = std::min(prices::leaving_a_safepoint, safepoint.time_to_stop / 2);
    safepoint_(
        "Safepoint \"{}\", Time since last: {} ns, Reaching safepoint: {} ns, Cleanup: {} ns, At safepoint: {} ns, "
        "{}Total: {} ns",
        safepoint.operation, log_.now() - safepoint.duration - running_since_, safepoint.time_to_stop - cleanup,
        cleanup, safepoint.duration - safepoint.time_to_stop - leaving,
        leaving > 0 ? fmt::format("Leaving safepoint: {} ns, ", leaving) : "", safepoint.duration);
  } else if (safepoint_) {
    safepoint_("Leaving safepoint region");
    safepoint_("{}", stopped_time(safepoint));
  }
  running_since_ = log_.now();
  log_.thread = Thread::concurrent;
}

void UnifiedWriter::on(const OutOfMemoryThrown& thrown) {
  if (!metaspace_failure_ || (thrown.error != "Metaspace" && thrown.error != "Compressed class space")) return;
  metaspace_failure_.lines(std::nullopt, metaspace_report(log_.config, heap_state_->metaspace, run_moment_->request));
}

void UnifiedWriter::on(const RunEnded& end) {
  log_.thread = Thread::main;
  if (exit_) exit_.lines({}, "Heap\n" + heap_summary(log_.config, end.usage));
  log_.thread = Thread::vm;
  enter_safepoint("Halt");
}

// Pauses.

std::string UnifiedWriter::title_of(const PauseRecord& pause) {
  return fmt::format("Pause {} ({})", pause.kind == PauseKind::full ? "Full" : "Young", pause.cause.name);
}

void UnifiedWriter::print_start(const PauseRecord& pause, std::string_view title) {
  id_ = pause.id;
  start_(pause.id, "{}", title);
}

void UnifiedWriter::print_summary(const PauseRecord& pause, std::string_view title) const {
  gc_(pause.id, "{} {} {}ms", title, text::change_in_mb(pause.before.total, pause.after.total),
      text::millis(pause.duration));
}

void UnifiedWriter::print_cpu(GcId id, CpuTime cpu, Nanos elapsed) const {
  if (!cpu_) return;
  cpu_(id, "User={}s Sys={}s Real={}s", text::fixed(cpu.user, second, 2), text::fixed(cpu.system, second, 2),
       text::fixed(elapsed, second, 2));
}

void UnifiedWriter::print_generations(GcId id, std::string_view young, std::string_view old, const HeapUsage& before,
                                      const HeapUsage& after) const {
  if (heap_ && log_profile_.generations_show_spaces) {
    heap_(id, "{}: {} Eden: {} From: {}", young, text::change_with_capacities(before.young, after.young),
          text::change_with_capacities(before.eden, after.eden), text::change_with_capacities(before.from, after.from));
    heap_(id, "{}: {}", old, text::change_with_capacities(before.old, after.old));
  } else if (heap_) {
    heap_(id, "{}: {}", young, text::change(before.young, after.young));
    heap_(id, "{}: {}", old, text::change(before.old, after.old));
  }
  print_metaspace(id, before.metaspace, after.metaspace);
}

void UnifiedWriter::print_metaspace(GcId id, const MetaspaceUsage& before, const MetaspaceUsage& after) const {
  if (!metaspace_) return;
  const std::string total = change_of(before.total(), after.total());
  if (!log_.config.compressed_class_pointers) return metaspace_(id, "Metaspace: {}", total);
  metaspace_(id, "Metaspace: {} NonClass: {} Class: {}", total, change_of(before.non_class, after.non_class),
             change_of(before.classes, after.classes));
}

void UnifiedWriter::print_promotion_failure(GcId id) const {
  log_profile_.promotion_failure_has_id ? promotion_(id, "Promotion failed") : promotion_("Promotion failed");
}

void UnifiedWriter::print_phase_start(const PhaseRecord& phase, std::string_view title) const {
  phase_starts_(phase.id, "{}", title);
}

void UnifiedWriter::print_phase_end(const PhaseRecord& phase, std::string_view title) const {
  phases_(phase.id, "{} {}ms", title, text::millis(phase.duration));
}

void UnifiedWriter::print_heap(GcId id, std::string_view when, const HeapUsage& usage) const {
  if (!heap_debug_) return;
  heap_debug_.lines(
      id, heap_title(when) + (log_profile_.heap_title_ends_line ? "\n" : "") + heap_summary(log_.config, usage));
}

void UnifiedWriter::on(const TenuringChosen& tenuring) {
  if (!threshold_) return;
  threshold_(id_, "Desired survivor size {} bytes, new threshold {} (max threshold {})", tenuring.desired_survivor_size,
             tenuring.threshold, tenuring.max_threshold);
  if (!ages_ || tenuring.bytes_by_age.empty()) return;
  ages_(id_, "Age table with threshold {} (max threshold {})", tenuring.threshold, tenuring.max_threshold);
  for (const std::string& row : age_rows(tenuring)) ages_(id_, "{}", row);
}

void UnifiedWriter::on(const ReferencesProcessed& references) {
  if (!references_ && !reference_phases_) return;
  print_reference_processing(references, log_profile_, id_, references_, reference_phases_);
}

}  // namespace gcsim
