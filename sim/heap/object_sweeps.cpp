// Freeing the unmarked objects, by their flags alone.
#include <bit>
#include <numeric>
#include <utility>

#include "sim/heap/object_table.h"

namespace gcsim {
namespace {

constexpr std::uint64_t ones = 0x0101'0101'0101'0101;

// Lays eight bitmaps, of a byte each and up to three bits, over one another, each one bit further on than the last.
std::uint64_t overlay(std::uint64_t bytes) {
  bytes = (bytes | bytes >> 7U) & 0x000F'000F'000F'000FU;
  bytes = (bytes | bytes >> 14U) & 0x0000'003F'0000'003FU;
  return (bytes | bytes >> 28U) & 0x3FFU;
}

}  // namespace

// Whether the list goes on with consecutive ids that all have these flags. The compiler tests many at once.
bool ObjectTable::is_uniform_word(std::span<const ObjectId> ids, Flags expected) const {
  if (ids.size() < SpareIds::per_word) return false;
  const Flags* const flags = flags_ + ids[0];
  ObjectId gaps = 0;
  Flags others = 0;
  for (ObjectId i = 0; i < SpareIds::per_word; ++i) gaps |= ids[i] ^ (ids[0] + i);
  for (std::size_t i = 0; i < SpareIds::per_word; ++i) others |= flags[i] ^ expected;
  return gaps == 0 && others == 0;
}

bool ObjectTable::has_none(ObjectId first_of_word, Flags unwanted) const {
  const Flags* const flags = flags_ + first_of_word;
  Flags any = 0;
  for (std::size_t i = 0; i < SpareIds::per_word; ++i) any |= flags[i];
  return (any & unwanted) == 0;
}

// Whether an object has survived is often a toss-up, so the host takes no branch on it. Neighbours in a list mostly
// share a word of the bitmap, which is therefore filled in a register.
void ObjectTable::sweep(ObjectList& list) {
  Flags* const all_flags = flags_;
  const std::span<const ObjectId> ids = list;
  ObjectId* kept = list.data();
  ObjectId first_of_word = 0;
  std::uint64_t dead = 0;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const ObjectId id = ids[i];
    if (id - first_of_word >= SpareIds::per_word) {
      spare_.give_back(std::exchange(first_of_word, id - id % SpareIds::per_word), std::exchange(dead, 0));
      if (id == first_of_word && is_uniform_word(ids.subspan(i), all_flags[id] & (marked | old))) {
        const bool survive = is_marked(id);
        std::fill_n(all_flags + id, SpareIds::per_word, survive ? all_flags[id] & old : 0);
        if (survive) std::iota(kept, kept + SpareIds::per_word, id);
        kept += survive ? SpareIds::per_word : 0;
        dead = survive ? 0 : UINT64_MAX;
        i += SpareIds::per_word - 1;
        continue;
      }
      if (i + 8 < ids.size() && ids[i + 8] - first_of_word < SpareIds::per_word && has_none(first_of_word, marked)) {
        for (; i < ids.size() && ids[i] - first_of_word < SpareIds::per_word; ++i) {
          if ((all_flags[ids[i]] & attachments) != 0) [[unlikely]] {
            with_attachments_.push_back(ids[i]);
          } else {
            dead |= ids_taken(std::exchange(all_flags[ids[i]], 0)) << (ids[i] - first_of_word);
          }
        }
        --i;
        continue;
      }
    }
    const Flags flags = all_flags[id];
    if ((flags & attachments) != 0 && (flags & marked) == 0) [[unlikely]] {
      with_attachments_.push_back(id);
      continue;
    }
    const unsigned survives = flags & marked;
    *kept = id;
    kept += survives;
    all_flags[id] = (flags ^ marked) * survives;
    dead |= ids_taken(flags) * (survives ^ 1) << (id - first_of_word);
  }
  spare_.give_back(first_of_word, dead);
  finish_sweep(list.data() + list.size() - kept);
  list.resize(kept - list.data());
}

// Eight flags at a time. Each value here has a byte for each of them.
ObjectTable::SweptWord ObjectTable::sweep_young_in_word(ObjectId first) {
  static_assert(std::endian::native == std::endian::little);
  SweptWord word;
  std::uint64_t marks = 0;
  std::uint64_t young_marks = 0;
  for (unsigned at = 0; at < SpareIds::per_word; at += sizeof(std::uint64_t)) {
    std::uint64_t flags = 0;
    std::memcpy(&flags, flags_ + first + at, sizeof flags);
    const std::uint64_t are_marked = flags & ones;
    const std::uint64_t are_old = flags / old & ones;
    std::uint64_t stay = are_marked | are_old;
    marks += are_marked;
    young_marks |= stay ^ are_old;
    for (std::uint64_t left = flags & attachments * ones & ~(stay * 0xFF); left != 0; left &= ~(stay * 0xFF)) {
      const unsigned index = std::countr_zero(left) / 8;
      with_attachments_.push_back(first + at + index);
      stay |= std::uint64_t{1} << 8 * index;
    }
    flags &= stay * 0xFE;
    std::memcpy(flags_ + first + at, &flags, sizeof flags);
    word.taken |= overlay(stay | (flags & next_records * ones)) << at;
  }
  word.marks = marks * ones >> 56U;
  word.has_young = young_marks != 0;
  return word;
}

void ObjectTable::sweep_young(std::size_t objects) {
  spare_.revise_words_in_use([&](ObjectId first) {
    const SweptWord word = has_none(first, marked | old | attachments) ? clear_word(first) : sweep_young_in_word(first);
    objects -= word.marks;
    spare_.give_back_all_but(first, word.taken);
    return word.has_young;
  });
  finish_sweep(objects);
}

ObjectTable::SweptWord ObjectTable::clear_word(ObjectId first) {
  std::fill_n(flags_ + first, SpareIds::per_word, Flags{});
  return {};
}

void ObjectTable::finish_sweep(std::size_t dead) {
  spare_.count_returns(dead - with_attachments_.size());
  count_ -= dead - with_attachments_.size();
  for (std::size_t i = 0; i < with_attachments_.size(); ++i) {
    if (i + 2 * look_ahead < with_attachments_.size()) {
      prefetch(with_attachments_[i + 2 * look_ahead]);
      __builtin_prefetch(records_[with_attachments_[i + look_ahead]].block);
    }
    free(with_attachments_[i]);
  }
  with_attachments_.clear();
}

}  // namespace gcsim
