#include <algorithm>
#include <utility>

#include "sim/heap/chunk_pool.h"

namespace gcsim {
namespace {

class TwoSizePool final : public ChunkPool {
 public:
  explicit TwoSizePool(const Rules& rules) : ChunkPool{rules} {
    const auto& [used, capacity, committed, reserved] = rules.at_start;
    reservations_[0] = {align_up(capacity, small_), committed, reserved, 1};
  }

  Outcome allocate(Arena& arena, Bytes block, Bytes may_commit) override {
    if (block > arena.room) {
      const bool has_outgrown_small = !arena.chunks.empty() && arena.chunks.back().size == medium_;
      const Bytes size = has_outgrown_small || block + rules_.chunk_header > small_ ? medium_ : next_chunk_size(arena);
      Chunk chunk = take_free(size);
      if (!chunk) {
        if (const Outcome outcome = commit_for(size, may_commit); outcome != Outcome::done) return outcome;
        chunk = cut(size);
      }
      ++reservation_of(chunk)->second.chunks_in_use;
      use(arena, arena.room);
      go_on_in(arena, chunk);
      if (rules_.counts_header_as_used) {
        use(arena, rules_.chunk_header);
      } else {
        arena.room -= rules_.chunk_header;
      }
    }
    use(arena, block);
    return Outcome::done;
  }

 private:
  struct Reservation {
    Address top;
    Address committed_end;
    Address end;
    std::size_t chunks_in_use = 0;
  };
  using Reservations = std::map<Address, Reservation>;

  Reservations::iterator reservation_of(const Chunk& chunk) {
    return std::prev(reservations_.upper_bound(chunk.address));
  }
  Reservation& latest() { return reservations_.rbegin()->second; }

  Chunk take_free(Bytes size) {
    if (const Chunk chunk = free_.take(size)) return chunk;
    const Chunk larger = rules_.chunks_merge ? free_.take(medium_) : Chunk{};
    if (!larger) return {};
    for (Bytes offset = small_; offset < medium_; offset += small_)
      free_.add({larger.address + offset, small_, small_});
    return {larger.address, small_, small_};
  }

  // Where chunks merge, each lies at a multiple of its size.
  Address start_for(Bytes size) { return rules_.chunks_merge ? align_up(latest().top, size) : latest().top; }
  bool can_cut(Bytes size) { return start_for(size) + size <= latest().committed_end; }

  Chunk cut(Bytes size) {
    for (const Address start = start_for(size); latest().top < start;) add_free(cut(small_));
    return {std::exchange(latest().top, latest().top + size), size, size};
  }

  Outcome commit_for(Bytes size, Bytes may_commit) {
    if (can_cut(size)) return Outcome::done;
    const Bytes most_padding = rules_.chunks_merge ? size - KB : 0;
    const Bytes least = align_up(size + most_padding, 4 * KB);
    if (usage_.committed + least > rules_.most_committed) return Outcome::reservation_is_full;
    if (least > may_commit) return Outcome::may_not_commit;
    if (latest().committed_end + least > latest().end) {
      if (rules_.reserve_step == 0) return Outcome::reservation_is_full;
      reserve_more();
    }
    const Bytes step = std::min({4 * medium_, may_commit, latest().end - latest().committed_end});
    latest().committed_end += step;
    usage_.committed += step;
    return Outcome::done;
  }

  void reserve_more() {
    for (const Bytes size : {medium_, small_}) {
      while (can_cut(size)) add_free(cut(size));
    }
    const Address start = latest().end;
    reservations_[start] = {start, start, start + rules_.reserve_step};
    usage_.reserved += rules_.reserve_step;
  }

  void add_free(const Chunk& chunk) {
    free_.add(chunk);
    if (!rules_.chunks_merge || chunk.size == medium_) return;
    const Address start = align_down(chunk.address, medium_);
    for (Bytes offset = 0; offset < medium_; offset += small_) {
      if (!free_.has(start + offset, small_)) return;
    }
    free_.drop_within(start, medium_);
    free_.add({start, medium_, medium_});
  }

  void give_back(Chunk chunk) override {
    add_free(chunk);
    const auto found = reservation_of(chunk);
    auto& [start, reservation] = *found;
    if (--reservation.chunks_in_use > 0 || &reservation == &latest()) return;
    free_.drop_within(start, reservation.end - start);
    usage_.committed -= reservation.committed_end - start;
    usage_.reserved -= reservation.end - start;
    reservations_.erase(found);
  }

  Bytes small_ = rules_.chunks.front();
  Bytes medium_ = rules_.chunks.back();
  Reservations reservations_;
};

}  // namespace

std::unique_ptr<ChunkPool> make_two_size_pool(const ChunkPool::Rules& rules) {
  return std::make_unique<TwoSizePool>(rules);
}

}  // namespace gcsim
