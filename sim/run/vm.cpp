#include "sim/run/vm.h"

#include <utility>

#include "sim/base/errors.h"
#include "sim/heap/verifier.h"
#include "sim/jvm/shared_flags.h"
#include "sim/run/runtime_profile.h"
#include "sim/time/cost.h"

namespace gcsim {

Vm::Vm(const Config& run_config, std::int64_t seed)
    : config{run_config},
      heap{Layout::of(config.compressed_oops, config.compressed_class_pointers), Tlabs{tlab_rules(config)},
           Metaspace{metaspace_rules(config)}},
      jitter_{config.jitter, seed},
      verifies_{config.flags.on(flags::VerifyAfterGC) || !config.broken_barrier.empty()} {}

HeapUsage Vm::usage() const {
  HeapUsage usage = collector->usage();
  usage.metaspace = heap.metaspace.usage();
  return usage;
}

bool Vm::decide(std::string_view rule, const Comparison& comparison, std::initializer_list<Figure> figures) {
  events.emit(Decision{rule, comparison, figures});
  return comparison.holds;
}

[[gnu::noinline]] void Vm::tell_watchers(const ObjectAction& action) { events.emit(action); }

void Vm::note(std::string_view rule, std::initializer_list<Figure> figures) {
  events.emit(Decision{rule, std::nullopt, figures});
}

ObjectId Vm::split(ObjectId cohort, Bytes size) {
  const ObjectId rest = heap.objects.split(cohort, size);
  act({ObjectAction::split, cohort, rest});
  return rest;
}

void Vm::tell_of_move(ObjectId id, Address from, std::string_view why) {
  if (from != heap[id].address) tell_watchers({.verb = ObjectAction::moved, .object = id, .from = from, .why = why});
}

void Vm::sweep(ObjectList& list) {
  if (events.watched()) {
    for (const ObjectId id : list) {
      if (!heap.objects.is_marked(id)) act({ObjectAction::freed, id});
    }
    for (const auto& [site, tally] : heap.unrecorded.condemned)
      events.emit(GarbageFreed{site, tally.count, tally.size});
  }
  heap.unrecorded.condemned.clear();
  heap.objects.sweep(list);
}

void Vm::sweep_young(std::span<Space* const> spaces) {
  std::size_t objects = 0;
  for (Space* space : spaces) {
    if (events.watched()) sweep(space->objects);
    objects += space->objects.size();
    space->objects.clear();
  }
  heap.unrecorded.condemned.clear();
  if (!events.watched()) heap.objects.sweep_young(objects);
}

Cost Vm::cost(const Price& price, const Work& work, unsigned threads) {
  return jitter_.vary(cost_of(price, work, threads, config.cpus));
}

Nanos Vm::spend(const Price& price, const Work& work, unsigned threads) {
  const Cost spent = cost(price, work, threads);
  moment.clock.spend(spent);
  return spent.elapsed;
}

void Vm::work_for(const Cost& cost) {
  moment.clock.add_cpu(cost.cpu);
  wake_time_ = now() + std::max<Nanos>(cost.elapsed, 1);
  collector_is_working_ = true;
  work_set_in_safepoint_ = safepoint_depth_ > 0;
}

void Vm::sleep_until(Nanos time) {
  wake_time_ = time;
  collector_is_working_ = false;
}

void Vm::run_without_safepoint(Cost cost) {
  cannot_stop_until_ = now() + cost.elapsed;
  run_for(cost);
}

void Vm::wait_until(Nanos time) {
  while (next_deadline() <= time) meet_deadline();
  moment.clock.wait_until(time);
}

void Vm::wait_for_next_wake() {
  ensure(next_deadline() != never, "the mutator waits at {} ns for a collector that has nothing to do", now());
  meet_deadline();
}

void Vm::meet_deadline() {
  moment.clock.wait_until(next_deadline());
  if (locked_until_ <= wake_time_) {
    locked_until_ = never;
    if (std::exchange(collection_is_owed_, false)) collector->collect(causes::gc_locker);
    return;
  }
  const std::size_t objects = heap.objects.count();
  sleep_until(never);
  collector->wake();
  // A lost object should be caught before its id is used again. Where none is expected, a trace of the whole heap
  // waits until enough has been freed to be worth it.
  freed_since_verifying_ += excess(objects, heap.objects.count());
  if (freed_since_verifying_ > (config.broken_barrier.empty() ? objects / 4 : 0)) verify();
}

void Vm::hold_collections_until(Nanos time) {
  // Threads that arrive while a collection is owed must wait for it.
  if (collection_is_owed_) wait_for_gc_locker();
  locked_until_ = locked_until_ == never ? time : std::max(locked_until_, time);
}

bool Vm::collection_is_held_back() {
  if (locked_until_ == never) return false;
  if (!std::exchange(collection_is_owed_, true)) {
    note("gc_locker_holds_collection", {figures::duration("wait", locked_until_ - now())});
  }
  return true;
}

void Vm::verify() {
  freed_since_verifying_ = 0;
  if (!verifies_) return;
  verify_heap(heap, collector->areas());
  if (config.broken_barrier.empty()) collector->verify();
}

}  // namespace gcsim
