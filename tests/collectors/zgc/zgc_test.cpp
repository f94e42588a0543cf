#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tests/support/run.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

Recording zgc(const std::string& flags, std::string_view scenario, Jdk jdk = Jdk::v17) {
  return run("-XX:+UnlockExperimentalVMOptions -XX:+UseZGC -XX:ActiveProcessorCount=2 -Xlog:gc* " + flags, scenario,
             jdk);
}

std::vector<std::string_view> causes_of(const Recording& result) {
  std::vector<std::string_view> causes;
  for (const PauseRecord& pause : result.pauses) {
    if (pause.name == "zgc_mark_start") causes.push_back(pause.cause.name);
  }
  return causes;
}

bool in_order(const std::string& log, std::initializer_list<std::string_view> texts) {
  std::size_t at = 0;
  return std::ranges::all_of(texts,
                             [&](std::string_view text) { return (at = log.find(text, at)) != std::string::npos; });
}

constexpr std::string_view one_cycle = "steps: [gc]";
constexpr std::string_view leak = "steps: [{list: all}, {repeat: forever, steps: [{new: 20K, into: all}, {new: 20K}]}]";

}  // namespace

TEST_CASE("a cycle has each JDK's phases, in order") {
  CHECK(in_order(zgc("-Xmx64m", one_cycle, Jdk::v11).log,
                 {"Garbage Collection (System.gc())", "Pause Mark Start", "Concurrent Mark ", "Pause Mark End",
                  "Non-Strong References", "Reset Relocation Set", "Destroy Detached Pages", "Select Relocation Set",
                  "Prepare Relocation Set", "Pause Relocate Start", "Concurrent Relocate", "Relocation: Successful",
                  "  Reserve:       36M (56%)  "}));
  const Recording later = zgc("-Xmx64m", one_cycle, Jdk::v21);
  CHECK(in_order(later.log, {"legacy single-generation", "Using 1 workers", "Pause Mark End", "Concurrent Mark Free",
                             "Pause Relocate Start", "Small Pages: 1 / 2M", "Large Pages: 0", "2M(3%)->2M(3%)"}));
  CHECK_FALSE(later.logged("Medium Pages"));
  CHECK(later.pauses.size() == 3);
}

TEST_CASE("an object's page depends on its size and, from JDK 17 on, the heap's") {
  constexpr std::string_view arrays = "steps: [{list: all}, {new: 300K, count: 5, into: all}, gc]";
  CHECK(zgc("-Xmx64m", arrays).logged("Large Pages: 5 / 10M"));
  CHECK(zgc("-Xmx128m", arrays).logged("Medium Pages: 1 / 4M"));
  CHECK(zgc("-Xmx4g", arrays).logged("Medium Pages: 1 / 32M"));
  CHECK(zgc("-Xmx4g", "steps: [{new: 4M, as: a}, gc]").logged("Large Pages: 1 / 6M"));
}

TEST_CASE("JDK 11 keeps a reserve from the program") {
  CHECK_THROWS_AS(zgc("-Xmx36m", one_cycle, Jdk::v11), JvmRefusal);
  constexpr std::string_view array = "steps: [{new: 40M, as: a}]";
  CHECK(zgc("-Xmx64m", array, Jdk::v11).end.outcome == Outcome::out_of_memory);
  CHECK(zgc("-Xmx64m", array, Jdk::v17).end.outcome == Outcome::finished);
}

TEST_CASE("three cycles warm up, and then a slow program gets proactive ones and a fast one those for its rate") {
  const auto slow = causes_of(zgc("-Xms512m -Xmx512m", "steps: [{rate: 20M/s, for: 30s}]"));
  REQUIRE(slow.size() > 4);
  CHECK(std::ranges::count(slow, "Warmup") == 3);
  CHECK(slow[3] == "Proactive");
  const auto fast = causes_of(zgc("-Xms512m -Xmx512m -XX:-ZProactive", "steps: [{rate: 200M/s, for: 10s}]"));
  REQUIRE(fast.size() > 4);
  CHECK(std::ranges::count(fast, "Allocation Rate") == fast.size() - 3);
}

TEST_CASE("a higher spike tolerance or a soft limit starts cycles earlier") {
  const auto cycles = [](const std::string& flag) {
    return causes_of(zgc("-Xms512m -Xmx512m -XX:-ZProactive " + flag, "steps: [{rate: 200M/s, for: 30s}]")).size();
  };
  CHECK(cycles("-XX:ZAllocationSpikeTolerance=10") > cycles("") + 5);
  CHECK(cycles("-XX:SoftMaxHeapSize=200m") > 2 * cycles(""));
}

