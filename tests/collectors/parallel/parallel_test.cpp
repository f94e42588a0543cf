// The expected sizes and orders are those of real JVMs.
#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "tests/support/run.h"

namespace gcsim {
namespace {

using testing::Recording;
using testing::run;

const std::string parallel = "-XX:+UseParallelGC -XX:ActiveProcessorCount=2 ";
const std::string book_heap = parallel + "-Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 ";

// One letter for each pause: Young, young and Dashed, Ergonomics, or another Full.
std::string letters(const Recording& recording) {
  std::string text;
  for (const PauseRecord& pause : recording.pauses) {
    const char full = pause.cause.name == "Ergonomics" ? 'E' : 'F';
    text += pause.kind == PauseKind::full ? full : pause.failed ? 'D' : 'Y';
  }
  return text;
}

constexpr std::string_view leak = "steps: [{list: l}, {repeat: forever, steps: [{new: 300K, into: l}]}]";
constexpr std::string_view slow_leak = R"(steps:
  - list: l
  - repeat: forever
    steps: [{new: 100, count: 50, into: l}, {new: 100, count: 5}])";

TEST_CASE("Parallel is JDK 8's default, with the published capacities") {
  const Recording recording = run("-Xms128m -Xmx128m -XX:+PrintGCDetails", "steps: [gc]");
  CHECK(recording.logged(" PSYoungGen      total 38400K"));
  CHECK(recording.logged(" ParOldGen       total 87552K"));
  CHECK(run("-Xms128m -Xmx128m -XX:+PrintGCDetails -XX:-UseParallelOldGC", "steps: [gc]").logged("[PSOldGen: "));
}

TEST_CASE("TestGC runs in 16 MB") {
  const Recording recording = testing::run_unverified({.flags = {parallel + "-Xms16m -Xmx16m"}}, "testgc");
  CHECK(recording.count(PauseKind::young) > 0);
  CHECK(recording.count(PauseKind::full) > 0);
}

TEST_CASE("Half of eden or more goes to the old generation without a collection") {
  const auto last_of = [](std::string_view size) {
    return run(book_heap,
               "steps: [{new: 2M, as: a}, {new: 2M, as: b}, {new: 2M, as: c}, {new: " + std::string{size} + "}]");
  };
  CHECK(letters(last_of("4M")).empty());
  CHECK(last_of("4M").end.usage.old.used == 4 * MB + 16);
  CHECK(letters(last_of("3M")) == "YE");
}

TEST_CASE("PretenureSizeThreshold has no effect") {
  CHECK(run(book_heap + "-XX:PretenureSizeThreshold=1m", "steps: [{new: 3M, as: a}]").end.usage.old.used == 0);
}

TEST_CASE("A young pause comes before a full one") {
  CHECK(letters(run(book_heap, "steps: [gc]")) == "YF");
  CHECK(letters(run(book_heap + "-XX:-ScavengeBeforeFullGC", "steps: [gc]")) == "F");
}

TEST_CASE("A failed promotion frees nothing, and shows as two dashes") {
  const Recording recording = run(book_heap + "-XX:+PrintGCDetails", R"(steps:
  - {new: 2M, as: a}
  - {new: 2M, as: b}
  - {new: 2M, as: c}
  - drop: a
  - {new: 2M, as: d}
  - {new: 2M, as: e}
  - {new: 2M, as: f}
  - drop: b
  - {new: 2M, as: g})");
  REQUIRE(letters(recording) == "YDE");
  CHECK(recording.pauses[1].after.young.used == recording.pauses[1].before.young.used);
  CHECK(recording.pauses[1].after.total.used > recording.pauses[1].before.total.used);
  CHECK(recording.logged("[GC (Allocation Failure) --[PSYoungGen: "));
}

TEST_CASE("A leak of large objects ends as it does in each JDK") {
  const std::string flags = parallel + "-Xms30m -Xmx30m ";
  const Recording recording = run(flags, leak);
  CHECK(letters(recording) == "YYEEEEEF");
  CHECK(recording.end.error == "Java heap space");
  // Eden is cut where a region begins, so less moves than would fit.
  CHECK(recording.pauses[3].after.old.used / KB == doctest::Approx(20055).epsilon(0.002));
  CHECK(letters(run(flags + "-XX:-UseParallelOldGC", leak)) == "YYEEEFEF");

  CHECK(recording.held("parallel_next_promotion_would_not_fit").size() == 1);
  CHECK(run(flags, leak, Jdk::v17).held("parallel_next_promotion_would_not_fit").empty());
}

TEST_CASE("A leak of small objects exceeds the overhead limit") {
  const std::string flags = parallel + "-Xms12m -Xmx12m ";
  const Recording limited = testing::run_unverified({.flags = {flags}}, slow_leak);
  CHECK(limited.end.error == "GC overhead limit exceeded");
  CHECK_FALSE(limited.held("parallel_death_march").empty());
  CHECK(testing::run_unverified({.flags = {flags + "-XX:-UseGCOverheadLimit"}}, slow_leak).end.error ==
        "Java heap space");
}

TEST_CASE("The dense prefix keeps dead objects, except in a maximum compaction") {
  const auto old_after = [](const std::string& flags) {
    return run(parallel + "-Xms60m -Xmx60m -Xmn10m " + flags, R"(steps:
  - list: l
  - {new: 100K, as: early}
  - gc
  - {new: 100K, count: 200, into: l}
  - gc
  - {new: 5M, as: late}
  - gc
  - drop: [early, late]
  - gc)")
        .pauses.back()
        .after.old.used;
  };
  const Bytes compacted = old_after("");
  CHECK(old_after("-XX:-UseMaximumCompactionOnSystemGC") == compacted + 100 * KB + 16);
  CHECK(old_after("-XX:-UseMaximumCompactionOnSystemGC -XX:HeapMaximumCompactionInterval=0") == compacted);
}

TEST_CASE("The size policy follows its goals") {
  const auto edens = [](const std::string& flags) {
    const Recording recording = run(parallel + "-XX:InitialHeapSize=96m -Xmx1g " + flags, R"(steps:
  - {cache: recent, slots: 300}
  - repeat: 200
    steps: [{new: 1K, count: 5000}, {new: 8K, count: 50, into: recent}])");
    return std::pair{recording.pauses.front().before.eden.capacity, recording.pauses.back().after.eden.capacity};
  };
  const auto [first, for_throughput] = edens("");
  CHECK(for_throughput > 4 * first);
  CHECK(edens("-XX:GCTimeRatio=1").second < first);
  CHECK(edens("-XX:-UseAdaptiveSizePolicy").second == first);
}

TEST_CASE("A pause goal that is missed stops eden from growing") {
  const auto last_eden = [](const std::string& flags) {
    return run(parallel + "-Xms96m -Xmx1g " + flags, R"(steps:
  - {cache: recent, slots: 200}
  - repeat: 100
    steps: [{new: 1K, count: 2000}, {new: 100K, count: 40, into: recent}])")
        .pauses.back()
        .after.eden.capacity;
  };
  CHECK(last_eden("-XX:MaxGCPauseMillis=1") <= 24 * MB);
  CHECK(last_eden("-XX:MaxGCPauseMillis=1000") > 96 * MB);
}

TEST_CASE("The threshold starts at 7 and sinks from the fifth scavenge on") {
  const Recording recording =
      run(book_heap + "-XX:+PrintGC -XX:+PrintTenuringDistribution", "steps: [{new: 1M, count: 120}]");
  std::string thresholds;
  constexpr std::string_view label = "new threshold ";
  for (auto at = recording.log.find(label); at != std::string::npos; at = recording.log.find(label, at + 1)) {
    thresholds += recording.log[at + label.size()];
  }
  CHECK(thresholds.starts_with("777765432111"));
}

TEST_CASE("From JDK 11 a small heap uses fewer threads") {
  const auto threads = [](const std::string& heap, Jdk jdk) {
    return run("-XX:+UseParallelGC -XX:ActiveProcessorCount=8 " + heap, "steps: [gc]", jdk).pauses.front().threads;
  };
  CHECK(threads("-Xms20m -Xmx20m", Jdk::v8) == 8);
  CHECK(threads("-Xms20m -Xmx20m", Jdk::v17) == 2);
  CHECK(threads("-Xms200m -Xmx200m", Jdk::v17) == 4);
  CHECK(threads("-Xms200m -Xmx200m -XX:-UseDynamicNumberOfGCThreads", Jdk::v17) == 8);
}

TEST_CASE("The order of the roots decides who finds room in to-space") {
  const auto survives = [](std::string_view steps, Jdk jdk) {
    return run(book_heap, steps, jdk).pauses.front().survived > 900 * KB;
  };
  CHECK(survives("steps: [{new: 900K, as: a}, gc]", Jdk::v8));
  CHECK_FALSE(survives("steps: [{new: 900K, as: a}, gc]", Jdk::v17));
  CHECK_FALSE(survives("steps: [{list: l}, {new: 900K, into: l}, gc]", Jdk::v8));
}

TEST_CASE("Only JDK 11 shrinks the old generation of a fixed heap") {
  const auto old_capacity = [](Jdk jdk) {
    return run(parallel + "-Xms40m -Xmx40m -Xmn3m", "steps: [{new: 20M}, {new: 20M}]", jdk)
        .pauses.back()
        .after.old.capacity;
  };
  CHECK(old_capacity(Jdk::v11) < 37 * MB);
  CHECK(old_capacity(Jdk::v17) == 37 * MB);
}

TEST_CASE("While native code holds collections back, objects go to the old generation") {
  const Recording recording = run(book_heap, R"(steps:
  - {threads: 1, steps: [{critical: 200ms}]}
  - sleep: 10ms
  - {new: 1M, count: 10}
  - join)");
  REQUIRE(letters(recording) == "Y");
  CHECK(recording.pauses[0].cause == causes::gc_locker);
  CHECK(recording.pauses[0].before.old.used >= 2 * MB);
}

TEST_CASE("PrintAdaptiveSizePolicy writes inside the pause's line") {
  const Recording recording =
      run(book_heap + "-verbose:gc -XX:+PrintAdaptiveSizePolicy", "steps: [{new: 1M, count: 9}]");
  CHECK(recording.logged("[GC (Allocation Failure) AdaptiveSizePolicy::update_averages:  survived: "));
  CHECK(recording.logged(
      "free_space: 16777216 old_eden_size: 8388608 desired_eden_size: 8388608\nAdaptiveSizeStop: collection: 1 \n "));
}

TEST_CASE("More threads shorten the pause, and use more CPU time than it lasts") {
  const auto first_pause = [](std::string_view threads) {
    return run("-XX:+UseParallelGC -Xms300m -Xmx300m -XX:ActiveProcessorCount=8 -XX:ParallelGCThreads=" +
                   std::string{threads},
               "steps: [{list: l}, {new: 10K, count: 5000, into: l}, gc]")
        .pauses.front();
  };
  const PauseRecord many = first_pause("8");
  CHECK(many.duration * 2 < first_pause("1").duration);
  CHECK(many.cpu.user + many.cpu.system > 2 * many.duration);
}

}  // namespace
}  // namespace gcsim
