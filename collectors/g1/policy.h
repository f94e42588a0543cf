#pragma once

#include <cstdint>

#include "collectors/g1/candidates.h"
#include "collectors/g1/heap_sizing.h"
#include "collectors/g1/marking_threshold.h"
#include "collectors/g1/young_sizing.h"

namespace gcsim::g1 {

/// The pauses that evacuate, in the order in which they follow each other. Young ones go on during marking.
enum class Evacuating : std::uint8_t { young, concurrent_start, prepare_mixed, mixed };

/// What to collect next, and when.
class Policy {
 public:
  Policy(Vm& vm, Regions& regions, RememberedSets& remembered);

  const YoungSizing& young() const { return young_; }
  HeapSizing& heap() { return heap_; }
  Candidates& candidates() { return candidates_; }

  /// Whether the old and humongous regions, with this request, are enough to start marking.
  bool occupancy_calls_for_marking(Bytes request);
  /// The next pause that is able to will start a cycle.
  void ask_for_marking() { marking_is_wanted_ = true; }
  /// Whether taking that many regions might leave too few for the survivors.
  bool needs_preventive_pause(std::size_t regions) { return takes_precautions_ && survivors_might_not_fit(regions); }
  /// Eden is sure to get at least that many more.
  std::size_t regions_before_pause() const;

  // A young or mixed pause calls these in turn.
  Evacuating choose_pause(Cause cause);
  CollectionSet choose_collection_set(Evacuating type);
  std::size_t dirty_cards_for_one_pause() const { return predictor_.dirty_cards_in(goal_.ms() * dirty_card_share_); }
  void learn_survival(Evacuating type, const CollectionSet& set, const RegionList& eden_as_filled);
  /// Returns whether a marking cycle should follow.
  bool end_pause(Evacuating type, const PauseRecord& pause, const CollectionSet& set, const EvacuationTimes& times);

  void begin_full_collection();
  void end_full_collection(const PauseRecord& pause);

  /// How long a remark or cleanup pause should wait, so as not to follow other pauses too closely.
  Nanos delay_for(std::string_view marking_pause) const;
  void end_remark(const PauseRecord& pause);
  void end_cleanup(const PauseRecord& pause);
  void end_cycle() { cycle_is_running_ = false; }

  Nanos time_since_last_pause() const { return vm_.now() - last_pause_end_; }

 private:
  std::size_t regions_for_survivors(std::size_t eden) const;
  bool may_start_marking() const { return !cycle_is_running_ && next_ == Evacuating::young; }
  Comparison occupancy(Bytes request) const;
  std::string_view occupancy_rule() const;
  void test_occupancy();
  bool survivors_might_not_fit(std::size_t regions);
  std::size_t archive_cards(const PauseRecord& pause) const;
  void learn_from(Evacuating type, const PauseRecord& pause, const CollectionSet& set, const EvacuationTimes& times);
  void move_on_from(Evacuating type);
  void give_up_on_mixed_pauses();
  void plan_next_pause();
  void hold_to_goal(const PauseRecord& pause);
  void record_marking_pause(const PauseRecord& pause, Series& durations);
  Nanos mutator_clock() const { return vm_.now() - time_paused_; }

  Vm& vm_;
  Regions& regions_;
  const G1Profile& profile_;
  PauseGoal goal_;
  Predictor predictor_;
  YoungSizing young_;
  HeapSizing heap_;
  MarkingThreshold threshold_;
  Candidates candidates_;
  double dirty_card_share_;
  bool takes_precautions_;

  Evacuating next_ = Evacuating::young;
  bool marking_is_wanted_ = false;
  bool cycle_is_running_ = false;
  bool is_marking_ = false;  ///< Until cleanup.

  Series remark_ms_;
  Series cleanup_ms_;
  Nanos last_pause_end_ = 0;
  Nanos time_paused_ = 0;
  Nanos mutator_clock_at_last_evacuation_ = 0;
  Bytes old_at_pause_start_ = 0;
  Bytes humongous_after_last_evacuation_ = 0;
  // What the next pause is expected to copy, apart from eden.
  Bytes from_survivors_ = 0;
  Bytes from_old_ = 0;
};

}  // namespace gcsim::g1
