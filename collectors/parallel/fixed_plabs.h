#pragma once

#include "collectors/shared/copy_target.h"

namespace gcsim {

/// Parallel's copy buffers, which all have one size. Their unused tails count as used, so a few surviving bytes show
/// as 32K.
class FixedPlabs final : public CopyTarget {
 public:
  FixedPlabs(Heap& heap, Space& space, Bytes plab_size, Grow grow = {});

  void finish(unsigned workers) override;

  /// The space has refused a buffer, or the old generation anything at all, and is not asked again.
  bool has_given_up() const { return has_given_up_; }

 private:
  Placement place_slowly(Bytes size, Bytes unit) override;
  Placement place_in_new_buffers(Bytes size, Bytes unit);
  /// As many pieces as the space has room for, up to `count`.
  Placement take(Bytes piece, std::uint64_t count);

  Heap& heap_;
  Space& space_;
  Bytes plab_size_;
  Grow grow_;
  bool has_given_up_ = false;
};

}  // namespace gcsim
