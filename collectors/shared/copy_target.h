#pragma once

#include <functional>

#include "sim/heap/heap.h"

namespace gcsim {

/// Where one young collection puts its copies.
class CopyTarget {
 public:
  virtual ~CopyTarget() = default;

  /// Room for the object, or for as many whole units of a cohort as fit, or none.
  Placement place(const Object& object) {
    return buffer_holds(object.size()) ? take_from_buffer(object.size()) : place_slowly(object.size(), object.unit());
  }

  bool buffer_holds(Bytes size) const { return size <= buffer_.size; }
  Placement take_from_buffer(Bytes size) {
    buffer_.address += size;
    buffer_.size -= size;
    return {buffer_.address - size, size, buffer_.residents, buffer_.old};
  }

  /// Ends the collection, in which `workers` threads copied.
  virtual void finish(unsigned workers) = 0;

  /// How much of the memory that it handed out had never been touched.
  Bytes fresh_bytes = 0;

 protected:
  virtual Placement place_slowly(Bytes size, Bytes unit) = 0;

  /// As many whole units as the buffer holds, or none.
  Placement rest_of_buffer(Bytes unit) {
    return buffer_holds(unit) ? take_from_buffer(align_down(buffer_.size, unit)) : Placement{};
  }

  Placement buffer_;
};

/// Tries to make the space larger by at least that much, and says whether it grew at all.
using Grow = std::function<bool(Bytes)>;

/// Grows the space, by `step` or more at a time, until that much is free or it can grow no further.
void make_room(Space& space, Bytes wanted, Bytes step, const Grow& grow);

/// Packs the copies with no gaps, as a single thread can.
class ExactTarget final : public CopyTarget {
 public:
  ExactTarget(Heap& heap, Space& space, Grow grow = {});

  void finish(unsigned workers) override;

 private:
  Placement place_slowly(Bytes size, Bytes unit) override;

  Heap& heap_;
  Space& space_;
  Grow grow_;
  Address start_;
};

}  // namespace gcsim
