#include <doctest/doctest.h>

#include "tests/sim/interpreter/program.h"

using namespace gcsim;

TEST_CASE("a fault that first shows in a recipe names its own step") {
  const Program program{R"(steps:
  - list: all
  - drop: all
  - repeat: 100000
    steps:
      - new: 100
      - chance: 0.001
        then: [{new: 8, into: all}]
)"};
  CHECK(program.fault.starts_with("s:9:"));
}
