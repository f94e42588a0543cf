#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <functional>
#include <utility>
#include <vector>

#include "sim/heap/object.h"
#include "sim/heap/slot_pool.h"
#include "sim/heap/spare_ids.h"

namespace gcsim {

/// Every object's record, and a mark bit that any one pause may use and must leave clear.
class ObjectTable {
 public:
  /// Records in use at once. A cohort is one record.
  static constexpr std::size_t limit = 200'000'000;

  ObjectTable();
  ~ObjectTable();
  ObjectTable(const ObjectTable&) = delete;
  ObjectTable& operator=(const ObjectTable&) = delete;

  /// The result is valid until the next `create` or `split`.
  Object& operator[](ObjectId id) { return records_[id]; }
  const Object& operator[](ObjectId id) const { return records_[id]; }

  /// A hint that the record will soon be needed. Asking `look_ahead` objects early hides the wait for memory.
  /// g++ drops the call of a function that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void prefetch(ObjectId id) const {
    // One record in four lies across two of the host's cache lines.
    __builtin_prefetch(records_ + id);
    __builtin_prefetch(&records_[id].slot[1]);
  }
  [[gnu::always_inline]] void prefetch_flags(ObjectId id) const { __builtin_prefetch(flags_ + id); }
  static constexpr std::size_t look_ahead = 24;

  /// The same for the records that follow it too. They were born with it, so they are most often what it leads to.
  [[gnu::always_inline]] void prefetch_family(ObjectId id) const {
    constexpr std::size_t host_cache_line = 64;
    for (std::size_t line = 0; line < 3; ++line) {
      __builtin_prefetch(reinterpret_cast<const char*>(records_ + id) + line * host_cache_line);
    }
  }

  /// For a loop that scans a queue of objects and is at `index`: asks for a later record, and for what the first slots
  /// of a nearer one lead to.
  template <class IdAt>
  [[gnu::always_inline]] void prefetch_ahead(std::size_t index, std::size_t end, IdAt id_at) const {
    if (index + 2 * look_ahead >= end) return;
    prefetch_family(id_at(index + 2 * look_ahead));
    prefetch_children(id_at(index + look_ahead));
  }

  /// Only the first two, of an object whose record has been asked for.
  [[gnu::always_inline]] void prefetch_children(ObjectId id) const {
    const Object& object = records_[id];
    if (object.inline_slots == Object::in_block) return __builtin_prefetch(object.block);
    for (const ObjectId child : object.slot) {
      prefetch(child);
      prefetch_flags(child);
    }
  }

  /// For a loop that empties a stack: asks for the family of an object that has waited long, and will soon be on top.
  template <class Stack, class Id = std::identity>
  [[gnu::always_inline]] void prefetch_below(const Stack& stack, Id id_of = {}) const {
    if (stack.size() <= look_ahead) return;
    prefetch_family(std::invoke(id_of, stack[stack.size() - look_ahead]));
    prefetch_children(std::invoke(id_of, stack[stack.size() - look_ahead / 3]));
  }

  [[gnu::always_inline]] ObjectId create(const Shape& shape, Address address) {
    if (shape.slots <= Object::slots_in_one_record && has_ids_at_hand(1)) return create_at_once(1, shape, address);
    return create_slowly(shape, address);
  }

  // The quick half of `create`, which calls nothing. The shape takes that many records, and no block.
  bool has_ids_at_hand(unsigned records) const { return spare_.has_at_hand(records); }
  [[gnu::always_inline]] ObjectId create_at_once(unsigned records, const Shape& shape, Address address) {
    const ObjectId id = spare_.take(records);
    ++count_;
    Object* const record = records_ + id;
    __builtin_prefetch(record + 2 * look_ahead);
    fill_in(*record, shape, address);
    if (records > 1) {
      std::memset(static_cast<void*>(record + 1), 0, sizeof(Object));
      std::memset(static_cast<void*>(record + records - 1), 0, sizeof(Object));
      flags_[id] = (1U << records) - 2;
    }
    return id;
  }

  /// Objects that lie side by side, one for each entry of `ids`.
  void create_run(Shape shape, Address address, std::span<ObjectId> ids);
  /// The same for objects of one record, each of the size that `next_size` returns. Returns their end.
  template <class NextSize>
  Address create_run(Shape shape, Address address, std::span<ObjectId> ids, NextSize next_size) {
    count_ += ids.size();
    while (!ids.empty()) {
      if (!has_ids_at_hand(1)) find_ids();
      ids = ids.subspan(spare_.take(ids, [&, records = records_](ObjectId id) {
        shape.size = next_size();
        fill_in(records[id], shape, std::exchange(address, address + shape.size));
      }));
    }
    return address;
  }

  /// Cuts a cohort down to `size`, and returns the rest as a new, unmarked cohort that the first refers to.
  ObjectId split(ObjectId cohort, Bytes size);

  void free(ObjectId id) {
    if ((flags_[id] & attachments) != 0) release_attachments(id);
    spare_.give_back(id, ids_taken(std::exchange(flags_[id], 0)));
    spare_.count_returns(1);
    --count_;
  }

