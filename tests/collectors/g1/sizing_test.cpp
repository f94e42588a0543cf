// The expected sizes are those of real JVMs.
#include <doctest/doctest.h>

#include "collectors/g1/pause_goal.h"
#include "collectors/g1/region_set.h"
#include "collectors/g1/series.h"
#include "tests/collectors/g1/support.h"

namespace gcsim::testing {
namespace {

constexpr std::string_view garbage = "steps: [{new: 1K, count: 200K}]";

Bytes first_eden(const std::string& flags, Jdk jdk = Jdk::v8) {
  return run_g1(flags, garbage, jdk).pauses.at(0).before.eden.capacity;
}

TEST_CASE("The region size follows the heap, and is a power of two") {
  const auto logs = [](const std::string& flags, Jdk jdk, std::string_view size) {
    return run_g1(flags, "steps: [gc]", jdk).logged("region size " + std::string{size});
  };
  CHECK(logs("-Xms6g -Xmx6g", Jdk::v8, "2048K"));
  CHECK(logs("-Xms6g -Xmx6g", Jdk::v17, "4096K"));
  CHECK(logs("-Xms128m -Xmx8g", Jdk::v11, "2048K"));
  CHECK(logs("-Xms128m -Xmx8g", Jdk::v21, "4096K"));
  CHECK(logs("-XX:G1HeapRegionSize=3m", Jdk::v8, "2048K"));
  CHECK(logs("-XX:G1HeapRegionSize=3m", Jdk::v17, "4096K"));
  CHECK(logs("-XX:G1HeapRegionSize=100k", Jdk::v8, "1024K"));
  CHECK(logs("-XX:G1HeapRegionSize=64m", Jdk::v8, "32768K"));
  CHECK(logs("-XX:G1HeapRegionSize=64m", Jdk::v21, "65536K"));
}

TEST_CASE("Flags that contradict each other are refused") {
  for (const std::string flags :
       {"-XX:G1NewSizePercent=10", "-XX:+UnlockExperimentalVMOptions -XX:G1NewSizePercent=70",
        "-XX:InitiatingHeapOccupancyPercent=101", "-XX:MaxGCPauseMillis=0", "-XX:GCPauseIntervalMillis=300",
        "-XX:MaxGCPauseMillis=100 -XX:GCPauseIntervalMillis=100", "-XX:ParallelGCThreads=0", "-XX:ConcGCThreads=9"}) {
    CAPTURE(flags);
    for (const Jdk jdk : all_jdks) CHECK_THROWS_AS(run_g1(flags, "steps: [gc]", jdk), JvmRefusal);
  }
  CHECK_THROWS_AS(run_g1("-XX:G1ReservePercent=70", "steps: [gc]", Jdk::v17), JvmRefusal);
  CHECK(has(run_g1("-XX:G1ReservePercent=70", "steps: [gc]").err, "it's been updated to 50"));
}

TEST_CASE("The first eden comes from the JVM's first guesses") {
  CHECK(first_eden("-Xms10m -Xmx10m") == 6 * MB);
  CHECK(first_eden("-Xms64m -Xmx64m") == 7 * MB);
  CHECK(first_eden("-Xms64m -Xmx64m", Jdk::v17) == 6 * MB);
  CHECK(first_eden("-Xms64m -Xmx64m -XX:ParallelGCThreads=4") == 14 * MB);
  CHECK(first_eden("-Xms256m -Xmx256m") == 12 * MB);
}

TEST_CASE("With little surviving, eden grows to G1MaxNewSizePercent") {
  const Recording recording = run_g1("-Xms256m -Xmx256m", garbage);
  CHECK(recording.pauses.at(2).before.eden.capacity == 152 * MB);
  CHECK(run_g1("-Xms256m -Xmx256m -XX:+UnlockExperimentalVMOptions -XX:G1MaxNewSizePercent=20", garbage)
            .pauses.at(3)
            .before.young.capacity == 51 * MB);
}

TEST_CASE("-Xmn and NewRatio pin the young generation") {
  for (const char* flag : {"-Xmn16m", "-XX:NewRatio=3"}) {
    const Recording recording = run_g1(std::string{"-Xms64m -Xmx64m -XX:MaxGCPauseMillis=1 "} + flag, garbage);
    REQUIRE(recording.pauses.size() > 10);
    for (const PauseRecord& pause : recording.pauses) CHECK(pause.before.young.capacity == 16 * MB);
  }
}

TEST_CASE("A lower pause goal gives more and shorter pauses") {
  for (const Jdk jdk : all_jdks) {
    std::size_t fewer = 0;
    Nanos longer = never;
    for (const int goal : {200, 40, 15}) {
      CAPTURE(goal);
      const Recording recording =
          run_unverified({jdk, {"-XX:+UseG1GC -Xms4g -Xmx4g -XX:MaxGCPauseMillis=" + std::to_string(goal)}},
                         "steps: [{rate: 400M/s, for: 10m, lifetimes: {10ms: 95%, 6s: 5%}}]");
      Nanos total = 0;
      for (const PauseRecord& pause : recording.pauses) total += pause.kind == PauseKind::young ? pause.duration : 0;
      const std::size_t count = recording.count(PauseKind::young);
      const Nanos mean = total / static_cast<Nanos>(count);
      CHECK(count > fewer);
      CHECK(mean < longer);
      CHECK(mean < goal * millisecond);
      fewer = count;
      longer = mean;
    }
  }
}

TEST_CASE("The heap grows under load, and a full collection gives it back") {
  for (const Jdk jdk : all_jdks) {
    const Recording recording =
        run_g1("-Xms16m -Xmx256m", "steps: [{list: l}, {new: 400K, count: 150, into: l}, {clear: l}, gc]", jdk);
    CHECK(!recording.held("g1_grew_for_time").empty());
    CHECK(recording.pauses.back().before.total.capacity > 75 * MB);
    CHECK(recording.end.usage.total.capacity == 16 * MB);
  }
}

TEST_CASE("Eden may overrun its target while the GC locker is held") {
  const Recording recording = run_g1("-Xms128m -Xmx128m -Xmn40m", R"(steps:
  - {threads: 1, steps: [{critical: 1s}]}
  - sleep: 1ms
  - {new: 1K, count: 60K})");
  CHECK(recording.pauses.at(0).cause == causes::gc_locker);
  CHECK(recording.pauses.at(0).before.eden.capacity == 42 * MB);
}

TEST_CASE("From JDK 11 the log says when the goal is missed") {
  CHECK(run_g1("-Xms30m -Xmx30m -XX:MaxGCPauseMillis=1", leak, Jdk::v17).logged("ms (1.0ms/2.0ms)"));
  CHECK(!run_g1("-Xms30m -Xmx30m", leak, Jdk::v17).logged("MMU target violated"));
}

TEST_CASE("A series is cautious until it has five samples") {
  g1::Series series{10};
  CHECK(series.predict(0.5) == 20);
  for (int i = 0; i < 4; ++i) series.add(10);
  CHECK(series.predict(0.5) == doctest::Approx(10));
  series.add(20);
  CHECK(series.predict(0) == doctest::Approx(13));
}

TEST_CASE("A pause waits until the interval has room for it") {
  Config config;
  config.flags.set(flags::MaxGCPauseMillis, 10);
  config.flags.set(flags::GCPauseIntervalMillis, 100);
  g1::PauseGoal goal{config};
  goal.record(0, 8 * millisecond);
  CHECK(goal.wait_for(2 * millisecond, 8 * millisecond) == 0);
  CHECK(goal.wait_for(5 * millisecond, 8 * millisecond) == 90 * millisecond);
  CHECK(goal.wait_for(10 * millisecond, 50 * millisecond) == 48 * millisecond);
}

TEST_CASE("A region set finds its ends, and runs across its words") {
  g1::RegionSet set{300};
  for (const std::size_t number : {3, 4, 62, 63, 64, 255, 256, 257, 258}) set.insert(number);
  CHECK(set.lowest() == 3);
  CHECK(set.highest() == 258);
  CHECK(set.lowest_run(2) == 3);
  CHECK(set.lowest_run(3) == 62);
  CHECK(set.lowest_run(4) == 255);
  CHECK(set.lowest_run(5) == g1::RegionSet::none);
}

}  // namespace
}  // namespace gcsim::testing
