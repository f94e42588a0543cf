#include "sim/generate/finish_line.h"

#include <algorithm>

#include "sim/generate/damage.h"
#include "sim/generate/lookout.h"
#include "sim/scenario/limits.h"

namespace gcsim {
namespace {

constexpr std::uint64_t most_pauses_without_text = 20'000;
constexpr std::uint64_t most_askings_without_pause = 2'000'000;
constexpr Nanos longest_without_pause = 600 * second;

}  // namespace

Nanos time_limit_for(const Extent& goal) {
  return goal.is_limited() ? std::min<Nanos>(goal.time, scenario_limit::duration) : never;
}

bool FinishLine::goal_is_met() const {
  return odometer_.extent().meets(goal_) && (lookout == nullptr || lookout->has_seen_all());
}

void FinishLine::on(const SafepointBegan& /*safepoint*/) {
  if (cutter != nullptr && goal_is_met()) cutter->cut_soon();
}

void FinishLine::on(const SafepointEnded& /*safepoint*/) {
  const Extent extent = odometer_.extent();
  pauses_without_text_ = extent.size == at_last_pause_.size ? pauses_without_text_ + 1 : 0;
  askings_without_pause_ = 0;
  at_last_pause_ = extent;
  look();
}

void FinishLine::on(const PhaseEnded& ended) {
  if (ended.phase.concurrent) look();
}

void FinishLine::on(const Detail& detail) {
  if (detail.type().ends_with("cycle_ended")) look();
}

// The goal is tested only as an event ends. Since that took time, the first poll after it is the first at its moment.
void FinishLine::look() {
  is_reached_ |= cutter != nullptr ? cutter->has_cut() : goal_is_met() && !odometer_.is_in_cycle();
}

bool FinishLine::wants_to_stop() const {
  if (is_reached_ && !crossed_at_) crossed_at_ = odometer_.extent().time;
  if (is_reached_ || !goal_.is_limited() || (goal_.time != never && cutter == nullptr)) return is_reached_;

  const bool needs_text = goal_.collections == Extent::unlimited || cutter != nullptr;
  if (needs_text && pauses_without_text_ > most_pauses_without_text) {
    obstacle_ = "The log does not grow. Give logging flags that show collections.";
  }
  if (++askings_without_pause_ > most_askings_without_pause &&
      odometer_.extent().time - at_last_pause_.time > longest_without_pause) {
    obstacle_ = "The workload no longer causes collections. Make it allocate more, or use --until.";
  }
  return !obstacle_.empty();
}

}  // namespace gcsim
