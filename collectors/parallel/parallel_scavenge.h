#pragma once

#include "collectors/shared/copy_orders.h"

namespace gcsim {

/// Parallel's order of copying. Its workers queue references, not objects, and so follow each one to its end.
class ParallelScavenge final : public DepthFirstScavenge {
 public:
  ParallelScavenge(Vm& vm, YoungGeneration& young, OldToYoung& old_to_young, const Plan& plan)
      : DepthFirstScavenge{vm, young, old_to_young, plan} {
    reach_from_cards_ = Forerunner::Reach::all;
  }

  /// A few large arrays can fill the survivor space at once, but many objects take long enough for that.
  void let_idle_worker_finish_jvm_roots(std::size_t young_objects);
  /// Copies the variables' own objects. Another worker steals the oldest references, so inner frames get their turn
  /// early.
  void copy_from_stacks();
  /// As far as the worker gets before another steals the references that are waiting.
  void copy_from_jvm_roots();
  void drain() override { drain_slot_by_slot(0); }

 private:
  void scan_card(ScanTask card) override;
  bool works_alone() const { return plan_.threads == 1; }
};

}  // namespace gcsim
