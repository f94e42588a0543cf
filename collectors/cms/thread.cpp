// The thread that runs the cycles: when it sleeps and wakes, and how its work takes time.
#include <algorithm>
#include <utility>

#include "collectors/cms/cms.h"
#include "collectors/cms/flags.h"
#include "collectors/cms/profile.h"
#include "collectors/shared/classic_flags.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

constexpr unsigned promotion_average_weight = 50;
// A phase's slices start small enough to follow in a lesson, and grow to about 0.1 ms.
constexpr std::uint64_t first_slice = 4;
constexpr std::uint64_t largest_slice = 4096;

Nanos idle_sleep(const FlagValues& values) {
  const std::int64_t millis = values.integer(flags::CMSWaitDuration);
  return millis == 0 ? never : millis < 0 ? second : from_millis(millis);
}

}  // namespace

Cms::Cms(Vm& vm)
    : Classic{vm, copying_of(vm.config), promotion_average_weight},
      old_{vm, sizes_.young.max, sizes_.old.initial},
      sizing_{vm, sizes_.old},
      marker_{vm, young_},
      trigger_{vm},
      schedule_{vm, young_.eden},
      phase_{vm},
      idle_sleep_{idle_sleep(vm.config.flags)} {
  if (vm.config.flags.on(flags::CMSIncrementalMode)) duty_.emplace(vm, young_.eden);
  sleep_for(cms_profiles[vm.config.jdk].first_sleep);
}

// Does some of the running phase's work, unless none is left.
std::optional<Cost> Cms::do_slice() {
  if (!phase_.is_running()) return std::nullopt;
  slice_ = std::min(slice_ + slice_ / 4, largest_slice);
  if (marker_.has_grey()) return vm_.cost(prices::incremental_mark, marker_.trace(slice_), phase_.record().threads);
  if (!old_.is_sweeping()) return std::nullopt;
  return vm_.cost(prices::free_list_sweep, sweep(slice_));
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

// It would go on waking to the same heap, and to the same answer.
void Cms::rest_while_nothing_changes() {
  rest();
  if (idle_sleep_ == never || trigger_.depends_on_time()) return;
  const Nanos skipped = std::max<Nanos>(vm_.quiet_until - vm_.now(), 0) / idle_sleep_ * idle_sleep_;
  if (skipped > idle_sleep_) sleep_for(skipped);
}

// Every collection wakes a sleeping CMS thread.
void Cms::after_collection() {
  keep_reserve();
  if (std::exchange(was_taken_over_, false)) return rest();
  if (!is_asleep_) return;
  was_woken_ = true;
  vm_.sleep_until(std::min(vm_.wake_time(), vm_.now() + prices::waking_the_cms_thread));
}

void Cms::shut_down() {
  is_exiting_ = true;
  if (!cms_profiles[vm_.config.jdk].finishes_cycle_at_exit || stage_ <= Stage::idle) return;
  if (is_asleep_) sleep_for(0);
  vm_.wait_for([&] { return stage_ == Stage::idle; });
}

// The caller waits for a whole new cycle, but other threads do not.
void Cms::collect_concurrently(Cause cause) {
  {
    const Safepoint safepoint{vm_, "GenCollectFullConcurrent"};
    collect_young(cause, 0);
  }
  trigger_.is_requested = is_awaited_ = true;
  return_to_duty_if_due();
  if (stage_ <= Stage::idle) rest();
  vm_.wait_for([&] { return stage_ == Stage::idle && !trigger_.is_requested; });
  is_awaited_ = false;
}

bool Cms::start_cycle_for_metaspace() {
  trigger_.metaspace_is_full = vm_.config.flags.on(flags::CMSClassUnloadingEnabled);
  return trigger_.metaspace_is_full;
}

// A thread that waits for a cycle lifts the limit.
bool Cms::is_off_duty() const {
  const bool has_slices = stage_ == Stage::marking || stage_ == Stage::sweeping;
  return duty_ && has_slices && !is_awaited_ && !duty_->allows_work();
}

// Only allocation wakes it again.
void Cms::go_off_duty() { off_duty_since_ = vm_.now(); }

void Cms::return_to_duty_if_due() {
  if (!off_duty_since_ || is_off_duty()) return;
  trigger_.on_idling(vm_.now() - *off_duty_since_);
  off_duty_since_.reset();
  vm_.sleep_until(vm_.now());
}

void Cms::pace() {
  if (!duty_) return;
  if (const auto forecast = trigger_.forecast(situation())) duty_->pace(*forecast);
}

Placement Cms::new_tlab(Bytes least, Bytes wanted) {
  const Placement buffer = Classic::new_tlab(least, wanted);
  return_to_duty_if_due();
  return buffer;
}

CycleTrigger::Situation Cms::situation() const {
  return {.old = old_usage(),
          .next_promotion = std::min(static_cast<Bytes>(promoted_.padded()), young_.capacity()),
          .scavenge_would_fail = scavenge_is_risky(),
          .follows_collection = was_woken_};
}

}  // namespace gcsim
