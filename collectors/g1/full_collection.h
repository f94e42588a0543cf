#pragma once

#include "collectors/g1/remembered_sets.h"
#include "collectors/shared/effort.h"
#include "sim/events/events.h"

namespace gcsim::g1 {

/// How many of `workers` compact. Each may leave one region partly filled, which a small heap cannot afford.
unsigned compacting_workers(const Config& config, const Regions& regions, unsigned workers);

/// Marks the whole heap and slides the live objects into the lowest regions, around the humongous ones. All become old.
void compact_heap(Vm& vm, Regions& regions, RememberedSets& remembered, const PauseRecord& pause, Effort effort);

}  // namespace gcsim::g1
