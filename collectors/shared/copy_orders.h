#pragma once

#include <cstddef>

#include "collectors/shared/scavenge.h"

namespace gcsim {

/// Cheney's order, in which the copies are the queue. The survivors and the promoted objects take turns.
class BreadthFirstScavenge final : public Scavenge {
 public:
  BreadthFirstScavenge(Vm& vm, YoungGeneration& young, OldToYoung& old_to_young, const Plan& plan);

  void drain() override;

 private:
  void drain(ScanTasks& queue);

  ScanTasks promoted_;
};

/// The order of a worker with a stack: it copies all of an object's children, and then scans the last of them.
class DepthFirstScavenge : public Scavenge {
 public:
  using Scavenge::Scavenge;

  /// Copies that share of the JVM's own objects ahead of all that is waiting.
  void trace_jvm_roots(unsigned percent);
  void drain() override;

 protected:
  /// Follows one reference to its end before the next, until that many tasks are left.
  void drain_slot_by_slot(std::size_t left_waiting);
};

}  // namespace gcsim
