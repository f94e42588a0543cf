#include "collectors/zgc/log.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <utility>

#include "collectors/zgc/flags.h"
#include "sim/jvm/profile.h"
#include "sim/jvm/shared_flags.h"
#include "sim/log/unified_writer.h"

namespace gcsim::zgc {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 15> titles{{
    {names::mark_start, "Pause Mark Start"},
    {names::mark, "Concurrent Mark"},
    {names::mark_end, "Pause Mark End"},
    {names::mark_continue, "Concurrent Mark Continue"},
    {names::mark_free, "Concurrent Mark Free"},
    {names::references, "Concurrent Process Non-Strong References"},
    {names::reset, "Concurrent Reset Relocation Set"},
    {names::destroy, "Concurrent Destroy Detached Pages"},
    {names::select, "Concurrent Select Relocation Set"},
    {names::prepare, "Concurrent Prepare Relocation Set"},
    {names::relocate_start, "Pause Relocate Start"},
    {names::relocate, "Concurrent Relocate"},
    {names::allocation_stall, "Allocation Stall"},
    {names::relocation_stall, "Relocation Stall"},
    {names::gc_locker_stall, "GC Locker Stall"},
}};

/// When the JVM reaches the heap's initialisation. The lines after that wait until the heap is committed.
constexpr Nanos before_committing = 4 * millisecond;
constexpr Bytes addresses_per_byte = 16;
constexpr unsigned most_stripes = 16;

std::string thread_name(unsigned thread, const Moment& moment) {
  if (thread == 0) return "main";
  const bool main_has_ended = moment.line == 0;
  return main_has_ended ? "DestroyJavaVM" : fmt::format("Thread-{}", thread - 1);
}

/// The minimum mutator utilisation: for windows of each length, the least share that pauses have ever left the program.
class Utilisation {
 public:
  void add_pause(Nanos start, Nanos end) {
    pauses_.emplace_back(start, end);
    while (pauses_.front().second < end - windows.back()) pauses_.pop_front();
    for (std::size_t i = 0; i < windows.size(); ++i) {
      Nanos paused = 0;
      for (const auto& [from, to] : pauses_) paused += std::max<Nanos>(to - std::max(from, end - windows[i]), 0);
      most_paused_[i] = std::max(most_paused_[i], paused);
    }
  }

  std::string text() const {
    std::string line;
    for (std::size_t i = 0; i < windows.size(); ++i) {
      line += fmt::format("{}{}ms/{}%", i == 0 ? "" : ", ", windows[i] / millisecond,
                          text::fixed(windows[i] - most_paused_[i], windows[i] / 100, 1));
    }
    return line;
  }

 private:
  static constexpr std::array windows{2 * millisecond,  5 * millisecond,  10 * millisecond,
                                      20 * millisecond, 50 * millisecond, 100 * millisecond};

  std::deque<std::pair<Nanos, Nanos>> pauses_;
  std::array<Nanos, windows.size()> most_paused_{};
};

class Writer final : public UnifiedWriter {
 public:
  explicit Writer(UnifiedLog& log) : UnifiedWriter{log, "The Z Garbage Collector"} {}

  using UnifiedWriter::on;

  void on(const RunStarted& start) override {
    moment_ = &start.moment;
    UnifiedWriter::on(start);
  }

  void on(const PauseEnded& ended) override {
    const PauseRecord& pause = ended.pause;
    if (mmu_) utilisation_.add_pause(pause.start, pause.start + pause.duration);
    print_step(pause.id, pause.name, pause.duration);
  }

  void on(const PhaseEnded& ended) override {
    log_.thread = UnifiedLog::Thread::concurrent;
    if (!ended.phase.aborted) print_step(ended.phase.id, ended.phase.name, ended.phase.duration);
  }

  void on(const ReferencesProcessed& references) override { references_processed_ = references; }

  void on(const OutOfMemoryThrown& thrown) override {
    log_.thread = UnifiedLog::Thread::main;
    UnifiedWriter::on(thrown);
    if (thrown.error == "Java heap space") gc_("Out Of Memory ({})", thread_name(moment_->thread, *moment_));
  }

  void on(const Detail& detail) override {
    log_.thread = UnifiedLog::Thread::concurrent;
    if (const auto* began = dynamic_cast<const CycleBegan*>(&detail)) return print(*began);
    if (const auto* ended = dynamic_cast<const CycleEnded*>(&detail)) return print(*ended);
    if (const auto* stalled = dynamic_cast<const Stalled*>(&detail)) return print(*stalled);
    if (const auto* flushed = dynamic_cast<const CacheFlushed*>(&detail)) return print(*flushed);
    if (const auto* cut = dynamic_cast<const Uncommitted*>(&detail)) return heap_("Uncommitted: {}", share(cut->size));
    const auto* taken = dynamic_cast<const StatisticsTaken*>(&detail);
    if (taken != nullptr && stats_) print_statistics(stats_, profile_, taken->statistics);
  }

