// The questions that learners ask, each under every collector that it applies to.
#include "sim/jvm/profile.h"
#include "tests/sim/explain/explained.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

constexpr std::string_view hotspots = "serial parnew parallel cms g1 zgc";
constexpr std::string_view generational = "serial parnew parallel cms g1";

template <class Check>
void under(const std::vector<CollectorOnJdk>& collectors, const Scenario& scenario, Check check,
           const ExplainOptions& options = {}, const std::string& flags = "") {
  for (const CollectorOnJdk& collector : collectors) {
    const Explained told = explain(roomy_request(collector, flags), scenario, options);
    INFO(collector.name(), "\n", told.text);
    check(told);
  }
}

template <class Check>
void under(std::string_view names, const Scenario& scenario, Check check, const ExplainOptions& options = {},
           const std::string& flags = "") {
  under(collectors_named(names), scenario, check, options, flags);
}

std::vector<CollectorOnJdk> with_small_heaps(std::string_view names) {
  std::vector<CollectorOnJdk> collectors = collectors_named(names);
  std::erase_if(collectors, [](const CollectorOnJdk& each) { return each.jdk == Jdk::v11; });
  return collectors;
}

}  // namespace

TEST_CASE("why does my log differ from the book's?") {
  const Scenario scenario = recorded_scenario("eden-overflow");
  for (const Jdk jdk : all_jdks) {
    const Explained told = explain({.jdk = jdk}, scenario);
    const std::string name = "JDK " + std::to_string(profile_of(jdk).feature);
    CHECK(told.has_line({name, jdk == Jdk::v8 ? "Parallel collector" : "G1 collector"}));
    CHECK(told.has_line({"'s default", "DefNew", "-XX:+UseSerialGC"}));
    CHECK(told.says(jdk == Jdk::v8 ? "JDK 8's log format" : "log format of JDK 9 and later"));
  }
  CHECK(explain({.flags = {"-XX:ActiveProcessorCount=1"}}, scenario).has_line({"this small", "Serial"}));
  under(hotspots, scenario, [](const Explained& told) {
    CHECK_FALSE(told.says("this small"));
    CHECK(told.has_line({"or a book's", "--startup-used", "--startup-live"}));
  });
}

TEST_CASE("why did this object go straight to the old generation?") {
  const Scenario large = own_scenario("large-array");
  const auto at_birth = [](const Explained& told) { return told.between("line 5: {new: 14M", "The end of main"); };
  under("serial parnew cms", large, [&](const Explained& told) {
    CHECK(at_birth(told).has_line({"14336K", "all of eden is 8192K", "straight to the old generation"}));
    CHECK(told.between("Alive in old", "Heap").says("`table`"));
  });
  under("parallel", large, [&](const Explained& told) {
    CHECK(at_birth(told).has_line({"14336K", "half of eden (4096K)"}));
  });
  under("g1", large, [&](const Explained& told) {
    CHECK(at_birth(told).has_line({"14336K", "half a region (512K)", "skips eden"}));
  });
  under("serial parnew cms", own_scenario("tlab-pretenure"), [](const Explained& told) {
    CHECK(told.between("line 5:", "The end").has_line({"400K", "PretenureSizeThreshold is 8K", "straight to the old"}));
  });
  under("serial cms", large, [](const Explained& told) { CHECK(told.says("all of eden is")); }, {.follow = "table"});
}

TEST_CASE("why was it promoted before age 15?") {
  under(
      "serial parnew cms g1", own_scenario("crowded-survivors"),
      [](const Explained& told) {
        CHECK(told.has_line({"urvivors up to age 1", "above the target of", "threshold is 1 (at most 15)"}));
        CHECK(told.has_line({"reached the tenuring threshold, age 1", "may rise to 15", "crowded"}));
      },
      {}, "-XX:TargetSurvivorRatio=20");
  under("parallel", own_scenario("crowded-survivors"), [](const Explained& told) {
    CHECK(told.has_line({"reached the tenuring threshold", "may rise to 15", "InitialTenuringThreshold"}));
  });
  under("serial parnew cms", recorded_scenario("tenuring-threshold"), [](const Explained& told) {
    CHECK(told.has_line({"reached the tenuring threshold, age 3", "That is", "-XX:MaxTenuringThreshold"}));
  });
  under(generational, own_scenario("overflow"), [](const Explained& told) {
    CHECK(told.between("Promoted early: there was no room", "stood still").says("`rows[]`"));
  });
  under("serial parnew parallel cms g1", own_scenario("old-holder"),
        [](const Explained& told) {
          CHECK(told.has_line({"Moved into old: `box`", "A full collection"}));
        },
        {.follow = "box"});
}

