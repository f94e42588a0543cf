#include "collectors/shared/copy_orders.h"

#include <algorithm>
#include <utility>

#include "collectors/shared/scavenge_steps.h"

namespace gcsim {
namespace {

// For the JVM's own objects, among which no two paths meet.
Bytes young_bytes_behind(const Heap& heap, ObjectList pending) {
  Bytes total = 0;
  while (!pending.empty()) {
    const ObjectId id = pending.back();
    pending.pop_back();
    if (heap.is_old(id)) continue;
    total += heap[id].size();
    pending.insert(pending.end(), heap[id].slots().begin(), heap[id].slots().end());
  }
  return total;
}

}  // namespace

BreadthFirstScavenge::BreadthFirstScavenge(Vm& vm, YoungGeneration& young, OldToYoung& old_to_young, const Plan& plan)
    : Scavenge{vm, young, old_to_young, plan} {
  promoted_tasks_ = &promoted_;
}

void BreadthFirstScavenge::drain() {
  while (!tasks_.empty() || !promoted_.empty()) {
    drain(tasks_);
    drain(promoted_);
  }
}

[[gnu::flatten]] void BreadthFirstScavenge::drain(ScanTasks& queue) {
  constexpr std::size_t worth_dropping = 4096;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (next >= worth_dropping && 2 * next > queue.size()) {
      queue.erase(queue.begin(), queue.begin() + static_cast<std::ptrdiff_t>(std::exchange(next, 0)));
    }
    vm_.heap.objects.prefetch_ahead(next, queue.size(), [&](std::size_t at) { return queue[at].holder; });
    scan(queue[next]);
  }
  queue.clear();
}

[[gnu::flatten]] void DepthFirstScavenge::drain() {
  while (!tasks_.empty()) {
    const ScanTask task = pop_slice(tasks_, vm_.heap.objects);
    forerunner_.run_before(task);
    scan(task);
  }
}

[[gnu::flatten]] void DepthFirstScavenge::drain_slot_by_slot(std::size_t left_waiting) {
  while (tasks_.size() > left_waiting) {
    vm_.heap.objects.prefetch_below(std::span{tasks_}.subspan(left_waiting), &ScanTask::holder);
    scan_next_reference();
  }
}

void DepthFirstScavenge::trace_jvm_roots(unsigned percent) {
  const Bytes own_work = young_bytes_behind(vm_.heap, vm_.heap.roots.jvm);
  const Bytes enough = copied() + own_work * percent / 100;
  const std::size_t waiting = tasks_.size();
  for (const ObjectId root : vm_.heap.roots.jvm) evacuate(root);
  while (tasks_.size() > waiting && copied() < enough) scan_next_reference();
  std::rotate(tasks_.begin(), tasks_.begin() + static_cast<std::ptrdiff_t>(waiting), tasks_.end());
}

}  // namespace gcsim
