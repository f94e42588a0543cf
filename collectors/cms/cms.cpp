// The concurrent cycle. What stops the world is in pauses.cpp.
#include "collectors/cms/cms.h"

#include <algorithm>
#include <utility>

#include "collectors/cms/flags.h"
#include "collectors/cms/profile.h"
#include "collectors/shared/classic_flags.h"
#include "sim/jvm/shared_flags.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using namespace figures;

constexpr unsigned promotion_average_weight = 50;
// A phase's slices start small enough to follow in a lesson, and grow to about 0.1 ms.
constexpr std::uint64_t first_slice = 4;
constexpr std::uint64_t largest_slice = 4096;
constexpr Bytes heap_per_byte_of_marks = 64;

Nanos idle_sleep(const FlagValues& values) {
  const std::int64_t millis = values.integer(flags::CMSWaitDuration);
  return millis == 0 ? never : millis < 0 ? second : from_millis(millis);
}

}  // namespace

Cms::Cms(Vm& vm)
    : Classic{vm, copying_of(vm.config), promotion_average_weight},
      old_{vm, sizes_.young.max, sizes_.old.initial, true},
      sizing_{vm, sizes_.old},
      marker_{vm, young_},
      trigger_{vm},
      schedule_{vm, young_.eden},
      phase_{vm},
      idle_sleep_{idle_sleep(vm.config.flags)} {
  if (vm.config.flags.on(flags::CMSIncrementalMode)) duty_.emplace(vm, young_.eden);
  sleep_for(cms_profiles[vm.config.jdk].first_sleep);
}

void Cms::wake() {
  is_asleep_ = false;
  if (is_off_duty()) return go_off_duty();
  if (const std::optional<Cost> cost = do_slice()) return work_for(*cost);

  switch (stage_) {
    case Stage::starting: return rest();
    case Stage::idle: return trigger_.fires(situation()) ? initial_mark() : rest();
    case Stage::marking: return begin_precleaning();
    case Stage::precleaning: return wait_to_remark();
    case Stage::waiting_to_remark: return preclean_until_aborted();
    case Stage::about_to_remark: return remark();
    case Stage::sweeping: return begin_reset();
    case Stage::resetting: return end_cycle();
  }
}

// Does some of the running phase's work, unless none is left.
std::optional<Cost> Cms::do_slice() {
  if (!phase_.is_running()) return std::nullopt;
  slice_ = std::min(slice_ + slice_ / 4, largest_slice);
  if (marker_.has_grey()) return vm_.cost(prices::incremental_mark, marker_.trace(slice_), phase_.record().threads);
  if (!old_.is_sweeping()) return std::nullopt;
  return vm_.cost(prices::free_list_sweep, old_.sweep(slice_, [&](ObjectId id) { return marker_.is_marked(id); }));
}

CycleTrigger::Situation Cms::situation() const {
  return {.old = old_usage(),
          .next_promotion = std::min(static_cast<Bytes>(promoted_.padded()), young_.capacity()),
          .scavenge_would_fail = scavenge_would_fail_ || !promotion_is_safe(),
          .follows_collection = was_woken_};
}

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
  if (scavenge_would_fail_ || !promotion_is_safe()) {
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
  const Bytes fresh = excess(size, marks_touched_);
  marks_touched_ += fresh;
  return vm_.cost(prices::clear_mark_bits, {.bytes = size, .fresh_bytes = fresh});
}

void Cms::end_cycle() {
  end_phase();
  trigger_.on_cycle_end();
  cycle_.old_after = old_usage();
  vm_.events.emit(cycle_);
  rest();
}

void Cms::shut_down() {
  is_exiting_ = true;
  if (!cms_profiles[vm_.config.jdk].finishes_cycle_at_exit || stage_ <= Stage::idle) return;
  if (is_asleep_) sleep_for(0);
  vm_.wait_for([&] { return stage_ == Stage::idle; });
}

void Cms::begin_phase(Stage stage, std::string_view name, unsigned threads) {
  stage_ = stage;
  slice_ = first_slice;
  worked_.active = 0;
  phase_.begin(cycle_.id, name, threads);
}

void Cms::end_phase(bool aborted) {
  vm_.events.emit(worked_);
  phase_.end(aborted);
}

void Cms::work_for(const Cost& cost) {
  is_asleep_ = false;
  worked_.active += cost.elapsed;
  vm_.work_for(cost);
}

void Cms::sleep_for(Nanos time) {
  is_asleep_ = true;
  was_woken_ = false;
  vm_.sleep_until(time == never ? never : vm_.now() + time);
}

void Cms::rest() {
  stage_ = Stage::idle;
  off_duty_since_.reset();
  sleep_for(trigger_.is_requested ? prices::asking_for_a_pause : idle_sleep_);
}

// Every collection wakes a sleeping CMS thread.
void Cms::after_collection(bool /*collected_old*/) {
  keep_reserve();
  if (std::exchange(was_taken_over_, false)) return rest();
  if (!is_asleep_) return;
  was_woken_ = true;
  vm_.sleep_until(std::min(vm_.wake_time(), vm_.now() + prices::waking_the_cms_thread));
}

}  // namespace gcsim
