#pragma once

#include <span>

#include "sim/run/mutator.h"

namespace gcsim {

/// Allocates the JVM's own objects, as it does before `main`. Where `is_hotspot` is false there are none, unless
/// the config asks for some.
void start_jvm(Mutator& mutator, bool is_hotspot);

/// `main` is over and its variables are dead, but for `outliving`. The JVM allocates a little
/// more on its way out.
void exit_jvm(Mutator& mutator, bool prints_error, std::span<const RootIndex> outliving);

}  // namespace gcsim
