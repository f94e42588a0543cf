#include "collectors/g1/eager_reclaim.h"

#include <bit>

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
void EagerReclaim::on_allocate(ObjectId id) {
  const Object& object = vm_.heap[id];
  regions_.of(object).is_tracked = is_on_ && (object.kind == Kind::primitive_array || object.kind == Kind::cohort);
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
    if (region->fate != Fate::doubted) return false;
    const ObjectId id = region->objects[0];
    const Bytes size = vm_.heap[id].size();
    marker_.forget(id);
    free_old(vm_, id);
    regions_.release_humongous(*region, size);
    return true;
  });
  if (objects == 0) return;
  vm_.note("g1_humongous_reclaimed",
           {count("objects", objects), count("regions", regions_before - regions_.count(Role::humongous))});
}

}  // namespace gcsim::g1
