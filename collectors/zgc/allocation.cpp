// Where new objects go, and what a thread does when there is no page for them.
#include <algorithm>

#include "collectors/zgc/flags.h"
#include "collectors/zgc/zgc.h"
#include "sim/time/prices.h"

namespace gcsim::zgc {

using namespace figures;

Placement Zgc::allocate(Bytes size) {
  if (pages_.type_for(size) == PageType::large) {
    const Bytes limit = std::max(granule, settings_.medium_page) / objects_per_page;
    vm_.decide("zgc_large_page", bytes("size", size) > bytes("limit", limit),
               {bytes("page_size", align_up(size, granule))});
  }
  const Placement placement = place(size);
  if (!placement) statistics_.count(Counter::out_of_memory);
  return placement;
}

Placement Zgc::new_tlab(Bytes /*least*/, Bytes wanted) { return place(wanted); }

TlabSupply Zgc::tlab_supply() const {
  constexpr Bytes largest = granule / objects_per_page;
  const Page* page = pages_.open_small_page(vm_.moment.thread);
  const Bytes room = page == nullptr ? 0 : page->free();
  return {.capacity = pages_.memory.capacity(),
          .used = pages_.ledger().taken,
          .available = room < vm_.heap.tlabs.rules().min_size || room == 0 ? largest : std::min(room, largest),
          .largest = largest};
}

// The next page wakes a director that has been resting for longer than a tick.
Bytes Zgc::room_before_collecting() const {
  if (cycle_ || next_look_ > rate_.next_tick()) return 0;
  return excess(pages_.memory.capacity(), pages_.memory.used() + settings_.reserve + granule);
}

Placement Zgc::place(Bytes size) {
  const PageType type = pages_.type_for(size);
  Page* own_page = nullptr;
  Page*& open = type == PageType::large ? own_page : pages_.open_page(type, Purpose::allocation, vm_.moment.thread);
  if (open == nullptr || !open->fits(size)) {
    Page* page = take_page(size);
    if (page == nullptr && vm_.config.flags.on(flags::ZStallOnOutOfMemory)) page = stall_for_page(size);
    if (page == nullptr) return {};
    open = page;
  }
  return open->place(size);
}

Page* Zgc::take_page(Bytes object_size) {
  const Bytes capacity = pages_.memory.capacity();
  Page* page = pages_.take(object_size, Purpose::allocation);
  if (pages_.memory.capacity() > capacity) vm_.spend(prices::commit, {.bytes = pages_.memory.capacity() - capacity});
  if (!cycle_ && next_look_ > rate_.next_tick()) rest_until(rate_.next_tick());
  return page;
}

// The thread gives up only after a whole cycle that began while it waited: an earlier one may have missed garbage.
Page* Zgc::stall_for_page(Bytes object_size) {
  vm_.note("zgc_allocation_stall", {bytes("size", object_size), bytes("used", pages_.memory.used()),
                                    bytes("usable", settings_.heap.max - settings_.reserve)});
  const Nanos start = vm_.now();
  const std::uint64_t mark_starts_before = mark_starts_;
  pages_.memory.serves_a_stall = true;
  director_.set_stalled(true);
  Page* page = nullptr;
  vm_.wait_for([&] {
    page = take_page(object_size);
    if (page != nullptr || (!cycle_ && mark_starts_ > mark_starts_before)) return true;
    if (!cycle_) start_cycle({causes::allocation_stall, settings_.most_workers()});
    return false;
  });
  pages_.memory.serves_a_stall = false;
  report_stall(names::allocation_stall, Counter::allocation_stall, start);
  if (page == nullptr) {
    vm_.note("zgc_stall_failed", {bytes("used", pages_.memory.used()), bytes("live", marking_.live())});
  }
  return page;
}

HeapUsage Zgc::usage() const {
  return {
      .total = {.used = pages_.memory.used(), .capacity = pages_.memory.capacity(), .reserved = settings_.heap.max}};
}

}  // namespace gcsim::zgc
