#include "collectors/parallel/parallel_scavenge.h"

#include "collectors/shared/scavenge_steps.h"

namespace gcsim {
namespace {

constexpr std::size_t references_left_to_steal = 64;
// An idle worker steals those when about this much of the JVM's own objects has been copied.
constexpr unsigned percent_done_at_first_steal = 83;

}  // namespace

// A worker keeps its first few references waiting, so that the others have something to steal.
[[gnu::flatten]] void ParallelScavenge::scan_card(ScanTask card) {
  const std::size_t backlog = works_alone() ? 0 : references_left_to_steal;
  for (; card.first < card.end && tasks_.size() < backlog; ++card.first) {
    const ObjectId child = vm_.heap[card.holder].slots()[card.first];
    if (!vm_.heap.is_old(child)) tasks_.emplace_back(card.holder, card.first, card.first + 1);
  }
  scan_old(card);
  drain_slot_by_slot(backlog);
}

void ParallelScavenge::let_idle_worker_finish_jvm_roots(std::size_t young_objects) {
  constexpr std::size_t many = 1000;
  if (young_objects > many && !works_alone()) trace_jvm_roots(100);
}

void ParallelScavenge::copy_from_stacks() {
  for (const ObjectId root : vm_.heap.roots.stack) evacuate(root);
  if (works_alone()) drain();
}

void ParallelScavenge::copy_from_jvm_roots() { trace_jvm_roots(works_alone() ? 100 : percent_done_at_first_steal); }

}  // namespace gcsim
