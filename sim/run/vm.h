#pragma once

#include <functional>
#include <initializer_list>
#include <memory>

#include "sim/events/listener.h"
#include "sim/heap/heap.h"
#include "sim/jvm/config.h"
#include "sim/run/collector.h"
#include "sim/time/jitter.h"
#include "sim/time/work.h"

namespace gcsim {

/// One running JVM, as its collector and its mutator share it.
class Vm {
 public:
  Vm(const Config& run_config, std::int64_t seed);

  const Config& config;
  Heap heap;
  Barriers barriers;
  Events events;
  Moment moment;
  std::unique_ptr<Collector> collector;
  /// Lets the mutator make the records that it has put off.
  std::function<void()> before_safepoint = [] {};

  Nanos now() const { return moment.clock.now(); }
  HeapUsage usage() const;
  GcId next_gc_id() { return gc_count_++; }
  bool is_broken(std::string_view barrier) const { return config.broken_barrier == barrier; }

  // Saying why.

  /// Reports a comparison, and returns whether it holds.
  bool decide(std::string_view rule, const Comparison& comparison, std::initializer_list<Figure> figures = {});
  /// The same, but silent when it does not hold: for tests that are made often and seldom matter.
  bool notice(std::string_view rule, const Comparison& comparison, std::initializer_list<Figure> figures = {}) {
    return comparison.holds && decide(rule, comparison, figures);
  }
  void note(std::string_view rule, std::initializer_list<Figure> figures = {});

  void act(const ObjectAction& action) {
    if (events.watched()) [[unlikely]] {
      // A copy, so that the compiler builds the action only on this branch.
      tell_watchers(ObjectAction{action});
    }
  }

  // Changing the heap in ways that watchers see.

  /// Rewrites the object's address and adds it to the placement's list. Its old list is the caller's to mend.
  void move(ObjectId id, const Placement& to, std::string_view why) {
    Object& object = heap[id];
    const Address from = object.address;
    object.address = to.address;
    heap.objects.set_old(id, to.old);
    to.residents->push_back(id);
    if (events.watched()) [[unlikely]] {
      tell_of_move(id, from, why);
    }
  }
  ObjectId split(ObjectId cohort, Bytes size);
  void free(ObjectId id) {
    act({ObjectAction::freed, id});
    heap.objects.free(id);
  }
  void sweep(ObjectList& list);
  /// The same for spaces that hold all the marked objects, and all that are not old. It empties their lists.
  void sweep_young(std::span<Space* const> spaces);

  // Time.

  Cost cost(const Price& price, const Work& work, unsigned threads = 1);
  /// Work inside a pause. Returns how long it took.
  Nanos spend(const Price& price, const Work& work, unsigned threads = 1);

  /// The collector's own thread has done a slice of work, and wakes when it is paid for. Pauses hold it up.
  void work_for(const Cost& cost);
  /// The collector's own thread is idle until then, whatever pauses come.
  void sleep_until(Nanos time);
  Nanos wake_time() const { return wake_time_; }
  Nanos next_deadline() const { return std::min(wake_time_, locked_until_); }

  /// The mutator works, and the collector's thread works beside it.
  void run_for(const Cost& cost) {
    moment.clock.add_cpu(cost.cpu);
    const Nanos end = now() + cost.elapsed - time_stopped_;
    while (next_deadline() <= end + time_stopped_) meet_deadline();
    moment.clock.wait_until(end + time_stopped_);
  }
  /// The same for zeroing a large array, which no safepoint can interrupt.
  void run_without_safepoint(Cost cost);
  /// The mutator sleeps.
  void wait_until(Nanos time);
  /// Until then the program is sure to sleep, so a thread that polls the heap will see no change.
  Nanos quiet_until = 0;
  /// The mutator waits for the collector's thread.
  template <class Predicate>
  void wait_for(Predicate done) {
    while (!done()) wait_for_next_wake();
  }

  // The GC locker: a thread in a JNI critical section holds collections back.

  void hold_collections_until(Nanos time);
  /// Whether a collection must wait. If so, one with the cause `gc_locker` runs when the section ends.
  bool collection_is_held_back();
  /// It has said so already, and the allocations until then need no further explaining.
  bool collection_is_owed() const { return collection_is_owed_; }
  void wait_for_gc_locker() { wait_until(locked_until_ == never ? now() : locked_until_); }

  /// Does nothing unless `VerifyAfterGC` is on.
  void verify();

 private:
  friend class Safepoint;
  friend class Pause;

  void tell_watchers(const ObjectAction& action);
  [[gnu::cold]] void tell_of_move(ObjectId id, Address from, std::string_view why);
  void meet_deadline();
  void wait_for_next_wake();

  Jitter jitter_;
  bool verifies_;
  std::size_t freed_since_verifying_ = 0;
  GcId gc_count_ = 0;
  Nanos wake_time_ = never;
  bool collector_is_working_ = false;
  bool work_set_in_safepoint_ = false;
  Nanos locked_until_ = never;
  bool collection_is_owed_ = false;
  Nanos time_stopped_ = 0;
  Nanos cannot_stop_until_ = 0;
  unsigned safepoint_depth_ = 0;
  bool tlabs_retired_ = false;
  PauseRecord* current_pause_ = nullptr;
};

}  // namespace gcsim
