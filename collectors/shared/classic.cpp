// When to collect, and what. Allocation is in classic_allocation.cpp.
#include "collectors/shared/classic.h"

#include <algorithm>

#include "collectors/shared/causes.h"
#include "collectors/shared/copy_orders.h"
#include "collectors/shared/generation_events.h"
#include "sim/jvm/shared_flags.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using namespace figures;

struct ClassicProfile {
  /// An old collection that follows a scavenge is part of the same pause, and not one of its own.
  bool young_pause_encloses_full;
  /// Otherwise a new capacity first shows in the next pause.
  bool resizes_within_pause;
  /// A young pause opens even where no scavenge is tried, and then leaves its id to the old collection.
  bool has_empty_young_pauses;
  bool obeys_scavenge_before_full = true;
};
constexpr PerJdk<ClassicProfile> classic_profiles{
    {true, false, true, false}, {true, false, false}, {false, true, false}, {false, true, false}};

// Young's wanted size grows by this much for each thread that is no daemon.
constexpr Bytes young_size_per_thread = 5320;

// ParNew keeps its queue short while it scans the JVM's roots, so it has copied nearly all behind them by their end.
constexpr unsigned percent_traced_before_stacks = 95;

std::string_view operation_for(Cause cause) {
  if (cause == causes::allocation_failure) return "GenCollectForAllocation";
  return is_for_metaspace(cause) ? "CollectForMetadataAllocation" : "GenCollectFull";
}

}  // namespace

Classic::Classic(Vm& vm, Copying copying, unsigned promotion_average_weight)
    : vm_{vm},
      sizes_{size_generations(vm.config, grain)},
      copying_{copying},
      threads_{copying == Copying::serial
                   ? 1
                   : std::max(1U, static_cast<unsigned>(vm.config.flags.number(flags::ParallelGCThreads)))},
      old_to_young_{vm},
      promoted_{promotion_average_weight},
      pretenure_size_{align_down(vm.config.flags.number(flags::PretenureSizeThreshold), word_size)},
      tenuring_threshold_{max_tenuring_threshold(vm.config)},
      survivor_plabs_{std::max(vm.config.flags.number(flags::YoungPLABSize) * word_size, PlabSizer::smallest)} {
  lay_out_young(sizes_.young.initial);
}

void Classic::on_store(ObjectId holder, std::uint32_t slot, ObjectId /*previous*/, ObjectId /*value*/) {
  old_to_young_.on_store(holder, slot);
}

void Classic::collect(Cause cause) {
  const Safepoint safepoint{vm_, operation_for(cause)};
  if (cause == causes::gc_locker) {
    collect_young(cause, 0);
    if (!scavenge_would_fail_) return;
    vm_.note("gc_locker_scavenge_failed");
  } else if (classic_profiles[vm_.config.jdk].obeys_scavenge_before_full &&
             vm_.config.flags.on(flags::ScavengeBeforeFullGC)) {
    collect_young(cause, 0);
  }
  collect_full(cause, is_last_for_metaspace(cause) ? Effort::clear_soft_references : Effort::usual);
}

// `request` is the allocation that is waiting, if any.
void Classic::collect_young(Cause cause, Bytes request) {
  const ClassicProfile& profile = classic_profiles[vm_.config.jdk];
  if (is_pretenured(request)) vm_.note("old_is_wanted");
  if (is_pretenured(request) && !profile.has_empty_young_pauses) return collect_full(cause, Effort::usual);

  old_capacity_at_start_ = old_usage().capacity;
  bool old_follows = false;
  {
    Pause pause{vm_, PauseKind::young, cause, {.threads = threads_, .operation = operation_for(cause)}};
    if (!is_pretenured(request)) scavenge(pause.record);
    old_follows = request > 0 && old_must_follow(request);
    const bool parnew_declined = copying_ == Copying::parallel && scavenge_would_fail_ && !pause.record.failed;
    const bool leaves_id = profile.has_empty_young_pauses && (is_pretenured(request) || parnew_declined);
    if (old_follows && profile.young_pause_encloses_full) {
      collect_old(cause, Effort::usual, leaves_id ? std::optional{pause.record.id} : std::nullopt);
    }
    if (!old_follows && profile.resizes_within_pause) resize(false);
  }
  if (old_follows && !profile.young_pause_encloses_full) collect_old(cause, Effort::usual);
  if (!profile.resizes_within_pause) resize(old_follows);
}

void Classic::collect_full(Cause cause, Effort effort) {
  old_capacity_at_start_ = old_usage().capacity;
  collect_old(cause, effort);
  if (!classic_profiles[vm_.config.jdk].resizes_within_pause) resize(true);
}

