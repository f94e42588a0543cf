// One cycle, from top to bottom: initial mark, mark, preclean, remark, sweep and reset.
#include "collectors/cms/cms.h"

#include <algorithm>
#include <utility>

#include "collectors/cms/flags.h"
#include "collectors/shared/marker.h"
#include "sim/jvm/shared_flags.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using namespace figures;

constexpr Bytes heap_per_byte_of_marks = 64;

}  // namespace

// The running phase goes on slice by slice. When it has no work left, the next one begins.
void Cms::wake() {
  is_asleep_ = false;
  if (is_off_duty()) return go_off_duty();
  if (const std::optional<Cost> cost = do_slice()) return work_for(*cost);

  switch (stage_) {
    case Stage::starting: return rest();
    case Stage::idle: return trigger_.fires(situation()) ? initial_mark() : rest_while_nothing_changes();
    case Stage::marking: return begin_precleaning();
    case Stage::precleaning: return wait_to_remark();
    case Stage::waiting_to_remark: return preclean_until_aborted();
    case Stage::about_to_remark: return remark();
    case Stage::sweeping: return begin_reset();
    case Stage::resetting: return end_cycle();
  }
}

// The first pause only greys the old objects that the roots and the young generation refer to.
void Cms::initial_mark() {
  const FlagValues& values = vm_.config.flags;
  cycle_.id = vm_.next_gc_id();
  cycle_.old_before = old_usage();
  {
    const unsigned threads = values.on(flags::CMSParallelInitialMarkEnabled) ? threads_ : 1;
    const Pause pause{
        vm_, PauseKind::marking, cms::initial_mark_cause, {cms::initial_mark, threads, cycle_.id, "CMS_Initial_Mark"}};
    start_marking(threads);
    trigger_.on_cycle_begin();
  }
  const std::uint64_t workers = values.on(flags::CMSConcurrentMTEnabled) ? values.number(flags::ConcGCThreads) : 1;
  begin_phase(Stage::marking, cms::mark, std::max(1U, static_cast<unsigned>(workers)));
  work_for(vm_.cost(prices::start_of_phase, {}));
}

void Cms::start_marking(unsigned threads) {
  const FlagValues& values = vm_.config.flags;
  unloads_classes_ = values.on(flags::CMSClassUnloadingEnabled) ||
                     (trigger_.is_requested && values.on(flags::ExplicitGCInvokesConcurrentAndUnloadsClasses));
  marker_.begin(!unloads_classes_);
  vm_.spend(prices::young_as_roots, marker_.grey_roots(), threads);
}

// The barrier serves both generations: scavenges look for young objects on its cards, and marking for white ones.
void Cms::on_store(ObjectId holder, std::uint32_t slot, ObjectId previous, ObjectId value) {
  if (!marker_.is_marking()) return Classic::on_store(holder, slot, previous, value);
  old_to_young_.on_store(holder, slot);
  marker_.on_store(holder, slot, value);
}

// Whatever precleaning rescans, the remark pause need not.
void Cms::begin_precleaning() {
  end_phase();
  if (!vm_.config.flags.on(flags::CMSPrecleaningEnabled)) return ask_for_remark();
  begin_phase(Stage::precleaning, cms::preclean);
  schedule_.on_preclean_begin();
  work_for(preclean());
}

// A pass also has to find the dirty cards among the clean ones.
Cost Cms::preclean() {
  Work work = marker_.rescan_changes();
  work.bytes = old_.capacity();
  schedule_.on_pass(work.cards);
  return vm_.cost(prices::preclean, work);
}

// Remark should fall halfway between two scavenges, so that their pauses do not add up.
void Cms::wait_to_remark() {
  end_phase();
  if (!schedule_.is_worth_waiting()) return ask_for_remark();
  begin_phase(Stage::waiting_to_remark, cms::abortable_preclean);
  pass_is_done_ = false;
  work_for(vm_.cost(prices::start_of_phase, {}));
}

void Cms::preclean_until_aborted() {
  if (std::exchange(pass_is_done_, false)) {
    schedule_.look_at_eden();
    if (schedule_.has_waited_too_long()) return ask_for_remark();
    if (schedule_.rest() > 0 && !is_exiting_) return sleep_for(schedule_.rest());
  }
  if (is_exiting_ || schedule_.moment_has_come()) return ask_for_remark();
  if (scavenge_is_risky()) {
    vm_.note("cms_no_time_to_preclean", {bytes("free", sizes_.old.max - old_.used())});
    return ask_for_remark();
  }
  pass_is_done_ = true;
  work_for(preclean());
}

