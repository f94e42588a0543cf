#include "sim/heap/object_table.h"

#include <sys/mman.h>

#include <bit>
#include <cstdlib>
#include <new>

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
#ifdef MADV_HUGEPAGE
  // Page faults would otherwise be the larger part of building a big graph.
  if (count * sizeof(T) >= 2 * MB) {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(grown) % (4 * KB);
    madvise(static_cast<char*>(grown) - offset, offset + count * sizeof(T), MADV_HUGEPAGE);
  }
#endif
}

// Ids that are handed out in order put objects that were born together side by side in the host's cache.
void sort_descending(std::span<ObjectId> ids, std::size_t id_limit) {
  std::vector<std::uint64_t> present(divide_up(id_limit, 64));
  for (const ObjectId id : ids) present[id / 64] |= std::uint64_t{1} << id % 64;
  auto next = ids.rbegin();
  for (std::size_t word = 0; word < present.size(); ++word) {
    for (std::uint64_t bits = present[word]; bits != 0; bits &= bits - 1) {
      *next++ = static_cast<ObjectId>(word * 64 + std::countr_zero(bits));
    }
  }
}

}  // namespace

ObjectTable::ObjectTable() {
  add_ids();
  records_[null] = {};
  flags_[null] = {};
}

ObjectTable::~ObjectTable() {
  std::free(records_);
  std::free(flags_);
  std::free(spare_ids_);
}

void ObjectTable::add_ids() {
  if (id_limit_ > limit) {
    throw UserError{fmt::format(
        "the heap holds more than {} objects, which is gcsim's limit; use a smaller heap, larger objects or `rate`",
        limit)};
  }
  if (id_limit_ + ids_at_a_time > capacity_) {
    capacity_ = std::max(4 * capacity_, 2 * ids_at_a_time);
    capacity_ = std::min(capacity_, id_limit_ + 16 * MB);
    resize(records_, capacity_);
    resize(flags_, capacity_);
    resize(spare_ids_, capacity_);
  }
  std::fill_n(flags_ + id_limit_, ids_at_a_time, Flags{});
  id_limit_ += ids_at_a_time;
  for (std::size_t i = 1; i <= ids_at_a_time; ++i) spare_ids_[spare_++] = static_cast<ObjectId>(id_limit_ - i);
}

ObjectId ObjectTable::split(ObjectId cohort, Bytes size) {
  const ObjectId id = create({}, 0);
  Object& first = records_[cohort];
  Object& rest = records_[id];
  rest = first;
  first.words = static_cast<std::uint32_t>(size / word_size);
  first.slot[0] = id;
  rest.words -= first.words;
  rest.address = first.end();
  return id;
}

void ObjectTable::sweep(ObjectList& list) {
  Flags* const flags = flags_;
  const std::size_t spare_before = spare_;
  ObjectId* spare = spare_ids_ + spare_;
  ObjectId* kept = list.data();
  for (std::size_t i = 0; i < list.size(); ++i) {
    const ObjectId id = list[i];
    if (flags[id].marked) {
      flags[id].marked = false;
      *kept++ = id;
      continue;
    }
    if (flags[id].has_block || flags[id].is_followed) {
      release_attachments(id);
      flags[id] = {};
    }
    *spare++ = id;
  }
  spare_ = spare - spare_ids_;
  list.resize(kept - list.data());
  if (spare_ - spare_before > id_limit_ / 16) sort_descending({spare_ids_, spare_}, id_limit_);
}

void ObjectTable::sort_by_address(ObjectList& list) const {
  // The list is made of a few long ascending runs, so merging them beats sorting afresh.
  const auto lower = [this](ObjectId a, ObjectId b) { return records_[a].address < records_[b].address; };
  std::vector<ObjectList::iterator> runs;
  for (auto at = list.begin(); at != list.end(); at = std::is_sorted_until(at, list.end(), lower)) runs.push_back(at);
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
  if (id != null) flags_[id].is_followed = true;
}

void ObjectTable::release_attachments(ObjectId id) {
  if (flags_[id].has_block) blocks_.give_back(records_[id].block);
  if (flags_[id].is_followed) std::ranges::replace(followed_, id, null);
}

}  // namespace gcsim
