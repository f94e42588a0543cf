// Mark-sweep, after McCarthy (1960). Mark what is reachable, then walk the heap and put the rest on a free list.
// Nothing moves, so the free memory ends up in pieces, and a large object may fit none of them.
#include "collectors/shared/marker.h"
#include "collectors/textbook/holes.h"
#include "sim/run/descriptor.h"
#include "sim/run/pause.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using figures::bytes;

class MarkSweep final : public Collector {
 public:
  explicit MarkSweep(Vm& vm) : vm_{vm}, holes_{vm.config.heap.max} {}

  Placement allocate(Bytes size) override {
    if (fits_no_hole(size)) collect(causes::allocation_failure, SoftReferences::by_age);
    if (fits_no_hole(size)) collect(causes::allocation_failure, SoftReferences::clear_all);
    return size > holes_.largest() ? Placement{} : Placement{holes_.take(size), size, &objects_};
  }

  void collect(Cause cause) override { collect(cause, SoftReferences::by_age); }

  std::vector<Area> areas() const override { return {area_with_holes(holes_, vm_.config.heap.max, objects_)}; }

 private:
  bool fits_no_hole(Bytes size) {
    return vm_.notice("fits_no_hole", bytes("request", size) > bytes("largest", holes_.largest()),
                      {bytes("free", holes_.total())});
  }

  void collect(Cause cause, SoftReferences policy) {
    const Pause pause{vm_, PauseKind::full, cause};
    mark(pause.record.id, policy);
    sweep(pause.record.id);
    vm_.heap.metaspace.resize();
  }

  // collectors/shared/marker.cpp has the loop: take a grey object, grey its white children, and blacken it.
  void mark(GcId id, SoftReferences policy) {
    const Phase phase{vm_, id, "mark_live_objects"};
    Marker{vm_, policy}.mark_heap(prices::full_mark);
  }

  // Marking costs what is alive. Sweeping costs the whole heap, as it visits the dead too.
  void sweep(GcId id) {
    const Phase phase{vm_, id, "sweep_heap"};
    vm_.spend(prices::compute_addresses, {.objects = objects_.size()});
    vm_.heap.objects.sort_by_address(objects_);
    for (const ObjectId object : objects_) {
      if (!vm_.heap.objects.is_marked(object)) holes_.add(vm_.heap[object].address, vm_.heap[object].size());
    }
    vm_.sweep(objects_);
  }

  Vm& vm_;
  Holes holes_;
  ObjectList objects_;
};

}  // namespace

extern const CollectorDescriptor mark_sweep_collector{
    .choice = {.name = "mark-sweep", .summary = "Textbook: mark the live objects, and free the rest where they lie."},
    .create = create_collector<MarkSweep>,
};

}  // namespace gcsim
