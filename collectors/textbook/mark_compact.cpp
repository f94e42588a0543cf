// Mark-compact. Mark what is reachable, then slide it to the bottom of the heap in its old order. The free memory is
// one block again, so allocation only bumps a pointer. The price is that nearly every live object moves.
#include <utility>

#include "collectors/shared/marker.h"
#include "sim/run/descriptor.h"
#include "sim/run/pause.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using figures::bytes;

class MarkCompact final : public Collector {
 public:
  explicit MarkCompact(Vm& vm) : vm_{vm}, space_{.end = vm.config.heap.max} {}

  Placement allocate(Bytes size) override {
    if (vm_.notice("heap_is_full", bytes("request", size) > bytes("free", space_.free()))) {
      collect(causes::allocation_failure, SoftReferences::by_age);
    }
    if (size > space_.free()) collect(causes::allocation_failure, SoftReferences::clear_all);
    return space_.allocate(size);
  }

  void collect(Cause cause) override { collect(cause, SoftReferences::by_age); }

  std::vector<Area> areas() const override { return {Area::of(space_, Role::plain, "heap")}; }

 private:
  void collect(Cause cause, SoftReferences policy) {
    const Pause pause{vm_, PauseKind::full, cause};
    mark(pause.record.id, policy);
    compact(pause.record.id);
    vm_.heap.metaspace.resize();
  }

  // collectors/shared/marker.cpp has the loop: take a grey object, grey its white children, and blacken it.
  void mark(GcId id, SoftReferences policy) {
    const Phase phase{vm_, id, "mark_live_objects"};
    Marker{vm_, policy}.mark_heap(prices::full_mark);
  }

  // A real collector also rewrites every reference to a moved object. Here references are ids, and stay valid.
  void compact(GcId id) {
    const Phase phase{vm_, id, "move_objects"};
    vm_.sweep(space_.objects);
    const ObjectList live = std::move(space_.objects);
    space_.clear();
    for (const ObjectId object : live) vm_.move(object, space_.allocate(vm_.heap[object].size()), "compacted");
    vm_.spend(prices::slide, {.objects = live.size(), .bytes = space_.used()});
  }

  Vm& vm_;
  Space space_;
};

}  // namespace

extern const CollectorDescriptor mark_compact_collector{
    .choice = {.name = "mark-compact", .summary = "Textbook: mark the live objects, and slide them together."},
    .create = create_collector<MarkCompact>,
};

}  // namespace gcsim
