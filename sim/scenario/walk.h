#pragma once

#include <algorithm>
#include <span>

#include "sim/scenario/steps.h"

namespace gcsim {

/// Calls `visit(step)` for each step and the steps inside it, in the order of the text.
template <class Visit>
void for_each_step(std::span<const Step> steps, Visit&& visit) {
  for (const Step& step : steps) {
    visit(step);
    std::visit(
        [&](const auto& action) {
          if constexpr (requires { action.body; }) for_each_step(action.body, visit);
          if constexpr (requires { action.on_out_of_memory; }) for_each_step(action.on_out_of_memory, visit);
          if constexpr (requires { action.then; }) {
            for_each_step(action.then, visit);
            for_each_step(action.otherwise, visit);
          }
        },
        step.action);
  }
}

/// The same with `visit(action)`.
template <class Visit>
void for_each_action(std::span<const Step> steps, Visit&& visit) {
  for_each_step(steps, [&](const Step& step) { std::visit(visit, step.action); });
}

/// Calls `visit(place)` for each place whose variable a step reads: not one that it only assigns or adds to.
template <class Visit>
void for_each_place(std::span<const Step> steps, Visit visit) {
  const auto assigned = [&](const step::Place& place) {
    if (!place.path.empty()) visit(place);
  };
  for_each_action(steps, [&](const auto& action) {
    if constexpr (requires { action.source; }) visit(action.source);
    if constexpr (requires { action.referent; }) visit(action.referent);
    if constexpr (requires { action.place; }) visit(action.place);
    if constexpr (requires { action.target; }) assigned(action.target.place);
    if constexpr (requires { action.places; }) std::ranges::for_each(action.places, assigned);
  });
}

}  // namespace gcsim
