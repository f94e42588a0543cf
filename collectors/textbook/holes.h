#pragma once

#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "sim/heap/space.h"

namespace gcsim {

/// The free list of a heap whose objects never move. Neighbouring holes join, and a request takes the best fit.
class Holes {
 public:
  explicit Holes(Bytes capacity) { add(0, capacity); }

  Bytes total() const { return total_; }
  Bytes largest() const { return by_size_.empty() ? 0 : by_size_.rbegin()->first; }

  /// `size` must be at most `largest()`.
  Address take(Bytes size) {
    const auto [hole_size, address] = *by_size_.lower_bound({size, 0});
    remove(by_address_.find(address));
    if (hole_size > size) add(address + size, hole_size - size);
    return address;
  }

  void add(Address address, Bytes size) {
    if (const auto above = by_address_.find(address + size); above != by_address_.end()) size += remove(above);
    if (const auto next = by_address_.lower_bound(address); next != by_address_.begin()) {
      if (const auto below = std::prev(next); below->first + below->second == address) {
        address = below->first;
        size += remove(below);
      }
    }
    by_address_.emplace(address, size);
    by_size_.emplace(size, address);
    total_ += size;
  }

 private:
  Bytes remove(std::map<Address, Bytes>::iterator hole) {
    const auto [address, size] = *hole;
    by_size_.erase({size, address});
    by_address_.erase(hole);
    total_ -= size;
    return size;
  }

  std::map<Address, Bytes> by_address_;
  std::set<std::pair<Bytes, Address>> by_size_;
  Bytes total_ = 0;
};

inline Area area_with_holes(const Holes& holes, Bytes capacity, const ObjectList& objects) {
  return {
      .name = "heap", .used = capacity - holes.total(), .capacity = capacity, .objects = objects, .has_holes = true};
}

}  // namespace gcsim
