#include "sim/run/mutator.h"

#include <algorithm>
#include <optional>

#include "sim/jvm/shared_flags.h"
#include "sim/run/jvm_objects.h"
#include "sim/run/pause.h"
#include "sim/run/runtime_profile.h"
#include "sim/time/cost.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

// Zeroing a smaller one takes no longer than reaching a safepoint does anyway.
constexpr Bytes large_array = 128 * KB;

constexpr PerJdk<bool> reads_bytecode_slowly{true, false, false, false};

}  // namespace

Mutator::Mutator(Vm& vm)
    : vm_{vm}, uses_tlabs_{vm.config.flags.on(flags::UseTLAB) && vm.collector->tlab_supply().capacity > 0} {
  vm.before_safepoint = [this] { folded.unfold_the_living(); };
}

ObjectId Mutator::allocate_reference(Kind kind, SiteId site, ObjectId referent) {
  const ObjectId id = allocate(layout().reference_object(kind, site));
  note_use_if_soft(id);
  store(id, 0, referent);
  return id;
}

void Mutator::register_finalizer(ObjectId id, SiteId site, RootIndex rescuer) {
  const ObjectId finalizer = allocate_reference(Kind::finalizer, site, id);
  vm_.heap.roots.finalizable.push_back({finalizer, rescuer});
  if (vm_.barriers.root_stores) vm_.collector->on_store(null, no_root, null, finalizer);
}

// The finalizer thread is quick: it has run by the time that the program next looks.
void Mutator::run_finalizers() {
  vm_.heap.roots.finalizers_are_waiting = false;
  std::erase_if(vm_.heap.roots.finalizable, [&](const Roots::Finalizable& entry) {
    if (vm_.heap[entry.finalizer].is_enqueued() == 0) return false;
    if (entry.rescuer != no_root) set_root(entry.rescuer, load(entry.finalizer, 0));
    store(entry.finalizer, 0, null);
    if (vm_.barriers.root_stores) vm_.collector->on_store(null, no_root, entry.finalizer, null);
    return true;
  });
}

bool Mutator::define_after_raising_mark(ObjectId loader, Bytes size) {
  Metaspace& metaspace = vm_.heap.metaspace;
  while (!metaspace.define_class(loader, size)) {
    if (!metaspace.raise_mark(size)) return false;
  }
  return true;
}

void Mutator::define_class(ObjectId loader, Bytes size) {
  poll();
  vm_.run_for(
      vm_.cost(reads_bytecode_slowly[vm_.config.jdk] ? prices::slow_class_load : prices::class_load, {.bytes = size}));
  if (vm_.heap.metaspace.define_class(loader, size)) return;

  const MetaspaceUsage usage = vm_.heap.metaspace.usage();
  vm_.note("metaspace_reached_mark",
           {figures::bytes("committed", usage.total().committed), figures::bytes("mark", usage.high_water_mark)});
  if (vm_.collector->start_cycle_for_metaspace() && define_after_raising_mark(loader, size)) return;
  for (const Cause cause : {causes::metadata_threshold, runtime_profile(vm_.config.jdk).last_metaspace_cause}) {
    vm_.wait_for_gc_locker();
    vm_.collector->collect(cause);
    if (define_after_raising_mark(loader, size)) return;
  }
  vm_.moment.request = size;
  run_out_of_memory(vm_.heap.metaspace.class_space_is_full() ? "Compressed class space" : "Metaspace");
}

RootIndex Mutator::add_roots(std::uint32_t count) {
  const RootIndex first = root_count();
  vm_.heap.roots.stack.resize(first + count);
  return first;
}

void Mutator::drop_roots_from(RootIndex first) {
  for (RootIndex index = root_count(); index-- > first;) {
    if (root(index) != null) set_root(index, null);
  }
  vm_.heap.roots.stack.resize(first);
}

void Mutator::store_all(ObjectId holder, std::uint32_t first, std::span<const ObjectId> values) {
  const bool has_barrier = vm_.heap.is_old(holder) || vm_.barriers.every_store;
  if (is_closely_observed() || (has_barrier && !vm_.collector->before_stores(holder, first, values))) {
    for (const ObjectId value : values) store(holder, first++, value);
  } else {
    std::copy(values.begin(), values.end(), vm_.heap[holder].slots().begin() + first);
  }
}

void Mutator::copy_slots(ObjectId from, ObjectId to, std::uint32_t count) {
  if (!has_load_barrier(from)) return store_all(to, 0, vm_.heap[from].slots().first(count));
  for (std::uint32_t slot = 0; slot < count; ++slot) store(to, slot, load(from, slot));
}