TEST_CASE("an idle program gets the timer's cycles, and once warm a proactive one every five minutes") {
  CHECK(causes_of(zgc("-Xmx64m", "steps: [{sleep: 1h}]")).empty());
  CHECK(causes_of(zgc("-Xmx64m -XX:ZCollectionInterval=60", "steps: [{sleep: 630s}]")) ==
        std::vector<std::string_view>(10, "Timer"));
  const auto warm = causes_of(zgc("-Xmx64m", "steps: [{new: 24M, as: a}, {sleep: 16m}]"));
  CHECK(std::ranges::count(warm, "Proactive") == 3);
}

TEST_CASE("a nearly full heap is collected at every tick") {
  const auto causes = causes_of(zgc("-Xmx100m", "steps: [{new: 91M, as: a}, {sleep: 5s}]"));
  CHECK(std::ranges::count(causes, "High Usage") > 20);
}

TEST_CASE("a leak stalls, compacts pages in place, and fails only after a whole cycle") {
  const Recording result = zgc("-Xms32m -Xmx32m", leak);
  CHECK(result.end.outcome == Outcome::out_of_memory);
  CHECK(in_order(result.log, {"Garbage Collection (Allocation Stall)", "Clearing All SoftReferences",
                              "Allocation Stall (main)", "32M(100%)->32M(100%)", "Out Of Memory (main)"}));
  CHECK_FALSE(result.held("zgc_relocation_in_place").empty());
  CHECK(result.logged("Relocation Stall (main)"));
  CHECK(result.held("zgc_stall_failed").back().figures.at("live") > 24 * MB);
}

TEST_CASE("JDK 11 leaves a page as it is when readers have used up the reserve") {
  const Recording result = zgc("-Xms144m -Xmx144m -XX:ActiveProcessorCount=8 -XX:ParallelGCThreads=1", R"(
steps:
  - {cache: big, slots: 200}
  - repeat: 40
    steps: [{new: 300K, into: big}, {new: 1M}]
  - {cache: small, slots: 4000}
  - repeat: 4000
    steps: [{new: 1K, into: small}, {new: 8K}]
  - threads: 8
    steps:
      - for: 300ms
        steps: [{set: held, to: "small[random]"}, {sleep: 20us}]
)",
                               Jdk::v11);
  CHECK(in_order(result.log, {"Relocation: Incomplete", "Relocation: Successful"}));
  CHECK(result.end.outcome == Outcome::finished);
}

TEST_CASE("JDK 11 can be told not to stall") {
  const Recording result = zgc("-Xmx64m -XX:-ZStallOnOutOfMemory", "steps: [{new: 1K, count: 40K}]", Jdk::v11);
  CHECK(result.end.outcome == Outcome::out_of_memory);
  CHECK(result.pauses.empty());
}

TEST_CASE("pages with little garbage stay, unless the fragmentation limit is lowered") {
  constexpr std::string_view fifth_dies = R"(
steps:
  - list: kept
  - repeat: 4000
    steps: [{new: 8K, count: 4, into: kept}, {new: 8K}]
  - gc
)";
  CHECK(zgc("-Xmx4g", fifth_dies).end.usage.total.used >= 156 * MB);
  CHECK(zgc("-Xmx4g -XX:ZFragmentationLimit=5", fifth_dies).end.usage.total.used <= 134 * MB);
}

TEST_CASE("idle memory goes back after the delay, down to -Xms") {
  constexpr std::string_view burst = "steps: [{new: 100M}, gc, {sleep: 20s}]";
  const Recording result = zgc("-Xms16m -Xmx2g -XX:ZUncommitDelay=10", burst);
  CHECK(result.logged("Uncommitted: 102M(5%)"));
  CHECK(result.end.usage.total.capacity == 16 * MB);
  CHECK(zgc("-Xms16m -Xmx2g", burst).end.usage.total.capacity == 118 * MB);
  CHECK(zgc("-Xms16m -Xmx2g -XX:ZUncommitDelay=10 -XX:-ZUncommit", burst).end.usage.total.capacity == 118 * MB);
}

