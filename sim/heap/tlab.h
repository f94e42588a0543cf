#pragma once

#include <vector>

#include "sim/heap/average.h"
#include "sim/heap/space.h"

namespace gcsim {

/// One thread's allocation buffer, and the history that sizes its next one.
struct Tlab {
  Address top = 0;
  Address end = 0;
  ObjectList* residents = nullptr;
  Address bottom = 0;

  Bytes desired = 0;      ///< 0 until the thread first allocates.
  Bytes waste_limit = 0;  ///< A larger remainder is kept, and the object that missed it goes outside.
  Bytes allocated = 0;    ///< Since the last collection, outside buffers and in those given up.
  bool refilled = false;
  Average share{35};  ///< Of eden, that this thread allocates.

  Bytes room() const { return end - top; }

  void give_up() {
    allocated += top - bottom;
    bottom = top = end = 0;
  }
};

/// The TLABs of all threads. Each aims at a fixed number of refills between collections.
class Tlabs {
 public:
  struct Rules {
    bool resize = true;
    Bytes fixed_size = 0;
    Bytes min_size = 2 * KB;
    Bytes end_reserve = 16;  ///< Never used for objects.
    unsigned refills = 50;
    bool takes_any_remainder = true;  ///< Of eden, even one below `min_size`.
  };

  explicit Tlabs(const Rules& rules);

  /// The running thread's, which is first in memory for the sake of the allocation path.
  Tlab current;

  const Rules& rules() const { return rules_; }
  Bytes smallest() const { return rules_.min_size + rules_.end_reserve; }

  void switch_to(unsigned thread);
  /// All threads but the running one are done allocating, and the next threads with their numbers start afresh.
  void set_aside_other_threads();

  /// Gives the running thread its first size.
  void start_thread(Bytes eden_capacity, Bytes largest);
  void refill(const Placement& buffer);

  /// Before a collection that empties eden.
  void retire_all(Bytes eden_used, Bytes eden_capacity);
  /// After it.
  void resize_all(Bytes eden_capacity, Bytes largest);

 private:
  template <class Action>
  void for_each(Action action);
  Bytes bounded(double size, Bytes largest) const;

  Rules rules_;
  std::vector<Tlab> parked_;
  unsigned running_ = 0;
  unsigned refilled_but_set_aside_ = 0;
  Average allocating_threads_{35};
};

}  // namespace gcsim
