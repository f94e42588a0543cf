#pragma once

#include <cstddef>
#include <string_view>

#include "collectors/g1/pause_goal.h"
#include "collectors/g1/predictor.h"

namespace gcsim::g1 {

/// How many young regions, survivors included, there may be before the next pause.
class YoungSizing {
 public:
  YoungSizing(Vm& vm, const Regions& regions, const Predictor& predictor, const PauseGoal& goal);

  std::size_t target() const { return target_; }
  /// What the pause goal alone asked for.
  std::size_t wish() const { return wish_; }
  /// While the GC locker holds the pause back.
  std::size_t overrun_limit() const { return target_ + divide_up(target_ * overrun_percent_, 100); }
  /// By `-Xmn` or `NewRatio`, which switch the prediction off.
  bool is_fixed() const { return is_fixed_; }

  /// `old_ms` is what the old regions will take that the next pause must collect, if there are any.
  void choose(bool before_mixed, double old_ms);

 private:
  struct Bounds {
    std::size_t least;
    std::size_t most;
  };
  /// A length, and the rule that set it.
  struct Choice {
    std::size_t length;
    std::string_view rule;

    void raise_to(const Choice& other) { *this = other.length > length ? other : *this; }
    void lower_to(const Choice& other) { *this = other.length < length ? other : *this; }
  };

  Bounds bounds() const;
  std::size_t reserve() const { return divide_up(regions_.sized_for() * reserve_percent_, 100); }
  std::size_t eden_until_next_pause_is_allowed() const;
  bool has_room_for(std::size_t eden, std::size_t room) const;
  Choice largest_fitting(Bounds young, std::size_t room, double base_ms) const;
  Choice choose_outside_reserve(bool before_mixed);
  Choice choose_borrowing_from_reserve(double old_ms);

  Vm& vm_;
  const Regions& regions_;
  const Predictor& predictor_;
  const PauseGoal& goal_;

  Bounds percent_;
  Bounds given_{};  ///< 0 for a bound that follows the heap.
  std::uint64_t ratio_ = 0;
  bool is_fixed_ = false;
  std::uint64_t reserve_percent_;
  std::uint64_t overrun_percent_;

  std::size_t target_ = 0;
  std::size_t wish_ = 0;
};

}  // namespace gcsim::g1
