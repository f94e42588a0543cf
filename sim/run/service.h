#pragma once

#include <array>
#include <map>
#include <vector>

#include "sim/base/random.h"
#include "sim/run/mutator.h"
#include "sim/scenario/steps.h"

namespace gcsim {

/// Keeps objects reachable, from roots, until their time of death.
class Mortals {
 public:
  explicit Mortals(Mutator& mutator) : mutator_{mutator} {}

  /// The root of the chain of cohorts that die at that time.
  RootIndex chain(Nanos death);
  /// A root for one object.
  RootIndex single(Nanos death);

  Nanos next_death() const;
  /// Also of those that die within `ahead`.
  void expire(Nanos ahead = 0);

 private:
  RootIndex spare_root();

  Mutator& mutator_;
  std::map<Nanos, RootIndex> chains_;
  std::multimap<Nanos, RootIndex> singles_;
  std::vector<RootIndex> spare_;
};

/// One thread's way through a `rate` step.
///
/// Time is cut into slices, a few dozen for each filling of eden, so the cost follows the collections and not the
/// objects. What outlives a slice is allocated at its start, as cohorts; the rest is garbage in bulk.
class ServicePhase {
 public:
  ServicePhase(const step::Rate& rate, Mutator& mutator, Mortals& mortals, Random& lengths);

  bool finished() const { return served_ >= end_; }
  /// Allocates for the next stretch of time, and returns when that ends.
  Nanos serve();

 private:
  /// Bytes that are due but make no whole object yet.
  using Debt = double;

  void begin_slice();
  /// Shares bytes out among the lifetimes.
  void divide(double bytes, Nanos birth);
  double smallest_lump() const;
  Nanos choose_slice();
  double rate_at(Nanos time) const;
  void keep(Debt& debt, Nanos death, SiteId site);
  void discard(Debt& debt);
  Shape draw_shape(SiteId site);

  const step::Rate& rate_;
  Mutator& mutator_;
  Mortals& mortals_;
  Random& lengths_;
  bool one_by_one_;  ///< Large objects are few, and collectors treat each by its own size.
  Bytes mean_size_;
  Nanos start_;
  Nanos end_;

  Nanos served_;  ///< Allocation is done up to this time, which lags the clock after a pause.
  Nanos slice_ = 0;
  Nanos slice_end_;
  Nanos tick_ = 0;
  Bytes allocated_before_slice_;
  double garbage_rate_ = 0;  ///< In this slice, for each nanosecond.
  Debt garbage_ = 0;
  std::vector<std::array<Debt, 2>> kept_;  ///< By lifetime: the part that dies a slice earlier, and the rest.
};

}  // namespace gcsim
