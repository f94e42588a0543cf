#pragma once

#include "collectors/shared/references.h"

namespace gcsim {

/// Sets the mark of every reachable object while the world is stopped. Sweeping each list clears the marks again.
class Marker final : public Tracer {
 public:
  Marker(Vm& vm, SoftReferences policy) : vm_{vm}, references_{vm, policy} {}

  /// Marks, pays for it, judges the reference objects, and unloads the classes of dead loaders. Returns what is live.
  Work mark_heap(const Price& price, unsigned threads = 1);

  bool is_live(ObjectId id) const override { return vm_.heap.objects.is_marked(id); }
  void keep_alive(ObjectId id) override;

 private:
  void grey(ObjectId id, ObjectId holder);
  void drain();

  Vm& vm_;
  References references_;
  ObjectList grey_;
  Work live_;
};

/// Frees the Metaspace of the loaders that a finished trace of the whole heap did not reach.
Work unload_classes(Vm& vm, const Tracer& trace);

}  // namespace gcsim
