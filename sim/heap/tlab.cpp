#include "sim/heap/tlab.h"

#include <algorithm>
#include <utility>

namespace gcsim {

Tlabs::Tlabs(const Rules& rules) : rules_{rules}, parked_(1) { allocating_threads_.sample(1); }

template <class Action>
void Tlabs::for_each(Action action) {
  for (unsigned thread = 0; thread < parked_.size(); ++thread) {
    Tlab& tlab = thread == running_ ? current : parked_[thread];
    if (tlab.desired != 0) action(tlab);
  }
}

void Tlabs::switch_to(unsigned thread) {
  if (thread >= parked_.size()) parked_.resize(thread + 1);
  parked_[running_] = current;
  current = parked_[thread];
  running_ = thread;
}

void Tlabs::set_aside_other_threads() {
  for (unsigned thread = 0; thread < parked_.size(); ++thread) {
    if (thread != running_ && parked_[thread].refilled) ++refilled_but_set_aside_;
    parked_[thread] = {};
  }
}

Bytes Tlabs::bounded(double size, Bytes largest) const {
  // TLABSize may be any 64-bit number, which a double rounds to more than `Bytes` holds.
  constexpr double above_any_heap = 0x1p50;
  const auto wanted = static_cast<Bytes>(std::min(size, above_any_heap));
  return std::min(std::max(align_down(wanted, word_size), smallest()), largest);
}

void Tlabs::start_thread(Bytes eden_capacity, Bytes largest) {
  const auto eden = static_cast<double>(eden_capacity);
  const double threads = std::max(1.0, std::round(allocating_threads_.mean()));
  const double size = rules_.fixed_size != 0 ? static_cast<double>(rules_.fixed_size) : eden / threads / rules_.refills;
  current.desired = bounded(size, largest);
  current.share.sample(static_cast<double>(current.desired * rules_.refills) / std::max(eden, 1.0));
}

void Tlabs::refill(const Placement& buffer) {
  current.give_up();
  current.bottom = current.top = buffer.address;
  current.end = buffer.address + buffer.size - rules_.end_reserve;
  current.residents = buffer.residents;
  current.waste_limit = align_down(current.desired / 64, word_size);
  current.refilled = true;
}

void Tlabs::retire_all(Bytes eden_used, Bytes eden_capacity) {
  unsigned allocating = std::exchange(refilled_but_set_aside_, 0);
  for_each([&](Tlab& tlab) {
    // A nearly empty eden, as before `System.gc()`, says little about the thread's habits.
    if (tlab.refilled && eden_used > eden_capacity / 2) {
      tlab.share.sample(std::min(1.0, static_cast<double>(tlab.allocated) / static_cast<double>(eden_used)));
    }
    allocating += tlab.refilled ? 1 : 0;
    // HotSpot takes the sample first, so what is in the last buffer counts towards the next one.
    tlab.allocated = 0;
    tlab.give_up();
    tlab.refilled = false;
  });
  if (allocating > 0) allocating_threads_.sample(allocating);
}

void Tlabs::resize_all(Bytes eden_capacity, Bytes largest) {
  if (!rules_.resize) return;
  for_each([&](Tlab& tlab) {
    tlab.desired = bounded(tlab.share.mean() * static_cast<double>(eden_capacity) / rules_.refills, largest);
  });
}

}  // namespace gcsim
