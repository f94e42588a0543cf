#include "collectors/g1/eager_reclaim.h"

#include <bit>
#include <utility>

#include "collectors/g1/flags.h"

namespace gcsim::g1 {

using namespace figures;

EagerReclaim::EagerReclaim(Vm& vm, Regions& regions, RememberedSets& remembered, SnapshotMarker& marker)
    : vm_{vm},
      regions_{regions},
      remembered_{remembered},
      marker_{marker},
      is_on_{vm.config.flags.on(flags::G1EagerReclaimHumongousObjects)},
      most_cards_{regions.profile.eager_reclaim_cards * static_cast<std::size_t>(std::bit_width(regions.size / MB))} {}

// A humongous cohort is a single array of a service.
bool EagerReclaim::could_reclaim(ObjectId id) const {
  return is_on_ && (vm_.heap[id].kind == Kind::primitive_array || vm_.heap[id].kind == Kind::cohort);
}

void EagerReclaim::on_allocate(ObjectId id) { regions_.of(vm_.heap[id]).is_tracked = could_reclaim(id); }

bool EagerReclaim::track_again() {
  bool found = false;
  for (Region* region : regions_.humongous) {
    if (!region->is_tracked && could_reclaim(region->objects[0])) found = region->is_tracked = true;
  }
  return found;
}

void EagerReclaim::doubt() {
  for (Region* region : regions_.humongous) {
    const bool marking_must_scan_it =
        region->mark_top > region->bottom && !vm_.heap[region->objects[0]].slots().empty();
    if (region->is_tracked && !marking_must_scan_it && remembered_.count(*region) <= most_cards_) {
      region->fate = Fate::doubted;
    }
  }
}

void EagerReclaim::free_unreached() {
  const std::size_t regions_before = regions_.count(Role::humongous);
  const std::size_t objects = std::erase_if(regions_.humongous, [&](Region* region) {
    if (std::exchange(region->fate, Fate::stays) != Fate::doubted) return false;
    const ObjectId id = region->objects[0];
    const Bytes size = vm_.heap[id].size();
    marker_.forget(id);
    vm_.free(id);
    regions_.release_humongous(*region, size);
    return true;
  });
  if (objects == 0) return;
  vm_.note("g1_humongous_reclaimed",
           {count("objects", objects), count("regions", regions_before - regions_.count(Role::humongous))});
}

}  // namespace gcsim::g1
