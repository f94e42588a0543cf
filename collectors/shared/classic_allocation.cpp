// The order of attempts for an object that fits no TLAB.
#include <algorithm>

#include "collectors/shared/classic.h"

namespace gcsim {

using namespace figures;

Placement Classic::allocate(Bytes size) {
  if (const Placement room = allocate_before_collecting(size)) return room;

  while (vm_.collection_is_held_back()) {
    if (const Placement room = young_.from.allocate(size)) return room;
    if (const Placement room = allocate_by_growing(size)) return room;
    vm_.wait_for_gc_locker();
    if (const Placement room = allocate_before_collecting(size)) return room;
  }

  const Safepoint safepoint{vm_, "GenCollectForAllocation"};
  if (scavenge_would_fail_) {
    vm_.note("scavenge_would_fail");
    collect_full(causes::allocation_failure, Effort::usual);
  } else {
    collect_young(causes::allocation_failure, size);
  }
  if (const Placement room = allocate_after_collecting(size)) return room;
  if (const Placement room = allocate_by_growing(size)) return room;

  const Usage old = old_usage();
  vm_.note("last_attempt", {bytes("request", size), bytes("eden_free", young_.eden.free()),
                            bytes("old_free", old.capacity - old.used)});
  collect_full(causes::allocation_failure, Effort::last_attempt);
  return allocate_after_collecting(size);
}

// While scavenges would fail, the program goes on in from-space and the old generation, which have no TLABs.
Placement Classic::allocate_many(Bytes size, std::uint64_t count) {
  if (young_.eden.free() >= size || is_pretenured(size)) return {};
  const auto fitting = [&](Bytes free) { return std::min(count, free / size) * size; };
  if (allocates_in_from_space_ && young_.from.free() >= size) return young_.from.allocate(fitting(young_.from.free()));
  const Bytes in_old = fitting(old_usage().capacity - old_usage().used);
  return scavenge_would_fail_ && in_old > 0 ? allocate_old(in_old) : Placement{};
}

// Whatever a TLAB serves never comes here, and so escapes this test.
bool Classic::is_pretenured(Bytes size) const { return pretenure_size_ > 0 && size >= pretenure_size_; }

Placement Classic::allocate_young(Bytes size) {
  if (is_pretenured(size)) return {};
  if (const Placement room = young_.eden.allocate(size)) return room;
  return allocates_in_from_space_ ? young_.from.allocate(size) : Placement{};
}

Placement Classic::allocate_before_collecting(Bytes size) {
  if (const Placement room = allocate_young(size)) return room;

  const Figure request = bytes("request", size);
  const bool is_too_large =
      (is_pretenured(size) && vm_.decide("pretenured", request >= bytes("threshold", pretenure_size_))) ||
      vm_.notice("larger_than_eden", request > bytes("eden", young_.eden.capacity()));
  if (!is_too_large && !scavenge_would_fail_) {
    if (vm_.collection_is_owed()) return {};
    vm_.decide("eden_is_full", request > bytes("free", young_.eden.free()), {bytes("eden", young_.eden.capacity())});
    return {};
  }
  if (!is_too_large) vm_.note("eden_still_blocked", {request});
  const Placement room = allocate_old(size);
  if (!room) vm_.note("old_has_no_room", {request, bytes("free", old_usage().capacity - old_usage().used)});
  return room;
}

Placement Classic::allocate_after_collecting(Bytes size) {
  if (const Placement room = allocate_young(size)) return room;
  const Placement room = allocate_old(size);
  if (room && !is_pretenured(size)) {
    vm_.decide("still_no_room_in_eden", bytes("request", size) > bytes("free", young_.eden.free()));
  }
  return room;
}

Placement Classic::allocate_by_growing(Bytes size) {
  if (const Placement room = allocate_old(size)) return room;
  const Bytes capacity = old_usage().capacity;
  if (!grow_old(size)) return allocate_young(size);
  vm_.note("old_grew_for_request",
           {bytes("request", size), bytes("from", capacity), bytes("to", old_usage().capacity)});
  const Placement room = allocate_old(size);
  return room ? room : allocate_young(size);
}

}  // namespace gcsim
