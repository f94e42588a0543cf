#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sim/heap/free_chunks.h"
#include "sim/heap/usage.h"

namespace gcsim {

/// The largest chunk of an elastic Metaspace.
inline constexpr Bytes root_chunk = 16 * MB;

/// What one class loader has of one part of Metaspace. It fills its last chunk from the bottom.
struct Arena {
  std::vector<Chunk> chunks;
  Bytes room = 0;
  Bytes used = 0;   ///< With the tails of its earlier chunks.
  Bytes scrap = 0;  ///< A tail that is short enough to be used for small blocks.
};

/// One part of Metaspace: the class space, or the rest.
class ChunkPool {
 public:
  struct Rules {
    MetaspaceUsage::Part at_start;
    /// A loader's first chunks. The last size repeats.
    std::array<Bytes, 5> chunks{4 * KB, 4 * KB, 4 * KB, 4 * KB, 64 * KB};
    Bytes reserve_step = 0;             ///< 0 where the reservation is fixed.
    Bytes most_committed = UINT64_MAX;  ///< For a reservation that is larger than it may be used.
    Bytes chunk_header = 0;
    bool counts_header_as_used = false;
    bool chunks_merge = false;
    bool is_elastic = false;
  };

  enum class Outcome : std::uint8_t { done, may_not_commit, reservation_is_full };

  explicit ChunkPool(const Rules& rules) : rules_{rules}, usage_{rules.at_start} {}
  virtual ~ChunkPool() = default;

  virtual Outcome allocate(Arena& arena, Bytes block, Bytes may_commit) = 0;

  void release(const Arena& arena) {
    usage_.used -= arena.used;
    for (std::size_t i = arena.chunks.size(); i-- > 0;) {
      usage_.capacity -= arena.chunks[i].size;
      give_back(arena.chunks[i]);
    }
  }

  const MetaspaceUsage::Part& usage() const { return usage_; }

 protected:
  virtual void give_back(Chunk chunk) = 0;

  Bytes next_chunk_size(const Arena& arena) const {
    return rules_.chunks[std::min(arena.chunks.size(), rules_.chunks.size() - 1)];
  }

  void use(Arena& arena, Bytes size) {
    arena.room -= size;
    arena.used += size;
    usage_.used += size;
  }

  void go_on_in(Arena& arena, const Chunk& chunk) {
    arena.chunks.push_back(chunk);
    arena.room = chunk.size;
    usage_.capacity += chunk.size;
  }

  Rules rules_;
  MetaspaceUsage::Part usage_;
  FreeChunks free_;
};

/// Up to JDK 15: small and medium chunks, cut from reservations that go back to the system only whole.
std::unique_ptr<ChunkPool> make_two_size_pool(const ChunkPool::Rules& rules);
/// Since then: chunks that halve and double, in memory that is committed and given back by the granule.
std::unique_ptr<ChunkPool> make_elastic_pool(const ChunkPool::Rules& rules);

}  // namespace gcsim