TEST_CASE("weak references go in any cycle, and soft ones when a thread stalls") {
  const Recording result = zgc("-Xmx32m", R"(
steps:
  - {new: 12M, as: a}
  - {soft: a, as: soft}
  - {new: 1K, as: a}
  - {weak: a, as: weak}
  - drop: a
  - gc
  - {check: weak, is: cleared}
  - {check: soft, is: not-cleared}
  - {new: 20M, as: b}
  - {check: soft, is: cleared}
)");
  CHECK(result.end.outcome == Outcome::finished);
  CHECK(result.logged("Weak: 1 encountered, 1 discovered, 1 enqueued"));
}

TEST_CASE("classes are unloaded from JDK 17 on") {
  constexpr std::string_view loaders = "steps: [{repeat: 60, steps: [{load-classes: 100, size: 8K}]}]";
  for (const Jdk jdk : {Jdk::v11, Jdk::v17}) {
    const Recording result = zgc("-Xmx1g", loaders, jdk);
    CHECK(causes_of(result).at(0) == "Metadata GC Threshold");
    CHECK(result.held("classes_unloaded").empty() == (jdk == Jdk::v11));
  }
}

TEST_CASE("a critical section puts a pause off") {
  const Recording result = zgc("-Xms64m -Xmx64m", R"(
steps:
  - {threads: 1, steps: [{critical: 500ms}]}
  - {new: 10M, as: a}
  - {sleep: 1s}
)");
  CHECK(result.pauses.at(0).start > 500 * millisecond);
  CHECK(result.pauses.at(0).cause.name == "Warmup");
}

TEST_CASE("the JVM's exit cuts a cycle short, but JDK 11 waits for it") {
  constexpr std::string_view ends_in_marking = R"(
steps:
  - list: all
  - {new: 1, count: 100K, into: all}
  - {load-classes: 20, size: 60K, as: loader}
)";
  CHECK(zgc("-Xmx1g -XX:MetaspaceSize=1m", ends_in_marking).logged("(Metadata GC Threshold) Aborted"));
  const Recording waited = zgc("-Xmx1g -XX:MetaspaceSize=5m", ends_in_marking, Jdk::v11);
  CHECK(waited.pauses.at(2).name == "zgc_relocate_start");
  CHECK_FALSE(waited.logged("Aborted"));
}

TEST_CASE("the statistics come every ten seconds, and count what the program allocated") {
  const Recording result = zgc("-Xms1g -Xmx1g", "steps: [{rate: 100M/s, for: 25s}]");
  CHECK(
      in_order(result.log, {"[10.", "=== Garbage Collection Statistics", "[20.", "=== Garbage Collection Statistics"}));
  const std::size_t row = result.log.rfind("Memory: Allocation Rate");
  CHECK(std::stoi(result.log.substr(row + 30)) == doctest::Approx(100).epsilon(0.05));
}

TEST_CASE("values that only some JDKs take are refused by the others") {
  CHECK_NOTHROW(zgc("-Xmx64m -XX:ZCollectionInterval=0.5 -XX:ZFragmentationLimit=120", one_cycle, Jdk::v17));
  CHECK_THROWS_AS(zgc("-Xmx64m -XX:ZCollectionInterval=0.5", one_cycle, Jdk::v11), JvmRefusal);
  CHECK_THROWS_AS(zgc("-Xmx64m -XX:ZFragmentationLimit=120", one_cycle, Jdk::v21), JvmRefusal);
  CHECK_THROWS_AS(zgc("-Xmx64m -XX:SoftMaxHeapSize=128m", one_cycle), JvmRefusal);
}

TEST_CASE("the workers follow the CPUs and the heap") {
  CHECK(zgc("-XX:ActiveProcessorCount=8 -Xmx256m", one_cycle, Jdk::v11).logged("Workers: 5 parallel, 1 concurrent"));
  CHECK(zgc("-XX:ActiveProcessorCount=8 -Xmx256m", one_cycle).logged("Runtime Workers: 2"));
  CHECK(zgc("-XX:ActiveProcessorCount=16 -Xmx4g", one_cycle).logged("GC Workers: 4 (dynamic)"));
  CHECK(zgc("-XX:ActiveProcessorCount=16 -Xmx4g -XX:-UseDynamicNumberOfGCThreads", one_cycle)
            .logged("GC Workers: 2/10 (static)"));
  CHECK_THROWS_AS(zgc("-XX:ConcGCThreads=0", one_cycle), JvmRefusal);
}
