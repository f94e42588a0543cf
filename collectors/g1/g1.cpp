// The barriers, and the pauses that move objects. Concurrent marking is in marking_cycle.cpp.
#include "collectors/g1/g1.h"

#include <algorithm>
#include <utility>

#include "collectors/g1/evacuation.h"
#include "collectors/shared/causes.h"
#include "sim/time/prices.h"

namespace gcsim::g1 {
namespace {

std::string_view name_of(Evacuating type) {
  if (type == Evacuating::concurrent_start) return pauses::concurrent_start;
  return type == Evacuating::prepare_mixed ? pauses::prepare_mixed : "";
}

}  // namespace

G1::G1(Vm& vm)
    : vm_{vm},
      regions_{vm},
      profile_{regions_.profile},
      remembered_{vm, regions_},
      eden_{regions_, vm.heap.tlabs.rules().min_size},
      marker_{vm, regions_},
      eager_reclaim_{vm, regions_, remembered_, marker_},
      policy_{vm, regions_, remembered_},
      cycle_{vm, regions_, remembered_, marker_, eager_reclaim_, policy_},
      workers_{vm.config, flags::ParallelGCThreads},
      history_{vm.config},
      idle_interval_{millis_of(vm.config, flags::G1PeriodicGCInterval)} {
  vm.barriers.marks_cards = true;
  set_alarm();
}

// One barrier keeps marking's snapshot whole, and the other keeps the remembered sets complete.
void G1::on_store(ObjectId holder, std::uint32_t slot, ObjectId previous, ObjectId value) {
  marker_.on_overwrite(holder, slot, previous);
  if (vm_.heap.is_old(holder)) remembered_.on_store(holder, slot, value);
}

bool G1::before_stores(ObjectId holder, std::uint32_t first, std::span<const ObjectId> values) {
  for (std::uint32_t slot = first; vm_.barriers.every_store && slot < first + values.size(); ++slot) {
    marker_.on_overwrite(holder, slot, vm_.heap[holder].slots()[slot]);
  }
  if (vm_.heap.is_old(holder)) remembered_.on_stores(holder, first, values);
  return true;
}

// Every pause but remark, cleanup and the full collection is this one. They differ in what they add to it.
void G1::collect_young(Cause cause) {
  cycle_.get_going();
  const Evacuating type = policy_.choose_pause(cause);
  const PauseKind kind = type == Evacuating::mixed ? PauseKind::mixed : PauseKind::young;
  Pause pause{vm_, kind, cause, {.name = name_of(type), .threads = workers_.choose(regions_.capacity())}};
  const unsigned threshold = choose_tenuring_threshold();
  const Nanos waited = cycle_.wait_for_root_region_scan();

  const RegionList eden_as_filled = eden_.close();
  const CollectionSet set = policy_.choose_collection_set(type);
  eager_reclaim_.doubt();

  const Evacuation::Plan plan{set, threshold, survivor_limit_, policy_.dirty_cards_for_one_pause()};
  Evacuation evacuation{vm_, regions_, remembered_, history_, pause.record, plan};
  evacuation.copy_from_roots();
  evacuation.copy_from_cards();
  evacuation.copy_the_rest();
  policy_.learn_survival(type, set, eden_as_filled);
  {
    const Phase phase{vm_, pause.record.id, phases::free_regions};
    evacuation.free_collection_set();
    eager_reclaim_.free_unreached();
  }

  vm_.heap.soft_clock.used_after_old_collection = regions_.used();
  evacuation.times.root_scan_wait = waited;
  const bool marks = policy_.end_pause(type, pause.record, set, evacuation.times);
  if (type == Evacuating::concurrent_start) cycle_.start(marks);
  vm_.events.emit(evacuation.times);
  vm_.events.emit(RegionStates{regions_});
}

// G1 has no survivor space, only a limit on survivor regions. The ages are those that the last pause left.
unsigned G1::choose_tenuring_threshold() {
  const std::uint64_t ratio = std::clamp<std::uint64_t>(vm_.config.flags.number(flags::SurvivorRatio), 1, UINT32_MAX);
  const std::size_t limit = divide_up(policy_.young().target(), ratio);
  const std::size_t available = regions_.free() + regions_.uncommitted();
  survivor_limit_ = profile_.survivor_limit_follows_free_regions ? std::min(limit, available) : limit;
  return history_.ages.choose_threshold(vm_, limit * regions_.size);
}

// The last resort, which all the rest of G1 is there to avoid.
void G1::collect_full(Cause cause, Effort effort) {
  // For Metaspace it shares a safepoint with the pause that starts a cycle, so the marking thread wakes inside it.
  if (!is_for_metaspace(cause)) cycle_.get_going();
  const unsigned workers = compacting_workers(vm_.config, regions_, workers_.choose(regions_.capacity()));
  const Pause pause{vm_, PauseKind::full, cause, {.threads = workers, .operation = "G1CollectFull"}};
  cycle_.wait_for_root_region_scan();
  cycle_.abort();
  if (profile_.compaction != Compaction::one_thread) cycle_.lend_bitmap();
  policy_.begin_full_collection();
  eden_.close();

  compact_heap(vm_, regions_, remembered_, pause.record, effort);
  if (!std::exchange(has_compacted_, true)) vm_.spend(prices::first_region_reset, {});

  vm_.heap.metaspace.resize();
  policy_.end_full_collection(pause.record);
  vm_.events.emit(RegionStates{regions_});
}

HeapUsage G1::usage() const {
  const auto of = [&](Role role) { return Usage{regions_.used(role), regions_.count(role) * regions_.size}; };
  HeapUsage usage{.total = {regions_.used(), regions_.capacity(), 0, vm_.config.heap.max},
                  .eden = of(Role::eden),
                  .from = of(Role::survivor),
                  .to = {0, survivor_limit_ * regions_.size},
                  .old = of(Role::old),
                  .humongous = of(Role::humongous)};
  usage.young = {usage.eden.used + usage.from.used, policy_.young().target() * regions_.size};
  usage.old.used += of(Role::archive).used;
  usage.old.capacity += of(Role::archive).capacity;
  return usage;
}

void G1::verify() {
  regions_.verify();
  remembered_.verify();
}

}  // namespace gcsim::g1
