#include "collectors/g1/policy.h"

#include <cmath>
#include <utility>

namespace gcsim::g1 {
namespace {

using namespace figures;

constexpr double first_remark_ms = 0.05;
constexpr double first_cleanup_ms = 0.2;

Bytes with_plab_waste(Bytes size) { return size + size / 10; }

}  // namespace

Policy::Policy(Vm& vm, Regions& regions, RememberedSets& remembered)
    : vm_{vm},
      regions_{regions},
      profile_{regions.profile},
      goal_{vm.config},
      predictor_{vm.config, regions, remembered},
      young_{vm, regions, predictor_, goal_},
      heap_{vm, regions},
      threshold_{vm.config, regions, predictor_},
      candidates_{vm, regions, predictor_},
      dirty_card_share_{vm.config.flags.real(flags::G1RSetUpdatingPauseTimePercent) / 100},
      takes_precautions_{vm.config.flags.on(flags::G1UsePreventiveGC)},
      remark_ms_{first_remark_ms},
      cleanup_ms_{first_cleanup_ms} {
  plan_next_pause();
}

// Whole regions count, and young ones do not.
Comparison Policy::occupancy(Bytes request) const {
  return bytes("occupied", regions_.not_young() * regions_.size + request) > bytes("threshold", threshold_.bytes());
}

std::string_view Policy::occupancy_rule() const {
  return threshold_.is_learnt() ? "g1_occupancy_above_learnt_threshold" : "g1_occupancy_above_threshold";
}

bool Policy::occupancy_calls_for_marking(Bytes request) {
  return may_start_marking() && vm_.notice(occupancy_rule(), occupancy(request));
}

void Policy::test_occupancy() {
  if (may_start_marking() && vm_.decide(occupancy_rule(), occupancy(0))) ask_for_marking();
}

std::size_t Policy::regions_for_survivors(std::size_t eden) const {
  const Bytes young = predictor_.surviving_from_eden(eden) + from_survivors_;
  return regions_.needed_for(with_plab_waste(young)) + regions_.needed_for(with_plab_waste(from_old_));
}

bool Policy::survivors_might_not_fit(std::size_t regions) {
  if ((regions_.young() == 0 && candidates_.empty()) || regions > regions_.free()) return false;
  return vm_.notice("g1_survivors_might_not_fit", count("needed", regions_for_survivors(regions_.eden.size())) >
                                                      count("free", regions_.free() - regions));
}

std::size_t Policy::regions_before_pause() const {
  const std::size_t more = std::min<std::size_t>(excess(young().target(), regions_.young()), regions_.free());
  if (!takes_precautions_) return more;
  return std::min<std::size_t>(more, excess(regions_.free(), regions_for_survivors(regions_.eden.size() + more)));
}

Evacuating Policy::choose_pause(Cause cause) {
  if (!marking_is_wanted_ || cycle_is_running_) return next_;
  if (next_ != Evacuating::young && profile_.cleanup_decides_on_mixed && !is_explicit(cause)) {
    vm_.note("g1_marking_waits_for_mixed");
    return next_;
  }
  give_up_on_mixed_pauses();
  marking_is_wanted_ = false;
  return Evacuating::concurrent_start;
}

CollectionSet Policy::choose_collection_set(Evacuating type) {
  CollectionSetChosen report;
  report.eden = regions_.eden.size();
  report.survivors = regions_.survivors.size();
  report.predicted_ms = predictor_.base_ms() + predictor_.eden_ms(report.eden);

  CollectionSet set{std::exchange(regions_.eden, {}), std::exchange(regions_.survivors, {})};
  regions_.eden.reserve(set.eden.size());
  if (type == Evacuating::mixed) {
    set.old =
        candidates_.take(young_.is_fixed() ? std::nullopt : std::optional{goal_.ms() - report.predicted_ms}, report);
  }
  set.for_each([](Region& region) { region.fate = Fate::evacuated; });
  vm_.events.emit(report);
  old_at_pause_start_ = regions_.used(Role::old);
  return set;
}

void Policy::learn_survival(Evacuating type, const CollectionSet& set, const RegionList& eden_as_filled) {
  // JDK 11 reads its counts one region off. So the JVM's own objects, in the oldest region, do not hold eden back,
  // unless that region was kept aside and so comes last.
  if (profile_.credits_survivors_to_next_region) {
    Bytes previous = 0;
    for (const Region* region : set.old) previous += region->survived;
    for (const RegionList* list : {&set.survivors, &eden_as_filled}) {
      for (Region* region : *list) std::swap(previous, region->survived);
    }
  }
  predictor_.learn_survival(set, type != Evacuating::mixed && !is_marking_);
}

bool Policy::end_pause(Evacuating type, const PauseRecord& pause, const CollectionSet& set,
                       const EvacuationTimes& times) {
  heap_.grow_for_time();
  learn_from(type, pause, set, times);

  bool marks = type == Evacuating::concurrent_start;
  if (marks && profile_.undoes_needless_cycle && pause.cause == humongous_allocation) {
    marks = vm_.decide("g1_marking_is_still_needed", occupancy(0));
  }
  if (marks) {
    is_marking_ = true;
    threshold_.start_timing(mutator_clock());
  }
  move_on_from(type);
  plan_next_pause();

  from_survivors_ = predictor_.surviving_from_survivors();
  from_old_ = 0;
  for (const Verdict& candidate : candidates_.due()) from_old_ += candidate.live;
  return marks;
}

void Policy::hold_to_goal(const PauseRecord& pause) {
  time_paused_ += vm_.now() - pause.start;
  goal_.record(pause.start, vm_.now());
  vm_.notice(rules::goal_missed, duration("paused", goal_.paused_until(vm_.now())) >= duration("goal", goal_.length()),
             {duration("interval", goal_.interval())});
}

// Start-up has stored into the archived objects, and many of those cards stay dirty while what they refer to is young.
std::size_t Policy::archive_cards(const PauseRecord& pause) const {
  constexpr std::size_t at_first = 280;
  constexpr std::size_t later = 155;
  if (profile_.archive != Archive::old_regions) return 0;
  if (pause.id == 0) return at_first;
  return std::ranges::all_of(vm_.heap.roots.jvm, [&](ObjectId id) { return vm_.heap.is_old(id); }) ? 0 : later;
}

void Policy::learn_from(Evacuating type, const PauseRecord& pause, const CollectionSet& set,
                        const EvacuationTimes& times) {
  hold_to_goal(pause);
  last_pause_end_ = vm_.now();
  const Nanos mutator_time = mutator_clock() - std::exchange(mutator_clock_at_last_evacuation_, mutator_clock());
  const Bytes humongous = regions_.used(Role::humongous);
  // A failed pause is no guide to the next one.
  if (!pause.failed) {
    heap_.record_pause(pause.start, vm_.now());
    const Bytes hidden = profile_.infers_bytes_copied ? pause.before.humongous.used - humongous : 0;
    predictor_.learn_cards(set, times, archive_cards(pause));
    predictor_.learn_costs(set, times, excess(times.copied, hidden), mutator_time);
  }

  const Bytes growth = excess(regions_.used(Role::old), old_at_pause_start_) +
                       excess(humongous, std::exchange(humongous_after_last_evacuation_, humongous));
  if (type == Evacuating::mixed) return threshold_.stop_timing(mutator_clock());
  threshold_.learn_growth(growth, mutator_time, young_.wish() * regions_.size);
}

void Policy::move_on_from(Evacuating type) {
  switch (type) {
    case Evacuating::young: return test_occupancy();
    case Evacuating::concurrent_start: cycle_is_running_ = true; return;
    case Evacuating::prepare_mixed:
    case Evacuating::mixed:
      next_ = Evacuating::mixed;
      if (type == Evacuating::prepare_mixed && profile_.cleanup_decides_on_mixed) return;
      if (candidates_.are_worth_a_pause()) return;
      give_up_on_mixed_pauses();
      if (profile_.tests_occupancy_eagerly) test_occupancy();
  }
}

void Policy::give_up_on_mixed_pauses() {
  next_ = Evacuating::young;
  candidates_.drop();
  threshold_.cancel_timing();
}

void Policy::plan_next_pause() {
  const bool before_mixed = next_ == Evacuating::mixed;
  predictor_.uses_second_copy_price = profile_.prices_mixed_copying_apart ? before_mixed : is_marking_;
  double old_ms = 0;
  for (const Verdict& candidate : candidates_.due()) old_ms += predictor_.old_ms(candidates_.region_of(candidate));
  young_.choose(before_mixed, old_ms);
}

void Policy::begin_full_collection() {
  give_up_on_mixed_pauses();
  marking_is_wanted_ = is_marking_ = false;
  predictor_.forget_survivors();
}

void Policy::end_full_collection(const PauseRecord& pause) {
  heap_.resize_to_contents();
  heap_.record_pause(pause.start, last_pause_end_ = vm_.now());
  time_paused_ += vm_.now() - pause.start;
  mutator_clock_at_last_evacuation_ = mutator_clock();
  humongous_after_last_evacuation_ = regions_.used(Role::humongous);
  if (profile_.tests_occupancy_eagerly) test_occupancy();
  plan_next_pause();
}

Nanos Policy::delay_for(std::string_view marking_pause) const {
  if (young_.is_fixed()) return 0;
  const double predicted_ms = predictor_.predict(marking_pause == pauses::remark ? remark_ms_ : cleanup_ms_);
  return goal_.wait_for(static_cast<Nanos>(predicted_ms * millisecond), vm_.now());
}

void Policy::record_marking_pause(const PauseRecord& pause, Series& durations) {
  durations.add(in_milliseconds(vm_.now() - pause.start));
  hold_to_goal(pause);
  if (profile_.overhead_counts_every_pause) heap_.record_pause(pause.start, last_pause_end_ = vm_.now());
}

void Policy::end_remark(const PauseRecord& pause) {
  if (profile_.remark_resizes_heap) heap_.resize_to_contents();
  record_marking_pause(pause, remark_ms_);
}

void Policy::end_cleanup(const PauseRecord& pause) {
  is_marking_ = false;
  candidates_.choose();
  next_ = Evacuating::prepare_mixed;
  if (profile_.cleanup_decides_on_mixed && !candidates_.are_worth_a_pause()) give_up_on_mixed_pauses();
  record_marking_pause(pause, cleanup_ms_);
}

}  // namespace gcsim::g1
