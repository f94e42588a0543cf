#pragma once

#include <map>
#include <vector>

#include "sim/events/events.h"
#include "sim/heap/heap.h"

namespace gcsim::view {

enum class Mark : std::uint8_t { none, white, grey, black };

/// Which objects exist, and what a collector has noted on them. In the midst of its work a collector's own lists cannot
/// be trusted, so the census is taken from them between times and then follows the actions.
class Census {
 public:
  void begin(const RunStarted& run);

  /// Whether every action is heard from now on. Marks are known only if the marking is heard from its start.
  void follow(bool follows, bool may_be_marking);
  bool follows() const { return follows_; }
  /// Counts again, unless it has followed. Only between a collector's steps.
  void refresh();
  void add(const ObjectAction& action);

  /// A full collection traces the young objects too, and leaves no marks.
  void set_in_full_collection(bool is_full);
  void forget_forwards() { forwards_.clear(); }

  const std::vector<bool>& present() const { return present_; }
  bool has(ObjectId id) const { return id < present_.size() && present_[id]; }
  bool is_marking() const { return is_marking_; }
  Mark mark(ObjectId id) const { return is_marking_ ? marks_[id] : Mark::none; }
  /// -1 unless the collector counts references.
  std::int64_t count(ObjectId id) const { return counts_[id] - 1; }
  /// Where each copied object was.
  const std::map<ObjectId, Address>& forwards() const { return forwards_; }

 private:
  void enter(ObjectId id, Mark mark);
  void begin_marking();

  const Heap* heap_ = nullptr;
  const HeapMap* map_ = nullptr;
  bool follows_ = false;
  bool missed_start_of_marking_ = false;
  bool is_marking_ = false;
  bool is_in_full_collection_ = false;
  std::vector<bool> present_;
  SideArray<Mark> marks_;
  SideArray<std::int64_t> counts_;  ///< One more than the count.
  std::map<ObjectId, Address> forwards_;
};

}  // namespace gcsim::view
