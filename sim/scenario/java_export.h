#pragma once

#include <string>

#include "sim/scenario/scenario.h"

namespace gcsim {

struct JavaOptions {
  /// Without sleeps the program still makes the same draws, and its clock jumps over the time.
  bool sleeps = true;
  std::string flags;  ///< For the command in its first lines.
};

/// The program that the scenario stands for: the class `Twin`, in ASCII, for JDK 8 and later.
std::string java_program(const Scenario& scenario, const JavaOptions& options = {});

}  // namespace gcsim
