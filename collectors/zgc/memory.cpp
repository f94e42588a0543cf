#include "collectors/zgc/memory.h"

#include <algorithm>
#include <iterator>

#include "collectors/zgc/events.h"

namespace gcsim::zgc {

Memory::Memory(Vm& vm, const Settings& settings, Statistics& statistics)
    : vm_{vm}, settings_{settings}, statistics_{statistics}, capacity_{settings.initial_pages + settings.reserve} {
  if (settings.profile.splits_cached_pages) cache(capacity_, 0);
}

bool Memory::take(Bytes size, Bytes spare, bool by_worker) {
  if (used_ + size + spare > settings_.heap.max) return false;
  if (!take_from_cache(size)) {
    statistics_.count(Counter::cache_miss);
    const Bytes growth = std::min(excess(size + settings_.reserve, loose()), settings_.heap.max - capacity_);
    capacity_ += growth;
    if (growth > 0) last_growth_ = vm_.now();
    if (loose() < size + spare) flush_cache(size + spare - loose(), by_worker || serves_a_stall);
  }
  used_ += size;
  return true;
}

void Memory::give_back(Bytes size) {
  used_ -= size;
  cache(size, vm_.now());
}

bool Memory::take_from_cache(Bytes size) {
  const auto pages = settings_.profile.splits_cached_pages ? cache_.lower_bound(size) : cache_.find(size);
  if (pages == cache_.end()) return false;
  const Bytes rest = pages->first - size;
  const Nanos since = remove_newest(pages);
  if (rest > 0) cache(rest, since);
  statistics_.count(rest > 0 ? Counter::cache_split : Counter::cache_hit);
  return true;
}

// Cached pages of other sizes are broken up, the largest first.
void Memory::flush_cache(Bytes size, bool by_worker) {
  const Bytes before = cached_;
  Nanos since = 0;
  while (cached_ > 0 && before - cached_ < size) since = remove_newest(std::prev(cache_.end()));
  if (settings_.profile.splits_cached_pages && before - cached_ > size) cache(before - cached_ - size, since);
  statistics_.count(Counter::cache_flush, before - cached_);
  vm_.events.emit(CacheFlushed{size, before, cached_, by_worker});
}

void Memory::cache(Bytes size, Nanos since) {
  std::deque<Nanos>& times = cache_[size];
  times.insert(times.empty() || times.back() <= since ? times.end() : std::ranges::upper_bound(times, since), since);
  cached_ += size;
}

Nanos Memory::remove_newest(Cache::iterator pages) {
  const Nanos since = pages->second.back();
  cached_ -= pages->first;
  pages->second.pop_back();
  if (pages->second.empty()) cache_.erase(pages);
  return since;
}

// The JVM keeps these times in whole seconds.
Nanos Memory::next_uncommit() const {
  if (settings_.uncommit_delay == never || removable() == 0) return never;
  Nanos oldest = never;
  for (const auto& [size, times] : cache_) oldest = std::min(oldest, times.front());
  return static_cast<Nanos>(align_up(std::max(oldest, last_growth_), second)) + settings_.uncommit_delay;
}

void Memory::uncommit() {
  const Bytes before = capacity_;
  while (next_uncommit() <= vm_.now()) {
    const auto pages = std::ranges::min_element(cache_, {}, [](const auto& entry) { return entry.second.front(); });
    const Bytes size = pages->first;
    const Bytes cut = std::min(size, removable());
    const Nanos since = pages->second.front();
    pages->second.pop_front();
    if (pages->second.empty()) cache_.erase(pages);
    cached_ -= size;
    capacity_ -= cut;
    if (cut < size) cache(size - cut, since);
  }
  if (capacity_ == before) return;
  statistics_.count(Counter::uncommit, before - capacity_);
  vm_.note("zgc_uncommit",
           {figures::bytes("returned", before - capacity_), figures::duration("delay", settings_.uncommit_delay)});
  vm_.events.emit(Uncommitted{before - capacity_});
}

}  // namespace gcsim::zgc
