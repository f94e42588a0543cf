#include "sim/run/recipe/scout.h"

#include <algorithm>

namespace gcsim {
namespace {

constexpr std::size_t large_array = 2048;

}  // namespace

[[gnu::flatten]] std::uint64_t Recipe::Scout::go_ahead(std::uint64_t passes, bool is_first) {
  if (is_first && !recipe_.used_picks_.empty()) {
    for (const std::uint32_t pick : recipe_.used_picks_) recipe_.ids_[recipe_.actions_[pick].holder] = null;
    return 1;
  }
  const auto is_large = [&](std::uint32_t pick) {
    return recipe_.elements_for(recipe_.actions_[pick]).size() >= large_array;
  };
  if (std::ranges::none_of(recipe_.used_picks_, is_large)) return passes;

  passes = std::min(passes, most_passes);
  Random random = recipe_.data_->random_;
  for (std::uint64_t done = 0; done < passes && draw_for_pass(random);) ++done;
  const ObjectTable& objects = recipe_.data_->heap_.objects;
  for (const ObjectId* element : std::span{picks_.data(), count_}) {
    objects.prefetch_family(*element);
    objects.prefetch_flags(*element);
  }
  return passes;
}

bool Recipe::Scout::draw_for_pass(Random& random) {
  using Verb = Action::Verb;
  const Action* const actions = recipe_.actions_.data();
  for (std::uint32_t next = 0;;) {
    const Action& action = actions[actions[next].next_draw];
    next = actions[next].next_draw + 1;
    if (action.verb == Verb::pick && action.is_used) {
      const std::span<const ObjectId> elements = recipe_.elements_for(action);
      if (elements.size() < large_array) {
        random.skip();
      } else {
        if (count_ == picks_.size()) return false;
        __builtin_prefetch(picks_[count_++] = &elements[random.below(elements.size())]);
      }
    } else if (action.verb == Verb::chance) {
      if (!action.comes_true(random)) next = action.index;
    } else if (action.verb == Verb::end || action.verb == Verb::step) {
      return action.verb == Verb::end && !action.leaves_recipe();
    } else {
      random.skip();
    }
  }
}

}  // namespace gcsim
