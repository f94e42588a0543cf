// Parallel workers copy into private buffers, PLABs, whose unused tails count as used.
#pragma once

#include "collectors/shared/copy_target.h"
#include "sim/heap/average.h"
#include "sim/jvm/config.h"

namespace gcsim {

inline constexpr Bytes smallest_plab = 2 * KB;

/// From a flag that counts words.
Bytes plab_size(const Config& config, const Flag& words);

/// Giving up the buffer for so large an object could waste too much, so one that misses it is placed outside.
constexpr bool bypasses_plab(Bytes size, Bytes plab) { return size >= plab / 10; }

/// What became of one collection's buffers.
struct PlabUse {
  Bytes allocated = 0;
  Bytes wasted = 0;  ///< In buffers that were given up for a new one.
  Bytes unused = 0;  ///< In each worker's last buffer.

  Bytes used() const { return allocated - wasted - unused; }

  /// The copies went through one run of buffers. Every further worker would have ended in the middle of one more, and
  /// none can have taken less than one.
  /// `take` returns how much of such a tail it found room for.
  template <class Take>
  void add_tails(unsigned workers, Bytes plab, Take take) {
    for (unsigned worker = 1; worker < workers; ++worker) {
      const Bytes tail = take(std::max(align_up(plab / 2, word_size), excess((worker + 1) * plab, allocated)));
      allocated += tail;
      unused += tail;
    }
  }
};

/// Sizes the next collection's PLABs so that their last tails waste about a tenth.
class PlabSizer {
 public:
  static constexpr std::uint64_t waste_percent = 10;

  PlabSizer(const Config& config, const Flag& first_size);

  Bytes size() const { return size_; }
  /// By how much of the last buffers was left over.
  void adapt(const PlabUse& use, unsigned workers);
  void move_towards(Bytes size);

 private:
  Bytes size_;
  std::uint64_t target_survivor_ratio_;
  Average average_{75};
};

/// ParNew's buffers, in one space.
class PlabTarget final : public CopyTarget {
 public:
  /// `smallest` is the least that will do for a buffer when memory runs short.
  PlabTarget(Heap& heap, Space& space, Bytes plab, Bytes smallest, Grow grow = {});

  void finish(unsigned workers) override;

  const PlabUse& use() const { return use_; }

 private:
  Placement place_slowly(Bytes size, Bytes unit) override;
  Placement place_cohort(Bytes size, Bytes unit);
  bool refill(Bytes least);
  /// Between `least` and `wanted` bytes, or nothing.
  Placement take(Bytes least, Bytes wanted);

  Heap& heap_;
  Space& space_;
  Bytes plab_;
  Bytes smallest_;
  Grow grow_;
  PlabUse use_;
};

}  // namespace gcsim
