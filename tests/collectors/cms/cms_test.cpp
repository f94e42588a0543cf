// The expected sizes and lines are those of real JVMs.
#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "sim/heap/verifier.h"
#include "tests/support/run.h"

namespace gcsim {
namespace {

using testing::Recording;
using testing::run;

const std::string cms = "-XX:+UseConcMarkSweepGC -XX:ActiveProcessorCount=2 -XX:+PrintGCDetails ";
const std::string book_heap = cms + "-Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 ";
// Every array of 100K or more goes straight to the old generation.
const std::string pretenuring = book_heap + "-XX:-UseTLAB -XX:PretenureSizeThreshold=100k ";
const std::string concurrent_gc = "-XX:+ExplicitGCInvokesConcurrent ";

// The old generation is 60% full and eden 30%, so the first look starts a cycle that then waits to remark.
constexpr std::string_view waiting_to_remark = "steps: [{new: 6M, as: a}, {new: 1K, count: 2500}, {sleep: 2500ms}, ";

constexpr std::string_view churn = R"(steps:
  - {cache: sessions, slots: 2000}
  - repeat: 300
    steps: [{new: 200, count: 4000}, {new: 1K, count: 200, into: sessions}, {sleep: 4ms}])";

std::vector<std::string_view> concurrent_phases(const Recording& recording) {
  std::vector<std::string_view> names;
  for (const PhaseRecord& phase : recording.phases) {
    if (phase.concurrent) names.push_back(phase.name);
  }
  return names;
}

std::vector<PauseRecord> pauses_named(const Recording& recording, std::string_view name) {
  std::vector<PauseRecord> found = recording.pauses;
  std::erase_if(found, [&](const PauseRecord& pause) { return pause.name != name; });
  return found;
}

std::string then(std::string_view start, std::string_view rest) { return std::string{start} + std::string{rest} + "]"; }

TEST_CASE("CMS sizes young by its threads, and tenures at 6") {
  const Recording two = run(cms + "-Xms200m -Xmx1g -XX:+PrintTenuringDistribution", "steps: [{new: 1K, count: 140K}]");
  CHECK(two.logged(" par new generation   total 153344K"));
  CHECK(two.logged(" concurrent mark-sweep generation total 34432K"));
  CHECK(two.logged("(max 6)"));
  CHECK(run(cms + "-Xms128m -Xmx128m", "steps: [gc]").logged("generation total 87424K"));
  CHECK(run(book_heap + "-XX:+PrintTenuringDistribution", "steps: [{new: 1K, count: 9K}]").logged("(max 15)"));
}

TEST_CASE("TestGC runs in 16 MB") {
  const Recording recording = testing::run_unverified({.flags = {cms + "-Xms16m -Xmx16m"}}, "testgc");
  CHECK(recording.end.outcome == Outcome::finished);
  CHECK(recording.logged("[GC (CMS Final Remark)"));
}

TEST_CASE("a cycle runs every phase in order, and gives up waiting for eden after five seconds") {
  const Recording recording = run(pretenuring, then(waiting_to_remark, "{sleep: 5s}"));
  CHECK(concurrent_phases(recording) ==
        std::vector<std::string_view>{"cms_mark", "cms_preclean", "cms_abortable_preclean", "cms_sweep", "cms_reset"});
  CHECK(recording.held("cms_bootstrap").size() == 1);
  CHECK(recording.logged("\n CMS: abort preclean due to time [CMS-concurrent-abortable-preclean: "));
  CHECK(run(pretenuring + "-XX:CMSMaxAbortablePrecleanLoops=2", then(waiting_to_remark, "gc")).logged("due to loops"));
}

TEST_CASE("the occupancy threshold is 92% unless given") {
  const std::string only = pretenuring + "-XX:+UseCMSInitiatingOccupancyOnly ";
  CHECK(run(only, "steps: [{new: 9300K, as: a}, {sleep: 3s}]").pauses.empty());
  CHECK(run(only, "steps: [{new: 9500K, as: a}, {sleep: 3s}]").held("cms_occupancy").size() == 1);
  CHECK(run(only + "-XX:CMSInitiatingOccupancyFraction=30", "steps: [{new: 4M, as: a}, {sleep: 3s}]").pauses.size() ==
        2);
}

TEST_CASE("an idle CMS thread looks every CMSWaitDuration") {
  const Recording recording = run(pretenuring + "-XX:CMSWaitDuration=500", "steps: [{new: 9900K, as: a}, {sleep: 2s}]");
  const std::vector<PauseRecord> starts = pauses_named(recording, "cms_initial_mark");
  REQUIRE(starts.size() == 3);
  CHECK(in_milliseconds(starts[1].start - starts[0].start) == doctest::Approx(500).epsilon(0.02));
}

TEST_CASE("only JDK 8 sleeps through the first collection") {
  constexpr std::string_view fill = "steps: [{list: l}, {new: 2M, count: 4, into: l}, {sleep: 300ms}]";
  CHECK(run(book_heap, fill).count(PauseKind::marking) == 0);
  CHECK(run(book_heap, fill, Jdk::v11).count(PauseKind::marking) == 2);
}

TEST_CASE("after the first cycle, a forecast starts them") {
  const Recording recording = run(cms + "-Xms20m -Xmx20m -Xmn10m -XX:CMSScheduleRemarkEdenSizeThreshold=8m", churn);
  CHECK(recording.held("cms_bootstrap").size() == 1);
  CHECK(recording.held("cms_forecast").size() >= 2);
  CHECK(recording.count(PauseKind::full) == 0);
}

TEST_CASE("what dies after it was marked floats until the next cycle") {
  const std::string flags = pretenuring + "-XX:CMSTriggerInterval=8000";
  const std::string floats = then(waiting_to_remark, "{drop: a}, {sleep: 5s}");
  const Recording recording = run(flags, floats);
  CHECK(recording.held("cms_swept").size() == 1);
  CHECK(recording.end.usage.old.used > 6 * MB);
  CHECK(run(flags, then(waiting_to_remark, "{drop: a}, {sleep: 20s}")).end.usage.old.used < MB);
}

TEST_CASE("a dead young object keeps an old one, unless a scavenge comes before remark") {
  constexpr std::string_view program = R"(classes: {Box: {item: ref}}
steps: [{new: Box, as: box}, {new: 6M, as: box.item}, {drop: box}, {sleep: 3s}])";
  CHECK(run(pretenuring, program).end.usage.old.used > 6 * MB);
  const Recording scavenged = run(pretenuring + "-XX:+CMSScavengeBeforeRemark", program);
  CHECK(scavenged.logged(" K)][GC (CMS Final Remark) [ParNew: "));
  CHECK(scavenged.pauses[1].depth == 1);
  CHECK(scavenged.end.usage.young.used < scavenged.pauses[0].before.young.used);
}

