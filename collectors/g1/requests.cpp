// The collections that no allocation causes: those for the program, a tool, Metaspace, the GC locker or the timer.
#include "collectors/g1/g1.h"

namespace gcsim::g1 {

using namespace figures;

void G1::collect(Cause cause) {
  if (cause == causes::gc_locker) return collect_young_on_request(cause, "G1CollectForAllocation");
  if (is_explicit(cause) && vm_.config.flags.on(flags::ExplicitGCInvokesConcurrent)) return run_cycle(cause);
  collect_full(cause, is_last_for_metaspace(cause) ? Effort::last_attempt : Effort::usual);
}

void G1::collect_young_on_request(Cause cause, std::string_view operation) {
  const Safepoint safepoint{vm_, operation};
  collect_young(cause);
  if (!profile_.full_heap_upgrades_any_pause || regions_.free() + regions_.uncommitted() > 0) return;
  vm_.note(rules::pause_upgraded);
  collect_full(compaction_pause, Effort::clearing_soft_references);
}

void G1::start_cycle(Cause cause) {
  policy_.ask_for_marking();
  if (!vm_.collection_is_held_back()) collect_young_on_request(cause, profile_.start_marking_operation);
}

// The caller waits for a whole cycle, while other threads could run.
void G1::run_cycle(Cause cause) {
  const auto is_over = [&] { return !cycle_.is_running(); };
  vm_.wait_for(is_over);
  start_cycle(cause);
  vm_.wait_for(is_over);
}

bool G1::start_cycle_for_metaspace() {
  if (!vm_.config.flags.on(flags::ClassUnloadingWithConcurrentMark)) return false;
  if (cycle_.is_running()) return true;
  policy_.ask_for_marking();
  if (vm_.collection_is_held_back()) return true;
  const Safepoint safepoint{vm_, "CollectForMetadataAllocation"};
  collect_young(causes::metadata_threshold);
  return true;
}

void G1::wake() {
  if (cycle_.is_running()) {
    cycle_.wake();
  } else {
    collect_if_idle();
  }
  if (!cycle_.is_running()) set_alarm();
}

// An idle program would otherwise keep its garbage, and the memory under it, for ever.
void G1::collect_if_idle() {
  const auto idle = duration("idle", policy_.time_since_last_pause()) >= duration("interval", idle_interval_);
  if (!vm_.notice("g1_heap_is_idle", idle)) return;
  if (vm_.config.flags.on(flags::G1PeriodicGCInvokesConcurrent)) return start_cycle(periodic_collection);
  if (!vm_.collection_is_held_back()) collect_full(periodic_collection, Effort::usual);
}

void G1::set_alarm() {
  if (idle_interval_ > 0) vm_.sleep_until((vm_.now() / idle_interval_ + 1) * idle_interval_);
}

void G1::shut_down() {
  if (profile_.exit_aborts_marking) {
    cycle_.get_going();
    cycle_.wait_for_root_region_scan();
    cycle_.abort();
  }
  vm_.wait_for([&] { return !cycle_.is_running(); });
  vm_.events.emit(RegionStates{regions_});
}

}  // namespace gcsim::g1
