#include "sim/heap/verifier.h"

#include <algorithm>
#include <utility>

#include "sim/base/errors.h"

namespace gcsim {
namespace {

void verify_area(const Heap& heap, const Area& area) {
  const bool may_run_over = area.role == Role::humongous;
  const Address limit = area.bottom + (area.has_holes ? area.capacity : area.used);
  ensure(may_run_over || area.used <= area.capacity, "{} uses {} of {} bytes", area.name, area.used, area.capacity);
  Bytes recorded = 0;
  for (const ObjectId id : area.objects) {
    const Address address = heap[id].address;
    ensure(address >= area.bottom && (may_run_over || heap[id].end() <= limit),
           "object {} at {}..{} lies outside {} at {}..{}", id, address, heap[id].end(), area.name, area.bottom, limit);
    ensure(!heap.objects.is_marked(id), "object {} in {} is still marked", id, area.name);
    recorded += heap[id].size();
  }
  ensure(may_run_over || recorded <= area.used, "{} holds {} bytes of objects but counts {} as used", area.name,
         recorded, area.used);
}

void verify_no_overlap(const Heap& heap, ObjectList objects) {
  heap.objects.sort_by_address(objects);
  for (std::size_t i = 1; i < objects.size(); ++i) {
    ensure(heap[objects[i - 1]].end() <= heap[objects[i]].address, "objects {} and {} overlap at {}", objects[i - 1],
           objects[i], heap[objects[i - 1]].end());
  }
}

void verify_nothing_lost(const Heap& heap, const std::vector<bool>& present) {
  const Reachability trace{heap, &present};
  const auto lost = std::ranges::find_if(trace.reached(), [&](ObjectId id) { return !present[id]; });
  if (lost == trace.reached().end()) return;
  std::vector<LostObject::Step> path;
  for (const Reachability::Link& link : trace.path_to(*lost)) {
    path.push_back({link, static_cast<SiteId>(heap[link.object].site), heap[link.object].size()});
  }
  throw LostObject{std::move(path)};
}

}  // namespace

LostObject::LostObject(std::vector<Step> steps)
    : std::logic_error{fmt::format("lost object: {} bytes were freed while a path of length {} led to them from a root",
                                   steps.back().size, steps.size())},
      path{std::move(steps)} {}

void verify_heap(const Heap& heap, std::span<const Area> areas) {
  std::vector<bool> present(heap.objects.id_limit());
  ObjectList all;
  for (const Area& area : areas) {
    verify_area(heap, area);
    for (const ObjectId id : area.objects) {
      ensure(!present[id], "object {} is listed twice, once in {}", id, area.name);
      present[id] = true;
      all.push_back(id);
    }
  }
  verify_nothing_lost(heap, present);
  ensure(all.size() == heap.objects.count(), "{} records are in use, but the areas list {}", heap.objects.count(),
         all.size());
  heap.metaspace.for_each_loader([&](ObjectId id) { ensure(present[id], "freed loader {} keeps its classes", id); });
  verify_no_overlap(heap, std::move(all));
}

}  // namespace gcsim
