// The order of attempts to find room for a TLAB or an object.
#include <algorithm>

#include "collectors/g1/g1.h"

namespace gcsim::g1 {

using namespace figures;

TlabSupply G1::tlab_supply() const {
  const Bytes largest = regions_.size / 2 - word_size;
  return {.capacity = (policy_.young().target() - regions_.count(Role::survivor)) * regions_.size,
          .used = regions_.eden.size() * regions_.size,
          .available = std::min(eden_.available(), largest),
          .largest = largest};
}

Placement G1::new_tlab(Bytes least, Bytes wanted) {
  return allocate({profile_.buffers_fit_region_ends ? least : wanted, wanted, true});
}

Placement G1::allocate(Bytes size) {
  if (regions_.is_humongous(size)) {
    const std::size_t regions = regions_.needed_for(size);
    vm_.decide("g1_humongous", bytes("request", size) > bytes("half_region", regions_.size / 2),
               {count("regions", regions), bytes("taken", regions * regions_.size),
                bytes("wasted", regions * regions_.size - size)});
    // Humongous objects can fill the heap between two pauses, so the test comes before each of them.
    if (policy_.occupancy_calls_for_marking(size)) {
      start_cycle(humongous_allocation);
      vm_.wait_for_gc_locker();
    }
  }
  return allocate({size, size, false});
}

void G1::on_allocate(ObjectId id) {
  if (regions_.of(vm_.heap[id]).role == Role::humongous) eager_reclaim_.on_allocate(id);
}

Placement G1::allocate(const Request& request) {
  const bool is_humongous = regions_.is_humongous(request.wanted);
  for (;;) {
    if (const Placement room = is_humongous ? Placement{} : eden_.allocate(request.least, request.wanted)) return room;
    const bool is_preventive = policy_.needs_preventive_pause(is_humongous ? regions_.needed_for(request.wanted) : 1);
    if (!is_preventive) {
      if (const Placement room = allocate_in_new_regions(request, policy_.young().target())) return room;
    }
    if (!vm_.collection_is_held_back()) {
      return collect_for(request, is_preventive ? preventive_collection : explain_pause(request));
    }
    if (const Placement room = allocate_in_new_regions(request, policy_.young().overrun_limit())) return room;
    vm_.wait_for_gc_locker();
  }
}

Placement G1::allocate_in_new_regions(const Request& request, std::size_t young_limit) {
  if (regions_.is_humongous(request.wanted)) return regions_.allocate_humongous(request.wanted);
  return eden_.allocate_in_new_region(request.wanted, regions_.young() < young_limit);
}

Cause G1::explain_pause(const Request& request) {
  if (regions_.is_humongous(request.wanted)) {
    vm_.note("g1_no_contiguous_regions",
             {count("needed", regions_.needed_for(request.wanted)), count("free", regions_.free())});
    return humongous_allocation;
  }
  const Figure young = count("young_regions", regions_.young());
  vm_.decide("g1_young_reached_target", young >= count("target", policy_.young().target()));
  return evacuation_pause;
}

Placement G1::collect_for(const Request& request, Cause cause) {
  cycle_.get_going();
  const Cause full_cause = profile_.full_collection_inherits_cause ? cause : profile_.full_collection_cause;
  {
    const Safepoint safepoint{vm_, "G1CollectForAllocation"};
    collect_young(cause);
    if (const Placement room = allocate_after_collecting(request)) return room;
    if (profile_.escalates_in_one_safepoint) return escalate(request, full_cause);
  }
  // The object is then tried outside a TLAB, which starts with another young pause.
  if (request.is_for_tlab) return {};
  const Safepoint safepoint{vm_, "G1CollectForAllocation"};
  return escalate(request, full_cause);
}

Placement G1::escalate(const Request& request, Cause cause) {
  for (const Effort effort : {Effort::usual, Effort::last_attempt}) {
    if (const Placement room = allocate_by_growing(request)) return room;
    vm_.note(effort == Effort::usual ? rules::full_collection_needed : rules::last_attempt,
             {bytes("request", request.wanted), count("free_regions", regions_.free())});
    collect_full(cause, effort);
    if (const Placement room = allocate_after_collecting(request)) return room;
  }
  return allocate_by_growing(request);
}

Placement G1::allocate_after_collecting(const Request& request) {
  const Placement room = allocate_in_new_regions(request, policy_.young().target());
  if (room.old && policy_.occupancy_calls_for_marking(0)) policy_.ask_for_marking();
  return room;
}

Placement G1::allocate_by_growing(const Request& request) {
  return policy_.heap().grow_for_request(request.wanted) ? allocate_after_collecting(request) : Placement{};
}

}  // namespace gcsim::g1
