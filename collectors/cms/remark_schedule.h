#pragma once

#include <cstdint>

#include "sim/run/vm.h"

namespace gcsim {

/// The rules of abortable precleaning. Remark scans all of eden and should not come right after another pause, so
/// precleaning goes on until eden is half full.
class RemarkSchedule {
 public:
  RemarkSchedule(Vm& vm, const Space& eden);

  void on_preclean_begin();
  void on_scavenge() { watches_eden_ = true; }

  /// Asked when plain precleaning ends.
  bool is_worth_waiting();
  /// Counts a pass over that many dirty cards.
  void on_pass(std::uint64_t cards);
  /// The CMS thread sees how full eden is only while it works.
  void look_at_eden();
  /// Asked after each pass.
  bool has_waited_too_long();
  /// How long to sleep after a pass: 0 if the program dirties cards fast enough to go on.
  Nanos rest() const { return last_cards_ < fewest_cards_ ? rest_ : 0; }
  /// Asked before each pass.
  bool moment_has_come();

 private:
  Vm& vm_;
  const Space& eden_;
  const Bytes small_eden_;
  const double target_percent_;
  const Nanos longest_wait_;
  const std::uint64_t most_passes_;
  const std::uint64_t fewest_cards_;
  const Nanos rest_;

  /// An eden that was well filled from the start counts only after the next scavenge.
  bool watches_eden_ = false;
  double fullest_seen_ = 0;
  Nanos start_ = 0;
  std::uint64_t passes_ = 0;
  std::uint64_t last_cards_ = 0;
};

}  // namespace gcsim
