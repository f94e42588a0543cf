// Chooses each action's routine, and runs the passes.
#include "sim/run/recipe/runner.h"

#include <algorithm>
#include <array>

namespace gcsim {

Recipe::Progress RecipeRunner::run(std::uint64_t passes) {
  prepare_actions();
  // A pause may have come since the last passes.
  for (Action* pick : recipe_.scouted_picks_) pick->last_elements = {};
  Recipe::Progress progress;
  while (progress.rest_of_pass.empty()) {
    // The pass that is left to the steps fits too, so no collection finds a variable out of date.
    const std::uint64_t fitting = std::min(passes - progress.passes, recipe_.passes_that_fit());
    if (fitting <= 1) break;
    run_more(progress, scout(fitting - 1, progress.passes == 0));
  }
  mutator_.count_allocation(bytes_, objects_);
  mutator_.count_steps(ticks_);
  recipe_.slow_actions_ = slow_actions_;
  return progress;
}

// Returns how many of the passes to run now. The first shows what they pick from.
std::uint64_t RecipeRunner::scout(std::uint64_t passes, bool is_first) {
  const std::vector<Action*>& picks = recipe_.scouted_picks_;
  if (is_first && !picks.empty()) return 1;
  if (std::ranges::none_of(picks, [](const Action* pick) { return Scout::covers(*pick); })) return passes;
  return scout_.go_ahead(recipe_.actions_.front(), mutator_.random, passes);
}

void RecipeRunner::run_more(Recipe::Progress& progress, std::uint64_t passes) {
  Action* const first = recipe_.actions_.data();
  std::uint64_t done = 0;
  End end = nullptr;
  times_ = recipe_.only_wastes_ ? passes : 1;
  while (done < passes && !(end = go_to(first))->hands_back()) done += times_;
  progress = {progress.passes + done, recipe_.exits_[end->index]};
}

void RecipeRunner::prepare_actions() {
  const Barriers& barriers = mutator_.vm().barriers;
  const Setting setting{roots_, mutator_.is_closely_observed(), barriers.every_store, barriers.loads};
  if (std::exchange(recipe_.setting_, setting) == setting) return;
  for (Action& action : recipe_.actions_) {
    action.routine = routine_for(action, setting);
    action.value_id = home_of(action.value);
    action.holder_id = home_of(action.holder);
  }
}

ObjectId* RecipeRunner::home_of(Action::Name name) {
  const auto root = recipe_.found_in_roots_.find(name);
  return root == recipe_.found_in_roots_.end() ? &recipe_.ids_[name] : &roots_[root->second];
}

RecipeAction::Routine RecipeRunner::routine_for(const Action& action, const Setting& heard) {
  switch (action.verb) {
    case Verb::draw_length:
      return action.shape->kind == Kind::reference_array ? as<&Self::draw_length<true>> : as<&Self::draw_length<false>>;
    case Verb::waste: return as<&Self::waste>;
    case Verb::waste_drawn: return as<&Self::waste_drawn>;
    case Verb::advance: return as<&Self::advance>;
    case Verb::chance: return as<&Self::chance>;
    case Verb::jump: return as<&Self::jump>;
    case Verb::end: return as<&Self::end>;
    case Verb::read_root: return as<&Self::read_root>;
    case Verb::load: return heard.loads ? as<&Self::load<true>> : as<&Self::load<false>>;
    case Verb::pick: return action.collection == no_root ? picker<false>(action, heard) : picker<true>(action, heard);
    case Verb::locate: return action.draws ? as<&Self::locate> : as<&Self::slowly>;
    default: break;
  }
  if (heard.everything) return as<&Self::slowly>;
  switch (action.verb) {
    case Verb::allocate:
      return std::array{as<&Self::slowly>, allocator<1>(&action, heard), allocator<2>(&action, heard),
                        allocator<3>(&action, heard)}[action.records];
    case Verb::write_root: return as<&Self::write_root>;
    case Verb::link: return heard.every_store ? as<&Self::store<true>> : as<&Self::link>;
    case Verb::store: return heard.every_store ? as<&Self::store<true>> : as<&Self::store<false>>;
    case Verb::put: return heard.every_store ? as<&Self::put<true>> : as<&Self::put<false>>;
    case Verb::put_there: return heard.every_store ? as<&Self::put_there<true>> : as<&Self::put_there<false>>;
    case Verb::add:
      if (!action.draws) return as<&Self::add_in_turn>;
      return heard.every_store ? as<&Self::add_at_random<true>> : as<&Self::add_at_random<false>>;
    default: return as<&Self::slowly>;
  }
}

template <bool is_list>
RecipeAction::Routine RecipeRunner::picker(const Action& action, const Setting& heard) {
  if (action.is_scouted) {
    return heard.loads ? as<&Self::pick<is_list, true, true>> : as<&Self::pick<is_list, false, true>>;
  }
  return heard.loads ? as<&Self::pick<is_list, true, false>> : as<&Self::pick<is_list, false, false>>;
}

// One that also stands for that many of the links that follow.
template <unsigned records, unsigned own_links>
RecipeAction::Routine RecipeRunner::allocator(const Action* action, const Setting& heard) {
  const Action& next = action[1 + own_links];
  if (next.verb != Verb::link || heard.every_store) return as<&Self::allocate<records, own_links, false>>;
  if constexpr (own_links < 2) {
    if (next.holder == action->value) return allocator<records, own_links + 1>(action, heard);
  }
  return as<&Self::allocate<records, own_links, true>>;
}

Recipe::Progress Recipe::follow(std::uint64_t passes, const Step*& at) {
  at_ = &at;
  return bundle_ ? Progress{run_bundled(passes)} : RecipeRunner{*this}.run(passes);
}

}  // namespace gcsim
