#include "collectors/g1/snapshot_marker.h"

#include <algorithm>
#include <utility>

#include "collectors/g1/flags.h"
#include "collectors/shared/marker.h"

namespace gcsim::g1 {
namespace {

// The mutator hands its log to the marker a buffer at a time. Remark sees to the last one.
constexpr std::size_t log_buffer = 1024;
constexpr std::uint32_t slots_per_task = 512;
constexpr Bytes farthest_that_matters = 2 * KB;

}  // namespace

SnapshotMarker::SnapshotMarker(Vm& vm, Regions& regions)
    : vm_{vm}, regions_{regions}, unloads_classes_{vm.config.flags.on(flags::ClassUnloadingWithConcurrentMark)} {}

void SnapshotMarker::take_snapshot() {
  marks_.reset();
  for (Region& region : regions_.all()) {
    region.mark_top = region.old ? region.top : region.bottom;
    region.objects_below_mark_top = region.objects.size();
    region.marked = 0;
  }
  references_.emplace(vm_, SoftReferences::by_age);
  vm_.barriers.every_store = is_logging_ = !vm_.is_broken(satb_barrier);

  vm_.heap.roots.for_each([&](ObjectId root) { grey(root, null); });
  if (!unloads_classes_) vm_.heap.metaspace.for_each_loader([&](ObjectId loader) { grey(loader, null); });
}

void SnapshotMarker::log(ObjectId holder, std::uint32_t slot, ObjectId previous) {
  vm_.act({.verb = ObjectAction::barrier, .object = holder, .other = previous, .slot = slot, .why = "g1_satb_logged"});
  logged_.push_back(previous);
  if (logged_.size() == log_buffer) grey_logged();
}

void SnapshotMarker::grey_logged() {
  for (const ObjectId id : logged_) grey(id, null);
  logged_.clear();
}

// Only an object's header is read, which misses the cache more often the further it lies from the last one.
inline Work SnapshotMarker::visit_to(const Object& object) {
  const Address address = object.address;
  const Address last = std::exchange(last_visited_, address);
  const Bytes apart = object.members() > 1 ? object.unit() : std::max(address, last) - std::min(address, last);
  return {.objects = object.members(), .bytes = object.members() * std::min(apart, farthest_that_matters)};
}

inline void SnapshotMarker::grey(ObjectId id, ObjectId holder) {
  if (id == null || is_live(id)) return;
  const Object& object = vm_.heap[id];
  marks_[id] = Mark::live;
  regions_.of(object).marked += object.size();
  work_ += visit_to(object);
  vm_.act({ObjectAction::greyed, id, holder});
  if (object.slots().empty()) return vm_.act({ObjectAction::blackened, id});
  grey_.push_back({id, 0});
}

inline void SnapshotMarker::scan(Task task) {
  const Object& object = vm_.heap[task.object];
  const auto slots = object.slots();
  const std::uint32_t end = std::min(static_cast<std::uint32_t>(slots.size()), task.first + slots_per_task);
  if (end < slots.size()) grey_.push_back({task.object, end});
  work_.slots += end - task.first;

  const bool is_discovered = object.is_reference() && references_->discover_if_in_doubt(task.object, *this);
  for (std::uint32_t slot = task.first; slot < end; ++slot) vm_.heap.objects.prefetch(slots[slot]);
  for (std::uint32_t slot = end; !is_discovered && slot-- > task.first;) grey(slots[slot], task.object);
  if (end == slots.size()) vm_.act({ObjectAction::blackened, task.object});
}

Work SnapshotMarker::scan_root_regions() {
  const Work owed = std::exchange(work_, {});
  for (const Region* region : regions_.survivors) {
    for (const ObjectId id : region->objects) {
      work_ += visit_to(vm_.heap[id]);
      work_.slots += vm_.heap[id].slots().size();
      for (const ObjectId child : vm_.heap[id].slots()) grey(child, id);
    }
  }
  return std::exchange(work_, owed);
}

Work SnapshotMarker::mark(std::uint64_t budget) {
  while (has_work() && work_.objects + work_.slots < budget) {
    const Task task = grey_.back();
    grey_.pop_back();
    scan(task);
  }
  return std::exchange(work_, {});
}

Work SnapshotMarker::finish() {
  grey_logged();
  stop_logging();
  return mark(UINT64_MAX);
}

void SnapshotMarker::keep_alive(ObjectId id) {
  grey(id, null);
  mark(UINT64_MAX);
}

void SnapshotMarker::unload_dead_classes() { unload_classes(vm_, *this); }

void SnapshotMarker::sweep(Region& region) {
  if (region.mark_top == region.bottom) return;
  region.garbage = region.mark_top - region.bottom - region.marked;
  if (region.live() == 0) return vm_.sweep(region.objects);
  const auto end = region.objects.begin() + static_cast<std::ptrdiff_t>(region.objects_below_mark_top);
  const auto frees = [&](ObjectId id) {
    if (marks_[id] == Mark::live) return false;
    vm_.free(id);
    return true;
  };
  region.objects.erase(std::remove_if(region.objects.begin(), end, frees), end);
}

std::size_t SnapshotMarker::free_dead_objects() {
  const std::size_t free_before = regions_.free();
  std::erase_if(regions_.humongous, [&](Region* region) {
    const ObjectId id = region->objects[0];
    if (is_live(id)) return false;
    const Bytes size = vm_.heap[id].size();
    vm_.free(id);
    regions_.release_humongous(*region, size);
    return true;
  });
  for (Region& region : regions_.all()) {
    if (region.role == Role::old) sweep(region);
    region.mark_top = region.bottom;
    region.is_counted = region.old && region.role != Role::free;
    if (region.role == Role::old && region.live() == 0) regions_.release(region);
  }
  vm_.act({ObjectAction::whitened});
  return regions_.free() - free_before;
}

void SnapshotMarker::abandon() {
  stop_logging();
  grey_.clear();
  logged_.clear();
  work_ = {};
  for (Region& region : regions_.all()) region.mark_top = region.bottom;
  vm_.act({ObjectAction::whitened});
}

void SnapshotMarker::stop_logging() { vm_.barriers.every_store = is_logging_ = false; }

}  // namespace gcsim::g1
