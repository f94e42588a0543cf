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
  /// At remark, for those whose sets a full collection has dropped. Returns whether there are sets to rebuild.
  bool track_again();

  /// Before the evacuation.
  void doubt();
  /// After it: frees those that it met no reference to.
  void free_unreached();

 private:
  bool could_reclaim(ObjectId id) const;

  Vm& vm_;
  Regions& regions_;
  RememberedSets& remembered_;
  SnapshotMarker& marker_;
  bool is_on_;
  std::size_t most_cards_;
};

}  // namespace gcsim::g1
