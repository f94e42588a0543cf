#pragma once

#include <deque>
#include <map>

#include "collectors/zgc/settings.h"
#include "collectors/zgc/statistics.h"
#include "sim/run/vm.h"

namespace gcsim::zgc {

/// The physical memory behind the pages. ZGC can map it at any address, so only amounts matter. A freed page waits in
/// a cache, and the heap grows when that has none to fit.
class Memory {
 public:
  Memory(Vm& vm, const Settings& settings, Statistics& statistics);

  Bytes used() const { return used_; }
  Bytes capacity() const { return capacity_; }

  /// Fails if that would leave less than `spare` of the largest heap.
  bool take(Bytes size, Bytes spare, bool by_worker);
  void give_back(Bytes size);

  /// Returns to the operating system what has been idle for long enough.
  void uncommit();
  Nanos next_uncommit() const;

  /// A stalled thread is given its page by the collector's thread, as soon as that frees one.
  bool serves_a_stall = false;

 private:
  /// When the pages of each size were freed, oldest first.
  using Cache = std::map<Bytes, std::deque<Nanos>>;

  bool take_from_cache(Bytes size);
  void flush_cache(Bytes size, bool by_worker);
  void cache(Bytes size, Nanos since);
  Nanos remove_newest(Cache::iterator pages);
  Bytes loose() const { return capacity_ - used_ - cached_; }
  Bytes removable() const { return excess(capacity_, std::max(used_, settings_.heap.min)); }

  Vm& vm_;
  const Settings& settings_;
  Statistics& statistics_;
  Bytes capacity_;
  Bytes used_ = 0;
  Bytes cached_ = 0;
  Cache cache_;
  Nanos last_growth_ = 0;
};

}  // namespace gcsim::zgc
