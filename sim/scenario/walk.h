#pragma once

#include "sim/scenario/steps.h"

namespace gcsim {

/// Calls `visit(action)` for each step and the steps inside it, in the order of the text.
template <class Visit>
void for_each_action(const Steps& steps, Visit&& visit) {
  for (const Step& step : steps) {
    std::visit(
        [&](const auto& action) {
          visit(action);
          if constexpr (requires { action.body; }) for_each_action(action.body, visit);
          if constexpr (requires { action.on_out_of_memory; }) for_each_action(action.on_out_of_memory, visit);
          if constexpr (requires { action.then; }) {
            for_each_action(action.then, visit);
            for_each_action(action.otherwise, visit);
          }
        },
        step.action);
  }
}

}  // namespace gcsim
