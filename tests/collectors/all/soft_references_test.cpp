#include <doctest/doctest.h>

#include "tests/support/run.h"

using namespace gcsim;
using namespace gcsim::testing;

TEST_CASE("every tracing collector clears soft references before it runs out of memory") {
  constexpr std::string_view program = R"(
steps:
  - list: cache
  - repeat: 100
    steps:
      - {new: 3M, as: entry}
      - {soft: entry, into: cache}
)";
  for (const CollectorOnJdk& subject : every_collector()) {
    if (subject.collector->leaks_cycles) continue;
    INFO(subject.name());
    CHECK(run(subject.request("-Xms128m -Xmx128m"), program).end.outcome == Outcome::finished);
  }
}
