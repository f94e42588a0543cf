// Humongous objects, and what happens when the heap is full. The expected orders are those of real JVMs.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/collectors/g1/support.h"

namespace gcsim::testing {
namespace {

TEST_CASE("TestGC runs within a pause goal") {
  const Recording recording = run_unverified({.flags = {"-XX:+UseG1GC -XX:MaxGCPauseMillis=100 -Xmx256m"}}, "testgc");
  CHECK(recording.end.outcome != Outcome::out_of_memory);
  CHECK(recording.count(PauseKind::young) > 0);
  for (const PauseRecord& pause : recording.pauses) CHECK(pause.duration < 100 * millisecond);
}

TEST_CASE("More than half a region is humongous, and only JDK 8 leaves its tail out of the used size") {
  constexpr std::string_view scenario = R"(steps:
  - {new: 512K - 16, as: half}
  - {check: half, in: eden}
  - {new: 512K - 8, as: more}
  - {check: more, in: humongous})";
  CHECK(run_g1("", scenario).end.usage.humongous.used == 512 * KB + 8);
  CHECK(run_g1("", scenario, Jdk::v11).end.usage.humongous.used == MB);
}

TEST_CASE("A young pause frees a dead humongous array, unless it holds references") {
  const auto left = [](const std::string& type, const std::string& flags = "") {
    return run_g1("-Xms64m -Xmx64m " + flags, "steps: [{new: '" + type + "'}, {new: 1K, count: 10K}]")
        .end.usage.humongous.capacity;
  };
  CHECK(left("int[300K]") == 0);
  CHECK(left("Object[300K]") == 2 * MB);
  CHECK(left("int[300K]", "-XX:+UnlockExperimentalVMOptions -XX:-G1EagerReclaimHumongousObjects") == 2 * MB);
}

TEST_CASE("A dead old object keeps a humongous array from being reclaimed") {
  const Recording recording = run_g1("-Xms64m -Xmx64m", R"(
classes: {Holder: {payload: ref}}
steps: [{new: Holder, as: h}, gc, {new: 1M, as: h.payload}, {drop: h}, {new: 1K, count: 64K}])");
  CHECK(recording.count(PauseKind::young) > 1);
  CHECK(recording.end.usage.humongous.capacity == 2 * MB);
}

TEST_CASE("Megabyte arrays in ten megabytes bring marking and then full collections") {
  const Recording recording = run_g1("-Xms10m -Xmx10m", R"(steps:
  - list: kept
  - {new: 1M, count: 4, into: kept}
  - sleep: 20ms
  - {new: 1M, into: kept})");
  CHECK(letters(recording).starts_with("SRC"));
  CHECK(letters(recording).ends_with("FF"));
  CHECK(recording.logged("[GC pause (G1 Humongous Allocation) (young) (initial-mark)"));
  CHECK(recording.logged("[Full GC (Allocation Failure)"));
  CHECK(recording.end.outcome == Outcome::out_of_memory);
}

TEST_CASE("Free regions that are not in a row fail a humongous object, until JDK 21 moves the others") {
  constexpr std::string_view scenario = R"(steps:
  - list: kept
  - list: dropped
  - repeat: 6
    steps: [{new: 2500K, into: dropped}, {new: 1500K, into: kept}]
  - clear: dropped
  - {new: 12M, as: large})";
  for (const Jdk jdk : all_jdks) {
    const Recording recording = run_g1("-Xms36m -Xmx36m", scenario, jdk);
    CHECK(!recording.held("g1_no_contiguous_regions").empty());
    CHECK((recording.end.outcome == Outcome::out_of_memory) == (jdk != Jdk::v21));
  }
}

TEST_CASE("When to-space is exhausted, the regions become old and the heap may be fuller than before") {
  const Recording recording = run_g1("-Xms30m -Xmx30m", leak);
  const auto failed = std::ranges::find_if(recording.pauses, &PauseRecord::failed);
  REQUIRE(failed != recording.pauses.end());
  CHECK(failed->after.total.used >= failed->before.total.used);
  CHECK(failed->after.eden.capacity == 0);
  CHECK(recording.logged("(young) (to-space exhausted), "));
  CHECK(run_g1("-Xms30m -Xmx30m -verbose:gc", leak).logged("(young)-- "));
  CHECK(run_g1("-Xms30m -Xmx30m", leak, Jdk::v17).logged("To-space exhausted"));
  CHECK(run_g1("-Xms30m -Xmx30m", leak, Jdk::v21).logged("(Evacuation Failure) "));
}

TEST_CASE("Soft references go only in the last attempt") {
  for (const Jdk jdk : all_jdks) {
    const Recording recording =
        run_g1("-Xms32m -Xmx32m", "steps: [{new: 16M, as: x}, {soft: x, as: s}, {drop: x}, {new: 16M}]", jdk);
    CHECK(recording.count(PauseKind::full) == 2);
    CHECK(recording.held("g1_last_attempt").size() == 1);
    CHECK(recording.end.outcome == Outcome::finished);
  }
}

TEST_CASE("Only JDK 17 pauses preventively") {
  CHECK(run_g1("-Xms30m -Xmx30m", leak, Jdk::v17).logged("(G1 Preventive Collection)"));
  CHECK(!run_g1("-Xms30m -Xmx30m", leak, Jdk::v21).logged("(G1 Preventive Collection)"));
  CHECK(!run_g1("-Xms30m -Xmx30m -XX:+UnlockDiagnosticVMOptions -XX:-G1UsePreventiveGC", leak, Jdk::v17)
             .logged("(G1 Preventive Collection)"));
}

TEST_CASE("The class-data archive takes two regions from JDK 17 on") {
  CHECK(run_g1("", "steps: [gc]", Jdk::v17).logged("Archive regions: 2->2"));
  CHECK(run_g1("-XX:-UseCompressedOops", "steps: [gc]", Jdk::v17).logged("Archive regions: 0->0"));
  CHECK(run_g1("", "steps: [gc]", Jdk::v21).logged("Old regions: 2->"));
}

TEST_CASE("A single worker's rows have one figure each") {
  const Recording recording = run_g1("-Xms30m -Xmx30m -XX:ParallelGCThreads=1", leak);
  CHECK(recording.logged("      [Code Root Scanning (ms):  0.0]\n"));
  CHECK(recording.logged("         [Termination Attempts:  1]\n"));
  CHECK(!recording.logged("Min:"));
}

// The number that follows the first `title` at or after `from`.
double figure(const std::string& log, const std::string& title, std::size_t from) {
  return std::stod(log.substr(log.find(title, from) + title.size(), 20));
}

TEST_CASE("The parts of a detailed pause add up to it") {
  const std::string log = run_g1("-Xms64m -Xmx64m", random_cache).log;
  int pauses = 0;
  for (std::size_t at = log.find("[GC pause"); at != std::string::npos; at = log.find("[GC pause", at + 1), ++pauses) {
    const auto mean = [&](const std::string& row) { return figure(log, "Avg: ", log.find(row + " (ms)", at)); };
    const double parts =
        figure(log, "[Parallel Time: ", at) + figure(log, "[Clear CT: ", at) + figure(log, "[Other: ", at);
    const double work = mean("Ext Root Scanning") + mean("Update RS") + mean("Scan RS") + mean("Object Copy");
    CHECK(std::abs(parts - 1000 * figure(log, "), ", at)) <= 0.15);
    CHECK(std::abs(work - mean("GC Worker Total")) <= 0.25);
  }
  CHECK(pauses > 10);
}

}  // namespace
}  // namespace gcsim::testing
