#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "sim/heap/verifier.h"
#include "tests/collectors/g1/support.h"

namespace gcsim::testing {
namespace {

// The humongous array starts a cycle. Then the only reference to `hidden` moves from the heap to a root.
constexpr std::string_view hiding = R"(
classes: {Node: {next: ref}}
steps:
  - {new: Node, as: holder}
  - {new: Node, as: holder.next}
  - gc
  - {new: 20M}
  - {set: hidden, to: holder.next}
  - {drop: holder.next}
  - sleep: 50ms)";

Recording run_broken(std::string_view barrier, std::string_view scenario, Jdk jdk) {
  // The array alone passes the threshold, so the cycle is not undone either.
  return run({.jdk = jdk,
              .flags = {"-XX:+UseG1GC -Xms64m -Xmx64m -XX:InitiatingHeapOccupancyPercent=1"},
              .broken_barrier = std::string{barrier}},
             scenario);
}

TEST_CASE("Without the snapshot barrier, marking loses an object") {
  for (const Jdk jdk : all_jdks) {
    CHECK(has(letters(run_broken("", hiding, jdk)), "SRC"));
    CHECK_THROWS_AS(run_broken("satb", hiding, jdk), LostObject);
  }
}

TEST_CASE("Without the card barrier, a young pause loses an object") {
  constexpr std::string_view old_to_young = R"(
classes: {Node: {next: ref}}
steps: [{new: Node, as: holder}, gc, {new: Node, as: holder.next}, {new: 1K, count: 64K}])";
  CHECK_NOTHROW(run_broken("", old_to_young, Jdk::v8));
  CHECK_THROWS_AS(run_broken("cards", old_to_young, Jdk::v8), LostObject);
}

TEST_CASE("What dies after the snapshot floats until the next cycle") {
  const Recording recording = run_g1("-Xms64m -Xmx64m -XX:+ExplicitGCInvokesConcurrent", R"(steps:
  - {new: "Object[5M]", as: table}
  - {new: "Object[3M]", as: trigger}
  - drop: table
  - sleep: 100ms
  - {check: table, in: humongous}
  - gc)");
  REQUIRE(letters(recording) == "SRCSRC");
  CHECK(recording.pauses[2].after.humongous.capacity == 34 * MB);
  CHECK(recording.pauses[5].after.humongous.capacity == 13 * MB);
}

TEST_CASE("Empty regions are freed at cleanup in JDK 8, and at remark later") {
  for (const Jdk jdk : all_jdks) {
    const Recording recording =
        run_g1("-Xms64m -Xmx64m -XX:+ExplicitGCInvokesConcurrent", R"(steps: [{new: "Object[1M]"}, gc])", jdk);
    REQUIRE(letters(recording) == "SRC");
    CHECK((recording.pauses[1].after.humongous.used == 0) == (jdk != Jdk::v8));
    CHECK(recording.pauses[2].after.humongous.used == 0);
  }
}

TEST_CASE("Marking clears weak references and unloads classes") {
  const std::string scenario = R"(steps:
  - {load-classes: 100, as: loader}
  - {new: 100, as: x}
  - {weak: x, as: weakly}
  - gc
  - drop: [x, loader]
  - gc
  - {check: x, is: gone})";
  const std::string flags = "-XX:+ExplicitGCInvokesConcurrent -XX:MaxTenuringThreshold=0";
  CHECK(run_g1(flags, scenario).held("classes_unloaded").size() == 1);
  CHECK(run_g1(flags + " -XX:-ClassUnloadingWithConcurrentMark", scenario).held("classes_unloaded").empty());
}

TEST_CASE("A full collection aborts marking") {
  const Recording recording = run_g1("-Xms64m -Xmx64m -XX:InitiatingHeapOccupancyPercent=0", R"(
classes: {Node: {left: ref, right: ref}}
steps: [{tree: Node, depth: 16, as: tree}, gc, {new: 600K}, gc])");
  CHECK(has(letters(recording), "FSF"));
  CHECK(recording.logged("[GC concurrent-mark-abort]"));
  CHECK(!recording.logged("[GC remark"));
}

TEST_CASE("From JDK 17, a cycle that eager reclaim made needless is undone") {
  constexpr std::string_view scenario = "steps: [{new: 3M, count: 6}]";
  CHECK(run_g1("-Xms40m -Xmx40m", scenario, Jdk::v17).logged("Concurrent Undo Cycle"));
  CHECK(run_g1("-Xms40m -Xmx40m", scenario, Jdk::v17).count(PauseKind::marking) == 0);
  CHECK(run_g1("-Xms40m -Xmx40m", scenario, Jdk::v11).count(PauseKind::marking) == 2);
}

