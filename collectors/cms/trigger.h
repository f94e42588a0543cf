#pragma once

#include <optional>

#include "sim/heap/average.h"
#include "sim/run/vm.h"

namespace gcsim {

/// Decides when a concurrent cycle starts.
class CycleTrigger {
 public:
  struct Situation {
    Usage old;
    Bytes next_promotion = 0;  ///< A cautious guess.
    bool scavenge_would_fail = false;
    bool follows_collection = false;  ///< Only then does it say why no cycle starts.
  };

  struct Forecast {
    double cycle_time = 0;
    double time_left = 0;  ///< Until the old generation is too full for a scavenge.
    Bytes room = 0;
    double bytes_per_second = 0;
  };

  explicit CycleTrigger(Vm& vm);

  bool fires(const Situation& now);
  bool depends_on_time() const { return interval_ >= 0; }
  /// None before one whole cycle and two scavenges.
  std::optional<Forecast> forecast(const Situation& now) const;

  void on_scavenge(Nanos start, Bytes promoted);
  void on_direct_allocation(Bytes size) { allocated_since_scavenge_ += size; }
  void on_cycle_begin();
  /// Time that the cycle stood still is no part of its duration.
  void on_idling(Nanos time) { cycle_start_ += time; }
  void on_cycle_end();
  void on_compaction() { old_grew_for_request = false; }

  bool is_requested = false;
  bool metaspace_is_full = false;
  bool old_grew_for_request = false;

 private:
  static constexpr unsigned weight = 50;

  bool forecast_fires(const Situation& now);
  bool test(const Situation& now, std::string_view rule, const Comparison& comparison,
            std::initializer_list<Figure> figures);
  bool because(bool holds, std::string_view rule);

  Vm& vm_;
  const double initiating_percent_;
  const double bootstrap_percent_;
  const double usable_share_;
  const bool by_occupancy_only_;
  const bool is_incremental_;
  const Nanos interval_;

  Average scavenge_period_{weight};
  Average consumed_per_scavenge_{weight};
  Average cycle_time_{weight};
  std::optional<Nanos> last_scavenge_;
  Bytes allocated_since_scavenge_ = 0;
  Nanos cycle_start_ = 0;
};

}  // namespace gcsim
