#include "collectors/g1/marking_cycle.h"

#include <algorithm>
#include <utility>

#include "sim/time/prices.h"

namespace gcsim::g1 {
namespace {

using namespace figures;

// Slices start small, so that a lesson's few objects are marked one by one, and grow for the sake of large heaps.
constexpr std::uint64_t first_slice = 2;
constexpr std::uint64_t longest_slice = 16'384;
constexpr Bytes heap_per_bitmap_byte = 64;

std::vector<std::string_view> steps_of(const G1Profile& profile, bool marks) {
  std::vector<std::string_view> steps;
  if (marks && profile.tracks_every_old_region) {
    steps = {phases::scan_root_regions, phases::mark, pauses::remark, pauses::cleanup, phases::concurrent_cleanup};
  } else if (marks) {
    steps = {phases::scan_root_regions, phases::mark,   phases::preclean, pauses::remark,
             phases::rebuild,           pauses::cleanup};
    if (!profile.clears_claimed_marks_last) steps.insert(steps.begin(), phases::clear_claimed_marks);
  }
  if (profile.clears_claimed_marks_last) steps.push_back(phases::clear_claimed_marks);
  steps.push_back(phases::clear_bitmap);
  return steps;
}

}  // namespace

MarkingCycle::MarkingCycle(Vm& vm, Regions& regions, RememberedSets& remembered, SnapshotMarker& marker,
                           EagerReclaim& eager_reclaim, Policy& policy)
    : vm_{vm},
      regions_{regions},
      remembered_{remembered},
      marker_{marker},
      eager_reclaim_{eager_reclaim},
      policy_{policy},
      profile_{regions.profile},
      concurrent_workers_{vm.config, flags::ConcGCThreads},
      pause_workers_{vm.config, flags::ParallelGCThreads},
      cycle_{vm},
      phase_{vm} {}

void MarkingCycle::start(bool marks) {
  steps_ = steps_of(profile_, marks);
  step_ = 0;
  id_ = vm_.next_gc_id();
  threads_ = concurrent_workers_.choose(regions_.capacity());
  marks_ = marks;
  is_aborted_ = false;
  slice_ = first_slice;
  if (marks) marker_.take_snapshot();
  vm_.work_for({prices::waking_the_marking_thread});
}

void MarkingCycle::get_going() {
  if (!is_running() || cycle_.is_running()) return;
  cycle_.begin(id_, marks_ ? phases::cycle : phases::undo_cycle, threads_);
  begin_step();
  // This one is over before even the quickest pause can follow.
  if (step() == phases::clear_claimed_marks) wake();
}

void MarkingCycle::wake() {
  if (!cycle_.is_running()) return get_going();
  if (is_aborted_) return end();
  if (step() == phases::mark && marker_.has_work()) return vm_.work_for(mark_a_slice());

  if (step() == pauses::remark) {
    remark();
  } else if (step() == pauses::cleanup) {
    cleanup();
  } else {
    phase_.end();
  }
  if (++step_ < steps_.size() && step() == phases::concurrent_cleanup && regions_freed_ == 0) ++step_;
  if (step_ == steps_.size()) return end();
  begin_step();
}

void MarkingCycle::begin_step() {
  if (step() == pauses::remark || step() == pauses::cleanup) {
    const Nanos delay = policy_.delay_for(step());
    if (delay > 0) vm_.note("g1_pause_put_off", {duration("delay", delay)});
    return vm_.sleep_until(vm_.now() + delay + prices::asking_for_a_pause);
  }
  phase_.begin(id_, step(), threads_);
  vm_.work_for(work_on(step()));
}

Cost MarkingCycle::work_on(std::string_view phase) {
  if (phase == phases::scan_root_regions) return vm_.cost(prices::snapshot_mark, marker_.scan_root_regions(), threads_);
  if (phase == phases::mark) {
    Work work = marker_.mark(0);
    work.cards = regions_.not_young();
    work.fresh_bytes = std::exchange(regions_.unread_archive, 0);
    return vm_.cost(prices::snapshot_mark, work, threads_);
  }
  if (phase == phases::rebuild) return vm_.cost(prices::rebuild_sets, rebuilding_, threads_);
  if (phase == phases::clear_bitmap) return clear_bitmap();
  return vm_.cost(prices::brief_marking_step, {});
}

// Two bitmaps take turns at each marking, and the first clearing of each finds its pages untouched.
Cost MarkingCycle::clear_bitmap() {
  const Bytes size = profile_.clears_whole_bitmap ? regions_.capacity() / heap_per_bitmap_byte : 0;
  const Bytes fresh = bitmap_pages_.touch(0, size);
  if (marks_) std::swap(bitmap_pages_, other_bitmap_pages_);
  return vm_.cost(prices::clear_bitmap, {.bytes = regions_.capacity(), .fresh_bytes = fresh}, threads_);
}

void MarkingCycle::lend_bitmap() { bitmap_pages_.touch(0, regions_.capacity() / heap_per_bitmap_byte); }

Cost MarkingCycle::mark_a_slice() {
  slice_ = std::min(slice_ + slice_ / 8 + 1, longest_slice);
  // The threads are awake already, so a slice does not pay for that again.
  Cost cost = vm_.cost(prices::snapshot_mark_slice, marker_.mark(slice_));
  cost.elapsed /= std::min(threads_, vm_.config.cpus);
  return cost;
}

void MarkingCycle::end() {
  if (phase_.is_running()) phase_.end(is_aborted_);
  cycle_.end(is_aborted_);
  steps_.clear();
  policy_.end_cycle();
}

bool MarkingCycle::is_before(std::string_view step) const {
  return std::find(steps_.begin() + static_cast<std::ptrdiff_t>(step_) + 1, steps_.end(), step) != steps_.end();
}

Nanos MarkingCycle::wait_for_root_region_scan() {
  const Nanos start = vm_.now();
  while (is_running() && !is_aborted_ && is_before(phases::mark)) {
    vm_.moment.clock.wait_until(vm_.wake_time());
    wake();
  }
  if (vm_.now() > start) vm_.note("g1_waited_for_root_regions", {duration("wait", vm_.now() - start)});
  return vm_.now() - start;
}

void MarkingCycle::abort() {
  if (!is_running() || is_aborted_) return;
  if (marks_ && is_before(phases::clear_bitmap)) vm_.note("g1_marking_aborted");
  is_aborted_ = profile_.last_phase_can_be_aborted || is_before(phases::clear_bitmap);
  marker_.abandon();
  vm_.sleep_until(vm_.now());
}

void MarkingCycle::remark() {
  const unsigned workers = pause_workers_.choose(regions_.capacity());
  Pause pause{vm_, PauseKind::marking, {}, {pauses::remark, workers, id_, profile_.remark_operation}};
  {
    const Phase phase{vm_, id_, phases::finalize_marking, workers};
    vm_.spend(prices::finalize_marking, marker_.finish(), workers);
  }
  {
    const Phase phase{vm_, id_, phases::process_references};
    marker_.process_references();
  }
  {
    const Phase phase{vm_, id_, phases::unload, workers};
    const Work classes{.bytes = vm_.heap.metaspace.usage().total().used};
    marker_.unload_dead_classes();
    vm_.spend(profile_.remark_scrubs_symbols ? prices::unload_and_scrub : prices::unload_only, classes, workers);
  }
  if (profile_.remark_frees_regions) {
    reclaim(workers);
    const bool tracks_old = policy_.candidates().track_likely_regions();
    const bool tracks_humongous = eager_reclaim_.track_again();
    // Nothing reads the new sets before cleanup, so they can be filled now and paid for in their phase.
    rebuilding_ = tracks_old || tracks_humongous ? remembered_.rebuild() : Work{};
  }
  policy_.end_remark(pause.record);
  vm_.events.emit(RegionStates{regions_});
}

void MarkingCycle::cleanup() {
  const unsigned workers = pause_workers_.choose(regions_.capacity());
  Pause pause{vm_, PauseKind::marking, {}, {pauses::cleanup, workers, id_, profile_.cleanup_operation}};
  if (!profile_.remark_frees_regions) reclaim(workers);
  vm_.spend(prices::rank_regions, {.objects = regions_.not_young()});
  policy_.end_cleanup(pause.record);
  vm_.events.emit(RegionStates{regions_});
}

// A region in which nothing is alive needs no copying.
void MarkingCycle::reclaim(unsigned workers) {
  vm_.spend(prices::count_live_bytes, {.objects = regions_.committed()}, workers);
  regions_freed_ = marker_.free_dead_objects();
  if (regions_freed_ > 0) vm_.note("g1_empty_regions_freed", {count("regions", regions_freed_)});
  vm_.heap.metaspace.resize();
  vm_.heap.soft_clock.used_after_old_collection = regions_.used();
}

}  // namespace gcsim::g1
