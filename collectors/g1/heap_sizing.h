#pragma once

#include <cstddef>
#include <vector>

#include "collectors/g1/regions.h"

namespace gcsim::g1 {

/// The heap grows when pauses take too much of the time. It shrinks only when all of it has been traced.
class HeapSizing {
 public:
  HeapSizing(Vm& vm, Regions& regions);

  void record_pause(Nanos start, Nanos end);
  /// At the end of a young or mixed pause, and before that pause is recorded.
  void grow_for_time();
  /// Returns false if the heap is at its maximum.
  bool grow_for_request(Bytes size);
  /// Keeps the free share between `MinHeapFreeRatio` and `MaxHeapFreeRatio`.
  void resize_to_contents();

 private:
  struct Timed {
    Nanos previous_end;
    Nanos duration;
  };
  /// The pauses over the limit since the first of them.
  struct Streak {
    unsigned pauses = 0;
    unsigned over_limit = 0;
    double overhead = 0;
  };

  Bytes usual_step() const;
  void grow_if_overhead_persists();
  void grow(Bytes size, const Comparison& overhead);

  Vm& vm_;
  Regions& regions_;
  double allowed_overhead_;
  std::uint64_t step_percent_;

  std::vector<Timed> history_;
  Nanos last_end_ = 0;
  double recent_overhead_ = 0;
  double last_overhead_ = 0;
  Streak streak_;
};

}  // namespace gcsim::g1