TEST_CASE("promotion fails with enough free bytes but no block large enough") {
  const Recording recording = run(book_heap + concurrent_gc + "-XX:MaxTenuringThreshold=0", R"(steps:
  - {list: kept}
  - {list: dropped}
  - repeat: 12
    steps: [{new: 400K, into: kept}, gc, {new: 400K, into: dropped}, gc]
  - {clear: dropped}
  - gc
  - {new: 2M, as: large}
  - {new: 7M})");
  const auto fragmented = recording.held("cms_fragmented");
  REQUIRE(fragmented.size() == 1);
  CHECK(fragmented[0].figures.at("free") > 4 * MB);
  CHECK(fragmented[0].figures.at("largest_block") < MB);
  CHECK(recording.logged("[ParNew (promotion failed): "));
  CHECK(recording.end.outcome == Outcome::finished);
}

TEST_CASE("a full collection in a cycle is a failure, or an interruption if it was asked for") {
  const Recording failure = run(pretenuring, then(waiting_to_remark, "{drop: a}, {new: 6M}"));
  CHECK(failure.logged("[GC (Allocation Failure) [CMS[CMS-concurrent-abortable-preclean: "));
  CHECK(failure.logged("secs] \n (concurrent mode failure): 6144K->"));
  CHECK(pauses_named(failure, "cms_remark").empty());
  CHECK(run(pretenuring, then(waiting_to_remark, "gc")).logged("secs] \n (concurrent mode interrupted): "));
  CHECK(run(pretenuring + "-XX:-PrintGCDetails -Xlog:gc=debug", then(waiting_to_remark, "gc"), Jdk::v11)
            .logged("mode interrupted\n"));
}

