#include "collectors/shared/marker.h"

#include "sim/time/prices.h"

namespace gcsim {

Work Marker::mark_heap(const Price& price, unsigned threads) {
  vm_.heap.roots.for_each([&](ObjectId root) { grey(root, null); });
  drain();
  vm_.spend(price, live_, threads);
  references_.process(*this);
  const Work unloaded = unload_classes(vm_, *this);
  if (unloaded.objects > 0) vm_.spend(prices::class_unloading, unloaded);
  return live_;
}

void Marker::keep_alive(ObjectId id) {
  grey(id, null);
  drain();
}

inline void Marker::grey(ObjectId id, ObjectId holder) {
  if (id == null || is_live(id)) return;
  vm_.heap.objects.mark(id);
  grey_.push_back(id);
  vm_.act({ObjectAction::greyed, id, holder});
}

void Marker::drain() {
  while (!grey_.empty()) {
    vm_.heap.objects.prefetch_below(grey_);
    const ObjectId id = grey_.back();
    grey_.pop_back();
    const Object& object = vm_.heap[id];
    const auto slots = object.slots();
    live_ += {.objects = object.members(), .bytes = object.size(), .slots = slots.size()};
    if (!object.is_reference() || !references_.discover(id)) {
      // The first field is popped first, which visits a structure in the order that it was built.
      for (std::size_t slot = slots.size(); slot-- > 0;) grey(slots[slot], id);
    }
    vm_.act({ObjectAction::blackened, id});
  }
}

Work unload_classes(Vm& vm, const Tracer& trace) {
  const Bytes used = vm.heap.metaspace.usage().total().used;
  const std::uint64_t classes = vm.heap.metaspace.unload_if([&](ObjectId loader) { return !trace.is_live(loader); });
  if (classes == 0) return {};
  const Bytes freed = used - vm.heap.metaspace.usage().total().used;
  vm.note("classes_unloaded", {figures::count("classes", classes), figures::bytes("freed", freed)});
  return {.objects = classes, .bytes = freed};
}

}  // namespace gcsim
