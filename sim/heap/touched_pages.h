#pragma once

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "sim/heap/object.h"

namespace gcsim {

/// Which parts of the heap have been written to. The first write to a page costs a fault in the kernel.
class TouchedPages {
 public:
  /// Returns how many of the bytes had never been touched.
  Bytes touch(Address start, Bytes size) {
    const bool is_known = start >= latest_.first && start + size <= latest_.second;
    return is_known || size == 0 ? 0 : touch_slowly(start, size);
  }

 private:
  static constexpr Bytes page = 4 * KB;

  Bytes touch_slowly(Address start, Bytes size) {
    Address end = align_up(start + size, page);
    start = align_down(start, page);
    auto next = ranges_.upper_bound(start);
    if (next != ranges_.begin() && std::prev(next)->second >= end) {
      latest_ = *std::prev(next);
      return 0;
    }

    Bytes known = 0;
    if (next != ranges_.begin() && std::prev(next)->second >= start) --next;
    for (; next != ranges_.end() && next->first <= end; next = ranges_.erase(next)) {
      known += next->second - next->first;
      start = std::min(start, next->first);
      end = std::max(end, next->second);
    }
    ranges_.emplace(start, end);
    return end - start - known;
  }

  std::map<Address, Address> ranges_;  ///< Start to end. Neighbours merge, so there are few.
  std::pair<Address, Address> latest_;
};

}  // namespace gcsim