TEST_CASE("precleaning that wakes during a scavenge ends inside its line") {
  const std::string flags = cms + "-Xms400m -Xmx400m -Xmn100m -XX:CMSTriggerInterval=0 -XX:CMSWaitDuration=10 " +
                            "-XX:CMSAbortablePrecleanWaitMillis=8 -XX:CMSScheduleRemarkEdenPenetration=100";
  const Recording recording = run(flags, "steps: [{new: 30M, as: a}, {sleep: 300ms}, {new: 60M, as: b}]");
  CHECK(recording.logged("[ParNew[CMS-concurrent-abortable-preclean: "));
}

TEST_CASE("without the barrier, a store during marking loses an object") {
  // Marking reaches the two boxes at different times, and the item is always in one of them.
  constexpr std::string_view program = R"(
classes: {Box: {item: ref}, Link: {next: ref, item: ref}}
steps:
  - {new: Box, as: one}
  - {tree: Link, depth: 12, as: tree}
  - {new: Box, as: other}
  - {new: 1K, as: one.item}
  - gc
  - repeat: 1500
    steps:
      - {set: other.item, to: one.item}
      - {drop: one.item}
      - {chance: 0.5, then: [{sleep: 10us}]}
      - {set: one.item, to: other.item}
      - {drop: other.item}
      - {chance: 0.5, then: [{sleep: 10us}]})";
  const std::string flags = book_heap + "-XX:CMSTriggerInterval=0 -XX:CMSWaitDuration=1";
  CHECK(run(flags, program).held("cms_swept").size() > 10);
  Request broken{.flags = {flags}};
  broken.broken_barrier = "incremental-update";
  CHECK_THROWS_AS(run(broken, program), LostObject);
}

TEST_CASE("a reserve of 128K counts as free, but splits the free space") {
  const std::string flags = cms + "-Xms30m -Xmx30m -Xmn6m -XX:CMSWaitDuration=50";
  constexpr std::string_view emptied = "steps: [{new: 14M}, {sleep: 450ms}, ";
  CHECK(run(flags, then(emptied, "{new: 14000K}")).count(PauseKind::full) == 0);
  CHECK(run(flags, then(emptied, "{new: 15000K}")).count(PauseKind::full) == 1);
}

TEST_CASE("a threshold of 0 shrinks the survivor spaces") {
  CHECK(run(cms + "-Xmx32m -Xmn4m -XX:MaxTenuringThreshold=0", "steps: [gc]").logged("eden space 3968K"));
}

TEST_CASE("a block is at least 24 bytes") {
  constexpr std::string_view program = R"(classes: {Tiny: {value: int}}
steps: [{cache: c, slots: 64K}, gc, {new: Tiny, count: 64K, into: c}, gc])";
  const Recording recording = run(book_heap, program);
  CHECK(recording.pauses[1].after.old.used - recording.pauses[0].after.old.used == 64 * KB * 24);
}

