#pragma once

#include "collectors/shared/classic.h"
#include "collectors/shared/free_ratio_sizing.h"

namespace gcsim {

/// A copying young generation over Tenured, an old generation that bumps a pointer and is collected by mark-compact.
/// The young one is DefNew if one thread copies, and ParNew if several do.
class Serial final : public Classic {
 public:
  Serial(Vm& vm, Copying copying);

  std::vector<Placement> place_archive(Bytes size) override;
  std::vector<Area> areas() const override;
  void verify() override { old_to_young_.verify(old_.objects); }

 private:
  Usage old_usage() const override { return {old_.used(), old_.capacity(), old_.bottom, sizes_.old.max}; }
  Placement allocate_old(Bytes size) override { return old_.allocate(size); }
  bool grow_old(Bytes size) override;
  std::unique_ptr<CopyTarget> promotion_target() override;
  bool old_wants_collecting() override;
  void compact(const PauseRecord& pause, Effort effort) override;
  void resize_old() override;

  Space old_{.old = true};
  FreeRatioSizing sizing_;
  std::uint64_t compactions_ = 0;
};

}  // namespace gcsim
