#include "collectors/shared/references.h"

#include "sim/jvm/shared_flags.h"
#include "sim/run/runtime_profile.h"
#include "sim/time/prices.h"

namespace gcsim {

References::References(Vm& vm, SoftReferences policy, Timing timing)
    : vm_{vm},
      policy_{policy},
      timing_{timing},
      longest_idle_ms_{excess(vm.config.heap.max, vm.heap.soft_clock.used_after_old_collection) / MB *
                       vm.config.flags.number(flags::SoftRefLRUPolicyMSPerMB)} {}

// The roomier the heap, the longer a soft reference may go unused.
bool References::has_expired(Object& soft_reference) {
  const std::uint32_t idle_ms = vm_.heap.soft_clock.now_ms - soft_reference.last_used_ms();
  return policy_ == SoftReferences::clear_all || idle_ms > longest_idle_ms_;
}

bool References::discover(ObjectId reference) {
  Object& object = vm_.heap[reference];
  if (!is_discovering_ || object.referent() == null) return false;
  if (object.kind == Kind::soft_reference && !has_expired(object)) return false;
  if (object.kind == Kind::finalizer && object.is_enqueued() != 0) return false;
  discovered(object.kind).push_back(reference);
  return true;
}

bool References::discover_if_in_doubt(ObjectId reference, const Tracer& tracer) {
  const ObjectId referent = vm_.heap[reference].referent();
  return referent != null && !tracer.is_live(referent) && discover(reference);
}

void References::process(Tracer& tracer) {
  is_discovering_ = false;
  vm_.events.emit(ReferencesProcessed{{process(Kind::soft_reference, tracer), process(Kind::weak_reference, tracer),
                                       process(Kind::finalizer, tracer), process(Kind::phantom_reference, tracer)}});
  vm_.heap.soft_clock.now_ms = static_cast<std::uint32_t>(vm_.now() / millisecond);
}

bool References::revives(Kind kind) const {
  return kind == Kind::finalizer ||
         (kind == Kind::phantom_reference && !runtime_profile(vm_.config.jdk).clears_phantom_references);
}

ReferencesProcessed::List References::process(Kind kind, Tracer& tracer) {
  ObjectList& list = discovered(kind);
  ReferencesProcessed::List result{.discovered = list.size(), .start = vm_.now()};
  // All are judged before any is revived, so that objects which die together are finalized together.
  std::size_t dead = 0;
  for (std::size_t i = 0; i < list.size(); ++i) {
    vm_.heap.objects.prefetch_ahead(i, list.size(), [&](std::size_t at) { return list[at]; });
    const ObjectId referent = vm_.heap[list[i]].referent();
    if (referent != null && !tracer.is_live(referent)) list[dead++] = list[i];
  }
  list.resize(dead);
  for (const ObjectId reference : list) {
    const ObjectId referent = vm_.heap[reference].referent();
    if (kind == Kind::finalizer) {
      vm_.heap[reference].is_enqueued() = 1;
      vm_.heap.roots.finalizers_are_waiting = true;
    }
    if (revives(kind)) {
      tracer.keep_alive(referent);
    } else {
      vm_.heap[reference].referent() = null;
      vm_.act({ObjectAction::cleared, reference, referent});
    }
  }
  result.cleared = list.size();
  if (timing_ == Timing::in_pause) result.duration = vm_.spend(prices::reference_list, {.objects = result.discovered});
  list.clear();
  return result;
}

}  // namespace gcsim
