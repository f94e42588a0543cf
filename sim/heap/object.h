#pragma once

#include <cstdint>
#include <span>

#include "sim/base/large_vector.h"
#include "sim/base/units.h"

namespace gcsim {

/// An offset from the start of the heap.
using Address = std::uint64_t;

/// A reference. It stays the same when its object moves, and is used again once the object has been freed.
using ObjectId = std::uint32_t;
inline constexpr ObjectId null = 0;

using ObjectList = LargeVector<ObjectId>;

/// Where an object was born: an index into the scenario's sites, or `jvm_site`.
using SiteId = std::uint32_t;
inline constexpr SiteId jvm_site = (1U << 20) - 1;

enum class Kind : std::uint8_t {
  instance,
  reference_array,
  primitive_array,
  /// Many small leaf objects that were born together and die together. Its one slot leads to the next cohort, which
  /// is how a split keeps both halves alive.
  cohort,
  class_loader,
  // The reference objects, in the order in which collectors process them. Slot 0 is the referent.
  soft_reference,
  weak_reference,
  finalizer,
  phantom_reference,
};

/// What to allocate.
struct Shape {
  Bytes size = 0;
  std::uint32_t slots = 0;
  Kind kind = Kind::instance;
  SiteId site = jvm_site;

  bool operator==(const Shape&) const = default;
};

/// An object without its payload: 24 bytes, whatever size it stands for.
struct Object {
  std::uint64_t site : 20;
  Address address : 44;
  std::uint32_t words : 32;
  Kind kind : 8;
  std::uint32_t age : 8;  ///< How often it has been copied to a survivor space.
  std::uint32_t inline_slots : 16;
  union {
    ObjectId slot[2];  ///< More run on into the next records, so take no copy of a record to read them.
    ObjectId* block;   ///< The count of slots, then the slots.
  };

  static constexpr std::uint32_t slots_in_one_record = 2;
  static constexpr std::uint32_t slots_in_next_record = 6;
  static constexpr unsigned most_records = 3;  ///< Enough for a list's first array.
  static constexpr std::uint16_t in_block = 0xFFFF;

  /// 0 if they need a block.
  static unsigned records_for(std::uint32_t slots) {
    if (slots <= slots_in_one_record) return 1;
    const unsigned records = 1 + divide_up(slots - slots_in_one_record, slots_in_next_record);
    return records <= most_records ? records : 0;
  }

  Bytes size() const { return Bytes{words} * word_size; }
  Address end() const { return address + size(); }
  bool is_reference() const { return kind >= Kind::soft_reference; }

  std::span<ObjectId> slots() {
    return inline_slots == in_block ? std::span{block + 1, block[0]} : std::span{slot, inline_slots};
  }
  /// Of an object that is known to have no block.
  ObjectId* slots_in_record() { return slot; }
  std::span<const ObjectId> slots() const { return const_cast<Object*>(this)->slots(); }

  /// The size of one Java object: a cohort may be split at any multiple of it.
  Bytes unit() const { return kind == Kind::cohort && slot[1] != 0 ? slot[1] : size(); }
  /// How many Java objects the record stands for.
  std::uint64_t members() const { return kind == Kind::cohort ? size() / unit() : 1; }

  // These kinds have one slot, and keep a number in the place of the second.
  ObjectId& referent() { return slot[0]; }
  std::uint32_t& member_size() { return slot[1]; }   ///< Of a cohort.
  std::uint32_t& last_used_ms() { return slot[1]; }  ///< Of a soft reference.
  std::uint32_t& is_enqueued() { return slot[1]; }   ///< Of a finalizer.
};

static_assert(sizeof(Object) == 24);

}  // namespace gcsim