  /// Stores into an old object pass through the write barrier. Null counts as old, and a freed object does not.
  bool is_old(ObjectId id) const { return (flags_[id] & old) != 0; }
  void set_old(ObjectId id, bool is_set) { set(id, old, is_set); }

  /// A barrier may say that it has nothing to learn from further stores into an old object, until the next safepoint.
  void mute(ObjectId id) {
    if (!is_heard(id)) return;
    flags_[id] |= muted;
    muted_.push_back(id);
  }
  void unmute_all();
  bool is_heard(ObjectId id) const { return (flags_[id] & (old | muted)) == old; }

  bool is_marked(ObjectId id) const { return (flags_[id] & marked) != 0; }
  bool is_old_or_marked(ObjectId id) const { return (flags_[id] & (old | marked)) != 0; }
  void set_mark(ObjectId id, bool is_set) { set(id, marked, is_set); }
  bool is_young_or_marked(ObjectId id) const { return (flags_[id] & (old | marked)) != old; }
  void mark(ObjectId id) { set_mark(id, true); }
  void unmark(ObjectId id) { set_mark(id, false); }

  /// Frees the unmarked objects and takes them off the list. The others stay, in order, and lose their marks.
  void sweep(ObjectList& list);
  /// The same, but quicker, for lists that hold that many objects: all the marked ones, and all that are not old.
  /// Emptying the lists is left to the caller.
  void sweep_young(std::size_t objects);

  /// Lists are in the order of arrival, which TLABs and PLABs make differ from that of the addresses.
  void sort_by_address(ObjectList& list) const;

  std::size_t count() const { return count_; }
  /// Above every id so far, for sizing a side array.
  std::size_t id_limit() const { return spare_.limit(); }

  /// Keeps track of an object without keeping it alive. `followed` gives null once it has been freed.
  void follow(std::size_t index, ObjectId id);
  ObjectId followed(std::size_t index) const { return index < followed_.size() ? followed_[index] : null; }

 private:
  // Kept apart from the records, so that a pause touches no record of an object that is dead or old. The type is no
  // `char`, a store to which would make the compiler read everything else afresh.
  using Flags = char8_t;
  static constexpr Flags marked = 1;
  static constexpr Flags next_records = 2 | 4;  ///< A bit for each that it takes.
  static constexpr Flags old = 8;
  static constexpr Flags has_block = 16;
  static constexpr Flags is_followed = 32;
  static constexpr Flags attachments = has_block | is_followed;
  static constexpr Flags muted = 64;

  struct SweptWord {
    std::uint64_t taken = 0;
    std::size_t marks = 0;
    bool has_young = false;
  };

  void set(ObjectId id, Flags flag, bool is_set) { flags_[id] = (flags_[id] & ~flag) | (is_set ? flag : 0); }
  /// As a bitmap that begins at the object's own id.
  static std::uint64_t ids_taken(Flags flags) { return 1U | (flags & next_records); }

  // Field by field: a record built on the stack and then copied would stall the host's pipeline.
  static void fill_in(Object& record, const Shape& shape, Address address) {
    record.address = address;
    record.site = shape.site;
    record.words = static_cast<std::uint32_t>(shape.size / word_size);
    record.kind = shape.kind;
    record.age = 0;
    record.inline_slots = static_cast<std::uint16_t>(shape.slots);
    record.block = nullptr;
  }

  void find_ids();
  void add_ids();
  ObjectId create_slowly(const Shape& shape, Address address);
  ObjectId create_with_block(Shape shape, Address address);
  void sort_afresh(std::span<ObjectId> ids) const;
  bool is_uniform_word(std::span<const ObjectId> ids, Flags expected) const;
  bool has_none(ObjectId first_of_word, Flags unwanted) const;
  SweptWord sweep_young_in_word(ObjectId first);
  SweptWord clear_word(ObjectId first);
  void finish_sweep(std::size_t dead);
  void release_attachments(ObjectId id);

  Object* records_ = nullptr;
  Flags* flags_ = nullptr;
  SpareIds spare_;
  std::size_t count_ = 0;
  std::size_t capacity_ = 0;
  SlotPool blocks_;
  ObjectList followed_;
  ObjectList muted_;
  ObjectList with_attachments_;  ///< During a sweep.
};

/// A value for each object that only one collector needs. Ids are used again, so its owner resets a freed object's.
template <class T>
class SideArray {
 public:
  T& operator[](ObjectId id) {
    if (id >= values_.size()) [[unlikely]] {
      grow(id);
    }
    return values_[id];
  }
  T operator[](ObjectId id) const { return id < values_.size() ? values_[id] : T{}; }

  void reset() { std::fill(values_.begin(), values_.end(), T{}); }

 private:
  [[gnu::noinline]] void grow(ObjectId id) { values_.resize(id + id / 2 + 1024); }

  LargeVector<T> values_;
};

}  // namespace gcsim
