// A cache that is written in turn forgets its entries after one round. Where that round is sure to end before a
// collector acts, and the loop never reads the cache, an entry is garbage at birth. A second recipe treats it so.
#include <algorithm>

#include "sim/run/program_places.h"
#include "sim/run/recipe/findings.h"
#include "sim/scenario/walk.h"

namespace gcsim {
namespace {

std::set<step::VariableIndex> used_but_for_adding(const Steps& steps) {
  std::set<step::VariableIndex> used;
  for_each_place(steps, [&](const step::Place& place) { used.insert(place.variable); });
  for_each_action(steps, [&](const auto& action) {
    if constexpr (requires { action.variable; }) used.insert(action.variable);
    if constexpr (requires { action.places; }) {
      for (const step::Place& place : action.places) used.insert(place.variable);
    }
  });
  return used;
}

}  // namespace

void Recipe::plan_overwritten_passes(const step::Loop& loop) {
  const std::set used = used_but_for_adding(loop.body);
  std::erase_if(sure_additions_, [&](const auto& entry) {
    return entry.second == 0 || used.contains(entry.first) || data_->bindings_[entry.first].is_copied;
  });
  if (sure_additions_.empty()) return;
  Findings findings;
  for (const auto& [cache, slots] : sure_additions_) findings.overwritten.insert(cache);
  std::optional<Recipe> recipe = of(loop, *data_, findings);
  if (!recipe || std::ranges::count(recipe->actions_, Verb::step, &Action::verb) > 0) return;
  recipe->work_of_pass_ = recipe->most_work();
  overwritten_ = std::make_unique<Recipe>(std::move(*recipe));
}

// Of all paths together.
Work Recipe::most_work() const {
  Work work{.bytes = most_.bytes, .slots = most_.steps};
  for (const Action& action : actions_) {
    work.objects += action.count;
    work.cards += action.draws ? action.count + 1 : 0;
  }
  return work;
}

std::uint64_t Recipe::passes_overwritten(std::uint64_t passes, std::uint64_t passes_ahead) const {
  std::uint64_t round = 0;
  for (const auto& [cache, slots] : sure_additions_) {
    if (data_->mutator_.root(data_->root_of(cache)) == null) return 0;
    round = std::max(round, divide_up(data_->size_of(cache), slots));
  }
  // A list that grew on the way might well cause a collection.
  for (const auto& [list, slots] : most_.list_slots)
    passes_ahead = std::min(passes_ahead, data_->room_in(list) / slots);
  passes = std::min({passes, passes_that_fit(), excess(passes_ahead, round)});
  return passes > 1 && data_->mutator_.goes_undisturbed(overwritten_->work_of_pass_, passes + round) ? passes : 0;
}

Recipe::Progress Recipe::run(std::uint64_t passes, std::uint64_t passes_ahead, const Step*& at) {
  const std::uint64_t unseen = overwritten_ ? passes_overwritten(passes, passes_ahead) : 0;
  return unseen > 0 ? overwritten_->follow(unseen, at) : follow(passes, at);
}

}  // namespace gcsim