 private:
  std::string share(Bytes size) const { return share_of_heap(size, settings_); }

  void introduce() override {
    const Config& config = log_.config;
    const Nanos start = std::min(before_committing, log_.now());
    const Channel early = init_.at(start);
    heap_debug_.at(start)("Minimum heap {}  Initial heap {}  Maximum heap {}", config.heap.min, config.heap.initial,
                          config.heap.max);
    early("Initializing The Z Garbage Collector");
    early("Version: {} (release)", profile_of(config.jdk).vm_version);
    if (profile_.has_generational_mode) early("Using legacy single-generation mode");
    early("NUMA Support: Disabled");
    early("CPUs: {} total, {} available", config.cpus, config.cpus);
    early("Memory: {}M", config.ram / MB);
    early("Large Page Support: Disabled");
    const std::string_view touching = config.flags.on(flags::AlwaysPreTouch) ? "Enabled" : "Disabled";
    if (profile_.reports_pages) {
      introduce_heap(early, touching);
    } else {
      introduce_heap_briefly(early, touching);
    }
    gc_("Using The Z Garbage Collector");
  }

  void introduce_heap_briefly(const Channel& early, std::string_view touching) const {
    early("Workers: {} parallel, {} concurrent", settings_.parallel_workers, settings_.concurrent_workers);
    early("Heap backed by file: /memfd:java_heap");
    early("Available space on backing filesystem: N/A");
    init_("Pre-touching: {}", touching);
    init_("Pre-mapping: {}M", settings_.initial_pages / MB);
    init_("Runtime Workers: {} parallel", settings_.parallel_workers);
  }

  void introduce_heap(const Channel& early, std::string_view touching) const {
    const HeapSizes& heap = settings_.heap;
    const unsigned workers = settings_.concurrent_workers;
    if (settings_.dynamic_workers) {
      early("GC Workers: {} (dynamic)", workers);
    } else {
      early("GC Workers: {}/{} (static)", workers, settings_.most_workers());
    }
    early("Address Space Type: Contiguous/Unrestricted/Complete");
    early("Address Space Size: {}M x 3 = {}M", addresses_per_byte * heap.max / MB,
          3 * addresses_per_byte * heap.max / MB);
    early("Heap Backing File: /memfd:java_heap");
    early("Heap Backing Filesystem: tmpfs (0x1021994)");
    early("Min Capacity: {}M", heap.min / MB);
    early("Initial Capacity: {}M", heap.initial / MB);
    early("Max Capacity: {}M", heap.max / MB);
    if (settings_.medium_page > 0) {
      early("Medium Page Size: {}M", settings_.medium_page / MB);
    } else {
      early("Medium Page Size: N/A");
    }
    early("Pre-touch: {}", touching);
    early("Available space on backing filesystem: N/A");
    if (settings_.uncommit_delay != never) {
      early("Uncommit: Enabled");
      early("Uncommit Delay: {}s", settings_.uncommit_delay / second);
    } else {
      early("Uncommit: {}",
            log_.config.flags.on(flags::ZUncommit) ? "Implicitly Disabled (-Xms equals -Xmx)" : "Disabled");
    }
    init_("Runtime Workers: {}", settings_.parallel_workers);
  }

  void describe_heap(HeapText& out, const HeapUsage& usage) const override {
    out.line(" ZHeap           used {}M, capacity {}M, max capacity {}M", usage.total.used / MB,
             usage.total.capacity / MB, usage.total.reserved / MB);
  }

  void print_step(GcId id, std::string_view name, Nanos duration) const {
    if (phases_) phases_(id, "{} {}ms", title_of_step(name), text::millis(duration));
  }

  void print(const CycleBegan& cycle) {
    id_ = cycle.id;
    print_heap_before(id_, cycle.usage);
    count_collection();
    count_full_collection();
    start_(id_, "Garbage Collection ({})", cycle.cause.name);
    if (cycle.clears_soft_references) ref_(id_, "{}", profile_.clearing_soft_references);
    if (profile_.reports_pages) task_(id_, "Using {} workers", cycle.workers);
    if (cycle.clears_soft_references && profile_.repeats_clearing_line) {
      ref_(id_, "{}", profile_.clearing_soft_references);
    }
  }