TEST_CASE("what did this collection free, of objects with and without records?") {
  const Scenario scenario = parse_scenario(R"(flags: -Xms128m -Xmx128m -Xmn64m
classes: {Node: {left: ref, right: ref}}
steps:
  - {new: 100, count: 3001}
  - {repeat: 5000, steps: [{new: Node, as: brief}, {new: 40, as: brief.left}]}
  - {repeat: 3, steps: [{tree: Node, depth: 13, as: big}]}
  - drop: big.left
  - gc
)",
                                           "s");
  under(hotspots, scenario,
        [](const Explained& told) {
          CHECK(told.has_line({"byte[] of line 4 ×3000"}));
          CHECK(told.has_line({"`brief` (Node, line 5) ×4999"}));
          CHECK(told.has_line({"`big` (Node, line 6) ×40957"}));
        },
        {.gc = 0});
}

TEST_CASE("what uses memory that I never allocated?") {
  const Scenario nothing = parse_scenario("flags: -Xms64m -Xmx64m\nsteps: [gc]", "nothing");
  under(hotspots, nothing, [](const Explained& told) {
    CHECK(told.has_line({"Before main begins, the JVM itself has taken", "stay alive"}));
    CHECK(told.between("The end of main", "In all").says("the JVM's own objects"));
  });
  const Explained told = explain({.collector = "serial", .startup_used = 2 * MB, .startup_live = 600 * KB}, nothing);
  CHECK(told.has_line({"taken 2048K", "600K are objects that stay alive", "The other 1448K", "TLAB"}));
}

TEST_CASE("why did PretenureSizeThreshold do nothing?") {
  const Scenario scenario = own_scenario("tlab-pretenure");
  under("serial parnew cms", scenario, [](const Explained& told) {
    CHECK(told.has_line({"`slips`", "12K", "(8K)", "fitted the thread's TLAB", "-XX:-UseTLAB"}));
    CHECK_FALSE(told.has_line({"`caught`", "fitted"}));
  });
  under(
      "serial parnew cms", scenario,
      [](const Explained& told) {
        CHECK_FALSE(told.says("fitted the thread's TLAB"));
        CHECK(told.between("Alive in old", "Heap").says("`slips`"));
      },
      {}, "-XX:-UseTLAB");
  under(
      "parallel g1 zgc semispace", scenario,
      [](const Explained& told) {
        CHECK(told.says("-XX:PretenureSizeThreshold does nothing"));
        CHECK_FALSE(told.says("fitted the thread's TLAB"));
      },
      {}, "-XX:PretenureSizeThreshold=8k");
}

TEST_CASE("why a full collection, or a cycle, with room left?") {
  under(hotspots, own_scenario("two-holders"), [](const Explained& told) {
    CHECK(told.has_line({"System.gc()", "however much room is left"}));
  });
  under(hotspots, own_scenario("classes"), [](const Explained& told) {
    CHECK(told.has_line({"Metaspace has", "high-water mark is"}));
    CHECK(told.says("-XX:MetaspaceSize"));
  });
  const Scenario half_full = own_scenario("half-full");
  under("cms", half_full, [](const Explained& told) {
    CHECK(told.has_line({"no statistics yet", "starts a cycle early", "50% is enough"}));
    CHECK(told.says("UseCMSInitiatingOccupancyOnly"));
  });
  under("g1", half_full, [](const Explained& told) {
    CHECK(told.has_line({"above the threshold of", "starts a marking cycle"}));
  });
  under("zgc", half_full, [](const Explained& told) { CHECK(told.has_line({"reaches 10% of the heap"})); });
  under("parallel", half_full, [](const Explained& told) {
    CHECK(told.has_line({"expected to promote", "collects the whole heap"}));
  });
  under("serial parnew", half_full, [](const Explained& told) {
    CHECK(told.has_line({"Promotion looks unsafe", "can take only", "although old has room left"}));
  });
  under("serial parnew", recorded_scenario("grow-and-shrink"), [](const Explained& told) {
    CHECK(told.has_line({"had to grow from", "however far -Xmx still is"}));
  });
}

TEST_CASE("when survivors overflow, do all of them move, or some?") {
  under(generational, own_scenario("overflow"), [](const Explained& told) {
    const Explained first = told.between("GC 0:", "stood still");
    CHECK(first.has_line({"too little for all that is alive", "were promoted"}));
    CHECK(first.between("From eden to old", "▸").says("`rows[]`"));
    CHECK(first.between("From eden to survivor", "▸").says("`rows[]`"));
  });
  under("serial", recorded_scenario("eden-overflow"), [](const Explained& told) {
    CHECK(told.has_line({"holds 1024K", "found room there, and only the 6144K that did not"}));
  });
}

