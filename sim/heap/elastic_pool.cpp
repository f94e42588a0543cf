#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "sim/heap/chunk_pool.h"

namespace gcsim {
namespace {

constexpr Bytes granule = 64 * KB;
constexpr Bytes boot_loader_chunk = 256 * KB;
constexpr Bytes smallest_chunk = KB;
constexpr Bytes longest_scrap = 33 * word_size;

/// Each chunk but a root is half of a larger one, and the other half is its buddy.
class ElasticPool final : public ChunkPool {
 public:
  // The JVM's own loaders have taken chunks, which the usage at the start includes, and left room in one granule.
  explicit ElasticPool(const Rules& rules) : ChunkPool{rules}, committed_{0} {
    Chunk own{0, root_chunk};
    halve_to(own, 2 * rules.chunks.front());
    free_.take(boot_loader_chunk);
  }

  Outcome allocate(Arena& arena, Bytes block, Bytes may_commit) override {
    if (block <= arena.scrap) {
      arena.scrap -= block;
      return Outcome::done;
    }
    if (block > arena.room) double_last_chunk(arena, block);
    if (block > arena.room || !commit(arena.chunks.back(), arena.chunks.back().size - arena.room + block, may_commit)) {
      Chunk chunk = find(std::max(next_chunk_size(arena), std::bit_ceil(block)), block);
      if (!chunk) return Outcome::reservation_is_full;
      if (!commit(chunk, block, may_commit)) {
        give_back(chunk);
        return Outcome::may_not_commit;
      }
      if (arena.room <= longest_scrap) arena.scrap += arena.room;
      use(arena, arena.room);
      go_on_in(arena, chunk);
    }
    use(arena, block);
    return Outcome::done;
  }

 private:
  // Only as far as the loader's next chunk would be no smaller than this one is now.
  void double_last_chunk(Arena& arena, Bytes block) {
    if (arena.chunks.empty()) return;
    Chunk& chunk = arena.chunks.back();
    if (block > arena.room + chunk.size || next_chunk_size(arena) < chunk.size) return;
    const Chunk buddy =
        (chunk.address & chunk.size) == 0 ? free_.take_at(chunk.address + chunk.size, chunk.size) : Chunk{};
    if (!buddy) return;
    chunk = joined(chunk, buddy);
    arena.room += buddy.size;
    usage_.capacity += buddy.size;
  }

  static Chunk joined(const Chunk& low, const Chunk& high) {
    return {low.address, 2 * low.size, low.committed + (low.committed == low.size ? high.committed : 0)};
  }

  // Committed memory comes first, even in a chunk that is smaller than the loader would like.
  Chunk find(Bytes wanted, Bytes block) {
    const Bytes least = std::max(std::bit_ceil(block), smallest_chunk);
    Chunk chunk = take_largest(wanted, std::max(wanted / 4, least), block);
    if (!chunk) chunk = take_smallest(wanted, block);
    if (!chunk) chunk = take_largest(wanted, least, block);
    if (!chunk) chunk = take_largest(wanted, least, 0);
    if (!chunk) chunk = take_smallest(wanted, 0);
    if (!chunk) chunk = take_root();
    halve_to(chunk, wanted);
    return chunk;
  }

  Chunk take_largest(Bytes most, Bytes least, Bytes committed) {
    for (Bytes size = most; size >= least; size /= 2) {
      if (const Chunk chunk = free_.take(size, committed)) return chunk;
    }
    return {};
  }

  Chunk take_smallest(Bytes least, Bytes committed) {
    for (Bytes size = least; size <= root_chunk; size *= 2) {
      if (const Chunk chunk = free_.take(size, committed)) return chunk;
    }
    return {};
  }

  Chunk take_root() {
    if (top_ + root_chunk > usage_.reserved) {
      if (rules_.reserve_step == 0) return {};
      usage_.reserved += rules_.reserve_step;
    }
    return {std::exchange(top_, top_ + root_chunk), root_chunk};
  }

  void halve_to(Chunk& chunk, Bytes size) {
    while (chunk.size > size) {
      chunk.size /= 2;
      free_.add({chunk.address + chunk.size, chunk.size, excess(chunk.committed, chunk.size)});
      chunk.committed = std::min(chunk.committed, chunk.size);
    }
  }

  bool commit(Chunk& chunk, Bytes size, Bytes may_commit) {
    if (size <= chunk.committed) return true;
    const Address first = align_down(chunk.address, granule);
    const Address end = align_up(chunk.address + size, granule);
    const Bytes more =
        end - first - granule * std::distance(committed_.lower_bound(first), committed_.lower_bound(end));
    if (more > may_commit) return false;
    for (Address each = first; each < end; each += granule) committed_.insert(each);
    usage_.committed += more;
    chunk.committed = std::min(end - chunk.address, chunk.size);
    return true;
  }

  void give_back(Chunk chunk) override {
    while (const Chunk buddy =
               chunk.size < root_chunk ? free_.take_at(chunk.address ^ chunk.size, chunk.size) : Chunk{}) {
      chunk = buddy.address > chunk.address ? joined(chunk, buddy) : joined(buddy, chunk);
    }
    if (chunk.size >= granule) {
      const std::size_t before = committed_.size();
      committed_.erase(committed_.lower_bound(chunk.address), committed_.lower_bound(chunk.address + chunk.size));
      usage_.committed -= (before - committed_.size()) * granule;
      chunk.committed = 0;
    }
    free_.add(chunk);
  }

  std::set<Address> committed_;  ///< The granules.
  Address top_ = root_chunk;
};

}  // namespace

std::unique_ptr<ChunkPool> make_elastic_pool(const ChunkPool::Rules& rules) {
  return std::make_unique<ElasticPool>(rules);
}

}  // namespace gcsim
