#pragma once

#include <span>
#include <stdexcept>
#include <vector>

#include "sim/heap/reachability.h"
#include "sim/heap/space.h"

namespace gcsim {

/// The collector freed an object that the program can still reach.
struct LostObject : std::logic_error {
  struct Step {
    Reachability::Link link;
    SiteId site;
    Bytes size;
  };

  explicit LostObject(std::vector<Step> steps);

  std::vector<Step> path;  ///< From a root. The last step is the lost object.
};

/// Throws `LostObject`, or `std::logic_error` if records leak, overlap, lie outside their area or keep a mark.
void verify_heap(const Heap& heap, std::span<const Area> areas);

}  // namespace gcsim
