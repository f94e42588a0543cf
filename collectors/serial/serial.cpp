// The old generation. The young one, and when to collect which, are in collectors/shared/classic.cpp.
#include "collectors/serial/serial.h"

#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

using namespace figures;

constexpr unsigned promotion_average_weight = 10;
constexpr Bytes nearly_no_room = 10'000;
constexpr PerJdk<bool> loads_archived_objects{false, false, false, true};

}  // namespace

Serial::Serial(Vm& vm, Copying copying) : Classic{vm, copying, promotion_average_weight}, sizing_{vm, sizes_.old} {
  old_.set_bounds(sizes_.young.max, sizes_.old.initial);
}

std::unique_ptr<CopyTarget> Serial::promotion_target() {
  const Grow grow = [this](Bytes size) { return grow_old(size); };
  if (copying_ == Copying::serial) return std::make_unique<ExactTarget>(vm_.heap, old_, grow);
  const Bytes plab = plab_size(vm_.config, flags::OldPLABSize);
  return std::make_unique<PlabTarget>(vm_.heap, old_, plab, plab, grow);
}

// Growing is a loan: the old generation is collected at once, to see whether it needs the room.
bool Serial::old_wants_collecting() {
  return vm_.notice("old_is_nearly_full", bytes("free", old_.free()) < bytes("least", nearly_no_room)) ||
         vm_.notice("old_grew_in_scavenge",
                    bytes("capacity", old_.capacity()) > bytes("before", old_capacity_at_start_));
}

void Serial::compact(const PauseRecord& pause, Effort effort) {
  ++compactions_;
  const Bytes dead_space = effort == Effort::last_attempt ? 0 : dead_space_allowed(vm_.config, old_, compactions_);
  compact_heap(pause.id, {old_, dead_space}, effort);
}

bool Serial::grow_old(Bytes size) {
  const Bytes capacity = old_.capacity();
  old_.set_bounds(old_.bottom, sizing_.grown_for(size, capacity));
  return old_.capacity() > capacity;
}

void Serial::resize_old() {
  old_.set_bounds(old_.bottom, sizing_.after_collection(old_.used(), old_.capacity(), old_capacity_at_start_));
}

std::vector<Placement> Serial::place_archive(Bytes size) {
  if (!loads_archived_objects[vm_.config.jdk] || size > old_.free()) return {};
  return {old_.allocate(size)};
}

std::vector<Area> Serial::areas() const { return young_.areas_with(Area::of(old_, Role::old, "old")); }

}  // namespace gcsim
