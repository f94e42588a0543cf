#pragma once

#include <functional>

#include "sim/heap/average.h"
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

  Placement buffer_;
};

/// Tries to make the space larger by at least that much, and says whether it grew at all.
using Grow = std::function<bool(Bytes)>;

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

/// Hands out between `least` and `wanted` bytes, or nothing.
using MemorySource = std::function<Placement(Bytes least, Bytes wanted)>;

MemorySource memory_from(Space& space, Grow grow = {});

/// Parallel workers copy into private buffers, PLABs, whose unused tails count as used.
class PlabTarget final : public CopyTarget {
 public:
  struct Rules {
    Bytes size = 0;
    Bytes direct_from = 0;  ///< An object this large that misses the buffer is placed outside it.
    Bytes smallest = 0;     ///< The least that will do for a buffer when memory runs short.
  };

  struct Statistics {
    Bytes allocated = 0;  ///< In buffers.
    Bytes wasted = 0;     ///< In buffers that were given up for a new one.
    Bytes unused = 0;     ///< In each worker's last buffer.
    Bytes direct = 0;
  };

  PlabTarget(Heap& heap, MemorySource source, const Rules& rules);

  void finish(unsigned workers) override;

  const Statistics& statistics() const { return statistics_; }

 private:
  Placement place_slowly(Bytes size, Bytes unit) override;
  Placement place_cohort(Bytes size, Bytes unit);
  Placement place_directly(Bytes size);
  bool refill(Bytes least);
  Placement take(Bytes least, Bytes wanted);

  Heap& heap_;
  MemorySource source_;
  Rules rules_;
  Statistics statistics_;
};

/// Sizes the next collection's PLABs so that their last tails waste about a tenth.
class PlabSizer {
 public:
  static constexpr Bytes smallest = 2 * KB;

  explicit PlabSizer(Bytes first_size) : size_{first_size} {}

  Bytes size() const { return size_; }
  void adapt(const PlabTarget::Statistics& statistics, unsigned workers);

 private:
  Bytes size_;
  Average average_{75};
};

}  // namespace gcsim
