#pragma once

#include <cstddef>

#include "collectors/g1/regions.h"
#include "collectors/shared/ages.h"
#include "collectors/shared/copy_target.h"

namespace gcsim::g1 {

/// What one evacuation hands on to the next: the ages of the survivors, and the sizes of the PLABs.
struct CopyHistory {
  explicit CopyHistory(const Config& config);

  AgeTable ages;
  PlabSizer survivor_plabs;
  PlabSizer old_plabs;
};

/// Survivor or old regions, which one pause fills through PLABs. It commits more of the heap when none is free.
class Destination {
 public:
  Destination(Vm& vm, Regions& regions, Role role, std::size_t most_regions, PlabSizer& sizer);
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;

  Placement place(const Object& object) { return plabs_.place(object); }
  /// `busy` of the `workers` found something to copy. Returns the bytes that had never been touched.
  Bytes finish(unsigned busy, unsigned workers);

 private:
  Placement take(Bytes least, Bytes wanted);

  Regions& regions_;
  Role role_;
  std::size_t regions_left_;
  PlabSizer& sizer_;
  Region* current_ = nullptr;
  PlabTarget plabs_;
};

}  // namespace gcsim::g1