  void print(const CycleEnded& cycle) const {
    if (cycle.aborted) return gc_(id_, "Garbage Collection ({}) Aborted", cycle.cause.name);
    print_heap_after(id_, cycle.usage);
    load_(id_, "Load: 0.00/0.00/0.00");
    if (mmu_) mmu_(id_, "MMU: {}", utilisation_.text());
    marking_(id_,
             "Mark: {} stripe(s), 1 proactive flush(es), 1 terminate flush(es), {} completion(s), {} continuation(s) ",
             std::min(std::bit_floor(cycle.workers), most_stripes), cycle.completions, cycle.continuations);
    if (profile_.reports_pages) {
      marking_(id_, "Mark Stack Usage: 32M");
    } else {
      print_relocation(cycle.pages);
    }
    nmethod_(id_, "NMethods: 0 registered, 0 unregistered");
    print_metaspace_in_mb(cycle.usage.metaspace.total());
    for (std::size_t i = 0; i < reference_kinds.size(); ++i) {
      ref_(id_, "{}: {} encountered, {} discovered, {} enqueued", reference_kinds[i], cycle.references_encountered[i],
           references_processed_.lists[i].discovered, references_processed_.lists[i].cleared);
    }
    if (profile_.reports_pages) print_pages(cycle);
    if (heap_) print_heap_table(heap_, settings_, cycle);
    gc_(id_, "Garbage Collection ({}) {}->{}", cycle.cause.name, share(cycle.points.front().used),
        share(cycle.points.back().used));
  }

  void print_relocation(const PageTallies& pages) const {
    const PageTally& small = pages[PageType::small];
    const PageTally& medium = pages[PageType::medium];
    if (small.found_no_room + medium.found_no_room > 0) return reloc_(id_, "Relocation: Incomplete");
    // The JVM counts the pages that it considered, chosen or not.
    reloc_(id_, "Relocation: Successful, {}M relocated", (small.in_candidates + medium.in_candidates) / MB);
  }

  void print_metaspace_in_mb(const MetaspaceUsage::Part& total) const {
    const std::string capacity =
        log_profile_.metaspace_shows_capacity ? fmt::format("{}M capacity, ", total.capacity / MB) : "";
    metaspace_(id_, "Metaspace: {}M used, {}{}M committed, {}M reserved", total.used / MB, capacity,
               total.committed / MB, total.reserved / MB);
  }

  void print_pages(const CycleEnded& cycle) const {
    const auto print_tally = [&](std::string_view name, const PageTally& tally) {
      reloc_(id_, "{} Pages: {} / {}M, Empty: {}M, Relocated: {}M, In-Place: {}", name, tally.pages, tally.size / MB,
             tally.empty / MB, tally.relocated / MB, tally.found_no_room);
    };
    print_tally("Small", cycle.pages[PageType::small]);
    if (settings_.medium_page > 0) print_tally("Medium", cycle.pages[PageType::medium]);
    print_tally("Large", cycle.pages[PageType::large]);
    reloc_(id_, "Forwarding Usage: {}M", cycle.forwarding_tables / MB);
    if (!heap_) return;
    heap_(id_, "Min Capacity: {}", share(settings_.heap.min));
    heap_(id_, "Max Capacity: {}", share(settings_.heap.max));
    heap_(id_, "Soft Max Capacity: {}", share(settings_.soft_max));
  }

  void print(const Stalled& stall) const {
    if (stall.kind == names::gc_locker_stall) return;
    log_.thread = UnifiedLog::Thread::main;
    gc_("{} ({}) {}ms", title_of_step(stall.kind), thread_name(stall.thread, *moment_), text::millis(stall.duration));
  }

  void print(const CacheFlushed& flush) const {
    if (!flush.by_worker) log_.thread = UnifiedLog::Thread::main;
    const Bytes flushed = (flush.before - flush.after) / MB;
    const Channel& out = profile_.reports_pages ? heap_debug_ : heap_;
    if (!out) return;
    out.lines(flush.by_worker ? std::optional{id_} : std::nullopt,
              profile_.reports_pages ? fmt::format("Page Cache Flushed: {}M\n", flushed)
                                     : fmt::format("Page Cache Flushed: {}M requested, {}M({}M->{}M) flushed\n",
                                                   flush.requested / MB, flushed, flush.before / MB, flush.after / MB));
  }

  const Settings settings_{log_.config};
  const Profile& profile_ = settings_.profile;
  const Moment* moment_ = nullptr;
  Utilisation utilisation_;
  ReferencesProcessed references_processed_;

  const Channel load_ = log_.channel("gc,load");
  const Channel mmu_ = log_.channel("gc,mmu");
  const Channel marking_ = log_.channel("gc,marking");
  const Channel nmethod_ = log_.channel("gc,nmethod");
  const Channel ref_ = log_.channel("gc,ref");
  const Channel reloc_ = log_.channel("gc,reloc");
  const Channel stats_ = log_.channel("gc,stats");
};

}  // namespace

std::string_view title_of_step(std::string_view name) {
  return std::ranges::find(titles, name, [](const auto& entry) { return entry.first; })->second;
}

std::unique_ptr<Listener> make_writer(UnifiedLog& log) { return std::make_unique<Writer>(log); }

}  // namespace gcsim::zgc
