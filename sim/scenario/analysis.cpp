#include "sim/scenario/analysis.h"

#include "sim/scenario/walk.h"

namespace gcsim {

std::vector<bool> variables_that_reach_the_heap(const Scenario& scenario) {
  std::vector<std::vector<step::VariableIndex>> sources(scenario.variables.size());
  std::vector<step::VariableIndex> pending;
  for_each_action(scenario.steps, [&](const auto& action) {
    if constexpr (requires { action.referent; }) pending.push_back(action.referent.variable);
    if constexpr (requires { action.source; }) {
      (action.target.is_variable() ? sources[action.target.place.variable] : pending).push_back(action.source.variable);
    }
  });
  std::vector<bool> reaches(scenario.variables.size());
  while (!pending.empty()) {
    const step::VariableIndex variable = pending.back();
    pending.pop_back();
    if (!reaches[variable]) pending.insert(pending.end(), sources[variable].begin(), sources[variable].end());
    reaches[variable] = true;
  }
  return reaches;
}

bool draws_numbers(const Scenario& scenario) {
  bool draws = false;
  for_each_action(scenario.steps, [&](const auto& action) {
    if constexpr (requires { action.probability; }) draws = true;
    if constexpr (requires { action.extra_milliseconds; }) draws |= action.extra_milliseconds > 0;
    if constexpr (requires { action.stay; }) draws |= action.stay.extra_milliseconds > 0;
    if constexpr (requires { action.small; }) draws |= !action.length.fixed();
    if constexpr (requires { action.target; }) {
      draws |= action.target.kind == step::Target::Kind::collection &&
               scenario.variables[action.target.place.variable].kind == Variable::Kind::random_cache;
    }
  });
  for_each_place(scenario.steps, [&](const step::Place& place) { draws |= place.draws(); });
  return draws;
}

}  // namespace gcsim
