#include <doctest/doctest.h>

#include "collectors/textbook/holes.h"
#include "tests/support/run.h"

using namespace gcsim;
using namespace gcsim::testing;

TEST_CASE("holes join their neighbours, and a request takes the best fit") {
  Holes holes{1000};
  REQUIRE(holes.take(1000) == 0);
  holes.add(0, 300);
  holes.add(500, 100);
  CHECK(holes.take(80) == 500);
  holes.add(300, 280);
  CHECK(holes.largest() == 600);
  CHECK(holes.total() == 600);
}

TEST_CASE("semispace can use only half of the heap") {
  constexpr std::string_view program = "flags: -Xmx4m\nsteps: [{new: 1M, as: a}, {new: 1200K, as: b}]";
  CHECK(run(Request{.collector = "semispace"}, program).end.outcome == Outcome::out_of_memory);
  CHECK(run(Request{.collector = "mark-compact"}, program).end.outcome == Outcome::finished);
}

TEST_CASE("reference counting frees a long list without a pause") {
  const Recording result = run(Request{.collector = "reference-counting"}, R"(
classes: {Node: {next: ref}}
steps: [{tree: Node, depth: 100000, as: head}, {drop: head}, {check: head, is: gone}]
)");
  CHECK(result.pauses.empty());
  CHECK(result.end.usage.total.used == 0);
}

TEST_CASE("their log does not pose as HotSpot's") {
  const Recording result = run("", "mark-compact");
  CHECK(result.logged("collection 0"));
  CHECK(!result.logged("GC"));
}
