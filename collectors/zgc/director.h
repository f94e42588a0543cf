#pragma once

#include <optional>

#include "collectors/shared/decaying_series.h"
#include "collectors/zgc/allocation_rate.h"
#include "collectors/zgc/memory.h"

namespace gcsim::zgc {

namespace causes {
inline constexpr Cause timer{"Timer"};
inline constexpr Cause warmup{"Warmup"};
inline constexpr Cause allocation_rate{"Allocation Rate"};
inline constexpr Cause allocation_stall{"Allocation Stall"};
inline constexpr Cause high_usage{"High Usage"};
inline constexpr Cause proactive{"Proactive"};
}  // namespace causes

struct Request {
  Cause cause;
  unsigned workers = 1;
};

/// Decides when a cycle starts. It must start early enough to finish before the program has used up the heap.
class Director {
 public:
  Director(Vm& vm, const Settings& settings, const Memory& memory, const AllocationRate& rate);

  /// At each tick between cycles: the first rule that holds, if any.
  std::optional<Request> decide();
  /// The next tick at which a rule could hold, unless the program takes a page before.
  Nanos next_look() const;

  void set_stalled(bool stalled_since_mark_start) { has_stalled_ = stalled_since_mark_start; }
  /// `in_parallel` is the part of the duration that more workers would have shortened.
  void cycle_ended(const Request& cycle, Nanos duration, Nanos in_parallel);

 private:
  bool follows_a_stall();
  bool timer_is_due();
  bool is_warming_up();
  std::optional<unsigned> workers_to_outrun_allocation();
  bool is_nearly_full();
  bool can_afford_a_cycle();

  unsigned workers_for(double time_left, double unsteadiness) const;
  double cycle_time(unsigned workers) const;
  Nanos proactive_interval() const;
  Bytes free() const { return excess(settings_.soft_max, memory_.used() + settings_.headroom); }
  bool is_warm() const;

  Vm& vm_;
  const Settings& settings_;
  const Memory& memory_;
  const AllocationRate& rate_;
  double spike_tolerance_;
  Nanos timer_interval_;
  bool is_proactive_;

  bool has_stalled_ = false;
  std::uint64_t warmup_cycles_ = 0;
  Nanos last_end_ = 0;
  Bytes used_at_last_end_ = 0;
  unsigned last_workers_ = 0;
  DecayingSeries serial_{settings_.profile.weight_of_newest_cycle};
  DecayingSeries parallel_{settings_.profile.weight_of_newest_cycle};  ///< Summed over the workers.
};

}  // namespace gcsim::zgc
