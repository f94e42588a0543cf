#include "collectors/shared/free_ratio_sizing.h"

#include <algorithm>

#include "sim/jvm/shared_flags.h"

namespace gcsim {

using namespace figures;

FreeRatioSizing::FreeRatioSizing(Vm& vm, const HeapSizes& limits)
    : vm_{vm}, limits_{limits}, smallest_step_{vm.config.flags.number(flags::MinHeapDeltaBytes)} {}

Bytes FreeRatioSizing::grown_for(Bytes request, Bytes capacity) const {
  for (const Bytes step : {std::max(request, smallest_step_), request}) {
    if (capacity + align_up(step, page) <= limits_.max) return capacity + align_up(step, page);
  }
  return limits_.max;
}

Bytes FreeRatioSizing::after_collection(Bytes used, Bytes capacity, Bytes capacity_at_start) {
  const FlagValues& values = vm_.config.flags;
  const Bytes least = std::max(capacity_for(used, values.number(flags::MinHeapFreeRatio)), limits_.initial);
  const Bytes most = std::max(capacity_for(used, values.number(flags::MaxHeapFreeRatio)), limits_.initial);
  if (capacity <= most) damping_.reset();

  if (capacity < least) {
    if (least - capacity < smallest_step_ || capacity == limits_.max) return capacity;
    const Bytes grown = std::min(capacity + align_up(std::min(least, limits_.max) - capacity, page), limits_.max);
    vm_.decide("old_too_full", bytes("capacity", capacity) < bytes("least", least),
               {bytes("used", used), bytes("to", grown)});
    return grown;
  }

  const unsigned step = damping_.percent();
  Bytes cut = excess(capacity, most);
  if (cut > 0 && values.on(flags::ShrinkHeapInSteps)) cut = damping_.step(cut);
  // What the scavenge added for promotion is taken back if the collection has made it needless.
  cut = std::max(cut, std::min(excess(capacity, capacity_at_start), capacity - least));
  const Bytes shrunk = cut >= smallest_step_ ? capacity - align_down(cut, page) : capacity;
  vm_.notice("old_too_empty", bytes("capacity", capacity) > bytes("most", most),
             {bytes("used", used), percent("step", step), bytes("to", shrunk)});
  return shrunk;
}

}  // namespace gcsim
