#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>

#include "collectors/cms/free_lists.h"
#include "collectors/shared/mark_compact.h"
#include "sim/run/vm.h"

namespace gcsim {

/// Objects up to this size lie close together and come from a few lists, so they seldom miss the cache.
inline constexpr Bytes largest_common_size = 256;

/// The work of reading a record's headers. Size costs only through cache misses, which end at a certain distance.
inline Work visit_to(const Object& object) {
  const std::uint64_t members = object.members();
  return {.objects = members, .bytes = std::min(object.size(), members * 2 * KB)};
}

/// An old generation whose objects stay where they are. A sweep puts the dead ones' blocks on free lists, so it
/// fragments.
class FreeListSpace {
 public:
  /// Room for a header and two links.
  static constexpr Bytes smallest_block = 3 * word_size;

  FreeListSpace(Vm& vm, Address bottom, Bytes capacity);

  Address bottom() const { return space_.bottom; }
  Bytes capacity() const { return space_.capacity(); }
  Bytes used() const { return capacity() - free(); }
  Bytes free() const { return lists_.free() + reserve_; }
  const FreeLists& lists() const { return lists_; }
  /// New objects join at the end. During a sweep it holds stale entries, which `area` leaves out.
  std::span<const ObjectId> objects() const { return space_.objects; }
  /// Valid until the space changes.
  Area area() const;

  /// From any block that is large enough. An object must be put there before the next sweep ends.
  Block allocate(Bytes size);
  /// As a parallel worker does it. It claims `batch` small blocks of a size at a time, and uses no odd remainders.
  Block allocate_in_batches(Bytes size, unsigned batch) {
    return first_part(lists_.take(std::max(size, smallest_block), batch), size);
  }
  /// Room in one piece for as many members of a cohort as it can find, or none.
  Block allocate_members(Bytes unit, Bytes size);
  Placement placement(Block block) {
    return {block.address, block.size, block ? &space_.objects : nullptr, space_.old};
  }
  // Both set blocks aside, which hold no object until the next compaction.
  /// It counts as free all the same. Does nothing if it has one already, or no room.
  void keep_reserve(Bytes size);
  /// Adds blocks until it has that many, and returns whether there was room.
  bool keep_for_headers(std::uint64_t blocks);

  /// It can shrink only while its top is free, as after a compaction.
  void resize(Bytes capacity);

  /// A sweep covers the objects that are here now, in address order. Allocation may go on between its slices.
  void begin_sweep();
  bool is_sweeping() const { return is_sweeping_; }
  /// Visits about `budget` objects. In the result, a slot is a block that it put on a list.
  template <class IsLive>
  Work sweep(std::uint64_t budget, IsLive is_live);
  std::span<const ObjectId> unswept() const { return std::span{space_.objects}.subspan(next_, limit_ - next_); }

  /// For `mark_compact`, between sweeps. Call `list_gaps` afterwards.
  SpaceToCompact to_compact();
  /// Makes each gap between two objects one free block.
  void list_gaps();

 private:
  static Block first_part(Block block, Bytes size) { return {block ? size : 0, block.address}; }
  void list_gap(Address start, Address end);
  void end_sweep();

  Vm& vm_;
  Space space_;  ///< Its top means something only in a compaction.
  FreeLists lists_{smallest_block};
  std::map<Address, Bytes> aside_;
  Bytes reserve_ = 0;
  Bytes for_headers_ = 0;

  // During a sweep the list of objects holds the survivors, a hole, the unswept objects, and then the new ones.
  bool is_sweeping_ = false;
  std::size_t kept_ = 0;
  std::size_t next_ = 0;
  std::size_t limit_ = 0;
  mutable ObjectList without_hole_;
};

template <class IsLive>
Work FreeListSpace::sweep(std::uint64_t budget, IsLive is_live) {
  Work work;
  Block dead;
  while (next_ < limit_ && work.objects < budget) {
    const ObjectId id = space_.objects[next_];
    const Object& object = vm_.heap[id];
    work += visit_to(object);
    if (is_live(id)) {
      space_.objects[kept_++] = id;
    } else {
      if (!dead || dead.end() != object.address) {
        lists_.add(dead);
        dead = {0, object.address};
        ++work.slots;
      }
      dead.size += block_size(object, smallest_block);
      vm_.free(id);
    }
    ++next_;
  }
  lists_.add(dead);
  if (next_ == limit_) end_sweep();
  return work;
}

}  // namespace gcsim
