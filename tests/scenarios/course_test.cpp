#include <doctest/doctest.h>

#include <algorithm>

#include "sim/heap/verifier.h"
#include "sim/scenario/scenario.h"
#include "tests/support/run.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

std::vector<std::string> lessons() {
  std::vector<std::string> names;
  for (const BuiltinScenario& builtin : builtin_scenarios()) {
    if (builtin.group == "course") names.emplace_back(builtin.name);
  }
  return names;
}

}  // namespace

TEST_CASE("every lesson passes its own checks, quietly, and speaks both languages") {
  REQUIRE(lessons().size() >= 25);
  for (const std::string& name : lessons()) {
    INFO(name);
    const Recording lesson = run_unverified({}, name);
    CHECK(lesson.end.outcome == Outcome::finished);
    CHECK(lesson.err == "");
    const Scenario scenario = load_scenario(name);
    CHECK(!scenario.title.chinese.empty());
    CHECK(!scenario.about.chinese.empty());
  }
}

TEST_CASE("what a check cannot claim, the log shows") {
  const std::pair<std::string_view, std::string_view> claims[] = {
      {"mark-sweep", "no hole is large enough"},
      {"log-line", "K->255K(9216K)"},
      {"dynamic-age", "new threshold 2 (max 15)"},
      {"promotion-guarantee", "[DefNew: 6559K->6559K(9216K)"},
      {"system-gc", "[GC (System.gc()) [PSYoungGen"},
      {"metaspace", "[Full GC (Metadata GC Threshold)"},
      {"leak", "out of memory with"},
      {"cms-phases", "[CMS-concurrent-reset:"},
      {"cms-fragmentation", "(promotion failed)"},
      {"concurrent-mode-failure", "(concurrent mode failure)"},
      {"g1-humongous", "(G1 Humongous Allocation) (young) (initial-mark)"},
      {"g1-humongous", "out of memory with 4 MB"},
      {"g1-mixed", "(mixed)"},
      {"to-space-exhausted", "(to-space exhausted)"},
      {"zgc", "Concurrent Relocate"},
  };
  for (const auto& claim : claims) {
    INFO(claim.first, ": ", claim.second);
    CHECK(run(Request{}, claim.first).logged(claim.second));
  }
}

TEST_CASE("the lessons' advice holds") {
  CHECK(run("", "pretenuring").pauses.empty());
  CHECK(run("-XX:MetaspaceSize=128m", "metaspace").count(PauseKind::full) == 0);
  CHECK(run("-XX:+DisableExplicitGC", "system-gc").pauses.empty());

  const Recording adaptive = run("", "adaptive-sizing");
  CHECK(adaptive.pauses.back().after.eden.capacity > 8 * adaptive.pauses.front().before.eden.capacity);
  const Recording fixed = run("-XX:-UseAdaptiveSizePolicy", "adaptive-sizing");
  CHECK(fixed.pauses.back().after.eden.capacity == fixed.pauses.front().before.eden.capacity);

  CHECK_THROWS_AS(run(Request{.broken_barrier = "cards"}, "cards"), LostObject);
  CHECK_THROWS_AS(run(Request{.broken_barrier = "load"}, "zgc"), std::logic_error);
}

TEST_CASE("any lesson runs under any collector") {
  for (const CollectorOnJdk& subject : every_collector()) {
    for (const std::string& name : lessons()) {
      if (name == "testgc" || (name == "adaptive-sizing" && !subject.collector->is_hotspots())) continue;
      INFO(name, ", ", subject.name());
      CHECK_NOTHROW(run(subject.request("-Xms64m -Xmx64m"), name));
    }
  }
}

TEST_CASE("a scenario's collector gives way to the command line's") {
  CHECK(run("", "roots").logged("mark-sweep"));
  CHECK(run("-XX:+UseSerialGC -Xmx20m", "roots").logged("Tenured"));
  CHECK_THROWS_WITH(run("", "collector: mark-swep\nsteps: [gc]"), doctest::Contains("test:1:12"));
}
