#include "sim/heap/object_table.h"

#include <sys/mman.h>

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
