#pragma once

#include <array>
#include <set>
#include <utility>
#include <vector>

#include "sim/heap/object.h"

namespace gcsim {

/// A range of addresses, or none. Blocks sort by size.
struct Block {
  Bytes size = 0;
  Address address = 0;

  Address end() const { return address + size; }
  explicit operator bool() const { return size > 0; }
  bool operator<(const Block& other) const { return size != other.size ? size < other.size : address < other.address; }
};

/// Free blocks: a list for each small size, and a tree of the large ones. No split leaves less than the smallest block,
/// which is what the links of a list need.
class FreeLists {
 public:
  static constexpr Bytes largest_small = 256 * word_size;

  explicit FreeLists(Bytes smallest_block) : smallest_{smallest_block} {}

  /// It joins no neighbour. One that is too small to list is lost.
  void add(Block block);
  void clear();

  /// A small size comes from its own list. If that is empty, it is refilled from a multiple of the size, or else with
  /// `batch` blocks out of a large one. A large size takes the best fit.
  Block take(Bytes size, unsigned batch) {
    if (size > largest_small) return take_run(size, size, size);
    return !list_of(size).empty() || refill(size, batch) ? pop(size) : Block{};
  }
  /// Splits whichever small block is next in size.
  Block take_from_larger_small(Bytes size);
  /// Whole units, up to `wanted`, from the large block that best fits `enough`, or else from the largest.
  Block take_run(Bytes unit, Bytes enough, Bytes wanted);
  /// The largest block, if it is a large one and ends there.
  Block take_largest_ending_at(Address end);

  Bytes free() const { return free_; }
  Bytes largest() const;

 private:
  /// Each entry is one or more adjacent blocks of the list's size.
  using List = std::vector<Block>;

  List& list_of(Bytes size) { return small_[size / word_size]; }
  Block pop(Bytes size) {
    Block& run = list_of(size).back();
    const Block block{size, std::exchange(run.address, run.address + size)};
    if ((run.size -= size) == 0) list_of(size).pop_back();
    free_ -= size;
    return block;
  }
  bool refill(Bytes size, unsigned batch);
  Block take_refill(Bytes size, unsigned batch);
  bool leaves_sliver(Bytes whole, Bytes part) const { return whole > part && whole - part < smallest_; }

  Bytes smallest_;
  std::array<List, largest_small / word_size + 1> small_;
  std::set<Block> large_;
  Bytes free_ = 0;
};

}  // namespace gcsim
