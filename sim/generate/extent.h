#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/events/listener.h"
#include "sim/log/log_stream.h"

namespace gcsim {

/// How far a run has come, or is to go. A goal is met when any one of its measures is.
struct Extent {
  static constexpr std::uint64_t unlimited = UINT64_MAX;

  Bytes size = unlimited;
  std::uint64_t collections = unlimited;
  Nanos time = never;

  bool is_limited() const { return size != unlimited || collections != unlimited || time != never; }
  bool meets(const Extent& goal) const {
    return size >= goal.size || collections >= goal.collections || time >= goal.time;
  }
  bool is_within(const Extent& goal) const {
    return size <= goal.size && collections <= goal.collections && time <= goal.time;
  }
  double share_of(const Extent& goal) const;
  /// What is left of this goal, which is never nothing.
  Extent after(const Extent& done) const;
  Extent half() const;
  /// "1.5M of log, 1200 collections, 3600.000 s"
  std::string spelled() const;
};

/// Measures a run. A collection is a pause or a concurrent cycle with an id of its own, unless it lies inside a pause.
class Odometer final : public Listener {
 public:
  explicit Odometer(const LogStream& log) : log_{log} {}

  using Listener::on;
  void on(const RunStarted& start) override { moment_ = &start.moment; }
  void on(const RunEnded& end) override;
  void on(const PauseBegan& began) override;
  void on(const PhaseBegan& began) override;
  void on(const PhaseEnded& ended) override;
  void on(const Detail& detail) override;

  Extent extent() const { return {log_.bytes(), collections_, moment_ == nullptr ? end_ : moment_->clock.now()}; }
  /// The latest collection is a concurrent cycle that has not ended. One that begins with a marking pause ends with a
  /// `Detail` named "…cycle_ended", and any other with its outermost phase.
  bool is_in_cycle() const { return open_phases_ > 0 || awaits_cycle_end_; }

 private:
  void count(GcId id, bool marks);

  const LogStream& log_;
  const Moment* moment_ = nullptr;
  Nanos end_ = 0;
  std::uint64_t collections_ = 0;
  std::optional<GcId> latest_;
  unsigned open_phases_ = 0;  ///< Of the latest collection.
  bool awaits_cycle_end_ = false;
};

}  // namespace gcsim
