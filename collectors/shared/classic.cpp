// When to collect, and what. Allocation is in classic_allocation.cpp, and resizing in classic_sizing.cpp.
#include "collectors/shared/classic.h"

#include <algorithm>
#include <array>

#include "collectors/shared/causes.h"
#include "collectors/shared/copy_orders.h"
#include "collectors/shared/generation_events.h"
#include "sim/jvm/shared_flags.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using namespace figures;

// ParNew keeps its queue short while it scans the JVM's roots, so it has copied nearly all behind them by their end.
constexpr unsigned percent_traced_before_stacks = 95;

std::string_view operation_for(Cause cause) {
  if (cause == causes::allocation_failure) return "GenCollectForAllocation";
  return is_for_metaspace(cause) ? "CollectForMetadataAllocation" : "GenCollectFull";
}

}  // namespace

// The young generation.

// A scavenge is risky when the old generation may not hold what it promotes. It is then declined.
void Classic::scavenge(PauseRecord& pause) {
  const Phase phase{vm_, pause.id, "scavenge", threads_};
  const Nanos start = vm_.now();
  GenerationCollected part;
  part.before = pause.before.young;
  part.declined = !decide_to_scavenge();
  if (part.declined) {
    vm_.spend(prices::declined_copy, {});
  } else {
    part.failed_sizes = copying_ == Copying::serial ? copy_alone(pause) : copy_in_parallel(pause);
  }
  scavenge_would_fail_ = part.declined || pause.failed;
  promoted_.sample_ignoring_zero_spread(static_cast<double>(excess(old_usage().used, pause.before.old.used)));
  after_scavenge(pause);

  part.after = usage().young;
  part.duration = vm_.now() - start;
  vm_.events.emit(part);
}

std::vector<Bytes> Classic::copy_survivors(Scavenge& scavenge, PauseRecord& pause) {
  scavenge.copy_from_roots();
  scavenge.copy_from_dirty_cards();
  scavenge.copy_from_static_field();
  scavenge.drain();
  scavenge.finish(pause);

  young_.flip_survivors();
  if (!scavenge.promotion_failed()) tenuring_threshold_ = scavenge.ages().choose_threshold(vm_, young_.to.capacity());
  return scavenge.failed_sizes();
}

std::vector<Bytes> Classic::copy_alone(PauseRecord& pause) {
  ExactTarget survivors{vm_.heap, young_.to};
  const std::unique_ptr<CopyTarget> old = promotion_target();
  const Scavenge::Plan plan{survivors, *old, tenuring_threshold_, prices::serial_copy};
  BreadthFirstScavenge scavenge{vm_, young_, old_to_young_, plan};
  return copy_survivors(scavenge, pause);
}

std::vector<Bytes> Classic::copy_in_parallel(PauseRecord& pause) {
  PlabTarget survivors{vm_.heap, young_.to, survivor_plabs_.size(), smallest_plab};
  const std::unique_ptr<CopyTarget> old = promotion_target();
  const Scavenge::Plan plan{survivors, *old, tenuring_threshold_, prices::buffered_copy, threads_};
  DepthFirstScavenge scavenge{vm_, young_, old_to_young_, plan};
  scavenge.trace_jvm_roots(percent_traced_before_stacks);
  std::vector<Bytes> failed_sizes = copy_survivors(scavenge, pause);
  survivor_plabs_.adapt(survivors.use(), threads_);
  return failed_sizes;
}

// The promotion guarantee: old, grown to its limit, must hold what scavenges have lately promoted, or all of young.
Comparison Classic::promotion_fits() const {
  const Usage old = old_usage();
  return bytes("available", old.reserved - old.used) >=
         bytes("expected", std::min(static_cast<Bytes>(promoted_.padded()), young_.used()));
}

bool Classic::decide_to_scavenge() {
  if (vm_.notice("to_space_is_occupied", bytes("used", young_.to.used()) > bytes("empty", 0))) return false;
  return vm_.decide("promotion_is_safe", promotion_fits(),
                    {bytes("padded_mean", promoted_.padded()), bytes("young_used", young_.used())});
}

