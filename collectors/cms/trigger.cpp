#include "collectors/cms/trigger.h"

#include <algorithm>
#include <utility>

#include "collectors/cms/flags.h"
#include "collectors/cms/profile.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

using namespace figures;

double initiating_percent(const FlagValues& values) {
  const std::int64_t given = values.integer(flags::CMSInitiatingOccupancyFraction);
  if (given >= 0) return static_cast<double>(given);
  const auto kept_free = static_cast<double>(values.number(flags::MinHeapFreeRatio));
  return 100 - kept_free + kept_free * static_cast<double>(values.number(flags::CMSTriggerRatio)) / 100;
}

Figure occupancy(const Usage& old) {
  return percent("occupancy", 100 * static_cast<double>(old.used) / static_cast<double>(old.capacity));
}

}  // namespace

CycleTrigger::CycleTrigger(Vm& vm)
    : vm_{vm},
      initiating_percent_{initiating_percent(vm.config.flags)},
      bootstrap_percent_{static_cast<double>(vm.config.flags.number(flags::CMSBootstrapOccupancy))},
      usable_share_{1 - static_cast<double>(vm.config.flags.number(flags::CMSIncrementalSafetyFactor)) / 100},
      by_occupancy_only_{vm.config.flags.on(flags::UseCMSInitiatingOccupancyOnly)},
      is_incremental_{vm.config.flags.on(flags::CMSIncrementalMode)},
      interval_{from_millis(vm.config.flags.integer(flags::CMSTriggerInterval))} {}

bool CycleTrigger::fires(const Situation& now) {
  const Figure used = bytes("used", now.old.used);
  const Figure capacity = bytes("capacity", now.old.capacity);
  return because(is_requested, "cms_cycle_requested") ||
         because(is_incremental_ && now.follows_collection, "cms_incremental_cycle") ||
         test(now, "cms_occupancy", occupancy(now.old) > percent("threshold", initiating_percent_), {used, capacity}) ||
         (!by_occupancy_only_ && (forecast_fires(now) || because(old_grew_for_request, "cms_old_had_to_grow"))) ||
         because(now.scavenge_would_fail, "cms_scavenge_would_fail") ||
         because(metaspace_is_full, "cms_metaspace_wants_cycle") ||
         (interval_ >= 0 &&
          vm_.notice("cms_interval", duration("since", vm_.now() - cycle_start_) >= duration("interval", interval_)));
}

std::optional<CycleTrigger::Forecast> CycleTrigger::forecast(const Situation& now) const {
  if (cycle_time_.count() == 0 || scavenge_period_.count() == 0) return std::nullopt;
  const double bytes_per_second = consumed_per_scavenge_.mean() / scavenge_period_.mean() * second;
  const Bytes room = excess(now.old.capacity - now.old.used, now.next_promotion);
  const double time_left = usable_share_ * static_cast<double>(room) / (bytes_per_second + 1) * second;
  return Forecast{cycle_time_.mean(), std::min(time_left, static_cast<double>(never) / 4), room, bytes_per_second};
}

// A cycle must start while it can still finish, one scavenge before the old generation is full.
bool CycleTrigger::forecast_fires(const Situation& now) {
  const std::optional<Forecast> ahead = forecast(now);
  if (!ahead) return test(now, "cms_bootstrap", occupancy(now.old) >= percent("threshold", bootstrap_percent_), {});
  return test(now, "cms_forecast",
              duration("needed", ahead->cycle_time + scavenge_period_.mean()) > duration("left", ahead->time_left),
              {bytes("room", ahead->room), bytes("per_second", ahead->bytes_per_second)});
}

bool CycleTrigger::test(const Situation& now, std::string_view rule, const Comparison& comparison,
                        std::initializer_list<Figure> figures) {
  return now.follows_collection ? vm_.decide(rule, comparison, figures) : vm_.notice(rule, comparison, figures);
}

bool CycleTrigger::because(bool holds, std::string_view rule) {
  if (holds) vm_.note(rule);
  return holds;
}

void CycleTrigger::on_scavenge(Nanos start, Bytes promoted) {
  if (last_scavenge_) scavenge_period_.sample(static_cast<double>(start - *last_scavenge_));
  last_scavenge_ = start;
  consumed_per_scavenge_.sample(static_cast<double>(promoted + std::exchange(allocated_since_scavenge_, 0)));
}

void CycleTrigger::on_cycle_begin() {
  cycle_start_ = vm_.now();
  is_requested = old_grew_for_request = false;
}

void CycleTrigger::on_cycle_end() {
  cycle_time_.sample(static_cast<double>(vm_.now() - cycle_start_));
  metaspace_is_full = false;
}

}  // namespace gcsim
