#pragma once

#include <cstddef>

#include "collectors/g1/regions.h"
#include "collectors/shared/ages.h"
#include "collectors/shared/plabs.h"

namespace gcsim::g1 {

/// What one evacuation hands on to the next: the ages of the survivors, and the sizes of the PLABs.
struct CopyHistory {
  explicit CopyHistory(const Config& config);

  AgeTable ages;
  PlabSizer survivor_plabs;
  PlabSizer old_plabs;
};

/// The survivor or old regions that one pause fills, through PLABs. It commits more of the heap when none is free.
class Destination final : public CopyTarget {
 public:
  Destination(Vm& vm, Regions& regions, Role role, std::size_t most_regions, PlabSizer& sizer);

  void finish(unsigned workers) override;
  /// Sizes the next pause's PLABs.
  void adapt(unsigned workers);

 private:
  Placement place_slowly(Bytes size, Bytes unit) override;
  bool extend_buffer(Bytes size);
  /// The most that there is of `wanted`, in multiples of `grain`, from the current region or else the next.
  Placement take(Bytes least, Bytes wanted, Bytes grain);

  Vm& vm_;
  Regions& regions_;
  Role role_;
  std::size_t regions_left_;
  PlabSizer& sizer_;
  Bytes plab_;
  Bytes plab_grain_;  ///< A word, or the whole PLAB if it cannot be cut short.
  Region* current_;
  PlabUse use_;
};

}  // namespace gcsim::g1
