#pragma once

#include "sim/heap/space.h"

namespace gcsim {

struct Usage {
  Bytes used = 0;
  Bytes capacity = 0;  ///< Committed. As in the logs, young's and the whole heap's leave out the empty survivor space.
  Address bottom = 0;
  Bytes reserved = 0;  ///< Of a generation or the heap: the most that it may grow to.

  static Usage of(const Space& space) { return {space.used(), space.capacity(), space.bottom, space.capacity()}; }
};

struct MetaspaceUsage {
  struct Part {
    Bytes used = 0;
    Bytes capacity = 0;  ///< In the chunks that class loaders hold.
    Bytes committed = 0;
    Bytes reserved = 0;
  };

  Part non_class;
  Part classes;  ///< All zero without compressed class pointers.
  Bytes high_water_mark = 0;

  Part total() const {
    return {non_class.used + classes.used, non_class.capacity + classes.capacity,
            non_class.committed + classes.committed, non_class.reserved + classes.reserved};
  }
};

/// The figures that logs print. A collector leaves the parts that it lacks at zero.
struct HeapUsage {
  Usage total;
  Usage young;
  Usage eden;
  Usage from;  ///< The survivors.
  Usage to;
  Usage old;
  Usage humongous;
  MetaspaceUsage metaspace;
};

}  // namespace gcsim
