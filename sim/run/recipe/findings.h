#pragma once

#include <set>

#include "sim/run/recipe/recipe.h"

namespace gcsim {

/// What shows only when a recipe has been written to its end. It is written anew until these stay the same.
struct Recipe::Findings {
  std::set<RootIndex> lasting;  ///< The roots that each pass must leave up to date.
  /// The lists that a pass adds to without knowing their size. Their room is counted before the passes begin, so no
  /// pass may replace one.
  std::set<step::VariableIndex> measured_lists;
  /// Given: the caches whose new entries later passes will overwrite before anything can look at them.
  std::set<step::VariableIndex> overwritten;
  bool hands_back = false;   ///< Some path does, and every variable matters there.
  bool joins_paths = false;  ///< They are too many to follow each to its end.

  bool operator==(const Findings&) const = default;
};

}  // namespace gcsim
