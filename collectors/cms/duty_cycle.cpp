#include "collectors/cms/duty_cycle.h"

#include <algorithm>

#include "collectors/cms/events.h"
#include "collectors/cms/flags.h"

namespace gcsim {
namespace {

// One step is a quarter of the share, or this much if that is more.
constexpr unsigned step_up = 15;
constexpr unsigned step_down = 5;
constexpr double least_time_left = 10 * millisecond;

unsigned percent_of(const FlagValues& values, const Flag& flag) {
  return static_cast<unsigned>(std::min<std::uint64_t>(values.number(flag), 100));
}

}  // namespace

DutyCycle::DutyCycle(Vm& vm, const Space& eden)
    : vm_{vm}, eden_{eden}, percent_{percent_of(vm.config.flags, flags::CMSIncrementalDutyCycle)} {}

bool DutyCycle::allows_work() const {
  const Bytes margin = eden_.capacity() * (100 - percent_) / 200;
  return percent_ > 0 && eden_.used() >= margin && eden_.free() >= margin;
}

void DutyCycle::pace(const CycleTrigger::Forecast& forecast) {
  if (!vm_.config.flags.on(flags::CMSIncrementalPacing)) return;
  const double needed = 100 * forecast.cycle_time / std::max(forecast.time_left, least_time_left);
  const unsigned lowest = percent_ - std::min(percent_, std::max(percent_ / 4, step_down));
  const unsigned highest = percent_ + std::max(percent_ / 4, step_up);
  percent_ = std::clamp(static_cast<unsigned>(std::min(needed, 100.0)), lowest, highest);
  percent_ = std::max(percent_, percent_of(vm_.config.flags, flags::CMSIncrementalDutyCycleMin));

  cms::DutyCyclePaced paced;
  paced.percent = percent_;
  vm_.events.emit(paced);
}

}  // namespace gcsim
