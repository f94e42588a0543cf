#include <doctest/doctest.h>

#include <algorithm>

#include "tests/sim/interpreter/program.h"

namespace gcsim {
namespace {

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// Without what the JVM allocates for the classes themselves.
Bytes allocated_by(const std::string& steps) {
  const std::string start =
      "classes: {Node: {a: ref, b: ref}, Link: {next: ref}, Wide: {x: ref, y: ref, z: ref}}\nsteps: ";
  return Program{start + steps}.end.allocated - Program{start + "[]"}.end.allocated;
}

TEST_CASE("steps allocate what their Java does") {
  CHECK(allocated_by("[{new: 2M}]") == 2 * MB + 16);
  CHECK(allocated_by("[{new: 'long[3]', count: 1M}]") == 40 * MB);
  CHECK(allocated_by("[{tree: Node, depth: 10}]") == 2047 * 24);
  CHECK(allocated_by("[{tree: Node, depth: 0}]") == 24);
  CHECK(allocated_by("[{tree: Wide, depth: 2, count: 2}]") == 2 * 13 * 24);
  CHECK(allocated_by("[{tree: Link, depth: 1M, as: chain}]") == (MB + 1) * 16);
  // The list, and arrays of 10, 15 and 22 slots.
  CHECK(allocated_by("[{list: l}, {new: Link, count: 16, into: l}]") == 24 + 56 + 80 + 104 + 16 * 16);
}

TEST_CASE("draws are those of java.util.Random") {
  // new Random(42) gives nextInt(10) = 0, 3, 8, 4, 0.
  const auto allocated = [](const std::string& count) {
    return Program{"seed: 42\nsteps: [{new: 'long[0..9]', count: " + count + "}]"}.end.allocated;
  };
  CHECK(allocated("5") - allocated("1") == 4 * 16 + 15 * 8);
}

TEST_CASE("lists and caches keep what they should") {
  CHECK(Program{"steps: [gc, {cache: c, slots: 3}, {new: 1M, count: 10, into: c}, gc]"}.growth() == 32 + 3 * (MB + 16));
  const Program list{
      "steps: [{print: linked}, gc, {list: l}, {new: 1M, count: 30, into: l}, {print: 'n=${l.size}'}, {clear: l}, "
      "{print: '${l.size}'}, "
      "gc]"};
  CHECK(list.printed == "linked;n=30;0;");
  CHECK(list.growth() == 24 + 152);
}

TEST_CASE("a handler can print and sleep while the heap is still full") {
  const Program program{R"(classes: {Link: {next: ref}}
steps:
  - {new: Link, as: head}
  - try: [{repeat: forever, steps: [{new: Link, as: link}, {set: link.next, to: head}, {set: head, to: link}]}]
    catch: [{print: caught}, {sleep: 1ms}]
  - print: done
)",
                        {.flags = {"-Xms4m -Xmx4m -Xmn1m"}}};
  CHECK(program.printed == "caught;done;");
  CHECK(program.end.outcome == Outcome::finished);
}

TEST_CASE("only the last small piece of garbage stays") {
  CHECK(Program{"steps: [gc, {new: 1K, count: 100K}, {new: 1M}, gc]"}.growth() == KB + 16);
}

TEST_CASE("a loop that is resolved once does what its steps do") {
  const auto run = [](const std::string& extra) {
    return Program{R"(
classes: {Pair: {left: ref, right: ref}}
steps:
  - list: some
  - {cache: recent, slots: 999, evict: random}
  - repeat: 100000
    steps:
      - {new: Pair, as: p}
      - {new: "Object[3]", as: p.right}
      - {new: 300}
      - {new: 100, as: "p.right[2]"}
      - {set: p.left, to: "p.right[2]"}
      - {new: 40, as: "p.right[2]"}
      - {add: p.left, into: some}
      - {add: p, into: recent}
)" + extra};
  };
  const Program resolved = run("");
  const Program stepped = run("      - say: ''");
  REQUIRE(resolved.pauses.size() == stepped.pauses.size());
  REQUIRE(resolved.pauses.size() > 2);
  for (std::size_t i = 0; i < resolved.pauses.size(); ++i) {
    CHECK(resolved.pauses[i].survived == stepped.pauses[i].survived);
    CHECK(resolved.pauses[i].promoted == stepped.pauses[i].promoted);
  }
  CHECK(resolved.end.allocated == stepped.end.allocated);
}

TEST_CASE("a tree of twigs takes the room of a tree of nodes, which a step can walk to its last leaf") {
  const std::string start = "classes: {Node: {l: ref, r: ref}}\nsteps: [gc, {tree: Node, depth: 19, as: t}, gc";
  const Program twigs{start + "]"};
  const Program nodes{start +
                      ", {repeat: 19, steps: [{set: t, to: t.r}]}, {check: t, is: alive}, {check: t.l, is: gone}]"};
  CHECK(twigs.growth() == (MB - 1) * 24);
  CHECK(nodes.growth() == twigs.growth());
  CHECK(nodes.fault == "");
}

TEST_CASE("checks follow an object through its life") {
  const Program program{R"(
classes: {Node: {next: ref}}
steps:
  - {new: 1K, as: a}
  - {weak: a, as: w}
  - {check: a, in: eden, age: 0}
  - {new: 1M, count: 20}
  - {check: a, in: survivor, age: 1}
  - gc
  - drop: a
  - {check: a, in: old, is: alive}
  - {check: w, is: not-cleared}
  - scope: [{new: 1K, as: local}]
  - {new: Node, as: f, rescue: saved}
  - drop: f
  - gc
  - {new: 1K, as: reusesAnId}
  - {check: a, is: gone}
  - {check: local, is: gone}
  - {check: w, is: cleared}
  - {check: saved, is: alive}
  - drop: saved
  - gc
  - {check: f, is: gone}
)"};
  CHECK(program.fault == "");
}

TEST_CASE("a failed check ends the run, unless the flags are not the scenario's") {
  const std::string text = "steps:\n  - {new: 1K, as: a}\n  - {check: a, in: old}\n";
  CHECK(has(Program{text}.fault, "s:4:5: The check fails: 'a' should be in the old generation, but is in eden."));
  const Program overridden{text, {.flags = {"-XX:SurvivorRatio=2"}}};
  CHECK(overridden.fault == "");
  CHECK(has(overridden.said, "with these flags it is in eden"));
}

TEST_CASE("faults at run time name the step and the place") {
  const std::string start = "classes: {Node: {next: ref}}\nsteps:\n  - {new: Node, as: a}\n";
  CHECK(has(Program{start + "  - {new: 1K, as: a.next.next}"}.fault, "s:5:5: 'a.next' is null"));
  CHECK(has(Program{start + "  - {new: 1K, as: a.next}\n  - drop: a.next[0]"}.fault,
            "'a.next' holds a byte[] from line 5"));
  CHECK(has(Program{start + "  - list: l\n  - drop: l[random]"}.fault, "there are 0 elements"));
}

TEST_CASE("an OutOfMemoryError leaves scopes and half-built objects behind") {
  const Program program{R"(
classes: {Node: {left: ref, right: ref, a: long, b: long, c: long, d: long, e: long, f: long}}
steps:
  - gc
  - try:
      - scope: [{new: 70M, as: local}, {tree: Node, depth: 25, as: tree}, {print: never}]
    catch: [{print: caught}]
  - gc
  - new: 2147483647
)"};
  CHECK(program.printed == "caught;");
  CHECK(program.growth() <= 0);
  CHECK(program.end.error == "Requested array size exceeds VM limit");
}

TEST_CASE("threads overlap in time and have their own variables") {
  const Program program{R"(
steps:
  - list: shared
  - threads: 3
    steps: [{list: own}, {new: 100, count: 50000, into: own}, {new: 1, into: shared}, {sleep: 1s}, {print: "${own.size}"}]
  - print: started
  - join
  - print: "${shared.size}"
)"};
  CHECK(program.printed == "started;50000;50000;50000;3;");
  CHECK(program.seconds < 1.5);
  CHECK(has(Program{"steps: [{repeat: 2, steps: [{threads: 4000, steps: [{sleep: 1h}]}]}]"}.fault,
            "At most 4096 threads"));
}

TEST_CASE("a critical section holds a collection back") {
  const Program program{
      "steps: [{threads: 1, steps: [{critical: 2s}]}, {new: 1K, count: 20K}, {gc: heap-dump}, join, {gc: heap-dump}]"};
  CHECK(program.pauses.front().cause == causes::gc_locker);
  CHECK(program.pauses.front().start > 2 * second);
  CHECK(program.pauses.back().cause == causes::heap_dump);
}

TEST_CASE("loops end on time, even when nothing in them takes any") {
  CHECK(Program{"steps: [{for: 10s, steps: [{sleep: 1s}]}]"}.seconds == doctest::Approx(10).epsilon(0.01));
  CHECK(Program{"steps: [{for: 2h, steps: []}]"}.seconds == doctest::Approx(7200).epsilon(0.001));
  for (const char* steps : {"[{repeat: forever, steps: [{sleep: 0ms}]}]",
                            "[{repeat: 1M, steps: [{repeat: 1M, steps: [{repeat: 1M, steps: []}]}]}]",
                            "[{repeat: 1, extendable: true, steps: [{sleep: 1s}]}]"}) {
    const Program program{std::string{"steps: "} + steps, {.until = 600 * second}};
    CHECK(program.end.outcome == Outcome::stopped);
    CHECK(program.seconds == doctest::Approx(600).epsilon(0.001));
  }
  CHECK(has(Program{"steps: [{repeat: forever, steps: []}]"}.fault, "never gets past this step"));
}

TEST_CASE("a service allocates at its rate, and keeps rate times lifetime alive") {
  for (const int milliseconds : {1, 7, 30, 150, 2000}) {
    CAPTURE(milliseconds);
    const Program program{fmt::format(
        "steps: [{{rate: 1K/s, for: 1ms}}, gc, {{rate: 20M/s, for: 60s, lifetimes: {{0: 50%, {}ms: 50%}}}}]",
        milliseconds)};
    CHECK(program.end.allocated == doctest::Approx(1200 * MB).epsilon(0.01));
    double copied = 0;
    for (const PauseRecord& pause : program.pauses) copied += static_cast<double>(pause.survived + pause.promoted);
    // A longer life than eden takes to fill is copied more than once.
    if (milliseconds < 800)
      CHECK(copied / (program.pauses.size() - 1) == doctest::Approx(10.0 * MB * milliseconds / 1000).epsilon(0.1));
  }
}

TEST_CASE("a service's objects die on time after their phase, and a leak stays") {
  for (const char* size : {"100..400", "300K..500K"}) {
    const std::string phase = fmt::format(
        "steps: [gc, {{rate: 2M/s, to: 6M/s, for: 10s, size: {}, lifetimes: {{20s: 50%, forever: 50%}}}}, ", size);
    CHECK(Program{phase + "gc]"}.growth() == doctest::Approx(40 * MB).epsilon(0.05));
    CHECK(Program{phase + "{sleep: 21s}, gc]"}.growth() == doctest::Approx(20 * MB).epsilon(0.05));
  }
}

TEST_CASE("testgc allocates what the real Properties and strings take on each JDK") {
  // Measured on the real classes: bytes allocated for each record, and kept, without its slot in the list.
  constexpr PerJdk<double> allocated{520, 344, 344, 344};
  constexpr PerJdk<double> kept{288, 344, 344, 344};
  const std::string source = load_scenario("testgc").source;
  std::string one_batch = source + "  - gc\n";
  one_batch.replace(one_batch.find("repeat: 60"), 10, "repeat: 1");
  one_batch.replace(one_batch.find("  - list:"), 0, "  - gc\n");
  std::string no_batch = one_batch;
  no_batch.replace(no_batch.find("repeat: 1"), 9, "repeat: 0");
  for (const Jdk jdk : all_jdks) {
    const Request request{.jdk = jdk, .flags = {"-XX:+UseSerialGC"}};
    const Bytes for_loading = Program{parse_scenario(no_batch, "s"), request}.end.allocated;
    const Program batch{parse_scenario(one_batch, "s"), request};
    CHECK(batch.growth() / 10000 == doctest::Approx(kept[jdk]).epsilon(0.03));
    CHECK(static_cast<double>(batch.end.allocated - for_loading) / 10000 ==
          doctest::Approx(allocated[jdk]).epsilon(0.05));

    const Program whole{load_scenario("testgc"), request};
    CHECK(whole.end.outcome == Outcome::finished);
    CHECK(std::ranges::count(whole.pauses, PauseKind::full, &PauseRecord::kind) > 0);
  }
}

}  // namespace
}  // namespace gcsim
