// The slow paths of allocation: refilling a TLAB, going outside one, and runs of many objects.
#include <algorithm>

#include "sim/run/mutator.h"

namespace gcsim {
namespace {

// A collection that an allocation causes reports what was asked for.
class PendingRequest {
 public:
  PendingRequest(Moment& moment, const Shape& shape) : moment_{moment} {
    moment_.request = shape.size;
    moment_.request_site = shape.site;
  }
  ~PendingRequest() { moment_.request = 0; }

 private:
  Moment& moment_;
};

// A run without TLABs is cut into pieces of this size, so that concurrent work still gets its turns.
constexpr Bytes largest_exact_buffer = 256 * KB;
// A record counts its words in 32 bits.
constexpr Bytes largest_cohort = GB;
// A collector that has no TLABs cannot split a cohort as it allocates, so it gets pieces small enough to fit anywhere.
constexpr Bytes largest_cohort_without_tlabs = 8 * KB;

}  // namespace

[[gnu::noinline]] ObjectId Mutator::allocate_slowly(const Shape& shape) {
  poll();
  const PendingRequest request{vm_.moment, shape};
  return refill_tlab(shape.size) ? allocate(shape) : allocate_outside_tlab(shape);
}

[[gnu::noinline]] bool Mutator::refill_tlab(Bytes size) {
  if (!uses_tlabs_) return false;
  Tlabs& tlabs = vm_.heap.tlabs;
  Tlab& tlab = tlabs.current;
  if (tlab.room() > tlab.waste_limit) {
    // Each miss makes the thread a little readier to give the remainder up.
    tlab.waste_limit += 4 * word_size;
    return false;
  }
  const TlabSupply supply = vm_.collector->tlab_supply();
  if (tlab.desired == 0) tlabs.start_thread(supply.capacity, supply.largest);
  tlab.give_up();

  const Tlabs::Rules& rules = tlabs.rules();
  const Bytes least = std::max(size + rules.end_reserve, rules.takes_any_remainder ? 0 : rules.min_size);
  const Bytes wanted = std::min({supply.available, tlab.desired + size, supply.largest});
  if (wanted < least) return false;
  const Placement buffer = vm_.collector->new_tlab(std::max(least, std::min(tlabs.smallest(), wanted)), wanted);
  if (!buffer) return false;
  use_as_tlab(buffer);
  return true;
}

void Mutator::use_as_tlab(const Placement& buffer) {
  vm_.heap.tlabs.refill(buffer);
  unpaid_.fresh_bytes += vm_.heap.pages.touch(buffer.address, buffer.size);
}

ObjectId Mutator::allocate_outside_tlab(const Shape& shape) {
  Placement placement;
  try {
    placement = vm_.collector->allocate(shape.size);
  } catch (const OutOfMemoryError& error) {
    run_out_of_memory(error.message);
  }
  if (!placement) run_out_of_memory("Java heap space");
  return create_outside_tlab(shape, placement);
}

ObjectId Mutator::create_outside_tlab(const Shape& shape, const Placement& placement) {
  const ObjectId id = vm_.heap.objects.create(shape, placement.address);
  vm_.heap.objects.set_old(id, placement.old);
  placement.residents->push_back(id);
  vm_.heap.tlabs.current.allocated += shape.size;
  unpaid_ += {.objects = 1, .bytes = shape.size, .fresh_bytes = vm_.heap.pages.touch(placement.address, shape.size)};
  announce(id, true);
  return id;
}

void Mutator::announce(ObjectId id, bool tell_collector) {
  vm_.act({ObjectAction::allocated, id});
  if (tell_collector) vm_.collector->on_allocate(id);
}

std::span<ObjectId> Mutator::add_residents(std::uint64_t count) {
  ObjectList& residents = *vm_.heap.tlabs.current.residents;
  residents.resize(residents.size() + count);
  return std::span{residents}.last(count);
}

std::span<const ObjectId> Mutator::allocate_side_by_side(const Shape& shape, std::uint64_t count) {
  const std::span objects = add_residents(count);
  vm_.heap.objects.create_run(shape, vm_.heap.tlabs.current.top, objects);
  take_from_tlab(count * shape.size, count);
  return objects;
}

ObjectId Mutator::allocate_subtree(const Shape& node, std::uint64_t nodes) {
  const Tlab& tlab = vm_.heap.tlabs.current;
  const ObjectId root = create_subtree(vm_.heap.objects, {node, nodes, tlab.top, tlab.residents});
  take_from_tlab(nodes * node.size, nodes);
  announce_built(std::span{*tlab.residents}.last(nodes));
  return root;
}

void Mutator::announce_built(std::span<const ObjectId> objects) {
  if (!is_observed()) return;
  for (const ObjectId id : objects) announce(id, vm_.barriers.tlab_allocations);
  for (const ObjectId id : objects) {
    for (std::uint32_t slot = 0; slot < vm_.heap[id].slots().size(); ++slot) {
      if (const ObjectId child = std::exchange(vm_.heap[id].slots()[slot], null)) store(id, slot, child);
    }
  }
}

void Mutator::run_out_of_memory(std::string_view message) {
  vm_.events.emit(OutOfMemoryThrown{message, vm_.usage()});
  vm_.moment.request = 0;
  throw OutOfMemoryError{message};
}

// With -XX:-UseTLAB, the objects that follow one in eden take their room together, to the byte.
void Mutator::take_exact_buffer(Bytes unit, std::uint64_t count) {
  const TlabSupply supply = vm_.collector->tlab_supply();
  const Bytes room = std::min({supply.available, supply.largest, largest_exact_buffer});
  const Bytes size = std::min(count, room / unit) * unit;
  if (size == 0) return;
  if (const Placement buffer = vm_.collector->new_tlab(size, size)) {
    vm_.heap.tlabs.start_thread(supply.capacity, supply.largest);
    use_as_tlab(buffer);
  }
}

// Returns how many. `outside` gets each record.
template <class Outside>
std::uint64_t Mutator::allocate_some_outside_tlab(const Shape& shape, std::uint64_t count, Outside outside) {
  const std::uint64_t most = std::min(count, largest_exact_buffer / shape.size);
  if (const Placement room = most > 1 ? vm_.collector->allocate_many(shape.size, most) : Placement{}) {
    const ObjectId id = create_outside_tlab({room.size, 1, Kind::cohort, shape.site}, room);
    vm_.heap[id].member_size() = static_cast<std::uint32_t>(shape.size);
    unpaid_.objects += room.size / shape.size - 1;
    outside(id);
    return room.size / shape.size;
  }
  const ObjectId id = allocate_outside_tlab(shape);
  outside(id);
  if (count > 1 && !uses_tlabs_ && !vm_.heap.is_old(id)) take_exact_buffer(shape.size, count - 1);
  return 1;
}

template <class InTlab, class Outside>
void Mutator::allocate_run(const Shape& shape, std::uint64_t count, InTlab in_tlab, Outside outside) {
  Tlab& tlab = vm_.heap.tlabs.current;
  Bytes room = 0;
  std::uint64_t fitting = 1;
  while (count > 0) {
    if (shape.size > tlab.room()) {
      poll();
      const PendingRequest request{vm_.moment, shape};
      if (!refill_tlab(shape.size)) {
        count -= allocate_some_outside_tlab(shape, count, outside);
        continue;
      }
    }
    // One TLAB is mostly as large as the last, and the division would be the slowest part of this loop.
    if (std::exchange(room, tlab.room()) != tlab.room()) {
      fitting = std::max<std::uint64_t>(std::min(room, largest_cohort) / shape.size, 1);
    }
    in_tlab(std::min(count, fitting));
    count -= std::min(count, fitting);
  }
}

void Mutator::allocate_much_garbage(const Shape& shape, std::uint64_t count) {
  // A record outside a TLAB needs no slots: nothing will be stored in it.
  const Shape leaf{shape.size, 0, shape.kind, shape.site};
  const auto in_tlab = [&](std::uint64_t objects) { waste_in_tlab(shape, objects); };
  allocate_run(leaf, count, in_tlab, [](ObjectId /*garbage*/) {});
}

[[gnu::flatten]] void Mutator::allocate_cohort(const Shape& member, std::uint64_t count, RootIndex chain) {
  const auto link = [&](ObjectId id) {
    vm_.heap[id].member_size() = static_cast<std::uint32_t>(member.size);
    store(id, 0, root(chain));
    set_root(chain, id);
  };
  if (vm_.collector->tlab_supply().capacity == 0) {
    for (std::uint64_t part = 0; count > 0; count -= part) {
      part = std::clamp<std::uint64_t>(largest_cohort_without_tlabs / member.size, 1, count);
      link(allocate({part * member.size, 1, Kind::cohort, member.site}));
    }
    return;
  }
  const auto in_tlab = [&](std::uint64_t objects) { link(allocate_in_tlab(member, objects)); };
  allocate_run({member.size, 1, Kind::cohort, member.site}, count, in_tlab, link);
}

}  // namespace gcsim
