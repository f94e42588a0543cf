#pragma once

#include <string_view>
#include <utility>

#include "sim/base/random.h"
#include "sim/run/subtrees.h"
#include "sim/run/vm.h"

namespace gcsim {

/// Thrown through the program when `--until` is reached or a listener wants to stop.
struct RunStopped {};

/// What a Java program can do to the heap. Any call that allocates or lets time pass may collect, so the caller keeps
/// every id that it still needs in a root. Such calls throw `OutOfMemoryError` and `RunStopped`.
class Mutator {
 public:
  explicit Mutator(Vm& vm);

  FoldedSubtrees folded{*this};
  Random random{0};  ///< The program's. Each draw takes time.

  Vm& vm() { return vm_; }
  const Layout& layout() const { return vm_.heap.layout; }
  void at_line(std::uint32_t line) { vm_.moment.line = line; }

  // Allocation. A result is not yet rooted, so store it before the next call that may collect.

  ObjectId allocate(const Shape& shape) {
    Tlab& tlab = vm_.heap.tlabs.current;
    if (shape.size > tlab.room()) [[unlikely]] {
      return allocate_slowly(shape);
    }
    const ObjectId id = vm_.heap.objects.create(shape, tlab.top);
    tlab.residents->push_back(id);
    take_from_tlab(shape.size, 1);
    if (vm_.barriers.tlab_allocations || vm_.events.watched()) [[unlikely]] {
      announce(id, vm_.barriers.tlab_allocations);
    }
    return id;
  }

  /// Objects that nothing will refer to. Inside TLABs this is arithmetic, and they get no records.
  void allocate_garbage(const Shape& shape, std::uint64_t count = 1) {
    if (count != 1 || shape.size > vm_.heap.tlabs.current.room()) return allocate_much_garbage(shape, count);
    waste_in_tlab(shape, 1);
  }

  /// The same, where the TLAB has room for them.
  void waste_in_tlab(const Shape& shape, std::uint64_t count) {
    waste_in_tlab(shape.site, {count, count * shape.size});
  }
  void waste_in_tlab(SiteId site, UnrecordedObjects::Tally garbage) {
    const Address top = vm_.heap.tlabs.current.top;
    vm_.act({.verb = ObjectAction::garbage_allocated, .slot = site, .from = top, .size = garbage.size});
    vm_.heap.unrecorded.add(site, garbage);
    take_from_tlab(garbage.size, garbage.count);
  }

  /// Only the room, for objects whose records the caller sees to.
  void take_from_tlab(Bytes size, std::uint64_t objects) {
    vm_.heap.tlabs.current.top += size;
    count_allocation(size, objects);
  }
  void count_allocation(Bytes size, std::uint64_t objects) {
    unpaid_.objects += objects;
    unpaid_.bytes += size;
  }

  /// Whether a listener or the collector wants to hear of every new object, or of stores into roots.
  bool is_closely_observed() const {
    return vm_.events.watched() || vm_.barriers.root_stores || vm_.barriers.tlab_allocations;
  }
  /// Or of every store into an object.
  bool is_observed() const { return is_closely_observed() || vm_.barriers.every_store; }
  /// Tells them of objects that were made and linked without `allocate` and `store`.
  void announce_built(std::span<const ObjectId> objects);

  /// `count` leaf objects of one shape, as cohorts at the head of the chain that root number `chain` holds.
  void allocate_cohort(const Shape& member, std::uint64_t count, RootIndex chain);

  /// One cohort, for which the TLAB must have room.
  ObjectId allocate_in_tlab(const Shape& member, std::uint64_t count) {
    const ObjectId id = allocate({count * member.size, 1, Kind::cohort, member.site});
    vm_.heap[id].member_size() = static_cast<std::uint32_t>(member.size);
    unpaid_.objects += count - 1;
    return id;
  }

  /// That many objects, for which the TLAB must have room, unless closely observed. Valid until the next allocation.
  std::span<const ObjectId> allocate_side_by_side(const Shape& shape, std::uint64_t count);
  /// The same for primitive arrays, each of the size that `draw_size(random)` returns.
  template <class DrawSize>
  std::span<const ObjectId> allocate_side_by_side(const Shape& shape, std::uint64_t count, DrawSize draw_size) {
    const std::span objects = add_residents(count);
    const Address start = vm_.heap.tlabs.current.top;
    Random in_registers = random;
    const Address end = vm_.heap.objects.create_run(shape, start, objects, [&] { return draw_size(in_registers); });
    random = in_registers;
    take_from_tlab(end - start, count);
    return objects;
  }

  /// A full tree of such nodes, for which the TLAB must have room.
  ObjectId allocate_subtree(const Shape& node, std::uint64_t nodes);

  /// The caller keeps the referent rooted.
  ObjectId allocate_reference(Kind kind, SiteId site, ObjectId referent);
  void note_use_if_soft(ObjectId id) {
    if (vm_.heap[id].kind == Kind::soft_reference) vm_.heap[id].last_used_ms() = vm_.heap.soft_clock.now_ms;
  }
  /// Gives a rooted object a `finalize` method, which stores it in `rescuer` unless that is `no_root`.
  void register_finalizer(ObjectId id, SiteId site, RootIndex rescuer);

