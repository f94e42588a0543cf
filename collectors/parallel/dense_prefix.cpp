#include "collectors/parallel/dense_prefix.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace gcsim {
namespace {

// Moving a live byte costs this much more than only updating the references in it.
constexpr double cost_of_moving = 1.25;

double bell_curve(double density) {
  constexpr double deviation = 0.8;
  const double distance = (density - 0.5) / deviation;
  return std::exp(-distance * distance / 2) / (deviation * std::sqrt(2 * std::numbers::pi));
}

// Most may stay dead in a half-full space: an emptier one is cheap to compact, and a fuller one needs the room.
Bytes dead_allowance(const Space& old, Bytes live, std::uint64_t least_percent) {
  const auto capacity = static_cast<double>(old.capacity());
  const double share =
      bell_curve(static_cast<double>(live) / capacity) - bell_curve(1) + static_cast<double>(least_percent) / 100;
  return std::min(static_cast<Bytes>(capacity * std::max(share, 0.0)), old.used() - live);
}

// For each region's start and the end of the last, the live bytes below.
std::vector<Bytes> live_below_regions(const Heap& heap, const Space& space) {
  std::vector<Bytes> below{0};
  Bytes live = 0;
  const auto boundary = [&] { return space.bottom + below.size() * compaction_region; };
  for (const ObjectId id : space.objects) {
    const Object& object = heap[id];
    while (boundary() <= object.end()) below.push_back(live + excess(boundary(), object.address));
    live += object.size();
  }
  while (boundary() < space.top + compaction_region) below.push_back(live);
  return below;
}

}  // namespace

Address dense_prefix_end(const Heap& heap, const Space& old, std::uint64_t least_dead_percent) {
  const std::vector<Bytes> live_below = live_below_regions(heap, old);
  const Bytes live = live_below.back();
  const Bytes allowance = dead_allowance(old, live, least_dead_percent);

  std::size_t best = 0;
  double best_yield = 0;
  for (std::size_t region = 0; region + 1 < live_below.size(); ++region) {
    const Bytes dead_below = region * compaction_region - live_below[region];
    if (dead_below > 0 && dead_below >= allowance) break;
    const Bytes dead_above = old.used() - live - dead_below;
    const double effort =
        static_cast<double>(live_below[region]) + cost_of_moving * static_cast<double>(live - live_below[region]);
    const double yield = static_cast<double>(dead_above) / std::max(effort, 1.0);
    if (dead_below == 0 || yield > best_yield) {
      best = region;
      best_yield = yield;
    }
  }
  return old.bottom + best * compaction_region;
}

}  // namespace gcsim
