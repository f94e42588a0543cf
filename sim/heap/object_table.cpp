#include "sim/heap/object_table.h"

#include <boost/sort/spreadsort/integer_sort.hpp>
#include <cstdlib>
#include <new>
#include <utility>

#include "sim/base/errors.h"

namespace gcsim {
namespace {

constexpr std::size_t ids_at_a_time = 1024;

// realloc moves a large block by remapping it, so growing copies nothing and touches no page.
template <class T>
void resize(T*& array, std::size_t count) {
  void* grown = std::realloc(array, count * sizeof(T));
  if (grown == nullptr) throw std::bad_alloc{};
  array = static_cast<T*>(grown);
  prefer_large_pages(array, count * sizeof(T));
}

}  // namespace

ObjectTable::ObjectTable() {
  create({.site = 0}, 0);  // The first id is `null`.
  set_old(null, true);
  count_ = 0;
}

ObjectTable::~ObjectTable() {
  std::free(records_);
  std::free(flags_);
}

void ObjectTable::find_ids() {
  while (!spare_.find_more()) add_ids();
}

void ObjectTable::add_ids() {
  if (count_ > limit) {
    throw UserError{fmt::format(
        "the heap holds more than {} objects, which is gcsim's limit; use a smaller heap, larger objects or `rate`",
        limit)};
  }
  if (id_limit() + ids_at_a_time > capacity_) {
    // Remapping breaks large pages up, so a table that is about to need them gets room to stay where it is.
    capacity_ = std::max(4 * capacity_, capacity_ * sizeof(Object) < MB / 2 ? 2 * ids_at_a_time : 4 * MB);
    capacity_ = std::min(capacity_, id_limit() + 16 * MB);
    resize(records_, capacity_);
    resize(flags_, capacity_);
  }
  std::fill_n(flags_ + id_limit(), ids_at_a_time, Flags{});
  spare_.add(ids_at_a_time / SpareIds::per_word);
}

ObjectId ObjectTable::create_slowly(const Shape& shape, Address address) {
  const unsigned records = Object::records_for(shape.slots);
  if (records == 0) return create_with_block(shape, address);
  while (!has_ids_at_hand(records)) find_ids();
  return create_at_once(records, shape, address);
}

ObjectId ObjectTable::create_with_block(Shape shape, Address address) {
  const std::uint32_t slots = std::exchange(shape.slots, 0);
  const ObjectId id = create(shape, address);
  records_[id].inline_slots = Object::in_block;
  records_[id].block = blocks_.take(slots);
  flags_[id] = has_block;
  return id;
}

void ObjectTable::create_run(const Shape shape, Address address, std::span<ObjectId> ids) {
  if (shape.slots > Object::slots_in_one_record) {
    for (ObjectId& id : ids) id = create(shape, std::exchange(address, address + shape.size));
  } else {
    create_run(shape, address, ids, [size = shape.size] { return size; });
  }
}

ObjectId ObjectTable::split(ObjectId cohort, Bytes size) {
  const ObjectId id = create({}, 0);
  Object& first = records_[cohort];
  Object& rest = records_[id];
  rest = first;
  set_old(id, is_old(cohort));
  first.words = static_cast<std::uint32_t>(size / word_size);
  first.slot[0] = id;
  rest.words -= first.words;
  rest.address = first.end();
  return id;
}

void ObjectTable::unmute_all() {
  for (const ObjectId id : muted_) set(id, muted, false);
  muted_.clear();
}

void ObjectTable::sort_afresh(std::span<ObjectId> ids) const {
  using Entry = std::pair<Address, ObjectId>;
  LargeVector<Entry> entries;
  entries.reserve(ids.size());
  for (const ObjectId id : ids) entries.emplace_back(Address{records_[id].address}, id);
  boost::sort::spreadsort::integer_sort(entries.begin(), entries.end(),
                                        [](const Entry& entry, unsigned bits) { return entry.first >> bits; });
  std::ranges::transform(entries, ids.begin(), &Entry::second);
}

void ObjectTable::sort_by_address(ObjectList& list) const {
  // Usually the list is made of a few long ascending runs, and merging them beats sorting afresh.
  constexpr std::size_t long_run = 16;
  const auto lower = [this](ObjectId a, ObjectId b) { return records_[a].address < records_[b].address; };
  std::vector<ObjectList::iterator> runs;
  for (auto at = list.begin(); at != list.end(); at = std::is_sorted_until(at, list.end(), lower)) runs.push_back(at);
  if (runs.size() > 2 && static_cast<std::size_t>(list.end() - runs[1]) < runs.size() * long_run) {
    sort_afresh({runs[1], list.end()});
    runs.resize(2);
  }
  runs.push_back(list.end());
  for (std::size_t width = 1; width + 1 < runs.size(); width *= 2) {
    for (std::size_t i = 0; i + width + 1 < runs.size(); i += 2 * width) {
      const auto middle = runs[i + width];
      const auto end = runs[std::min(i + 2 * width, runs.size() - 1)];
      const auto overlap_end = std::lower_bound(middle, end, middle[-1], lower);
      std::inplace_merge(std::upper_bound(runs[i], middle, *middle, lower), middle, overlap_end, lower);
    }
  }
}

void ObjectTable::follow(std::size_t index, ObjectId id) {
  if (index >= followed_.size()) followed_.resize(index + 1);
  followed_[index] = id;
  if (id != null) flags_[id] |= is_followed;
}

void ObjectTable::release_attachments(ObjectId id) {
  if ((flags_[id] & has_block) != 0) blocks_.give_back(records_[id].block);
  if ((flags_[id] & is_followed) != 0) std::ranges::replace(followed_, id, null);
}

}  // namespace gcsim
