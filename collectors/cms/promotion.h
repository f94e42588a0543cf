#pragma once

#include "collectors/cms/free_list_space.h"
#include "collectors/shared/copy_target.h"

namespace gcsim {

/// Promotes into free lists. Each object needs one block of its own size, however many bytes are free in all.
class FreeListTarget final : public CopyTarget {
 public:
  /// `batch` is the number of small blocks that parallel workers claim at a time, or 0 for a single thread.
  FreeListTarget(Vm& vm, FreeListSpace& space, Grow grow, unsigned batch);

  void finish(unsigned workers) override;

 private:
  Placement place_slowly(Bytes size, Bytes unit) override;
  Block find_room(Bytes size, Bytes unit);
  Placement use(Block block, Bytes unit);
  void fail(Bytes size);
  void save_headers();

  Vm& vm_;
  FreeListSpace& space_;
  Grow grow_;
  unsigned batch_;
  std::size_t first_promoted_ = space_.objects().size();
  Work work_;
  Address last_end_ = 0;
  Address highest_ = 0;
  bool has_failed_ = false;
};

}  // namespace gcsim
