#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "collectors/g1/eager_reclaim.h"
#include "collectors/g1/policy.h"
#include "collectors/g1/snapshot_marker.h"
#include "collectors/shared/workers.h"
#include "sim/run/pause.h"

namespace gcsim::g1 {

/// The marking thread. It finds out how much of each old region is alive, and stops the world twice on the way.
class MarkingCycle {
 public:
  MarkingCycle(Vm& vm, Regions& regions, RememberedSets& remembered, SnapshotMarker& marker,
               EagerReclaim& eager_reclaim, Policy& policy);

  bool is_running() const { return !steps_.empty(); }

  /// At the end of a concurrent-start pause. Without `marks`, the thread only undoes that pause's preparations.
  void start(bool marks);
  /// The last step is paid for.
  void wake();

  /// Before any pause: the thread gets going as soon as the pause that started it is over.
  void get_going();
  /// Inside a pause that moves objects. Returns how long it waited.
  Nanos wait_for_root_region_scan();
  /// The thread notices when it next wakes.
  void abort();
  /// A parallel full collection marks in the same bitmap, and so pays for its first touch.
  void lend_bitmap();

 private:
  std::string_view step() const { return steps_[step_]; }
  bool is_before(std::string_view step) const;
  void begin_step();
  Cost work_on(std::string_view phase);
  Cost mark_a_slice();
  Cost clear_bitmap();
  void end();

  void remark();
  void cleanup();
  void reclaim(unsigned workers);

  Vm& vm_;
  Regions& regions_;
  RememberedSets& remembered_;
  SnapshotMarker& marker_;
  EagerReclaim& eager_reclaim_;
  Policy& policy_;
  const G1Profile& profile_;
  Workers concurrent_workers_;
  Workers pause_workers_;

  std::vector<std::string_view> steps_;  ///< The names of its phases and pauses.
  std::size_t step_ = 0;
  GcId id_ = 0;
  unsigned threads_ = 1;
  bool marks_ = false;
  bool is_aborted_ = false;
  Work rebuilding_;
  std::size_t regions_freed_ = 0;
  std::uint64_t slice_ = 0;
  TouchedPages bitmap_pages_;
  TouchedPages other_bitmap_pages_;
  ConcurrentPhase cycle_;
  ConcurrentPhase phase_;
};

}  // namespace gcsim::g1
