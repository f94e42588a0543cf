#pragma once

#include <array>
#include <span>

#include "sim/heap/object_table.h"
#include "sim/run/recipe/action.h"

namespace gcsim {

/// The host would wait for each record that a loop picks from a large array. So a scout draws the numbers of the next
/// passes early, from a copy of the generator, and each pick asks for the record of a later one. It changes no result.
class Scout {
 public:
  static bool covers(const RecipeAction& pick) { return pick.last_elements.size() >= large_array; }

  /// The later actions must have had their turn.
  static void plan_from(RecipeAction& action);

  explicit Scout(const ObjectTable& objects) : objects_{objects} {}

  /// It goes by the arrays that the last passes picked from. Returns how many passes to run before it goes ahead again.
  std::uint64_t go_ahead(const RecipeAction& first, Random random, std::uint64_t passes);

  [[gnu::always_inline]] void prefetch_later_pick() {
    if (next_ == end_) return;
    const ObjectId id = **next_++;
    objects_.prefetch_family(id);
    objects_.prefetch_flags(id);
  }

 private:
  static constexpr std::size_t large_array = 8192;
  static constexpr std::uint64_t most_passes = 256;

  const ObjectTable& objects_;
  const ObjectId** next_ = nullptr;
  const ObjectId** end_ = nullptr;
  std::array<const ObjectId*, 2 * most_passes> picks_;
};

}  // namespace gcsim
