// When to collect, and what. Allocation is in allocation.cpp.
#include "collectors/parallel/parallel.h"

#include <algorithm>
#include <array>

#include "collectors/parallel/fixed_plabs.h"
#include "collectors/parallel/flags.h"
#include "collectors/parallel/parallel_scavenge.h"
#include "collectors/shared/causes.h"
#include "collectors/shared/mark_compact.h"
#include "collectors/shared/plabs.h"
#include "sim/run/pause.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using namespace figures;

std::string_view operation_for(Cause cause) {
  return is_for_metaspace(cause) ? "CollectForMetadataAllocation" : "ParallelGCSystemGC";
}

}  // namespace

Parallel::Parallel(Vm& vm, const GenerationSizes& sizes)
    : CardMarkingCollector{vm},
      profile_{parallel_profiles[vm.config.jdk]},
      workers_{vm.config, flags::ParallelGCThreads},
      old_{sizes.old, vm.config.flags.number(flags::MinHeapDeltaBytes)},
      young_{sizes.old.max, sizes.young, vm.config.flags.number(flags::InitialSurvivorRatio)},
      policy_{vm, young_, old_},
      overhead_limit_{vm},
      parallel_old_{vm, old_, young_} {}

void Parallel::collect(Cause cause) {
  const Safepoint safepoint{vm_, operation_for(cause)};
  if (cause == causes::gc_locker) {
    collect_young(cause);
  } else {
    collect_both(cause, is_last_for_metaspace(cause) ? SoftReferences::clear_all : SoftReferences::by_age);
  }
}

bool Parallel::collect_young(Cause cause) {
  const bool needs_full =
      !scavenge(cause) || (profile_.collects_on_forecast &&
                           vm_.notice("parallel_next_promotion_would_not_fit",
                                      bytes("expected", policy_.expected_promotion()) > bytes("free", old_.free())));
  if (needs_full) collect_full(causes::ergonomics, SoftReferences::by_age);
  return needs_full;
}

void Parallel::collect_both(Cause cause, SoftReferences policy) {
  if (vm_.config.flags.on(flags::ScavengeBeforeFullGC) && scavenge(cause)) vm_.note("parallel_scavenged_before_full");
  collect_full(cause, policy);
}

bool Parallel::scavenge(Cause cause) {
  if (!promotion_looks_safe()) return false;

  Pause pause{vm_, PauseKind::young, cause, {.threads = workers_.choose(usage().total.capacity)}};
  const bool overflowed = copy_survivors(pause.record);
  policy_.record_pause(pause.record);
  if (pause.record.failed) return false;

  young_.flip_survivors();
  overhead_limit_.after_scavenge();
  policy_.adapt_after_scavenge(pause.record, overflowed);
  return true;
}

bool Parallel::promotion_looks_safe() {
  if (vm_.notice("to_space_is_occupied", bytes("used", young_.to.used()) > bytes("empty", 0))) return false;
  const Bytes available = (profile_.counts_on_growth ? old_.limits.max : old_.capacity()) - old_.used();
  const Bytes expected = std::min(policy_.expected_promotion(), young_.used());
  return vm_.decide("parallel_promotion_is_safe", bytes("available", available) > bytes("expected", expected),
                    {bytes("padded_mean", policy_.expected_promotion()), bytes("young_used", young_.used())});
}

bool Parallel::copy_survivors(PauseRecord& pause) {
  const Phase phase{vm_, pause.id, "scavenge", pause.threads};
  FixedPlabs survivors{vm_.heap, young_.to, plab_size(vm_.config, flags::YoungPLABSize)};
  FixedPlabs old{vm_.heap, old_, plab_size(vm_.config, flags::OldPLABSize),
                 [this](Bytes size) { return old_.grow(size); }};
  // The first scavenge finds the workers' stacks and queues untouched.
  if (pause.id == 0) vm_.spend(prices::first_parallel_copy, {});

  ParallelScavenge scavenge{
      vm_, young_, old_to_young_, {survivors, old, policy_.tenuring_threshold(), prices::parallel_copy, pause.threads}};
  scavenge.copy_from_dirty_cards();
  scavenge.let_idle_worker_finish_jvm_roots(young_.eden.objects.size() + young_.from.objects.size());
  if (profile_.scans_stacks_early) scavenge.copy_from_stacks();
  scavenge.copy_from_jvm_roots();
  if (!profile_.scans_stacks_early) scavenge.copy_from_stacks();
  scavenge.copy_from_roots();
  scavenge.drain();
  scavenge.finish(pause);
  return survivors.has_given_up();
}

void Parallel::collect_full(Cause cause, SoftReferences policy) {
  if (overhead_limit_.is_near()) policy = SoftReferences::clear_all;
  const bool is_parallel = vm_.config.flags.on(flags::UseParallelOldGC);

  Pause pause{vm_, PauseKind::full, cause, {.threads = is_parallel ? workers_.choose(usage().total.capacity) : 1}};
  if (is_parallel) {
    parallel_old_.collect(pause.record, policy);
  } else {
    compact_serially(pause.record, policy);
  }
  const bool young_is_empty = young_.used() + young_.to.used() == 0;
  if (!young_is_empty) vm_.note("old_could_not_take_all", {bytes("left_in_young", young_.used() + young_.to.used())});
  old_to_young_.rebuild(old_.objects, young_is_empty);
  vm_.heap.metaspace.resize();

  policy_.record_pause(pause.record);
  policy_.adapt_after_full_collection(pause.record);
  if (!is_asked_for(cause)) overhead_limit_.after_full_collection(policy_, young_, old_);
}

// Serial Old, which here may leave dead space in every space.
void Parallel::compact_serially(const PauseRecord& pause, SoftReferences policy) {
  ++serial_compactions_;
  const auto lazily = [&](Space& space) -> SpaceToCompact {
    if (policy == SoftReferences::clear_all) return {space};
    return {space, dead_space_allowed(vm_.config, space, serial_compactions_)};
  };
  const std::array spaces{lazily(old_), lazily(young_.eden), lazily(young_.from), lazily(young_.to)};
  mark_compact(vm_, pause.id, spaces, policy);
}

HeapUsage Parallel::usage() const {
  HeapUsage usage = young_.usage_with(old_.usage(), young_.limits.max);
  // Eden grows within what the young generation has committed, which the gaps make more than its spaces.
  usage.eden.reserved = young_.end() - young_.eden.bottom;
  return usage;
}

std::vector<Area> Parallel::areas() const { return young_.areas_with(Area::of(old_, Role::old, "old")); }

}  // namespace gcsim
