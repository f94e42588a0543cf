// Semispace copying, after Cheney (1970). Objects are allocated in one half of the heap. When it is full, the live ones
// are copied to the other half, and the halves change roles. Garbage costs nothing, but half the heap stands empty.
#include <optional>
#include <utility>

#include "collectors/shared/marker.h"
#include "sim/run/descriptor.h"
#include "sim/run/pause.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using figures::bytes;

class Semispace final : public Collector, Tracer {
 public:
  explicit Semispace(Vm& vm) : vm_{vm} {
    from_.set_bounds(0, vm.config.heap.max / 2);
    to_.set_bounds(from_.end, from_.capacity());
  }

  Placement allocate(Bytes size) override {
    if (vm_.notice("half_is_full", bytes("request", size) > bytes("free", from_.free()))) {
      copy_heap(causes::allocation_failure, SoftReferences::by_age);
    }
    if (size > from_.free()) copy_heap(causes::allocation_failure, SoftReferences::clear_all);
    return from_.allocate(size);
  }

  void collect(Cause cause) override { copy_heap(cause, SoftReferences::by_age); }

  std::vector<Area> areas() const override {
    return {Area::of(from_, Role::survivor, "from"), Area::of(to_, Role::to_space, "to")};
  }

 private:
  void copy_heap(Cause cause, SoftReferences policy) {
    const Pause pause{vm_, PauseKind::full, cause};
    references_.emplace(vm_, policy);
    {
      const Phase phase{vm_, pause.record.id, "copy_live_objects"};
      vm_.heap.roots.for_each([&](ObjectId root) { forward(root); });
      scan();
      references_->process(*this);
      unload_classes(vm_, *this);
      vm_.spend(prices::serial_copy, {.objects = to_.objects.size(), .bytes = to_.used()});
    }
    const Phase phase{vm_, pause.record.id, "flip"};
    vm_.sweep(from_.objects);
    from_.clear();
    std::swap(from_, to_);
    scanned_ = 0;
    vm_.heap.metaspace.resize();
  }

  // The mark stands for the forwarding address that a real collector leaves in the old copy.
  void forward(ObjectId id) {
    if (id == null || is_live(id)) return;
    vm_.heap.objects.mark(id);
    vm_.move(id, to_.allocate(vm_.heap[id].size()), "copied_to_other_half");
  }

  // To-space is its own queue: the objects above `scanned_` have been copied, but their children may not have been.
  void scan() {
    while (scanned_ < to_.objects.size()) {
      const ObjectId id = to_.objects[scanned_++];
      if (vm_.heap[id].is_reference() && references_->discover(id)) continue;
      for (const ObjectId child : vm_.heap[id].slots()) forward(child);
    }
  }

  bool is_live(ObjectId id) const override { return vm_.heap.objects.is_marked(id); }

  void keep_alive(ObjectId id) override {
    forward(id);
    scan();
  }

  Vm& vm_;
  Space from_;
  Space to_;
  std::size_t scanned_ = 0;
  std::optional<References> references_;
};

}  // namespace

extern const CollectorDescriptor semispace_collector{
    .choice = {.name = "semispace", .summary = "Textbook: copy the live objects to the other half of the heap."},
    .create = create_collector<Semispace>,
};

}  // namespace gcsim