void Cms::ask_for_remark() {
  if (phase_.is_running()) end_phase();
  stage_ = Stage::about_to_remark;
  work_for({prices::asking_for_a_pause});
}

// The second pause finds all that the program has hidden from marking.
void Cms::remark() {
  const FlagValues& values = vm_.config.flags;
  {
    const bool in_parallel = copying_ == Copying::parallel && values.on(flags::CMSParallelRemarkEnabled);
    const Pause pause{vm_,
                      PauseKind::marking,
                      cms::remark_cause,
                      {cms::remark, in_parallel ? threads_ : 1, cycle_.id, "CMS_Final_Remark"}};
    announce_remark();
    if (values.on(flags::CMSScavengeBeforeRemark) && !vm_.collection_is_held_back()) {
      collect_young(cms::remark_cause, 0);
    }
    rescan(in_parallel);
    finish_marking();
  }
  begin_phase(Stage::sweeping, cms::sweep);
  work_for(vm_.cost(prices::start_of_phase, {}));
}

void Cms::announce_remark() {
  cms::RemarkBegan remark;
  remark.young = usage().young;
  vm_.events.emit(remark);
}

// Stores into roots and young objects have no barrier, so those are all scanned again.
void Cms::rescan(bool in_parallel) {
  const unsigned threads = in_parallel ? threads_ : 1;
  const Phase whole{vm_, cycle_.id, in_parallel ? cms::parallel_rescan : cms::serial_rescan, threads};
  const auto trace_after = [&](const Price& price, const Work& work) {
    vm_.spend(price, work, threads);
    if (marker_.has_grey()) vm_.spend(prices::incremental_mark, marker_.trace(), threads);
  };
  // Only a single thread times each part.
  const auto part = [&](std::string_view name, const Price& price, const Work& work) {
    if (in_parallel) return trace_after(price, work);
    const Phase phase{vm_, cycle_.id, name};
    trace_after(price, work);
  };
  part(cms::rescan_cards, prices::preclean, marker_.rescan_changes());
  part(cms::rescan_roots, prices::young_as_roots, marker_.grey_roots());
  part(cms::rescan_loaders, prices::rescan_class_data, {});
  part(cms::rescan_classes, prices::rescan_class_data, {});
}

void Cms::finish_marking() {
  {
    const Phase phase{vm_, cycle_.id, cms::references};
    marker_.process_references();
  }
  if (unloads_classes_) {
    const auto scrub = [&, metadata = vm_.heap.metaspace.usage().total().used](auto name, const Price& price) {
      const Phase phase{vm_, cycle_.id, name};
      vm_.spend(price, {.bytes = metadata});
    };
    unload_classes(vm_, marker_);
    scrub(cms::unload_classes, prices::unload_at_remark);
    scrub(cms::scrub_symbols, prices::scrub_symbols);
    scrub(cms::scrub_strings, prices::scrub_strings);
  }
  marker_.end();
  // A dead object may refer to what has been swept already, so no scavenge may scan it.
  old_to_young_.cards.forget_if([&](ObjectId holder) { return !marker_.is_marked(holder); });
  keep_reserve();
  old_.begin_sweep();
}

Work Cms::sweep(std::uint64_t budget) {
  return old_.sweep(budget, [this](ObjectId id) { return marker_.is_marked(id); });
}

void Cms::begin_reset() {
  end_phase();
  full_collections_since_cycle_ = 0;
  after_sweep();
  vm_.heap.metaspace.resize();
  grow_after_sweep();
  begin_phase(Stage::resetting, cms::reset);
  work_for(clear_marks());
}

void Cms::after_sweep() {
  scavenge_would_fail_ = false;
  vm_.heap.soft_clock.used_after_old_collection = usage().total.used;
  vm_.note("cms_swept", {bytes("free", old_.free()), bytes("largest_block", old_.lists().largest())});
}

Cost Cms::clear_marks() {
  vm_.act({ObjectAction::whitened});
  const Bytes size = old_.capacity() / heap_per_byte_of_marks;
  return vm_.cost(prices::clear_mark_bits, {.bytes = size, .fresh_bytes = mark_pages_.touch(0, size)});
}

void Cms::end_cycle() {
  end_phase();
  trigger_.on_cycle_end();
  cycle_.old_after = old_usage();
  vm_.events.emit(cycle_);
  rest();
}

}  // namespace gcsim
