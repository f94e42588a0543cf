#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/sim/interpreter/program.h"

using namespace gcsim;

namespace {

// A loop with a `say` in every pass goes step by step.
Program run_loop(std::string_view body, bool step_by_step) {
  return Program{fmt::format(R"(
classes: {{Link: {{next: ref, data: ref}}}}
steps:
  - {{cache: some, slots: 500, evict: random}}
  - list: all
  - {{new: Link, as: head}}
  - {{repeat: 3, steps: [{{clear: all}}, {{repeat: 4000, steps: [{}{}]}}]}}
  - gc
)",
                             body, step_by_step ? ", {say: ''}" : "")};
}

}  // namespace

TEST_CASE("a recipe leaves the heap as its steps would") {
  for (const std::string_view body : {
           "{new: Link, as: a}, {set: a.next, to: head}, {set: head, to: a}, {new: 5K}",
           "{set: b, to: head}, {new: Link, as: head}, {new: 1K..6K, as: head.data}, {set: head.next, to: b}",
           "{new: Link, as: a}, {new: 2K..4K, as: a.data}, {chance: 0.3, then: [{add: a, into: some}, {new: 9K}]}",
           "{new: 100..900, count: 7}, {new: 2K, into: all}, {chance: 0.5, then: [{new: 8..3000, into: some}]}",
           "{new: 'Object[3]', as: a}, {new: 4K, as: 'a[1]'}, {add: 'a[1]', into: some}, {add: head, into: all}",
       }) {
    CAPTURE(body);
    const Program recipe = run_loop(body, false);
    const Program steps = run_loop(body, true);
    REQUIRE(recipe.fault + steps.fault == "");
    CHECK(recipe.end.allocated == steps.end.allocated);
    REQUIRE(recipe.pauses.size() == steps.pauses.size());
    CHECK(recipe.pauses.size() > 2);
    for (std::size_t i = 0; i < steps.pauses.size(); ++i) {
      CHECK(recipe.pauses[i].after.young.used == steps.pauses[i].after.young.used);
      CHECK(recipe.pauses[i].after.old.used == steps.pauses[i].after.old.used);
    }
  }
}

TEST_CASE("a recipe takes the time that its steps would") {
  const auto running = [](const Program& program) { return in_seconds(program.pauses.back().start); };
  for (const std::string_view body : {
           "{new: Link, as: a}, {set: a.next, to: head}, {set: head, to: a}",
           "{set: a, to: 'some[random]'}, {repeat: 5, steps: [{set: head.data, to: a}]}",
           "{repeat: 12, steps: [{chance: 0.3, then: [{scope: [{new: 8, as: own}]}], else: [{set: a, to: head}]}]}",
           "{set: a, to: head}, {chance: 0.01, then: [{repeat: 99, steps: [{set: a, to: head}]}]}",
       }) {
    CAPTURE(body);
    const double says = 3 * 4000 * 1e-9;
    CHECK(std::abs(running(run_loop(body, true)) - says - running(run_loop(body, false))) < 2e-6);
  }
}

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

TEST_CASE("a step that fills a list or cache leaves what one object at a time would") {
  for (const std::string_view keeper : {"{list: kept}", "{cache: kept, slots: 70000}", "{cache: kept, slots: 7}"}) {
    const auto run = [&](std::string_view fill) {
      return Program{
          fmt::format("steps: [{}, {{repeat: 4, steps: [{}, {{check: 'kept[5]', is: alive}}]}}, gc]", keeper, fill)};
    };
    CAPTURE(keeper);
    const Program together = run("{new: 200, count: 60000, into: kept}");
    const Program singly = run("{repeat: 60000, steps: [{new: 200, into: kept}, {say: ''}]}");
    REQUIRE(together.fault + singly.fault == "");
    REQUIRE(together.pauses.size() == singly.pauses.size());
    for (std::size_t i = 0; i < singly.pauses.size(); ++i) {
      CHECK(together.pauses[i].survived == singly.pauses[i].survived);
      CHECK(together.pauses[i].after.old.used == singly.pauses[i].after.old.used);
    }
  }
}
