// Where its garbage lies matters to no collector, so a pass wastes all that it can of one kind in one action.
#include <algorithm>

#include "sim/run/program_places.h"
#include "sim/run/recipe/pass.h"

namespace gcsim {

std::span<Recipe::Action> Recipe::Pass::since_last_fork() const {
  std::vector<Action>& actions = recipe_->actions_;
  const auto leaves_the_line = [](const Action& action) {
    return action.verb == Verb::chance || action.verb == Verb::jump || action.verb == Verb::end;
  };
  return {std::find_if(actions.rbegin(), actions.rend(), leaves_the_line).base(), actions.end()};
}

void Recipe::Pass::waste(const step::New& step, std::uint64_t count) {
  const Shape& shape = data_->moulds_[step.site].shape;
  Action garbage{.verb = Verb::waste, .step = step_, .value = name(shape), .count = static_cast<std::uint32_t>(count)};
  if (step.length.fixed()) return emit_waste(garbage);
  garbage.verb = Verb::waste_drawn;
  garbage.length = data_->drawn_length(step);
  emit(garbage);
}

void Recipe::Pass::emit_waste(const Action& garbage) {
  const std::vector<Shape>& shapes = recipe_->shapes_;
  const auto* allocation = std::get_if<step::New>(&garbage.step->action);
  const bool is_drawn = allocation && allocation->site == shapes[garbage.value].site && !allocation->length.fixed();
  for (Action& earlier : since_last_fork()) {
    if (earlier.verb == Verb::draw_length && earlier.value == garbage.value) {
      earlier.verb = Verb::waste_drawn;
      return;
    }
    if (earlier.verb == Verb::waste && !is_drawn && shapes[earlier.value] == shapes[garbage.value]) {
      earlier.count += garbage.count;
      return;
    }
  }
  emit(garbage);
}

// Only neighbours, since the draws must keep their order.
void Recipe::Pass::merge_drawn_garbage() {
  std::vector<Action>& actions = recipe_->actions_;
  const std::size_t first = actions.size() - since_last_fork().size();
  std::size_t kept = first;
  for (std::size_t at = first; at < actions.size(); ++at) {
    if (kept > first && actions[at].verb == Verb::waste_drawn && actions[kept - 1].verb == Verb::waste_drawn &&
        actions[at].step == actions[kept - 1].step) {
      actions[kept - 1].count += actions[at].count;
    } else {
      actions[kept++] = actions[at];
    }
  }
  actions.resize(kept);
}

void Recipe::Pass::advance(step::VariableIndex cache, std::uint64_t count) {
  const std::span earlier = since_last_fork();
  const auto same = std::ranges::find_if(
      earlier, [&](const Action& action) { return action.verb == Verb::advance && action.index == cache; });
  if (same != earlier.end()) {
    same->count += count;
  } else {
    emit({.verb = Verb::advance,
          .step = step_,
          .index = cache,
          .count = static_cast<std::uint32_t>(count),
          .collection = data_->root_of(cache)});
  }
}

}  // namespace gcsim
