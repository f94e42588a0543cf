#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "collectors/g1/regions.h"
#include "collectors/shared/references.h"

namespace gcsim::g1 {

/// The name by which `--break` switches the snapshot barrier off.
inline constexpr std::string_view satb_barrier = "satb";

/// Marks the old objects that were reachable when the cycle began (snapshot at the beginning), while the mutator goes
/// on changing the graph. Whatever is allocated or promoted later counts as live.
class SnapshotMarker final : public Tracer {
 public:
  SnapshotMarker(Vm& vm, Regions& regions);

  /// At the end of a young pause, which has left nothing young but the survivor regions.
  void take_snapshot();
  /// The barrier before a store: the reference that is overwritten may be the marker's only way to its object.
  void on_overwrite(ObjectId holder, std::uint32_t slot, ObjectId previous) {
    if (is_logging_ && previous != null && !is_live(previous)) log(holder, slot, previous);
  }
  /// An object without slots is being freed.
  void forget(ObjectId id) { std::erase(logged_, id); }

  /// The survivor regions are roots, and must be scanned before a pause moves their objects.
  Work scan_root_regions();
  bool has_work() const { return !grey_.empty(); }
  /// Scans about that many objects and slots.
  Work mark(std::uint64_t budget);

  // With the world stopped.
  Work finish();
  void process_references() { references_->process(*this); }
  void unload_dead_classes();
  /// Frees the records of the dead, counts each region's garbage, and releases the regions that hold nothing else.
  /// Returns how many those were.
  std::size_t free_dead_objects();
  void abandon();

  bool is_live(ObjectId id) const override {
    const Address address = vm_.heap[id].address;
    return address >= regions_.of(address).mark_top || marks_[id] == Mark::live;
  }
  void keep_alive(ObjectId id) override;

 private:
  enum class Mark : std::uint8_t { none, live };
  /// A grey object, and the first of its slots that has not been scanned.
  struct Task {
    ObjectId object;
    std::uint32_t first;
  };

  void log(ObjectId holder, std::uint32_t slot, ObjectId previous);
  void grey_logged();
  Work visit_to(const Object& object);
  void grey(ObjectId id, ObjectId holder);
  void scan(Task task);
  void sweep(Region& region);
  void stop_logging();

  Vm& vm_;
  Regions& regions_;
  bool unloads_classes_;
  bool is_logging_ = false;
  SideArray<Mark> marks_;
  std::vector<Task> grey_;
  ObjectList logged_;
  std::optional<References> references_;
  Work work_;
  Address last_visited_ = 0;
};

}  // namespace gcsim::g1
