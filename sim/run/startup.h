#pragma once

#include "sim/run/mutator.h"

namespace gcsim {

/// Allocates the JVM's own objects, as it does before `main`.
void start_jvm(Mutator& mutator);

/// `main` is over and its variables are dead. The JVM allocates a little more on its way out.
void exit_jvm(Mutator& mutator, bool prints_error);

}  // namespace gcsim
