#pragma once

#include <array>

#include "sim/run/recipe/recipe.h"

namespace gcsim {

/// The host would wait for each record that a loop picks from a large array. So a scout draws the numbers of the next
/// passes early, from a copy of the generator, and asks for all those records at once. It changes no result.
class Recipe::Scout {
 public:
  explicit Scout(Recipe& recipe) : recipe_{recipe} {}

  /// Returns how many of those passes to run before it is asked again. It goes by the arrays that earlier passes picked
  /// from, and those may have been freed before the `first` of a run.
  std::uint64_t go_ahead(std::uint64_t passes, bool is_first);

 private:
  static constexpr std::uint64_t most_passes = 32;

  /// Returns false where it cannot know what is drawn next.
  bool draw_for_pass(Random& random);

  Recipe& recipe_;
  std::array<const ObjectId*, 4 * most_passes> picks_;
  std::size_t count_ = 0;
};

}  // namespace gcsim
