#pragma once

#include <string>
#include <vector>

#include "sim/command/setup.h"

namespace gcsim {

/// What a comparison varies. Every combination is run.
struct Axes {
  std::vector<std::string> jdks;
  std::vector<std::string> collectors;
  std::vector<std::string> varied_flags;  ///< Each as "NewRatio=1,2,3", "Xmx=64m,128m" or "UseTLAB=on,off".
};

struct Variant {
  std::string label;  ///< Only what sets it apart: "JDK 17, g1, NewRatio=2".
  Request request;
};

inline constexpr std::size_t most_variants = 1000;

/// With no axis at all, the variants are HotSpot's collectors in the JDK of the run.
std::vector<Variant> variants_of(const Request& request, const Axes& axes, const Scenario& scenario,
                                 CollectorDescriptors collectors);

}  // namespace gcsim
