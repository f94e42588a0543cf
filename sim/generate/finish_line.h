#pragma once

#include <optional>
#include <string_view>

#include "sim/events/listener.h"
#include "sim/generate/extent.h"

namespace gcsim {

class Damager;
class Lookout;

/// The `until` of a run with this goal, which makes its extendable loops go on.
Nanos time_limit_for(const Extent& goal);

/// Ends a run after the event that meets its goal, or when it is plain that none will.
class FinishLine final : public Listener {
 public:
  FinishLine(const Extent& goal, const Odometer& odometer) : goal_{goal}, odometer_{odometer} {}

  using Listener::on;
  void on(const SafepointBegan& safepoint) override;
  void on(const SafepointEnded& safepoint) override;
  void on(const PhaseEnded& ended) override;
  void on(const Detail& detail) override;
  bool wants_to_stop() const override;

  /// The run also waits for this one to have seen all.
  const Lookout* lookout = nullptr;
  /// The run ends only when this one has cut the log off.
  Damager* cutter = nullptr;

  /// When the run was stopped at its goal. With that as `--until`, a plain run stops at the same point.
  std::optional<Nanos> crossed_at() const { return crossed_at_; }
  /// Why the run was given up, if it was.
  std::string_view obstacle() const { return obstacle_; }

 private:
  bool goal_is_met() const;
  void look();

  Extent goal_;
  const Odometer& odometer_;
  bool is_reached_ = false;
  Extent at_last_pause_{0, 0, 0};
  std::uint64_t pauses_without_text_ = 0;
  mutable std::uint64_t askings_without_pause_ = 0;
  mutable std::optional<Nanos> crossed_at_;
  mutable std::string_view obstacle_;
};

}  // namespace gcsim
