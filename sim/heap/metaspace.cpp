#include "sim/heap/metaspace.h"

#include <algorithm>

namespace gcsim {
namespace {

// The code of a class is this much shorter than the size that a scenario gives.
constexpr Bytes size_beyond_code = 800;
constexpr Bytes small_step = 332 * KB;
constexpr Bytes large_step = 5324 * KB;

std::unique_ptr<ChunkPool> make_pool(const ChunkPool::Rules& rules) {
  return rules.is_elastic ? make_elastic_pool(rules) : make_two_size_pool(rules);
}

}  // namespace

Metaspace::Metaspace(const Rules& rules)
    : rules_{rules},
      non_class_{make_pool(rules.non_class)},
      classes_{make_pool(rules.classes)},
      mark_{std::min(rules.initial_mark, rules.max)} {}

void Metaspace::add_loader(ObjectId loader) { loaders_.push_back({loader}); }

bool Metaspace::define_class(ObjectId id, Bytes size) {
  Loader& loader = *std::find_if(loaders_.rbegin(), loaders_.rend(), [&](const Loader& each) { return each.id == id; });
  if (jvm_.used < rules_.for_first_loader) non_class_->allocate(jvm_, rules_.for_first_loader, may_commit());

  std::array<Bytes, std::tuple_size_v<ClassBlocks>> words{};
  std::ranges::copy(rules_.blocks, words.begin());
  words[block_with_code] += divide_up(std::max<Bytes>(excess(size, size_beyond_code), 1), word_size);

  for (std::size_t& next = loader.blocks_done; next < words.size(); ++next) {
    if (words[next] == 0) continue;
    const bool is_klass = next + 1 == words.size() && rules_.has_class_space;
    const Bytes block = words[next] * word_size;
    const auto outcome = is_klass ? classes_->allocate(loader.class_space, block, may_commit())
                                  : non_class_->allocate(loader.non_class, block, may_commit());
    class_space_is_full_ = outcome == ChunkPool::Outcome::reservation_is_full;
    if (outcome != ChunkPool::Outcome::done) return false;
  }
  loader.blocks_done = 0;
  ++loader.classes;
  ++new_classes_;
  return true;
}

bool Metaspace::raise_mark(Bytes request) {
  if (mark_ >= rules_.max || class_space_is_full_) return false;
  const Bytes step = request <= small_step ? small_step : request <= large_step ? large_step : request + small_step;
  mark_ = std::min(std::max(mark_, usage().total().committed) + step, rules_.max);
  return true;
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
