// The expected sizes and orders are those of real JVMs.
#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "tests/support/run.h"

namespace gcsim {
namespace {

using testing::Recording;
using testing::run;

const std::string serial = "-XX:+UseSerialGC ";
const std::string book_sizes = "-Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 ";
const std::string book_heap = serial + book_sizes;

constexpr std::string_view leak = "steps: [{list: l}, {repeat: forever, steps: [{new: 300K, into: l}]}]";

bool is_within(Bytes size, Bytes expected, Bytes slack) { return size + slack >= expected && size <= expected + slack; }

// A failed `check` throws.
void check_claims(const std::string& flags, std::string_view scenario) {
  CHECK(run(flags, scenario).end.outcome == Outcome::finished);
}

TEST_CASE("Thirty-three arrays give the published 8105K->378K(9216K)") {
  const Recording recording = run(
      {.flags = {serial + "-Xmx20M -Xmn10M -XX:SurvivorRatio=8"}, .startup_used = 1961 * KB, .startup_live = 378 * KB},
      "steps: [{new: 256K, count: 33}]");
  REQUIRE(recording.pauses.size() == 1);
  const PauseRecord& pause = recording.pauses[0];
  CHECK(is_within(pause.before.young.used, 8105 * KB, 64 * KB));
  CHECK(is_within(pause.after.young.used, 378 * KB, 64 * KB));
  CHECK(pause.after.young.capacity == 9216 * KB);
}

TEST_CASE("From JDK 11 on, the last bytes of eden go to objects and not to a tiny TLAB") {
  const Recording recording = run(serial + "-Xms8m -Xmx64m -XX:NewRatio=4 -XX:TargetSurvivorRatio=20", R"(
classes: {Node: {left: ref, right: ref}}
steps:
  - {tree: Node, depth: 15, as: lasting}
  - {repeat: 159, steps: [{tree: Node, depth: 13, as: brief}, {sleep: 1ms}]}
)",
                                  Jdk::v11);
  CHECK(is_within(recording.pauses.at(26).after.old.used, 5650 * KB, 16 * KB));
}

TEST_CASE("What the first sleep links is born then, and survives the next collection") {
  const auto survived = [](std::string_view step) {
    const std::string steps =
        "steps: [{new: 100, count: 80000}, gc, " + std::string{step} + "{new: 100, count: 80000}]";
    return run(book_heap, steps).pauses.back().survived;
  };
  CHECK(survived("{sleep: 1ms}, ") - survived("") == 168);
}

TEST_CASE("A class file is alive when defining one of its classes collects") {
  const Recording recording = run(serial + "-Xms256m -Xmx256m -Xmn102m", R"(steps:
  - list: loaders
  - {repeat: 42, steps: [{load-classes: 50, size: 16K, into: loaders}, {new: 1K, count: 1677}, {sleep: 4ms}]}
)");
  CHECK(is_within(recording.pauses.at(0).after.old.used, 401 * KB, 4 * KB));
}

TEST_CASE("TestGC in 16 MB shows the published capacities") {
  const Recording recording = testing::run_unverified({.flags = {serial + "-Xms16m -Xmx16m"}}, "testgc");
  for (const char* capacity : {"K(4928K)", "K(10944K)", "K(15872K)"}) CHECK(recording.logged(capacity));
  CHECK(recording.count(PauseKind::full) > 0);
  CHECK(recording.end.outcome == Outcome::finished);
}

TEST_CASE("128 MB gives the published capacities") {
  const Recording recording = run(serial + "-Xms128m -Xmx128m", "steps: [gc]");
  CHECK(recording.end.usage.young.capacity == 39296 * KB);
  CHECK(recording.end.usage.old.capacity == 87424 * KB);
}

TEST_CASE("Survivors overflow one by one") {
  for (const char* collector : {"-XX:+UseSerialGC ", "-XX:+UseParNewGC "}) {
    check_claims(collector + book_sizes, R"(steps:
      - {new: 3M, as: large}
      - {new: 100K, as: small}
      - {new: 3M, count: 2}
      - {check: large, in: old}
      - {check: small, in: survivor})");
  }
}

TEST_CASE("With threshold n, the scavenge after the nth promotes") {
  check_claims(book_heap + "-XX:MaxTenuringThreshold=2", R"(steps:
    - {new: 64K, as: kept}
    - {new: 5M, count: 3}
    - {check: kept, in: survivor, age: 2}
    - {new: 5M}
    - {check: kept, in: old})");
}

TEST_CASE("A survivor space over half full lowers the threshold for the next scavenge") {
  const std::string_view scenario = "steps: [{new: 400K, as: kept}, {new: 5M, count: 3}]";
  CHECK(run(book_heap, scenario).pauses.at(1).promoted > 400 * KB);
  CHECK(run(book_heap + "-XX:TargetSurvivorRatio=90", scenario).pauses.at(1).promoted == 0);
}

TEST_CASE("PretenureSizeThreshold applies only to what misses the TLAB") {
  check_claims(book_heap + "-XX:PretenureSizeThreshold=10000", R"(steps:
    - {new: 4M, as: large}
    - {new: 20K, as: small}
    - {check: large, in: old}
    - {check: small, in: eden})");
}

TEST_CASE("An array larger than eden goes to the old generation without a collection") {
  const Recording recording = run(book_heap, "steps: [{new: 9M, as: a}, {check: a, in: old}]");
  CHECK(recording.pauses.empty());
}

TEST_CASE("A dead old object keeps a young one alive until the old generation is collected") {
  check_claims(book_heap, R"(steps:
    - {new: "Object[1]", as: holder}
    - gc
    - {new: 100K, as: payload}
    - {set: "holder[0]", to: payload}
    - drop: [holder, payload]
    - {new: 5M, count: 2}
    - {check: payload, is: alive}
    - gc
    - {check: payload, is: gone})");
}

TEST_CASE("Every fourth full collection leaves no dead space") {
  const Recording recording = run(book_heap, "steps: [{new: 200K, as: a}, gc, {drop: a}, gc, gc, gc]");
  REQUIRE(recording.pauses.size() == 4);
  CHECK(recording.pauses[2].after.old.used == recording.pauses[2].before.old.used);
  CHECK(recording.pauses[3].after.old.used + 200 * KB <= recording.pauses[3].before.old.used);
}

TEST_CASE("The old generation grows for its data, and shrinks from the second roomy collection on") {
  const Recording recording =
      run(serial + "-Xms16m -Xmx256m", "steps: [{list: l}, {new: 400K, count: 150, into: l}, {clear: l}, gc, gc, gc]");
  const auto last = recording.pauses.rbegin();
  CHECK(last[2].before.old.capacity > 32 * MB);
  CHECK(last[1].before.old.capacity == last[2].before.old.capacity);
  CHECK(last[0].before.old.capacity < last[1].before.old.capacity);
}

TEST_CASE("A leak has its scavenge declined, and ends after a last full collection") {
  const Recording recording = run(serial + "-Xms30m -Xmx30m", leak);
  CHECK(std::ranges::any_of(recording.decisions, [](const Recording::Decided& decision) {
    return decision.rule == "promotion_is_safe" && !decision.holds;
  }));
  CHECK(recording.held("last_attempt").size() == 1);
  CHECK(recording.end.error == "Java heap space");
}

TEST_CASE("Up to JDK 11, an old collection after a scavenge lies inside its pause") {
  for (const Jdk jdk : {Jdk::v8, Jdk::v11, Jdk::v17, Jdk::v21}) {
    const Recording recording = run(serial + "-Xms30m -Xmx30m", leak, jdk);
    CHECK(std::ranges::any_of(recording.pauses, &PauseRecord::encloses_full) == (jdk == Jdk::v8 || jdk == Jdk::v11));
  }
}

TEST_CASE("MaxMetaspaceSize shrinks the class space's reservation from JDK 11 on") {
  CHECK(run("-XX:MaxMetaspaceSize=64m", "cycle").logged("(1056768K)]"));
  CHECK(run("-XX:MaxMetaspaceSize=64m", "cycle", Jdk::v11).logged("reserved 57344K"));
}

}  // namespace
}  // namespace gcsim