TEST_CASE("System.gc() can be a scavenge and a cycle") {
  const Recording recording = run(pretenuring + concurrent_gc, "steps: [{new: 1M, as: a}, {drop: a}, gc]");
  CHECK(recording.logged("[GC (System.gc()) [ParNew: "));
  CHECK(recording.count(PauseKind::full) == 0);
  CHECK(recording.end.usage.old.used < 100 * KB);
}

TEST_CASE("a cycle clears weak references in the old generation") {
  const Recording recording = run(book_heap + concurrent_gc + "-XX:MaxTenuringThreshold=0",
                                  "steps: [{new: 1M, as: x}, {weak: x, as: w}, gc, {drop: x}, gc]");
  CHECK(recording.pauses.back().after.old.used > MB);
  CHECK(recording.end.usage.old.used < MB);
}

TEST_CASE("full collections that only sweep") {
  const Recording off = run(book_heap + "-XX:-UseCMSCompactAtFullCollection", "steps: [{new: 1M, as: a}, gc]");
  CHECK(off.logged("[Full GC (System.gc()) [ParNew: "));
  CHECK(off.logged("secs][CMS[YG occupancy: "));
  CHECK(off.logged("secs]: 1026K->1026K(10240K), "));

  const Recording put_off = run(pretenuring + "-XX:CMSFullGCsBeforeCompaction=2", "steps: [{new: 6M, count: 5}]");
  CHECK(put_off.held("cms_compaction_is_put_off").size() >= 2);
  CHECK(put_off.end.outcome == Outcome::finished);
}

TEST_CASE("Metaspace starts a cycle only if that can unload classes") {
  constexpr std::string_view loading =
      "steps: [{repeat: 40, steps: [{load-classes: 100, size: 8K}, {new: 1K, count: 2000}, {sleep: 20ms}]}]";
  const Recording unloading = run(book_heap, loading);
  CHECK(!unloading.held("cms_metaspace_wants_cycle").empty());
  CHECK(!unloading.held("classes_unloaded").empty());
  CHECK(unloading.count(PauseKind::full) == 0);
  CHECK(run(book_heap + "-XX:-CMSClassUnloadingEnabled", loading).logged("[Full GC (Metadata GC Threshold) [CMS"));
}

TEST_CASE("DefNew goes with a remark by one thread") {
  const Recording recording = run(book_heap + concurrent_gc + "-XX:-UseParNewGC", "steps: [gc]");
  CHECK(recording.logged("[DefNew: "));
  CHECK(recording.logged("[Rescan (non-parallel) [grey object rescan, "));
  CHECK(recording.err.find("Using the DefNew young collector with the CMS collector") != std::string::npos);
}

TEST_CASE("marking has a thread for every four of a pause") {
  const auto threads = [](const std::string& flags) {
    const Recording recording = run(book_heap + concurrent_gc + flags, "steps: [gc]");
    return std::ranges::find(recording.phases, "cms_mark", &PhaseRecord::name)->threads;
  };
  CHECK(threads("") == 1);
  CHECK(threads("-XX:ParallelGCThreads=9") == 3);
  CHECK(threads("-XX:ConcGCThreads=2") == 2);
}

TEST_CASE("incremental mode marks only in the middle of eden") {
  const Recording recording = run(cms + "-Xms30m -Xmx30m -Xmn6m -XX:+CMSIncrementalMode", churn);
  const auto mark = std::ranges::find(recording.phases, "cms_mark", &PhaseRecord::name);
  REQUIRE(mark != recording.phases.end());
  CHECK(mark->duration > 4 * millisecond);
  CHECK(recording.logged("K) icms_dc="));
}

TEST_CASE("JDK 11 finishes its cycle before it exits, under one id") {
  const Recording recording = run(pretenuring, then(waiting_to_remark, "{drop: a}"), Jdk::v11);
  CHECK(recording.logged("GC(0) Pause Remark "));
  CHECK(recording.logged("GC(0) Old: 6144K->6144K(10240K)"));
}

}  // namespace
}  // namespace gcsim
