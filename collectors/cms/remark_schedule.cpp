#include "collectors/cms/remark_schedule.h"

#include <algorithm>

#include "collectors/cms/events.h"
#include "collectors/cms/flags.h"
#include "collectors/cms/profile.h"

namespace gcsim {
namespace {

using namespace figures;

// Eden is watched from the start if it is below this part of the target.
constexpr double nearly_empty = 0.2;

double percent_used(const Space& space) {
  return 100 * static_cast<double>(space.used()) / static_cast<double>(space.capacity());
}

}  // namespace

RemarkSchedule::RemarkSchedule(Vm& vm, const Space& eden)
    : vm_{vm},
      eden_{eden},
      small_eden_{vm.config.flags.number(flags::CMSScheduleRemarkEdenSizeThreshold)},
      target_percent_{static_cast<double>(vm.config.flags.number(flags::CMSScheduleRemarkEdenPenetration))},
      longest_wait_{from_millis(vm.config.flags.integer(flags::CMSMaxAbortablePrecleanTime))},
      most_passes_{vm.config.flags.number(flags::CMSMaxAbortablePrecleanLoops)},
      fewest_cards_{vm.config.flags.number(flags::CMSAbortablePrecleanMinWorkPerIteration)},
      rest_{std::max(from_millis(vm.config.flags.integer(flags::CMSAbortablePrecleanWaitMillis)), millisecond)} {}

void RemarkSchedule::on_preclean_begin() { watches_eden_ = percent_used(eden_) < nearly_empty * target_percent_; }

bool RemarkSchedule::is_worth_waiting() {
  start_ = vm_.now();
  passes_ = 0;
  fullest_seen_ = 0;
  return vm_.decide("cms_eden_delays_remark", bytes("eden", eden_.used()) > bytes("threshold", small_eden_));
}

void RemarkSchedule::on_pass(std::uint64_t cards) {
  ++passes_;
  last_cards_ = cards;
  look_at_eden();
}

void RemarkSchedule::look_at_eden() {
  if (watches_eden_) fullest_seen_ = std::max(fullest_seen_, percent_used(eden_));
}

bool RemarkSchedule::has_waited_too_long() {
  return (most_passes_ > 0 &&
          vm_.notice(cms::preclean_looped_out, count("passes", passes_) >= count("limit", most_passes_))) ||
         vm_.notice(cms::preclean_timed_out, duration("waited", vm_.now() - start_) > duration("limit", longest_wait_));
}

bool RemarkSchedule::moment_has_come() {
  return vm_.notice("cms_eden_is_half_full", percent("eden", fullest_seen_) > percent("target", target_percent_));
}

}  // namespace gcsim
