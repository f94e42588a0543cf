#pragma once

#include "collectors/cms/trigger.h"
#include "sim/run/vm.h"

namespace gcsim {

/// Incremental mode, made for machines with one or two CPUs. Cycles follow each other without a trigger, but mark and
/// sweep only while eden fills through its middle.
class DutyCycle {
 public:
  DutyCycle(Vm& vm, const Space& eden);

  bool allows_work() const;
  /// After a collection: moves the share toward what finishes the cycle in time.
  void pace(const CycleTrigger::Forecast& forecast);

 private:
  Vm& vm_;
  const Space& eden_;
  unsigned percent_;
};

}  // namespace gcsim
