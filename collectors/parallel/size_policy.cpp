#include "collectors/parallel/size_policy.h"

#include <algorithm>

#include "collectors/parallel/flags.h"
#include "collectors/parallel/profile.h"
#include "collectors/shared/ages.h"
#include "sim/heap/damping.h"
#include "sim/run/pause.h"

namespace gcsim {
namespace {

using namespace figures;

constexpr std::uint64_t scavenges_until_ready = 5;
constexpr std::uint64_t scavenges_per_halving = 8;
constexpr std::uint64_t full_collections_per_halving = 2;
// One kind of pause must cost this much more than the other before the tenuring threshold moves.
constexpr double cost_tolerance = 1.1;

Bytes whole_grains(Bytes size) { return std::max(align_up(size, parallel_grain), parallel_grain); }
Bytes scaled(Bytes size, double factor) { return static_cast<Bytes>(static_cast<double>(size) * factor); }

unsigned weight(const FlagValues& values, const Flag& flag) { return static_cast<unsigned>(values.number(flag)); }

unsigned first_threshold(const Config& config) {
  const unsigned most = max_tenuring_threshold(config);
  if (!config.flags.on(flags::UseAdaptiveSizePolicy) || config.flags.on(flags::NeverTenure)) return most;
  return std::min(static_cast<unsigned>(config.flags.number(flags::InitialTenuringThreshold)), most);
}

}  // namespace

SizePolicy::SizePolicy(Vm& vm, ElasticYoung& young, ElasticOld& old)
    : vm_{vm},
      flags_{vm.config.flags},
      young_{young},
      old_{old},
      minor_{weight(flags_, flags::AdaptiveTimeWeight)},
      major_{minor_},
      survived_{weight(flags_, flags::AdaptiveSizePolicyWeight)},
      promoted_{survived_},
      old_allocation_words_{survived_},
      young_live_{weight(flags_, flags::AdaptiveSizePolicyWeight)},
      eden_live_{young_live_},
      old_live_{young_live_},
      eden_steps_{flags_.number(flags::YoungGenerationSizeIncrement),
                  flags_.number(flags::YoungGenerationSizeSupplement)},
      old_steps_{flags_.number(flags::TenuredGenerationSizeIncrement),
                 flags_.number(flags::TenuredGenerationSizeSupplement)},
      eden_size_{young.eden.capacity()},
      survivor_size_{young.to.capacity()},
      promotion_room_{std::min(young.eden.capacity(), old.capacity())},
      tenuring_threshold_{first_threshold(vm.config)} {}

bool SizePolicy::learns_from(Cause cause) const {
  return flags_.on(flags::UseAdaptiveSizePolicy) &&
         (!is_explicit(cause) || flags_.on(flags::UseAdaptiveSizePolicyWithSystemGC));
}

bool SizePolicy::resizes_after(Cause cause) const {
  return learns_from(cause) && (parallel_profiles[vm_.config.jdk].resizes_after_any_collection || is_explicit(cause) ||
                                cause == causes::allocation_failure || cause == causes::ergonomics);
}

void SizePolicy::record_pause(const PauseRecord& pause) {
  const bool is_young = pause.kind == PauseKind::young;
  PauseHistory& history = is_young ? minor_ : major_;
  if (!learns_from(pause.cause)) return history.skip(vm_.now());
  history.sample(pause.start, vm_.now(), is_young ? eden_size_ : promotion_room_);
}

// JDK 8 counts these in words, and then adds them to bytes.
void SizePolicy::record_old_allocation(Bytes size) {
  if (!parallel_profiles[vm_.config.jdk].expects_direct_allocation) return;
  old_allocation_words_.sample(static_cast<double>(size) / word_size);
}

void SizePolicy::adapt_after_scavenge(const PauseRecord& pause, bool overflowed) {
  SurvivalMeasured kept;
  kept.survived = young_.from.used();
  kept.promoted = old_.used() - pause.before.old.used;
  kept.overflowed = overflowed;
  vm_.events.emit(kept);
  survived_.sample(static_cast<double>(kept.survived + (overflowed ? kept.promoted : 0)));
  promoted_.sample_ignoring_zero_spread(static_cast<double>(kept.promoted) + old_allocation_words_.padded());
  if (!flags_.on(flags::UseAdaptiveSizePolicy)) return;

  const Phase phase{vm_, pause.id, resizing_phase};
  if (is_ready() && flags_.on(flags::UsePSAdaptiveSurvivorSizePolicy)) choose_survivor_size(overflowed);
  vm_.events.emit(TenuringChosen{survivor_size_, tenuring_threshold_, max_tenuring_threshold(vm_.config), {}});
  if (resizes_after(pause.cause)) {
    choose_eden_size(choose_goal());
    if (minor_.count() % scavenges_per_halving == 0) eden_steps_.supplement /= 2;
  }
  resize_young();
}

void SizePolicy::adapt_after_full_collection(const PauseRecord& pause) {
  if (!flags_.on(flags::UseAdaptiveSizePolicy)) return;
  const Phase phase{vm_, pause.id, resizing_phase};
  if (!resizes_after(pause.cause)) return;

  const bool resizes_young = parallel_profiles[vm_.config.jdk].resizes_young_in_full_collection;
  // The survivor spaces can move only if they take turns, as they do in a scavenge.
  if (resizes_young && young_.from.empty()) young_.flip_survivors();
  const Goal goal = choose_goal();
  choose_eden_size(goal);
  choose_promotion_room(goal);
  if (major_.count() % full_collections_per_halving == 0) old_steps_.supplement /= 2;
  resize_old();
  if (resizes_young) resize_young();
}

double SizePolicy::allowed_cost() const { return 1 / (1 + static_cast<double>(flags_.number(flags::GCTimeRatio))); }

double SizePolicy::cost() const { return std::min(1.0, minor_.cost() + major_.cost()); }

bool SizePolicy::is_ready() const { return minor_.count() >= scavenges_until_ready; }

SizePolicy::Goal SizePolicy::choose_goal() {
  const auto goal_in = [&](const Flag& flag) {
    return duration("goal", static_cast<double>(flags_.number(flag)) * millisecond);
  };
  const double longest = std::max(minor_.padded_pause(), major_.padded_pause());
  if (vm_.notice("parallel_pauses_too_long", duration("pause", longest) > goal_in(flags::MaxGCPauseMillis))) {
    return Goal::pause;
  }
  if (vm_.notice("parallel_young_pauses_too_long",
                 duration("pause", minor_.padded_pause()) > goal_in(flags::MaxGCMinorPauseMillis))) {
    return Goal::minor_pause;
  }

  const double spent = 100 * std::min(1.0, minor_.cost() + major_.cost_at(vm_.now()));
  if (vm_.decide("parallel_throughput_too_low", percent("cost", spent) > percent("goal", 100 * allowed_cost()))) {
    return Goal::throughput;
  }
  return is_ready() && flags_.on(flags::UseAdaptiveSizePolicyFootprintGoal) ? Goal::footprint : Goal::none;
}

// Each generation grows by its share of the blame.
Bytes SizePolicy::grown(Bytes size, const Steps& steps, const PauseHistory& pauses) const {
  return size +
         scaled(align_up(size / 100 * (steps.increment + steps.supplement), parallel_grain), pauses.cost() / cost());
}

Bytes SizePolicy::decrement(Bytes size, const Steps& steps) const {
  return size / 100 * steps.increment / flags_.number(flags::AdaptiveSizeDecrementScaleFactor);
}

// Each generation shrinks by its share of the free room.
Bytes SizePolicy::trimmed(Bytes size, const Steps& steps) const {
  const auto room = static_cast<double>(young_.eden.capacity() + promotion_room_);
  return size - scaled(decrement(size, steps), static_cast<double>(size) / room);
}

void SizePolicy::choose_survivor_size(bool overflowed) {
  const Bytes wanted = whole_grains(static_cast<Bytes>(survived_.padded()));
  const Bytes limit =
      std::max(align_down(largest_young() / flags_.number(flags::MinSurvivorRatio), parallel_grain), parallel_grain);
  survivor_size_ = std::min(wanted, limit);
  if (flags_.on(flags::AlwaysTenure) || flags_.on(flags::NeverTenure)) return;

  const Figure minor = percent("young_cost", 100 * minor_.cost());
  const Figure major = percent("full_cost", 100 * major_.cost());
  const Figure lower = count("threshold", tenuring_threshold_ - 1);
  const bool is_crowded = overflowed || wanted > limit;
  if (is_crowded || minor.value > cost_tolerance * major.value) {
    if (tenuring_threshold_ <= 1) return;
    if (is_crowded) {
      vm_.note("parallel_threshold_falls_for_room", {lower, bytes("wanted", wanted), bytes("limit", limit)});
    } else {
      vm_.decide("parallel_threshold_falls_for_cost", minor > major, {lower});
    }
    --tenuring_threshold_;
  } else if (major.value > cost_tolerance * minor.value && tenuring_threshold_ < max_tenuring_threshold(vm_.config)) {
    ++tenuring_threshold_;
    vm_.decide("parallel_threshold_rises", major > minor, {count("threshold", tenuring_threshold_)});
  }
}

Bytes SizePolicy::towards(Goal goal, Bytes size, const Steps& steps, const PauseHistory& pauses,
                          bool are_too_long) const {
  if (goal == Goal::throughput) return grown(size, steps, pauses);
  if (goal == Goal::footprint) return trimmed(size, steps);
  const bool shrinks = are_too_long && pauses.shrinking_should_help();
  return shrinks ? size - align_down(decrement(size, steps), parallel_grain) : size;
}

void SizePolicy::choose_eden_size(Goal goal) {
  young_live_.sample(static_cast<double>(young_.used()));
  eden_live_.sample(static_cast<double>(young_.eden.used()));
  const Bytes present = young_.eden.capacity();
  const bool young_pauses_are_too_long =
      goal == Goal::minor_pause || (goal == Goal::pause && minor_.padded_pause() > major_.padded_pause());
  const Bytes size = towards(goal, present, eden_steps_, minor_, young_pauses_are_too_long);

  SizeChosen choice = grounds();
  choice.previous = eden_size_;
  choice.wanted = size;
  choice.capacity = present;
  choice.limit = choice.largest = largest_eden();
  choice.chosen = eden_size_ =
      std::min(whole_grains(size), std::max(align_down(choice.limit, parallel_grain), present));
  vm_.events.emit(choice);
}

void SizePolicy::choose_promotion_room(Goal goal) {
  old_live_.sample(static_cast<double>(old_.used()));
  const bool full_pauses_are_too_long = goal == Goal::pause && minor_.padded_pause() <= major_.padded_pause();
  const Bytes size = towards(goal, promotion_room_, old_steps_, major_, full_pauses_are_too_long);

  SizeChosen choice = grounds();
  choice.is_old = true;
  choice.previous = promotion_room_;
  choice.wanted = size;
  choice.capacity = old_.capacity();
  choice.largest = old_.limits.max;
  choice.limit = std::max(excess(old_.limits.max, mean_old_live()), promotion_room_);
  choice.chosen = promotion_room_ = std::min(whole_grains(size), align_down(choice.limit, parallel_grain));
  vm_.events.emit(choice);
}

SizeChosen SizePolicy::grounds() const {
  SizeChosen choice;
  choice.minor_cost = minor_.cost();
  choice.major_cost = major_.cost();
  choice.allowed_cost = allowed_cost();
  choice.mean_young_live = static_cast<Bytes>(young_live_.mean());
  choice.mean_old_live = mean_old_live();
  choice.free_room = eden_size_ + promotion_room_;
  return choice;
}

// Whoever sets the free ratios wants a small heap, so young then keeps to its share of the present one.
Bytes SizePolicy::largest_young() const {
  if (flags_.number(flags::MinHeapFreeRatio) == 0 && flags_.number(flags::MaxHeapFreeRatio) == 100) {
    return young_.limits.max;
  }
  return std::min(old_.capacity() / flags_.number(flags::NewRatio), young_.limits.max);
}

Bytes SizePolicy::largest_eden() const {
  return excess(largest_young(), young_.from.capacity() + young_.to.capacity());
}

Bytes SizePolicy::wanted_old_room() const {
  const auto room_at = [&](const Flag& ratio) {
    return excess(capacity_for(old_.used(), flags_.number(ratio)), old_.used());
  };
  return std::min(std::max(promotion_room_ + expected_promotion(), room_at(flags::MinHeapFreeRatio)),
                  room_at(flags::MaxHeapFreeRatio));
}

void SizePolicy::resize_young() {
  const Bytes eden = young_.eden.capacity();
  YoungLaidOut layout;
  layout.from_before = young_.from.capacity();
  layout.to_before = young_.to.capacity();
  if (!young_.resize(eden_size_, survivor_size_)) return;
  layout.from = young_.from.capacity();
  layout.to = young_.to.capacity();
  vm_.events.emit(layout);

  if (young_.eden.capacity() != eden) {
    vm_.note("parallel_eden_resized",
             {bytes("from", eden), bytes("to", young_.eden.capacity()), bytes("wanted", eden_size_)});
  }
  if (layout.to != layout.to_before) {
    vm_.note("parallel_survivor_resized",
             {bytes("from", layout.to_before), bytes("to", layout.to), bytes("expected", survived_.padded())});
  }
}

void SizePolicy::resize_old() {
  const Bytes room = wanted_old_room();
  OldResized change;
  change.before = old_.capacity();
  old_.resize_to_leave(room);
  change.after = old_.capacity();
  if (change.after == change.before) return;
  vm_.events.emit(change);
  vm_.note("parallel_old_resized",
           {bytes("from", change.before), bytes("to", change.after), bytes("used", old_.used()), bytes("room", room)});
}

}  // namespace gcsim
