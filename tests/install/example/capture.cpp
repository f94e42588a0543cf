// A run without the command line.
#include <array>
#include <cstdio>

#include "sim/command/run.h"
#include "sim/scenario/scenario.h"
#include "sliding.h"

int main() {
  const gcsim::CapturedRun run = gcsim::run_captured({.flags = {"-Xmx20m"}, .collector = "sliding"},
                                                     gcsim::load_scenario("testgc"), std::array{&sliding_collector});
  std::fputs(run.out.c_str(), stdout);
}