[[gnu::flatten]] void Mutator::pay() {
  const bool is_large_array = unpaid_.bytes > unpaid_.objects * large_array;
  unpaid_.slots += std::exchange(steps_in_bulk_, 0);
  unpaid_.cards = random.draws() - std::exchange(draws_paid_, random.draws());
  Cost cost = cost_of(is_large_array ? prices::large_allocation : prices::allocation, unpaid_, 1, 1);
  if (running_threads_ > 1) cost.elapsed /= std::min(running_threads_, vm_.config.cpus);
  allocated_ += unpaid_.bytes;
  unpaid_ = {};
  is_large_array && !vm_.collector->zeroes_arrays_in_parts() ? vm_.run_without_safepoint(cost) : vm_.run_for(cost);
}

bool Mutator::goes_undisturbed(const Work& pass, std::uint64_t passes) const {
  if (!uses_tlabs_ || vm_.barriers.every_store || vm_.heap.roots.finalizers_are_waiting) return false;
  // Each TLAB, and each end of a region, may be left with room for nearly another pass.
  const Bytes tlab = std::min(vm_.heap.tlabs.current.desired, vm_.collector->tlab_supply().largest);
  const Bytes left_in_each = 2 * (pass.bytes + vm_.heap.tlabs.rules().end_reserve);
  const Bytes room = vm_.collector->room_before_collecting();
  if (tlab < left_in_each || passes > room / pass.bytes) return false;
  const Bytes bytes = passes * pass.bytes + (passes * pass.bytes / tlab + 1) * left_in_each + 2 * tlab;
  if (bytes > room) return false;

  Work work{.objects = passes * pass.objects,
            .bytes = bytes,
            .slots = passes * pass.slots + steps_in_bulk_,
            .cards = passes * pass.cards + random.draws() - draws_paid_,
            .fresh_bytes = bytes};
  work += unpaid_;
  const Nanos end =
      vm_.now() + 2 * cost_of(prices::allocation, work, 1, 1).elapsed;  // Committing memory takes as long.
  return end < std::min(vm_.next_deadline(), vm_.config.until);
}

Nanos Mutator::poll() {
  pay();
  if (vm_.heap.roots.finalizers_are_waiting) run_finalizers();
  const bool asks = vm_.events.count_poll();
  // The JVM's own work before and after `main` is never cut short.
  if (vm_.moment.line != 0 && (vm_.now() >= vm_.config.until || (asks && vm_.events.stop_wanted()))) throw RunStopped{};
  if (asks) vm_.events.ask_who_watches();
  return vm_.now();
}

void Mutator::wait_until(Nanos time) {
  pay();
  // The run can be stopped between the collector's turns, however long the sleep.
  vm_.quiet_until = time = std::min(time, vm_.config.until);
  for (; vm_.wake_time() < time; poll()) vm_.wait_until(vm_.wake_time());
  vm_.wait_until(time);
  poll();
}

void Mutator::collect(Cause cause) {
  poll();
  if (cause == causes::system_gc && !std::exchange(has_called_system_gc_, true)) {
    keep_for_jvm(*this, runtime_profile(vm_.config.jdk).kept_for_system_gc);
  }
  if (cause == causes::diagnostic_command) cause = runtime_profile(vm_.config.jdk).jcmd_cause;
  if (cause == causes::system_gc && vm_.config.flags.on(flags::DisableExplicitGC)) {
    return vm_.note("explicit_gc_disabled");
  }
  if (vm_.collection_is_held_back()) return;
  {
    // A tool collects within the safepoint in which it walks the heap.
    std::optional<Safepoint> of_tool;
    if (cause == causes::heap_inspection) of_tool.emplace(vm_, "GC_HeapInspection");
    if (cause == causes::heap_dump) of_tool.emplace(vm_, "HeapDumper");
    vm_.collector->collect(cause);
  }
  poll();
}

void Mutator::switch_to_thread(unsigned thread) {
  vm_.heap.tlabs.switch_to(thread);
  vm_.moment.thread = thread;
}

void Mutator::print(std::string_view line) {
  poll();
  vm_.events.emit(Printed{line});
}

void Mutator::say(std::string_view english, std::string_view chinese) { vm_.events.emit(Said{english, chinese}); }

Role Mutator::role_of(ObjectId id) const {
  const Address address = vm_.heap[id].address;
  for (const Area& area : vm_.collector->areas()) {
    if (address >= area.bottom && address < area.bottom + area.capacity) return area.role;
  }
  return Role::free;
}

}  // namespace gcsim
