#include "collectors/g1/full_collection.h"

#include <algorithm>
#include <utility>

#include "collectors/g1/events.h"
#include "collectors/g1/flags.h"
#include "collectors/shared/marker.h"
#include "collectors/shared/workers.h"
#include "sim/run/pause.h"
#include "sim/time/prices.h"

namespace gcsim::g1 {
namespace {

// With fewer objects than this for each, the first worker has claimed every region before the next one wakes.
constexpr std::uint64_t objects_per_claiming_worker = 20'000;

class Compactor {
 public:
  Compactor(Vm& vm, Regions& regions, Effort effort)
      : vm_{vm},
        regions_{regions},
        dense_above_{regions.profile.leaves_dense_regions && effort != Effort::last_attempt
                         ? regions.size * (100 - vm.config.flags.number(flags::MarkSweepDeadRatio)) / 100
                         : regions.size} {}

  /// Frees the dead, and returns the regions to compact.
  RegionList sweep();
  void compact(const RegionList& regions, unsigned workers);
  void move_humongous_objects();

  Work moved;

 private:
  bool stays_in_place(Region& region);
  /// Returns the last region that it filled, if any.
  Region* slide(const RegionList& regions);
  void move(ObjectId id, const Placement& to);

  Vm& vm_;
  Regions& regions_;
  Bytes dense_above_;
};

RegionList Compactor::sweep() {
  std::erase_if(regions_.humongous, [&](Region* first) {
    const Bytes size = vm_.heap[first->objects[0]].size();
    vm_.sweep(first->objects);
    if (first->objects.empty()) regions_.release_humongous(*first, size);
    return first->objects.empty();
  });
  RegionList to_compact;
  for (Region& region : regions_.all()) {
    if (region.role == Role::humongous || !regions_.is_committed(region)) continue;
    vm_.sweep(region.objects);
    if (region.role != Role::archive && !stays_in_place(region)) to_compact.push_back(&region);
  }
  regions_.eden.clear();
  regions_.survivors.clear();
  regions_.being_filled = nullptr;
  return to_compact;
}

// Moving a nearly full region would gain next to nothing.
bool Compactor::stays_in_place(Region& region) {
  if (region.used() <= dense_above_) return false;
  Bytes live = 0;
  for (const ObjectId id : region.objects) live += vm_.heap[id].size();
  if (live <= dense_above_) return false;
  regions_.make_old(region);
  region.garbage = region.used() - live;
  for (const ObjectId id : region.objects) vm_.heap.objects.set_old(id, true);
  return true;
}

void Compactor::compact(const RegionList& regions, unsigned workers) {
  const bool are_dealt = regions_.profile.compaction == Compaction::dealt_in_turn;
  std::vector<RegionList> shares(workers);
  for (std::size_t i = 0; i < regions.size(); ++i) {
    shares[are_dealt ? i % workers : i * workers / regions.size()].push_back(regions[i]);
  }
  RegionList tails;
  for (const RegionList& share : shares) {
    if (Region* tail = slide(share)) tails.push_back(tail);
  }
  // Together, the workers' partly filled regions may still yield a free one.
  if (regions_.free() > 0 || tails.size() < 2) return;
  std::ranges::sort(tails, {}, [](const Region* region) { return region->bottom; });
  slide(tails);
}

Region* Compactor::slide(const RegionList& regions) {
  ObjectList live;
  for (Region* region : regions) {
    if (region->role == Role::free) continue;
    vm_.heap.objects.sort_by_address(region->objects);
    live.insert(live.end(), region->objects.begin(), region->objects.end());
    regions_.release(*region);
  }

  auto next = regions.begin();
  Region* target = nullptr;
  for (ObjectId id : live) {
    while (!target || vm_.heap[id].size() > target->free()) {
      if (const Bytes part = target ? align_down(target->free(), vm_.heap[id].unit()) : 0) {
        const ObjectId rest = vm_.split(id, part);
        move(std::exchange(id, rest), regions_.allocate(*target, part));
      }
      target = *next++;
      regions_.claim(*target, Role::old);
    }
    move(id, regions_.allocate(*target, vm_.heap[id].size()));
  }
  return target;
}

void Compactor::move_humongous_objects() {
  RegionList firsts = std::exchange(regions_.humongous, {});
  std::ranges::sort(firsts, {}, [](const Region* region) { return region->bottom; });
  for (Region* first : firsts) {
    const ObjectId id = first->objects[0];
    regions_.release_humongous(*first, vm_.heap[id].size());
    move(id, regions_.allocate_humongous(vm_.heap[id].size()));
  }
}

void Compactor::move(ObjectId id, const Placement& to) {
  if (to.address != vm_.heap[id].address) moved += {.objects = vm_.heap[id].members(), .bytes = to.size};
  vm_.move(id, to, "compacted");
}

unsigned claiming_workers(const Heap& heap, const G1Profile& profile, const RegionList& to_compact, unsigned workers) {
  if (workers == 1 || profile.compaction == Compaction::dealt_in_turn) return workers;
  std::uint64_t objects = 0;
  for (const Region* region : to_compact) {
    for (const ObjectId id : region->objects) objects += heap[id].members();
    if (objects >= workers * objects_per_claiming_worker) return workers;
  }
  return busy_workers(workers, objects, objects_per_claiming_worker);
}

}  // namespace

unsigned compacting_workers(const Config& config, const Regions& regions, unsigned workers) {
  if (regions.profile.compaction == Compaction::one_thread) return 1;
  std::size_t most = 2 * (regions.committed() * config.flags.number(flags::G1HeapWastePercent) / 100);
  if (regions.profile.full_workers_follow_used_regions) most = std::min(most, regions.committed() - regions.free());
  return static_cast<unsigned>(std::clamp<std::size_t>(most, 1, workers));
}

void compact_heap(Vm& vm, Regions& regions, RememberedSets& remembered, const PauseRecord& pause, Effort effort) {
  const unsigned workers = pause.threads;
  Compactor compactor{vm, regions, effort};
  Work live;
  RegionList to_compact;
  {
    const Phase phase{vm, pause.id, phases::mark_live_objects, workers};
    live = Marker{vm, soft_references_for(effort)}.mark_heap(prices::full_mark, workers);
  }
  {
    const Phase phase{vm, pause.id, phases::compute_new_addresses, workers};
    remembered.clear();
    to_compact = compactor.sweep();
    vm.spend(prices::compute_addresses, live, workers);
  }
  {
    // References here are ids, which a move leaves valid. So this phase only takes its time.
    const Phase phase{vm, pause.id, phases::adjust_pointers, workers};
    vm.spend(prices::adjust_pointers, live, workers);
  }
  {
    const Phase phase{vm, pause.id, phases::move_objects, workers};
    const bool moves_all = effort == Effort::last_attempt && regions.profile.last_attempt_moves_humongous;
    compactor.compact(to_compact, moves_all ? 1 : claiming_workers(vm.heap, regions.profile, to_compact, workers));
    if (moves_all) compactor.move_humongous_objects();
    for (const Region* region : to_compact) {
      compactor.moved.fresh_bytes += vm.heap.pages.touch(region->bottom, region->used());
    }
    vm.spend(prices::slide, compactor.moved, workers);
  }
  const Phase phase{vm, pause.id, phases::reset_regions, workers};
  if (regions.profile.tracks_every_old_region) {
    remembered.rebuild();
  } else {
    // So a humongous array that has lived through this cannot be reclaimed eagerly until the next remark.
    for (Region* first : regions.humongous) RememberedSets::stop_tracking(*first);
  }
  vm.spend(prices::reset_regions, {.objects = regions.committed(), .bytes = regions.used(Role::old)}, workers);
}

}  // namespace gcsim::g1
