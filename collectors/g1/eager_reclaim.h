#pragma once

#include <cstddef>

#include "collectors/g1/remembered_sets.h"
#include "collectors/g1/snapshot_marker.h"

namespace gcsim::g1 {

/// A humongous array of primitives need not wait for marking. It refers to nothing, and if few cards refer to it, any
/// young pause can afford to find out whether one of them still does.
class EagerReclaim {
 public:
  EagerReclaim(Vm& vm, Regions& regions, RememberedSets& remembered, SnapshotMarker& marker);

  /// A new humongous object gets a remembered set only if it could be reclaimed.
  void on_allocate(ObjectId id);

  /// Before the evacuation.
  void doubt();
  /// After it: frees those that it met no reference to.
  void free_unreached();

 private:
  Vm& vm_;
  Regions& regions_;
  RememberedSets& remembered_;
  SnapshotMarker& marker_;
  bool is_on_;
  std::size_t most_cards_;
};

}  // namespace gcsim::g1