  /// A loader is an object of `Kind::class_loader`, with any slots. Its classes are unloaded when it dies.
  void register_loader(ObjectId loader) { vm_.heap.metaspace.add_loader(loader); }
  /// Takes Metaspace for one class of a rooted loader. The `Class` object is the caller's to allocate.
  void define_class(ObjectId loader, Bytes size);

  // References.

  bool has_load_barrier(ObjectId holder) const {
    return vm_.barriers.loads && (vm_.barriers.loads_from_young || vm_.heap.is_old(holder));
  }

  ObjectId load(ObjectId holder, std::uint32_t slot) {
    const ObjectId value = vm_.heap[holder].slots()[slot];
    if (has_load_barrier(holder) && value != null) [[unlikely]] {
      vm_.collector->on_load(holder, slot);
    }
    return value;
  }

  void store(ObjectId holder, std::uint32_t slot, ObjectId value) {
    const ObjectId previous = std::exchange(vm_.heap[holder].slots()[slot], value);
    vm_.act({ObjectAction::stored, holder, value, slot});
    if (vm_.heap.is_old(holder) || vm_.barriers.every_store) vm_.collector->on_store(holder, slot, previous, value);
  }

  /// The same for neighbouring slots, from `first` on.
  void store_all(ObjectId holder, std::uint32_t first, std::span<const ObjectId> values);
  /// `System.arraycopy` of the first `count` slots.
  void copy_slots(ObjectId from, ObjectId to, std::uint32_t count);

  // Roots. The first ones are the scenario's variables, by their index.

  ObjectId root(RootIndex index) const { return vm_.heap.roots.stack[index]; }
  RootIndex root_count() const { return static_cast<RootIndex>(vm_.heap.roots.stack.size()); }

  void set_root(RootIndex index, ObjectId value) {
    const ObjectId previous = std::exchange(vm_.heap.roots.stack[index], value);
    vm_.act({ObjectAction::stored, null, value, index});
    if (vm_.barriers.root_stores) [[unlikely]] {
      vm_.collector->on_store(null, index, previous, value);
    }
  }

  /// Adds null roots, and returns the index of the first.
  RootIndex add_roots(std::uint32_t count);
  /// Drops the roots from that index on.
  void drop_roots_from(RootIndex first);

  // Time.

  /// Counts a step that allocates nothing. Call it in every loop, so that time passes and the run can be stopped.
  void tick() {
    if (++unpaid_.slots >= ticks_between_polls) [[unlikely]] {
      poll();
    }
  }

  /// The same for a recipe's steps. It leaves variables out of date, so it polls only before it next begins.
  void count_steps(std::uint64_t steps) { steps_in_bulk_ += steps; }
  void poll_after_many_steps() {
    if (steps_in_bulk_ >= ticks_between_polls) poll();
  }

  /// Whether that many passes, each of at most this work and small enough for a TLAB, are sure to end before the
  /// collector or the finalizer thread acts, and before the run does.
  bool goes_undisturbed(const Work& pass, std::uint64_t passes) const;

  /// Pays for the work so far, and lets the collector's thread catch up. Returns the time.
  Nanos poll();
  void wait_until(Nanos time);

  // The rest of the JVM.

  /// `System.gc()` and its kin, as the flags and the JDK treat them.
  void collect(Cause cause);
  /// Thread 0 is `main`. Each has its own TLAB.
  void switch_to_thread(unsigned thread);
  /// The running threads share the CPUs, so their work overlaps in time.
  void set_running_threads(unsigned count) { running_threads_ = count; }
  void print(std::string_view line);
  void say(std::string_view english, std::string_view chinese);

  /// The area that the object lies in, for `check`. This searches the heap.
  Role role_of(ObjectId id) const;
  Bytes allocated() const { return allocated_ + unpaid_.bytes; }

  /// Start-up work is covered by one price for all of it.
  void forget_work() {
    unpaid_ = {};
    allocated_ = 0;
  }

  /// Tells the listeners, and throws `OutOfMemoryError`.
  [[noreturn]] void run_out_of_memory(std::string_view message);

 private:
  static constexpr std::uint64_t ticks_between_polls = 4096;

  std::span<ObjectId> add_residents(std::uint64_t count);
  ObjectId allocate_slowly(const Shape& shape);
  void allocate_much_garbage(const Shape& shape, std::uint64_t count);
  template <class InTlab, class Outside>
  void allocate_run(const Shape& shape, std::uint64_t count, InTlab in_tlab, Outside outside);
  template <class Outside>
  std::uint64_t allocate_some_outside_tlab(const Shape& shape, std::uint64_t count, Outside outside);
  ObjectId create_outside_tlab(const Shape& shape, const Placement& placement);
  bool refill_tlab(Bytes size);
  void use_as_tlab(const Placement& buffer);
  void take_exact_buffer(Bytes unit, std::uint64_t count);
  ObjectId allocate_outside_tlab(const Shape& shape);
  void announce(ObjectId id, bool tell_collector);

  bool define_after_raising_mark(ObjectId loader, Bytes size);
  void pay();
  void run_finalizers();

  Vm& vm_;
  Work unpaid_;
  Bytes allocated_ = 0;
  std::uint64_t steps_in_bulk_ = 0;
  std::uint64_t draws_paid_ = 0;
  unsigned running_threads_ = 1;
  bool uses_tlabs_;
  bool has_called_system_gc_ = false;
};

}  // namespace gcsim
