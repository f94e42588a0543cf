#pragma once

#include "collectors/parallel/events.h"
#include "collectors/parallel/generations.h"
#include "collectors/parallel/pause_history.h"
#include "sim/run/vm.h"

namespace gcsim {

namespace causes {
/// The policy, and not the program, wanted a full collection.
inline constexpr Cause ergonomics{"Ergonomics"};
}  // namespace causes

/// The adaptive size policy. It has three goals, and works on the first that it misses: short pauses, throughput, and a
/// small heap.
class SizePolicy {
 public:
  SizePolicy(Vm& vm, ElasticYoung& young, ElasticOld& old);

  /// Whether a pause with this cause tells anything about the program. `System.gc()` does not.
  bool learns_from(Cause cause) const;
  bool resizes_after(Cause cause) const;
  void record_pause(const PauseRecord& pause);
  void record_old_allocation(Bytes size);

  /// `overflowed`: to-space had no room for a further buffer.
  void adapt_after_scavenge(const PauseRecord& pause, bool overflowed);
  void adapt_after_full_collection(const PauseRecord& pause);

  unsigned tenuring_threshold() const { return tenuring_threshold_; }
  Bytes expected_promotion() const { return static_cast<Bytes>(promoted_.padded()); }

  /// The share of time that goes to collecting.
  double cost() const;
  Bytes largest_eden() const;
  Bytes mean_eden_live() const { return static_cast<Bytes>(eden_live_.mean()); }
  Bytes mean_old_live() const { return static_cast<Bytes>(old_live_.mean()); }

 private:
  enum class Goal { pause, minor_pause, throughput, footprint, none };

  /// How fast one space changes, in percent.
  struct Steps {
    std::uint64_t increment;
    std::uint64_t supplement;  ///< It fades, so that only a young JVM grows by leaps.
  };

  bool is_ready() const;
  double allowed_cost() const;
  Goal choose_goal();
  Bytes towards(Goal goal, Bytes size, const Steps& steps, const PauseHistory& pauses, bool are_too_long) const;
  Bytes grown(Bytes size, const Steps& steps, const PauseHistory& pauses) const;
  Bytes decrement(Bytes size, const Steps& steps) const;
  Bytes trimmed(Bytes size, const Steps& steps) const;

  void choose_survivor_size(bool overflowed);
  void choose_eden_size(Goal goal);
  void choose_promotion_room(Goal goal);
  Bytes largest_young() const;
  Bytes wanted_old_room() const;
  void resize_young();
  void resize_old();
  SizeChosen grounds() const;

  Vm& vm_;
  const FlagValues& flags_;
  ElasticYoung& young_;
  ElasticOld& old_;

  PauseHistory minor_;
  PauseHistory major_;
  PaddedAverage survived_;
  PaddedAverage promoted_;
  PaddedAverage old_allocation_words_;
  Average young_live_;
  Average eden_live_;
  Average old_live_;

  Steps eden_steps_;
  Steps old_steps_;
  Bytes eden_size_;
  Bytes survivor_size_;
  Bytes promotion_room_;  ///< What the old generation should have free, besides one scavenge's promotion.
  unsigned tenuring_threshold_;
};

}  // namespace gcsim
