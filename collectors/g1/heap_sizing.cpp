#include "collectors/g1/heap_sizing.h"

#include <algorithm>

#include "collectors/g1/flags.h"

namespace gcsim::g1 {
namespace {

using namespace figures;

constexpr unsigned remembered_pauses = 10;
constexpr unsigned pauses_over_limit_to_grow = 4;
constexpr double least_overhead_limit = 0.01;

double ratio(Nanos part, Nanos whole) {
  return std::min(static_cast<double>(part) / static_cast<double>(std::max<Nanos>(whole, 1)), 1.0);
}

Comparison exceeds(double overhead, double limit) {
  return percent("overhead", 100 * overhead) > percent("limit", 100 * limit);
}

// A slight excess gets a small step, and a gross one up to a double step.
double step_factor(double excess_overhead, double allowed) {
  if (excess_overhead < allowed) return std::max(excess_overhead / allowed, 0.2);
  return std::clamp(1 + (excess_overhead - 1.5 * allowed) / (2 * allowed), 1.0, 2.0);
}

}  // namespace

HeapSizing::HeapSizing(Vm& vm, Regions& regions)
    : vm_{vm},
      regions_{regions},
      allowed_overhead_{1 / (1 + vm.config.flags.real(flags::GCTimeRatio))},
      step_percent_{vm.config.flags.number(flags::G1ExpandByPercentOfAvailable)} {}

void HeapSizing::record_pause(Nanos start, Nanos end) {
  if (history_.size() == remembered_pauses) history_.erase(history_.begin());
  history_.push_back({last_end_, end - start});
  Nanos paused = 0;
  for (const Timed& pause : history_) paused += pause.duration;
  const Nanos span = end - history_.front().previous_end;

  recent_overhead_ = ratio(paused, span);
  // The JVM counts its own start as one more entry in the history.
  const auto entries = static_cast<Nanos>(std::min<std::size_t>(history_.size() + 1, remembered_pauses));
  last_overhead_ = regions_.profile.overhead_counts_every_pause ? ratio(end - start, end - last_end_)
                                                                : ratio((end - start) * entries, span);
  last_end_ = end;
}

Bytes HeapSizing::usual_step() const {
  return std::min(regions_.capacity(), regions_.uncommitted() * regions_.size * step_percent_ / 100);
}

void HeapSizing::grow_for_time() {
  if (regions_.uncommitted() == 0) {
    streak_ = {};
  } else if (regions_.profile.grows_after_repeated_overhead) {
    grow_if_overhead_persists();
  } else if (recent_overhead_ > allowed_overhead_) {
    grow(usual_step(), exceeds(recent_overhead_, allowed_overhead_));
  }
}

void HeapSizing::grow_if_overhead_persists() {
  // A heap that is far below its maximum grows more readily.
  const double fullness = 2 * static_cast<double>(regions_.capacity()) / static_cast<double>(vm_.config.heap.max);
  const double limit = fullness <= 1 ? std::max(allowed_overhead_ * fullness, least_overhead_limit) : allowed_overhead_;
  if (last_overhead_ > limit) {
    ++streak_.over_limit;
    streak_.overhead += last_overhead_;
  }

  const bool history_is_full = streak_.pauses == remembered_pauses;
  if (streak_.over_limit < pauses_over_limit_to_grow && !(history_is_full && recent_overhead_ > limit)) {
    if (streak_.over_limit > 0 && ++streak_.pauses > remembered_pauses) streak_ = {};
    return;
  }
  const double overhead = history_is_full ? recent_overhead_ : streak_.overhead / streak_.over_limit;
  const double step = static_cast<double>(usual_step()) * step_factor(overhead - limit, allowed_overhead_);
  const Bytes initial = vm_.config.heap.initial;
  grow(regions_.capacity() < initial / 4 ? (initial - regions_.capacity()) / 2 : static_cast<Bytes>(step),
       exceeds(overhead, limit));
  streak_ = {};
}

void HeapSizing::grow(Bytes size, const Comparison& overhead) {
  const Bytes before = regions_.capacity();
  regions_.commit(std::max<std::size_t>(regions_.needed_for(size), 1));
  vm_.note("g1_grew_for_time",
           {overhead.left, overhead.right, bytes("from", before), bytes("to", regions_.capacity())});
}

bool HeapSizing::grow_for_request(Bytes size) {
  if (regions_.uncommitted() == 0) return false;
  const Bytes before = regions_.capacity();
  regions_.commit(regions_.needed_for(size));
  vm_.note("g1_grew_for_request", {bytes("request", size), bytes("from", before), bytes("to", regions_.capacity())});
  return true;
}

void HeapSizing::resize_to_contents() {
  const Config& config = vm_.config;
  const Bytes before = regions_.capacity();
  const Bytes used =
      regions_.profile.resizing_counts_whole_regions ? before - regions_.free() * regions_.size : regions_.used();
  const Bytes least = std::min(capacity_for(used, config.flags.number(flags::MinHeapFreeRatio)), config.heap.max);
  const Bytes most = std::max(capacity_for(used, config.flags.number(flags::MaxHeapFreeRatio)), config.heap.min);

  regions_.commit(regions_.needed_for(excess(least, before)));
  regions_.uncommit(excess(before, most) / regions_.size);
  if (regions_.capacity() == before) return;
  vm_.note(regions_.capacity() > before ? "g1_grew_for_contents" : "g1_shrank",
           {bytes("used", used), bytes("from", before), bytes("to", regions_.capacity())});
}

}  // namespace gcsim::g1
