#pragma once

#include "sim/run/recipe/recipe.h"

namespace gcsim {

/// The host would wait for each record that a loop picks from a large array. So a scout draws the numbers of the next
/// passes early, from a copy of the generator, and asks for all those records at once. It changes no result.
class Recipe::Scout {
 public:
  explicit Scout(const Recipe& recipe) : recipe_{recipe} {}

  /// Returns how many of those passes to run before it is asked again. It goes by the arrays that earlier passes picked
  /// from, so the `first` of a run must go alone.
  std::uint64_t go_ahead(std::uint64_t passes, bool is_first) const;

 private:
  static constexpr std::uint64_t most_passes = 32;
  static constexpr std::size_t most_picks = 128;

  /// Lists the elements that the passes will pick, as far as it can tell, and returns the end of the list.
  const ObjectId** draw(Random random, std::uint64_t passes, const ObjectId** picks) const;

  const Recipe& recipe_;
};

}  // namespace gcsim
