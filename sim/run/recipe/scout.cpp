#include "sim/run/recipe/scout.h"

#include <algorithm>

namespace gcsim {

[[gnu::flatten]] std::uint64_t Scout::go_ahead(const RecipeAction& first, Random random, std::uint64_t passes) {
  using Verb = RecipeAction::Verb;
  passes = std::min(passes, most_passes);
  const ObjectId** end = picks_.data();
  std::uint64_t done = 0;
  for (const RecipeAction* next = &first;;) {
    const RecipeAction& action = *next->next_draw;
    next = &action + 1;
    if (covers(action)) {
      __builtin_prefetch(*end++ = &action.last_elements[random.below(action.last_elements.size())]);
      if (end == picks_.end()) break;
    } else if (action.verb == Verb::end) {
      if (++done == passes || action.hands_back()) break;
      next = &first;
    } else if (action.verb == Verb::chance) {
      if (!action.comes_true(random)) next = action.goal;
    } else if (action.verb == Verb::step) {
      return passes;  // Its draws are unknown.
    } else {
      random.skip();
    }
  }
  next_ = picks_.data();
  end_ = end;
  constexpr int lead = 10;
  for (int i = 0; i < lead; ++i) prefetch_later_pick();
  return std::max<std::uint64_t>(done, 1);
}

}  // namespace gcsim
