#pragma once

#include <list>
#include <map>

#include "sim/heap/object.h"

namespace gcsim {

/// A piece of Metaspace that one class loader gets whole, or none.
struct Chunk {
  Address address = 0;
  Bytes size = 0;
  Bytes committed = 0;  ///< From its start, as far as the chunk itself knows.

  explicit operator bool() const { return size > 0; }
};

/// A list for each size. The chunk that came back last goes out first, but uncommitted ones wait behind all others.
class FreeChunks {
 public:
  void add(const Chunk& chunk) {
    List& list = by_size_[chunk.size];
    by_address_[chunk.address] = list.insert(chunk.committed > 0 ? list.begin() : list.end(), chunk);
  }

  Chunk take(Bytes size, Bytes least_committed = 0) {
    for (const Chunk& chunk : by_size_[size]) {
      if (chunk.committed >= least_committed) return take_at(chunk.address, size);
      if (chunk.committed == 0) break;
    }
    return {};
  }

  bool has(Address address, Bytes size) const {
    const auto found = by_address_.find(address);
    return found != by_address_.end() && found->second->size == size;
  }

  Chunk take_at(Address address, Bytes size) {
    if (!has(address, size)) return {};
    const List::iterator entry = by_address_.extract(address).mapped();
    const Chunk chunk = *entry;
    by_size_[size].erase(entry);
    return chunk;
  }

  void drop_within(Address start, Bytes size) {
    for (auto next = by_address_.lower_bound(start); next != by_address_.end() && next->first < start + size;) {
      const Chunk chunk = *(next++)->second;
      take_at(chunk.address, chunk.size);
    }
  }

 private:
  using List = std::list<Chunk>;

  std::map<Bytes, List> by_size_;
  std::map<Address, List::iterator> by_address_;
};

}  // namespace gcsim
