#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/heap/object.h"

namespace gcsim {

/// Memory that a collector has handed out, or none.
struct Placement {
  Address address = 0;
  Bytes size = 0;
  ObjectList* residents = nullptr;  ///< The list that objects placed there join.
  bool old = false;

  explicit operator bool() const { return residents != nullptr; }
};

/// A range of addresses that fills from the bottom. Garbage that never had a record is a gap between its objects.
struct Space {
  Address bottom = 0;
  Address top = 0;
  Address end = 0;
  bool old = false;
  ObjectList objects;

  Bytes used() const { return top - bottom; }
  Bytes free() const { return end - top; }
  Bytes capacity() const { return end - bottom; }
  bool empty() const { return top == bottom; }
  bool contains(Address address) const { return address >= bottom && address < end; }

  Placement allocate(Bytes size) {
    if (size > free()) return {};
    top += size;
    return {top - size, size, &objects, old};
  }

  /// Only for a space that is empty or keeps its bottom.
  void set_bounds(Address start, Bytes size) {
    top = start + used();
    bottom = start;
    end = start + size;
  }

  void clear() {
    top = bottom;
    objects.clear();
  }
};

enum class Role : std::uint8_t { eden, survivor, to_space, old, humongous, archive, free, plain };

/// A space, region or page as those outside the collector see it: the verifier, `check`, and pictures of the heap.
struct Area {
  Role role = Role::plain;
  std::string_view name;  ///< "eden", "from", "medium page".
  Address bottom = 0;
  Bytes used = 0;
  Bytes capacity = 0;
  std::span<const ObjectId> objects;  ///< Each record is in one area. A humongous object may run past its end.
  bool has_holes = false;             ///< Free memory lies between the objects instead of above them.

  // What a marking collector knows, or -1.
  std::int64_t live = -1;
  std::int64_t mark_top = -1;  ///< The address above which objects count as live in this cycle: G1's TAMS.
  bool chosen = false;         ///< In the collection set or relocation set.

  static Area of(const Space& space, Role role, std::string_view name) {
    return {role, name, space.bottom, space.used(), space.capacity(), space.objects};
  }
};

/// A card that a pause will scan for references, as pictures of the heap show it.
struct NotedCard {
  Address address = 0;
  ObjectId holder = null;    ///< It may have died since.
  std::int64_t region = -1;  ///< The bottom of the area whose remembered set has the card, or -1 for a dirty card.
};

struct HeapUsage;

class HeapMap {
 public:
  virtual ~HeapMap() = default;

  /// The committed heap. The result is valid until the heap changes.
  virtual std::vector<Area> areas() const = 0;

  // These three sum up `areas`, unless a heap with many of them knows a shorter way.
  virtual std::size_t area_count() const { return areas().size(); }
  /// One area for each role and name, in that order, without addresses or objects.
  virtual std::vector<Area> area_totals() const;
  /// Leaves out Metaspace.
  virtual HeapUsage usage() const;

  /// The dirty cards and the remembered sets, in any order and perhaps with repeats.
  virtual std::vector<NotedCard> noted_cards() const { return {}; }
};

}  // namespace gcsim