TEST_CASE("Adaptive IHOP starts marking later, once it has timed three cycles") {
  const std::string flags = "-Xms128m -Xmx128m -Xmn8m -XX:InitiatingHeapOccupancyPercent=20";
  const Recording adaptive = run_g1(flags, random_cache, Jdk::v11);
  const auto learnt = adaptive.held("g1_occupancy_above_learnt_threshold");
  REQUIRE(!learnt.empty());
  CHECK(learnt[0].figures.at("threshold") > 64.0 * MB);
  CHECK(adaptive.count(PauseKind::marking) <
        run_g1(flags + " -XX:-G1UseAdaptiveIHOP", random_cache, Jdk::v11).count(PauseKind::marking));
}

TEST_CASE("An idle heap is collected periodically, and shrinks") {
  constexpr std::string_view idle = R"(steps: [{new: "Object[10M]"}, {sleep: 5500ms}])";
  const std::string flags = "-Xms16m -Xmx256m -XX:G1PeriodicGCInterval=1000 -XX:InitiatingHeapOccupancyPercent=100";
  const Recording recording = run_g1(flags, idle, Jdk::v17);
  CHECK(recording.logged("Pause Young (Concurrent Start) (G1 Periodic Collection)"));
  CHECK(recording.end.usage.total.capacity == 16 * MB);
  CHECK(run_g1(flags + " -XX:-G1PeriodicGCInvokesConcurrent", idle, Jdk::v21)
            .logged("Pause Full (G1 Periodic Collection)"));
}

// Keeps the live bytes of the old regions that each mixed pause took, and of those that it left waiting.
struct MixedPauses : Listener {
  struct Choice {
    std::vector<Bytes> chosen;
    std::vector<Bytes> waiting;
  };
  std::vector<Choice> choices;

  using Listener::on;
  void on(const Detail& detail) override {
    const auto* set = dynamic_cast<const g1::CollectionSetChosen*>(&detail);
    if (!set || set->chosen == 0) return;
    Choice& choice = choices.emplace_back();
    for (const g1::Verdict& region : set->candidates) {
      (choice.chosen.size() < set->chosen ? choice.chosen : choice.waiting).push_back(region.live);
    }
  }
};

TEST_CASE("Mixed pauses take the emptiest regions first") {
  // Cards add to the cost of a region. This cache lies on two, which can only swap regions that are nearly alike.
  constexpr std::string_view small_cache = R"(steps:
  - {cache: entries, slots: 60, evict: random}
  - repeat: 600
    steps: [{new: 400, count: 1000}, {new: 100K..200K, count: 2, into: entries}, {sleep: 3ms}])";
  for (const Jdk jdk : all_jdks) {
    MixedPauses mixed;
    const Recording recording = run(
        {.jdk = jdk, .flags = {"-XX:+UseG1GC -Xms64m -Xmx64m -Xmn4m -XX:G1MixedGCCountTarget=4"}, .startup_live = 0},
        small_cache, {&mixed});
    CHECK(has(letters(recording), "CPMM"));
    REQUIRE(mixed.choices.size() > 5);
    for (const auto& [chosen, waiting] : mixed.choices) {
      CHECK(std::ranges::max(chosen) < MB * 85 / 100);
      if (!waiting.empty()) CHECK(std::ranges::max(chosen) <= std::ranges::min(waiting) + 64 * KB);
    }
  }
}

TEST_CASE("The flags of mixed pauses set their number and size") {
  const auto mixed_pauses = [](const std::string& flags) {
    MixedPauses mixed;
    run({Jdk::v8, {"-XX:+UseG1GC -Xms64m -Xmx64m -XX:+UnlockExperimentalVMOptions " + flags}}, random_cache, {&mixed});
    return mixed.choices;
  };
  CHECK(mixed_pauses("").at(0).chosen.size() == 7);
  CHECK(mixed_pauses("-XX:G1OldCSetRegionThresholdPercent=3").at(0).chosen.size() == 2);
  CHECK(mixed_pauses("-XX:G1HeapWastePercent=90").empty());
  CHECK(mixed_pauses("-XX:G1MixedGCLiveThresholdPercent=0").empty());
  CHECK(mixed_pauses("-Xmn8m -XX:G1MixedGCCountTarget=100").at(0).chosen.size() == 1);
}

// After the first pause, real runs keep 976K on JDK 8 and 7M on JDK 11.
TEST_CASE("Only JDK 8 clears a weak reference that a young pause promotes") {
  constexpr std::string_view index = R"(steps:
  - {cache: index, slots: 20000}
  - {repeat: 20000, steps: [{new: 300, as: entry}, {weak: entry, into: index}]}
  - {new: 1K, count: 9000})";
  const auto kept = [&](Jdk jdk) {
    return run_g1("-Xms64m -Xmx64m -Xmn8m -XX:MaxTenuringThreshold=0", index, jdk).pauses.front().after.total.used;
  };
  CHECK(kept(Jdk::v8) < 2 * MB);
  CHECK(kept(Jdk::v11) > 6 * MB);
}

}  // namespace
}  // namespace gcsim::testing
