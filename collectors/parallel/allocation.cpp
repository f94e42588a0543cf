// The order of attempts for an object that fits no TLAB.
#include "collectors/parallel/parallel.h"
#include "sim/run/pause.h"

namespace gcsim {
namespace {

using namespace figures;

constexpr unsigned death_march_length = 64;

}  // namespace

Placement Parallel::allocate(Bytes size) {
  if (const Placement room = allocate_before_collecting(size)) return room;

  const bool is_explained = vm_.collection_is_owed();
  while (vm_.collection_is_held_back()) {
    if (!is_explained) vm_.note("parallel_cannot_collect_now", {bytes("request", size)});
    if (const Placement room = allocate_old(size)) return room;
    vm_.wait_for_gc_locker();
    if (const Placement room = allocate_before_collecting(size)) return room;
  }

  const Placement room = allocate_by_collecting(size);
  overhead_limit_.enforce();
  return room;
}

Placement Parallel::allocate_before_collecting(Bytes size) {
  if (const Placement room = young_.eden.allocate(size)) return room;

  const Figure request = bytes("request", size);
  const Figure eden_free = bytes("free", young_.eden.free());
  if (is_large(size)) {
    vm_.decide("parallel_request_is_large", request >= bytes("half_of_eden", young_.eden.capacity() / 2), {eden_free});
  } else if (death_march_ == 0 || --death_march_ == 0) {
    if (vm_.collection_is_owed()) return {};
    vm_.decide("eden_is_full", request > eden_free, {bytes("eden", young_.eden.capacity())});
    return {};
  } else {
    vm_.note("parallel_death_march_goes_on", {request, count("objects", death_march_ - 1)});
  }
  const Placement room = allocate_old(size);
  if (!room) vm_.note("old_has_no_room", {request, bytes("free", old_.free())});
  return room;
}

Placement Parallel::allocate_by_collecting(Bytes size) {
  const Safepoint safepoint{vm_, "ParallelGCFailedAllocation"};
  const bool collected_old = collect_young(causes::allocation_failure);
  if (!collected_old && size > young_.eden.free()) {
    vm_.decide("request_still_misses_eden", bytes("request", size) > bytes("free", young_.eden.free()));
    collect_both(causes::allocation_failure, SoftReferences::by_age);
  }
  if (const Placement room = young_.eden.allocate(size)) {
    death_march_ = 0;
    return room;
  }

  // Collecting again for each small object would get the program nowhere.
  if (death_march_ == 0 && !is_large(size)) {
    death_march_ = death_march_length;
    vm_.note("parallel_death_march", {bytes("request", size), count("objects", death_march_length - 1)});
  }
  if (const Placement room = allocate_old(size)) {
    vm_.decide("still_no_room_in_eden", bytes("request", size) > bytes("free", young_.eden.free()));
    return room;
  }

  vm_.note("last_attempt",
           {bytes("request", size), bytes("eden_free", young_.eden.free()), bytes("old_free", old_.free())});
  collect_both(causes::allocation_failure, SoftReferences::clear_all);
  const Placement room = young_.eden.allocate(size);
  return room ? room : allocate_old(size);
}

Placement Parallel::allocate_old(Bytes size) {
  const Bytes capacity = old_.capacity();
  if (size > old_.free() && old_.grow(size)) {
    vm_.note("old_grew_for_request", {bytes("request", size), bytes("from", capacity), bytes("to", old_.capacity())});
  }
  const Placement room = old_.allocate(size);
  if (room) policy_.record_old_allocation(size);
  return room;
}

std::vector<Placement> Parallel::place_archive(Bytes size) {
  const Placement room = profile_.loads_archived_objects ? allocate_old(size) : Placement{};
  return room ? std::vector{room} : std::vector<Placement>{};
}

}  // namespace gcsim
