#pragma once

#include <string_view>

#include "sim/events/cause.h"
#include "sim/heap/space.h"
#include "sim/heap/usage.h"

namespace gcsim {

/// Which of the collector's hooks the mutator calls. A collector may change this at any time, in `Vm::barriers`.
/// Stores into old objects always call `on_store`.
struct Barriers {
  bool every_store = false;
  bool root_stores = false;
  bool loads = false;
  bool tlab_allocations = false;
  bool loads_from_young = true;  ///< Whether `loads` includes those from objects that are not old.
  /// Of the stores of young objects on one card, `on_store` need hear only the first until the collector next acts.
  bool marks_cards = false;
};

/// The part of the heap that TLABs come from, which sizes them.
struct TlabSupply {
  Bytes capacity = 0;  ///< 0 if the collector has no TLABs. Then every object goes through `allocate`.
  Bytes used = 0;
  Bytes available = 0;  ///< The largest TLAB that can be had right now.
  Bytes largest = 0;    ///< The largest TLAB ever.
};

/// Thrown through the program, as Java's is.
struct OutOfMemoryError {
  std::string_view message;
};

/// A collector owns the spaces, and decides where objects go and when to collect. Only `allocate`, `collect` and
/// `areas` are required.
class Collector : public HeapMap {
 public:
  /// Finds room outside a TLAB, collecting as often as its rules say. No placement means "Java heap space".
  virtual Placement allocate(Bytes size) = 0;

  /// A collection that no allocation in the heap caused: `System.gc()`, a tool, Metaspace or the GC locker.
  virtual void collect(Cause cause) = 0;

  /// A short cut for a run of objects that no TLAB can serve: room for up to `count` of them in one piece, where
  /// `allocate` would put each without collecting.
  virtual Placement allocate_many(Bytes /*size*/, std::uint64_t /*count*/) { return {}; }

  virtual TlabSupply tlab_supply() const { return {}; }
  /// A buffer of at least `least` bytes and at most `wanted`, or none. It may collect.
  virtual Placement new_tlab(Bytes /*least*/, Bytes /*wanted*/) { return {}; }

  /// What TLABs, and objects small enough for one, are sure to be able to take before that makes the collector act.
  virtual Bytes room_before_collecting() const { return 0; }

  /// Whether a safepoint can interrupt the zeroing of a large array.
  virtual bool zeroes_arrays_in_parts() const { return false; }

  /// Whether it traces from young objects without knowing that they are alive. Such garbage then needs a record.
  virtual bool takes_young_garbage_for_roots() const { return false; }

  /// Room for the objects that the JDK's class-data archive brings. If there is none, `startup.cpp` allocates them.
  virtual std::vector<Placement> place_archive(Bytes /*size*/) { return {}; }

  /// Metaspace has reached its high-water mark. A concurrent collector asks for a cycle and returns true, and the mark
  /// is then raised without waiting.
  virtual bool start_cycle_for_metaspace() { return false; }

  /// Called when the time that the collector set with `Vm::work_for` or `Vm::sleep_until` has come.
  virtual void wake() {}
  /// The JVM is about to exit.
  virtual void shut_down() {}

  /// After every allocation outside a TLAB, and those inside one that `Barriers` asks for.
  virtual void on_allocate(ObjectId /*id*/) {}
  /// After the store. With a null holder, `slot` is the index of a root.
  virtual void on_store(ObjectId /*holder*/, std::uint32_t /*slot*/, ObjectId /*previous*/, ObjectId /*value*/) {}
  /// A short cut for stores into neighbouring slots, while no listener watches. It comes before them, and returns
  /// whether it has done what `on_store` would for each.
  virtual bool before_stores(ObjectId /*holder*/, std::uint32_t /*first*/, std::span<const ObjectId> /*values*/) {
    return false;
  }
  /// Before a reference that is not null is read from the heap.
  virtual void on_load(ObjectId /*holder*/, std::uint32_t /*slot*/) {}

  /// Checks its own invariants with `ensure`, after the verifier has checked the heap's.
  virtual void verify() {}
};

}  // namespace gcsim
