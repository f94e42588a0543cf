#include "sim/run/recipe/scout.h"

#include <algorithm>

namespace gcsim {

using Verb = RecipeAction::Verb;

void Scout::plan_from(RecipeAction& action) {
  const Verb verb = action.verb;
  action.next_stop = &action;
  if (action.is_scouted || verb == Verb::chance || verb == Verb::step || verb == Verb::end) return;
  const RecipeAction& next = verb == Verb::jump ? *action.goal : (&action)[1];
  action.next_stop = next.next_stop;
  action.draws_before_stop = Random::Leap::over(action.draws ? action.count : 0).then(next.draws_before_stop);
}

[[gnu::flatten]] std::uint64_t Scout::go_ahead(const RecipeAction& first, Random random, std::uint64_t passes) {
  passes = std::min(passes, most_passes);
  const ObjectId** end = picks_.data();
  std::uint64_t done = 0;
  for (const RecipeAction* next = &first;;) {
    if (next->draws_before_stop.plus != 0) random.skip(next->draws_before_stop);
    const RecipeAction& action = *next->next_stop;
    next = &action + 1;
    if (action.verb == Verb::pick) {
      const std::uint32_t index = random.below(action.last_length);
      if (!covers(action)) continue;
      __builtin_prefetch(*end++ = &action.last_elements[index]);
      if (end == picks_.end()) break;
    } else if (action.verb == Verb::end) {
      if (++done == passes || action.hands_back()) break;
      next = &first;
    } else if (action.verb == Verb::chance) {
      if (!random.comes_true(action.odds)) next = action.goal;
    } else {
      return passes;  // A step's draws are unknown.
    }
  }
  next_ = picks_.data();
  end_ = end;
  constexpr int lead = 10;
  for (int i = 0; i < lead; ++i) prefetch_later_pick();
  return std::max<std::uint64_t>(done, 1);
}

}  // namespace gcsim
