#pragma once

#include <vector>

#include "sim/heap/heap.h"

namespace gcsim {

/// A trace of the whole heap that shares no code or marks with any collector.
class Reachability {
 public:
  struct Link {
    ObjectId holder = null;  ///< Null for a root.
    std::uint32_t slot = 0;  ///< For a root, its index in `Roots::stack`, or `no_root` if it is the JVM's.
    ObjectId object = null;
  };

  /// An object that is not in `valid`, where that is given, is reached but not looked into.
  explicit Reachability(const Heap& heap, const std::vector<bool>* valid = nullptr);

  bool reaches(ObjectId id) const { return id < links_.size() && links_[id].object != null; }
  /// Through no reference object.
  bool reaches_strongly(ObjectId id) const { return reaches(id) && !is_weakly_held_[id]; }
  /// The strongly held ones first, and of each sort the nearest to the roots.
  const ObjectList& reached() const { return reached_; }
  /// A shortest path from a root, strong if there is one, or nothing for an unreachable object.
  std::vector<Link> path_to(ObjectId id) const;

 private:
  void reach(const Link& link);

  std::vector<Link> links_;
  ObjectList reached_;
  std::vector<bool> is_weakly_held_;
};

}  // namespace gcsim
