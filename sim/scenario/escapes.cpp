#include "sim/scenario/escapes.h"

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

}  // namespace gcsim
