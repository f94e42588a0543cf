#include <doctest/doctest.h>

#include "tests/support/run.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

const std::string program = R"(
flags: -Xms40m -Xmx40m -XX:+UseSerialGC -XX:MarkSweepDeadRatio=0
classes: {Order: {lines: ref, name: ref}}
steps:
  - {cache: recent, slots: 9000}
  - list: all
  - repeat: 4
    steps:
      - clear: all
      - repeat: 30000
        steps:
          - {new: Order, as: order}
          - {new: 100}
          - {new: 'Object[5]', as: order.lines}
          - {new: 61, as: 'order.lines[2]'}
          - {add: order, into: all}
      - repeat: 20000
        steps: [{new: Order, as: order}, {new: 90, as: order.name}, {add: order, into: recent}]
  - {check: order.name, in: eden}
  - gc
)";

}  // namespace

TEST_CASE("a pass kept as one record gives the collections that its objects would") {
  const Recording bundled = run(Request{}, program);
  const Recording single = run(Request{}, program + "  - {set: x, to: 'all[0]'}\n  - {set: x, to: 'recent[0]'}\n");
  CHECK(bundled.records < single.records / 2);

  REQUIRE(bundled.pauses.size() == single.pauses.size());
  CHECK(bundled.end.allocated == single.end.allocated);
  for (std::size_t i = 0; i < single.pauses.size(); ++i) {
    CHECK(bundled.pauses[i].kind == single.pauses[i].kind);
    CHECK(bundled.pauses[i].before.eden.used == single.pauses[i].before.eden.used);
  }
  CHECK(bundled.pauses.back().after.total.used == doctest::Approx(single.pauses.back().after.total.used).epsilon(0.01));
}

TEST_CASE("the garbage of such a pass counts under its own lines") {
  struct Freed final : Listener {
    std::map<SiteId, std::uint64_t> objects;
    using Listener::on;
    bool watches_objects() const override { return true; }
    void on(const GarbageFreed& freed) override { objects[freed.site] += freed.count; }
  } freed;
  run(Request{}, R"(
classes: {Order: {name: ref}}
steps:
  - list: all
  - {repeat: 9000, steps: [{new: 10}, {new: 200}, {new: Order, as: order}, {new: 8, as: order.name}, {add: order, into: all}]}
  - gc
)",
      {&freed});
  // The first sites are those of the list and its array.
  CHECK(freed.objects[2] > 8500);
  CHECK(freed.objects[3] > 8500);
}