TEST_CASE("what does each number mean, and what is --?") {
  const Explained parallel = explain({}, recorded_scenario("promotion-guarantee"));
  CHECK(parallel.has_line({"│   --  ", "promotion failed"}));
  CHECK(parallel.has_line({"│   ", "K(9216K)", "young generation: in use before -> after", "one survivor space"}));
  CHECK(parallel.has_line({"│   ", "K(19456K)", "whole heap: in use before -> after"}));
  CHECK(parallel.between("│   [Times:", "[GC").says("CPU time"));
  under(generational, own_scenario("overflow"), [](const Explained& told) {
    CHECK(told.has_line({"│   ", "whole heap: in use", "->"}));
    CHECK(told.has_line({"│   ", "the length of the whole pause"}));
  });
  under("zgc", own_scenario("two-holders"), [](const Explained& told) {
    CHECK(told.has_line({"│   ", "%)->", "heap in use (share of -Xmx)"}));
  });
}

TEST_CASE("why OutOfMemoryError with free space?") {
  under("serial parnew parallel cms", own_scenario("no-piece"), [](const Explained& told) {
    CHECK(told.has_line(
        {"OutOfMemoryError: no room for 16384K", "`second`", "of the 24576K heap are free", "one piece"}));
  });
  under("semispace", own_scenario("no-piece"), [](const Explained& told) {
    CHECK(told.has_line({"one piece", "other half"}));
  });
  const Scenario wasteful =
      parse_scenario("flags: -Xms32m -Xmx32m\nsteps: [{list: all}, {new: 1M, count: 400, into: all}]", "wasteful");
  under("g1", wasteful, [](const Explained& told) {
    CHECK(told.has_line({"OutOfMemoryError", "are free", "behind humongous objects"}));
  });
  under(with_small_heaps("zgc"), wasteful, [](const Explained& told) {
    CHECK(told.has_line({"OutOfMemoryError", "are free", "whole pages"}));
  });
  under(hotspots, own_scenario("classes"), [](const Explained& told) {
    CHECK(told.has_line({"OutOfMemoryError: Metaspace", "outside the heap", "allows 14336K"}));
  });
  under("mark-compact", wasteful, [](const Explained& told) {
    CHECK(told.has_line({"OutOfMemoryError", "Only", "are free"}));
    CHECK(told.between("OutOfMemoryError", "The end").has_line({"`all[]`", "Held by `all.elementData["}));
  });
}

TEST_CASE("why does a 1 MB array cost 2 MB?") {
  const Scenario scenario = parse_scenario("flags: -Xms32m -Xmx32m\nsteps: [{new: 1M, as: a}]", "one");
  under("g1", scenario, [](const Explained& told) {
    CHECK(told.has_line({"1048592 bytes with its header", "2 whole regions", "costs 2048K"}));
  });
  under(with_small_heaps("zgc"), scenario, [](const Explained& told) {
    CHECK(told.has_line({"bytes with its header", "large page", "costs 2048K"}));
  });
}

TEST_CASE("why is this object still alive, or gone?") {
  under(every_collector(), own_scenario("two-holders"),
        [](const Explained& told) {
          CHECK(told.has_line({"`item` lets go of", "alive", "`first.next.item`"}));
          CHECK(told.between("line 12: drop: first", "GC").has_line({"`first` is overwritten", "so it is garbage"}));
        },
        {.follow = "item"});
  under("serial parnew parallel cms g1 mark-sweep mark-compact semispace", own_scenario("two-holders"),
        [](const Explained& told) {
          CHECK(told.has_line({"`item` (byte[], line 8)", "Held by `first.next.item`"}));
          CHECK(told.has_line(
              {"`item` (byte[], line 8)", "let go of it on line 10", "still in `first.next.item`", "garbage too"}));
        });
  under("serial parnew parallel cms", recorded_scenario("old-to-young"), [](const Explained& told) {
    CHECK(told.between("Garbage, and yet moved", "▸").says("`holder.payload`"));
    CHECK(told.between("Garbage that still takes room in old", "stood").has_line({"`holder`", "line 9"}));
  });
  under("reference-counting", recorded_scenario("unreachable-cycle"), [](const Explained& told) {
    CHECK(told.between("never freed", "In all").has_line({"`a` (Peer", "still in `b.other`"}));
  });
  under(hotspots, own_scenario("finalizer"), [](const Explained& told) {
    CHECK(told.has_line({"`thumbnail`", "No strong path led to `image`"}));
  });
}