// The old generation.

bool Classic::old_must_follow(Bytes request) {
  if (request == 0) return false;
  return scavenge_would_fail_ ||
         vm_.notice("request_still_misses_eden", bytes("request", request) > bytes("free", young_.eden.free())) ||
         old_wants_collecting();
}

void Classic::collect_old(Cause cause, Effort effort, std::optional<GcId> id) {
  Pause pause{vm_, PauseKind::full, cause, {.id = id, .operation = operation_for(cause)}};
  if (pause.record.depth == 0 && scavenges_before_full()) scavenge(pause.record);

  const Nanos start = vm_.now();
  GenerationCollected part;
  part.is_old = true;
  part.before = old_usage();
  compact(pause.record, effort);
  part.after = old_usage();
  part.duration = vm_.now() - start;
  vm_.events.emit(part);
  if (!profile_.nests_pauses) resize(true);
}

// Young's live objects go to old too, as far as they fit.
void Classic::compact_heap(GcId id, const SpaceToCompact& old, Effort effort) {
  const std::array<SpaceToCompact, 4> spaces{{old, {young_.eden}, {young_.from}, {young_.to}}};
  mark_compact(vm_, id, spaces, soft_references_for(effort));
  if (young_.from.empty() && !young_.to.empty()) young_.flip_survivors();
  old_to_young_.rebuild(old.space.objects, young_.used() == 0);
}

// The pauses that these come in.

void Classic::collect(Cause cause) {
  const Safepoint safepoint{vm_, operation_for(cause)};
  if (cause == causes::gc_locker) {
    collect_young(cause, 0);
    if (!scavenge_would_fail_) return;
    vm_.note("gc_locker_scavenge_failed");
  } else if (profile_.obeys_scavenge_before_full && vm_.config.flags.on(flags::ScavengeBeforeFullGC)) {
    collect_young(cause, 0);
  }
  collect_full(cause, is_last_for_metaspace(cause) ? Effort::clearing_soft_references : Effort::usual);
}

void Classic::collect_full(Cause cause, Effort effort) {
  old_capacity_at_start_ = old_usage().capacity;
  collect_old(cause, effort);
  if (profile_.nests_pauses) resize(true);
}

void Classic::collect_young(Cause cause, Bytes request) {
  old_capacity_at_start_ = old_usage().capacity;
  if (is_pretenured(request)) return collect_for_pretenured(cause);
  if (profile_.nests_pauses) return collect_in_one_pause(cause, request);
  {
    Pause pause = young_pause(cause);
    scavenge(pause.record);
    if (!old_must_follow(request)) return resize(false);
  }
  collect_old(cause, Effort::usual);
}

void Classic::collect_in_one_pause(Cause cause, Bytes request) {
  bool old_follows = false;
  {
    Pause pause = young_pause(cause);
    scavenge(pause.record);
    old_follows = old_must_follow(request);
    const bool parnew_declined = copying_ == Copying::parallel && scavenge_would_fail_ && !pause.record.failed;
    const bool leaves_id = profile_.has_empty_young_pauses && parnew_declined;
    if (old_follows) collect_old(cause, Effort::usual, leaves_id ? std::optional{pause.record.id} : std::nullopt);
  }
  resize(old_follows);
}

// No scavenge can make room for an object that must go to old.
void Classic::collect_for_pretenured(Cause cause) {
  vm_.note("old_is_wanted");
  if (!profile_.has_empty_young_pauses) return collect_full(cause, Effort::usual);
  {
    const Pause pause = young_pause(cause);
    collect_old(cause, Effort::usual, pause.record.id);
  }
  resize(true);
}

Pause Classic::young_pause(Cause cause) {
  return {vm_, PauseKind::young, cause, {.threads = threads_, .operation = operation_for(cause)}};
}

}  // namespace gcsim
