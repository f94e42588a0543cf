#pragma once

#include "sim/scenario/steps.h"

namespace gcsim {

class Recipe;

/// A list of steps that a thread is inside.
struct Frame {
  static Frame of(const Steps& steps, const Step* owner = nullptr) {
    return {steps.data(), steps.data() + steps.size(), owner};
  }

  template <class Action>
  const Action* owned_by() const {
    return owner ? std::get_if<Action>(&owner->action) : nullptr;
  }

  const Step* next = nullptr;
  const Step* end = nullptr;
  const Step* owner = nullptr;  ///< A loop, scope, try or threads step, which has more to do at the end of the list.

  // Of a loop.
  std::uint64_t passes_left = 0;
  Nanos deadline = never;
  std::uint64_t pass_began = 0;  ///< In the thread's `steps`.
  Recipe* recipe = nullptr;
};

}  // namespace gcsim
