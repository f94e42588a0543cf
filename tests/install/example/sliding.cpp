// A collector outside gcsim: one space, which is compacted whenever a request does not fit.
#include "sliding.h"

#include <array>

#include "collectors/shared/mark_compact.h"
#include "sim/run/pause.h"

namespace {

using namespace gcsim;

class Sliding final : public Collector {
 public:
  explicit Sliding(Vm& vm) : vm_{vm}, space_{.end = vm.config.heap.max} {}

  Placement allocate(Bytes size) override {
    if (vm_.notice("sliding_has_no_room", figures::bytes("request", size) > figures::bytes("free", space_.free()))) {
      collect(causes::allocation_failure);
    }
    return space_.allocate(size);
  }

  void collect(Cause cause) override {
    const Pause pause{vm_, PauseKind::full, cause};
    mark_compact(vm_, pause.record.id, std::array{SpaceToCompact{space_}}, SoftReferences::clear_all);
  }

  std::vector<Area> areas() const override { return {Area::of(space_, Role::plain, "heap")}; }

 private:
  Vm& vm_;
  Space space_;
};

}  // namespace

const CollectorDescriptor sliding_collector{
    .choice = {.name = "sliding", .summary = "Slides the live objects together when the heap is full."},
    .create = create_collector<Sliding>,
    .sentences = {.english =
                      "sliding_has_no_room.yes = {request} is more than the {free} left, so it is time to slide."},
};