void Classic::scavenge(PauseRecord& pause) {
  const Phase phase{vm_, pause.id, "scavenge", threads_};
  const Nanos start = vm_.now();
  GenerationCollected part;
  part.before = pause.before.young;
  part.declined = !decide_to_scavenge();
  if (part.declined) {
    vm_.spend(prices::declined_copy, {});
  } else {
    part.failed_promotion_size = copy_survivors(pause);
  }
  scavenge_would_fail_ = part.declined || pause.failed;
  promoted_.sample_ignoring_zero_spread(static_cast<double>(excess(old_usage().used, pause.before.old.used)));
  after_scavenge(pause);

  part.after = usage().young;
  part.duration = vm_.now() - start;
  vm_.events.emit(part);
}

// A scavenge is risky when the old generation may not hold what it promotes.
bool Classic::promotion_is_safe() const {
  const Bytes available = old_usage().reserved - old_usage().used;
  return young_.to.empty() && available >= std::min(static_cast<Bytes>(promoted_.padded()), young_.used());
}

bool Classic::decide_to_scavenge() {
  if (vm_.notice("to_space_is_occupied", bytes("used", young_.to.used()) > bytes("empty", 0))) return false;
  const Bytes expected = std::min(static_cast<Bytes>(promoted_.padded()), young_.used());
  return vm_.decide("promotion_is_safe",
                    bytes("available", old_usage().reserved - old_usage().used) >= bytes("expected", expected),
                    {bytes("padded_mean", promoted_.padded()), bytes("young_used", young_.used())});
}

// Returns the size of the first object that could not be promoted, or 0.
Bytes Classic::copy_survivors(PauseRecord& pause) {
  const auto run = [&](Scavenge& scavenge) {
    scavenge.copy_from_roots();
    scavenge.copy_from_dirty_cards();
    scavenge.drain();
    scavenge.finish(pause);

    young_.flip_survivors();
    if (!scavenge.promotion_failed()) tenuring_threshold_ = scavenge.ages().choose_threshold(vm_, young_.to.capacity());
    return scavenge.first_failed_size();
  };
  const std::unique_ptr<CopyTarget> old = promotion_target();
  if (copying_ == Copying::serial) {
    ExactTarget survivors{vm_.heap, young_.to};
    BreadthFirstScavenge scavenge{
        vm_, young_, old_to_young_, {survivors, *old, tenuring_threshold_, prices::serial_copy}};
    return run(scavenge);
  }
  PlabTarget survivors{
      vm_.heap,
      memory_from(young_.to),
      {.size = survivor_plabs_.size(), .direct_from = survivor_plabs_.size() / 10, .smallest = PlabSizer::smallest}};
  DepthFirstScavenge scavenge{
      vm_, young_, old_to_young_, {survivors, *old, tenuring_threshold_, prices::buffered_copy, threads_}};
  scavenge.trace_jvm_roots(percent_traced_before_stacks);
  const Bytes failed_size = run(scavenge);
  survivor_plabs_.adapt(survivors.statistics(), threads_);
  return failed_size;
}

bool Classic::old_must_follow(Bytes request) {
  return is_pretenured(request) || scavenge_would_fail_ ||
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
  if (classic_profiles[vm_.config.jdk].resizes_within_pause) resize(true);
}

void Classic::resize(bool collected_old) {
  if (collected_old) {
    resize_old();
    vm_.heap.metaspace.resize();
  }
  resize_young();
  if (collected_old) scavenge_would_fail_ = allocates_in_from_space_ = !promotion_is_safe() && !young_.eden.empty();
  vm_.events.emit(GenerationsSized{vm_.usage()});
  after_collection(collected_old);
}

void Classic::lay_out_young(Bytes size) {
  const Bytes share = align_down(size / (vm_.config.flags.number(flags::SurvivorRatio) + 2), grain);
  const Bytes beside_objects = align_down((size - align_up(young_.eden.used(), grain)) / 2, grain);
  const Bytes survivor = std::max(std::min(share, beside_objects), grain);
  young_.eden.set_bounds(0, size - 2 * survivor);
  young_.from.set_bounds(young_.eden.end, survivor);
  young_.to.set_bounds(young_.from.end, survivor);
}

// Young follows the size of old, but only while no survivor would have to move.
void Classic::resize_young() {
  if (!young_.from.empty() || !young_.to.empty()) return;
  const Bytes size = young_.capacity() + young_.to.capacity();
  const Bytes share = old_usage().capacity / vm_.config.flags.number(flags::NewRatio) + young_size_per_thread;
  const Bytes wanted = std::clamp(align_up(share, grain), sizes_.young.initial, sizes_.young.max);
  if (wanted == size || (wanted < size && !young_.eden.empty())) return;
  vm_.note("young_resized", {bytes("from", size), bytes("to", wanted), bytes("old_capacity", old_usage().capacity)});
  lay_out_young(wanted);
}

}  // namespace gcsim
