#include "sim/heap/metaspace.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace gcsim {
namespace {

// A class is a block for its method, small blocks for its constants, and its Klass in the class space. The method's
// block is this much smaller than the size that a scenario gives.
constexpr Bytes size_beyond_method = 736;
constexpr Bytes small_blocks_per_class = 352;
constexpr Bytes klass = 520;
constexpr Bytes small_step = 332 * KB;
constexpr Bytes large_step = 5324 * KB;

using Part = MetaspaceUsage::Part;

// Free chunks are used again before more is committed.
Part with_committed(Part part, const Metaspace::PartRules& rules, Bytes least) {
  part.committed = least + align_up(excess(part.capacity, least), rules.commit_step);
  if (rules.reserve_step != 0) {
    part.reserved = std::max(rules.at_start.reserved, align_up(part.committed, rules.reserve_step));
  }
  return part;
}

// Without merging chunks, memory goes back only as whole reservations. The first one holds the JVM's own classes, and
// the loaders that are left are taken to lie in the latest ones, two at least.
Bytes pinned(const Part& part, const Metaspace::PartRules& rules) {
  if (rules.reserve_step == 0 || part.committed <= rules.at_start.reserved) return part.committed;
  const Bytes in_last = (part.committed - 1) % rules.reserve_step + 1;
  const Bytes rest = excess(part.capacity, rules.at_start.capacity + in_last);
  const Bytes in_others = std::max(align_up(rest, rules.reserve_step), rules.reserve_step);
  return std::min(part.committed, rules.at_start.reserved + in_others + in_last);
}

}  // namespace

Metaspace::Metaspace(const Rules& rules)
    : rules_{rules}, non_class_{rules.non_class.at_start}, mark_{std::min(rules.initial_mark, rules.max)} {
  if (rules.has_class_space) classes_ = rules.classes.at_start;
}

void Metaspace::add_loader(ObjectId loader) { loaders_.push_back({loader}); }

void Metaspace::place(Arena& arena, const PartRules& rules, Bytes block) const {
  if (block <= small_blocks_per_class && block <= arena.scraps) {
    arena.scraps -= block;
    return;
  }
  if (block > arena.room) make_room(arena, rules, block);
  arena.used += block;
  arena.room -= block;
}

void Metaspace::make_room(Arena& arena, const PartRules& rules, Bytes block) const {
  Bytes chunk = rules.chunks[std::min(arena.chunks, rules.chunks.size() - 1)];
  if (rules_.chunks_merge && arena.chunk <= chunk && block <= arena.room + arena.chunk) {
    arena.room += arena.chunk;
    arena.capacity += arena.chunk;
    arena.chunk *= 2;
    return;
  }
  if (block > chunk) {
    chunk = rules_.chunks_merge ? std::bit_ceil(block) : std::max(rules.chunks.back(), align_up(block, KB));
  }
  arena.used += arena.room;
  arena.scraps += arena.room;
  arena.room = arena.chunk = chunk;
  arena.capacity += chunk;
  ++arena.chunks;
}

bool Metaspace::define_class(ObjectId loader, Bytes size) {
  Loader& before = *std::find_if(loaders_.rbegin(), loaders_.rend(), [&](const Loader& l) { return l.id == loader; });
  Loader after = before;
  ++after.classes;
  place(after.non_class, rules_.non_class, small_blocks_per_class);
  place(after.non_class, rules_.non_class, excess(size, size_beyond_method));
  if (rules_.has_class_space) {
    place(after.class_space, rules_.classes, klass);
  } else {
    place(after.non_class, rules_.non_class, klass);
  }

  const auto grown = [](Part part, const PartRules& rules, const Arena& from, const Arena& to) {
    part.used += to.used - from.used;
    part.capacity += to.capacity - from.capacity;
    return to.used == from.used ? part : with_committed(part, rules, part.committed);
  };
  Part non_class = grown(non_class_, rules_.non_class, before.non_class, after.non_class);
  Part classes = grown(classes_, rules_.classes, before.class_space, after.class_space);
  const Part total = usage().total();
  const Bytes allowed = excess(mark_, total.committed);
  const Bytes in_new_chunks = non_class.capacity + classes.capacity - total.capacity;
  if (!rules_.chunks_merge && allowed >= in_new_chunks) {
    // The last step is cut short at the mark, if a whole chunk still fits below it.
    Part& growing = classes.committed > classes_.committed ? classes : non_class;
    const Bytes over = excess(non_class.committed + classes.committed, total.committed + allowed);
    growing.committed -= std::min(over, excess(growing.committed, growing.capacity));
  }
  const Bytes committed = non_class.committed + classes.committed;
  class_space_is_full_ = classes.committed > classes.reserved;
  if (class_space_is_full_ || (committed > mark_ && committed > total.committed)) return false;

  before = after;
  ++new_classes_;
  non_class_ = non_class;
  classes_ = classes;
  return true;
}

bool Metaspace::raise_mark(Bytes request) {
  if (mark_ >= rules_.max || class_space_is_full_) return false;
  const Bytes step = request <= small_step ? small_step : request <= large_step ? large_step : request + small_step;
  mark_ = std::min(std::max(mark_, usage().total().committed) + step, rules_.max);
  return true;
}

// Merging chunks go back in whole granules, and dead neighbours share those at their ends with living loaders.
std::uint64_t Metaspace::release(std::span<const Loader> neighbours) {
  const auto shrink = [&](Part& part, const PartRules& rules, Arena Loader::*arena) {
    Bytes freed = 0;
    for (const Loader& loader : neighbours) {
      part.used -= (loader.*arena).used;
      freed += (loader.*arena).capacity;
    }
    part.capacity -= freed;
    const Bytes granules = align_down(excess(freed, rules.commit_step / 2), rules.commit_step);
    const Bytes least = std::max(excess(part.committed, granules), rules.at_start.committed);
    part = with_committed(part, rules, rules_.chunks_merge ? least : pinned(part, rules));
  };
  shrink(non_class_, rules_.non_class, &Loader::non_class);
  if (rules_.has_class_space) shrink(classes_, rules_.classes, &Loader::class_space);
  std::uint64_t classes = 0;
  for (const Loader& loader : neighbours) classes += loader.classes;
  return classes;
}

void Metaspace::resize() {
  const Bytes committed = usage().total().committed;
  const auto mark_for = [&](std::uint64_t free_percent) {
    return std::min(std::max(capacity_for(committed, free_percent), rules_.initial_mark), rules_.max);
  };
  const Bytes lowest = mark_for(rules_.min_free_percent);
  const Bytes highest = mark_for(rules_.max_free_percent);
  if (mark_ <= highest) damping_.reset();
  if (mark_ < lowest) {
    const Bytes rise = align_up(lowest - mark_, 4 * KB);
    if (rise >= small_step) mark_ = std::min(mark_ + rise, rules_.max);
  } else if (mark_ > highest) {
    const Bytes cut = align_down(damping_.step(mark_ - highest), 4 * KB);
    if (cut >= small_step) mark_ -= cut;
  }
}

}  // namespace gcsim
