// Recipes and folded subtrees must leave the graph that the plain steps would. GCSIM_SEEDS sets how many loops are
// drawn.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <array>

#include "sim/base/random.h"
#include "sim/heap/heap.h"
#include "tests/support/random_program.h"
#include "tests/support/run.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

/// Sums up all that the variables lead to, whatever its ids and addresses, at each pause and each `print`.
class Fingerprints final : public Listener {
 public:
  std::vector<std::uint64_t> at_pauses;
  std::vector<std::uint64_t> at_prints;
  std::vector<Bytes> kept;  ///< By each pause, with the garbage that dead old objects hold.
  std::size_t most_records = 0;
  bool watches = false;

  using Listener::on;
  bool watches_objects() const override { return watches; }
  void on(const RunStarted& event) override { heap_ = &event.heap; }
  void on(const Printed&) override { at_prints.push_back(fingerprint(false)); }
  void on(const PauseEnded& ended) override { kept.push_back(ended.pause.after.total.used); }
  void on(const PauseBegan&) override {
    at_pauses.push_back(fingerprint(true));
    most_records = std::max(most_records, heap_->objects.count());
  }

 private:
  // Sizes, and which references have been cleared, differ between collectors.
  std::uint64_t fingerprint(bool exactly) const {
    std::vector<std::uint64_t> numbers(heap_->objects.id_limit());
    std::uint64_t count = 0;
    std::uint64_t sum = 0;
    for (ObjectList pending = heap_->roots.stack; !pending.empty();) {
      const ObjectId id = pending.back();
      pending.pop_back();
      const Object& object = (*heap_)[id];
      if (id != null && object.site != jvm_site && numbers[id] == 0) {
        numbers[id] = ++count;
        sum = sum * 31 + (exactly ? object.size() : 0) + object.site;
        if (exactly || !object.is_reference())
          pending.insert(pending.end(), object.slots().begin(), object.slots().end());
      }
      sum = sum * 31 + numbers[id];
    }
    return sum;
  }

  const Heap* heap_ = nullptr;
};

// `$` is a, b or c, which always hold a Node. `x` may hold anything.
constexpr std::array<std::string_view, 69> moves{
    "{new: Node, as: $}",
    "{new: Node, as: $}",
    "{new: Node, as: $.left}",
    "{new: 10..900, as: $.data}",
    "{set: $, to: $}",
    "{set: $.left, to: $}",
    "{set: x, to: $.left}",
    "{set: $.data, to: x}",
    "{drop: x}",
    "{drop: [$.left, x]}",
    "{add: $, into: ring}",
    "{add: x, into: lottery}",
    "{new: 8..99, into: lottery}",
    "{new: 50, count: 2, into: ring}",
    "{chance: 0.05, then: [{add: $, into: all}]}",
    "{set: x, to: 'ring[random]'}",
    "{set: 'lottery[random]', to: $}",
    "{new: 'Object[4]', as: x}, {set: 'x[3]', to: $}, {new: Node, as: 'x[0]'}",
    "{new: 'Object[2..12]', as: x}, {new: 8, as: 'x[1]'}, {set: 'x[random]', to: $}",
    "{tree: Node, depth: 2, as: $}",
    "{tree: Node, depth: 3, as: x}, {set: $, to: x.left.data}, {drop: x.right.right}",
    "{tree: Link, depth: 5, as: x}, {set: x, to: x.next.next}",
    "{tree: Node, depth: 2}",
    "{new: 100, count: 3}",
    "{new: 20..200, count: 2}",
    "{new: 5K}",
    "{new: Node, as: $.right}, {set: $.data, to: $.left}, {set: x, to: $.right}",
    "{set: $.left, to: $.data}",
    "{add: 'ring[random]', into: lottery}",
    "{set: 'ring[3]', to: $}, {add: $, into: ring}, {set: x, to: 'ring[3]'}",
    "{set: 'all[0]', to: $}, {set: 'all[random]', to: $}, {set: $, to: 'all[0]'}",
    "{new: 'Object[40]', as: x}, {set: 'x[random]', to: $}, {set: $.data, to: 'x[39]'}, {set: x, to: 'x[2]'}",
    "{chance: 0.01, then: [{clear: all}, {add: a, into: all}]}",
    "{weak: $, into: ring}, {add: $, into: all}",
    "{new: Node, as: x}, {weak: x}, {phantom: $, as: $.data}, {add: $, into: all}",
    "{weak: 'all[random]', into: lottery}",
    "{new: Node, as: x}, {set: x.left, to: $}, {set: x.right, to: 'ring[random]'}, {drop: x}",
    "{set: 'ring[random]', to: $}, {set: 'lottery[random]', to: $}",
    "{new: Wide, as: x}, {set: x.j, to: $}, {set: wide.j, to: x}, {set: x, to: wide.a}",
    "{set: wide.a, to: $}, {set: wide.i, to: wide.j}, {drop: [wide.b, wide.c, wide.d, wide.e, wide.f, wide.g, wide.h]}",
    "{set: wide.k, to: wide.l}, {set: wide.m, to: wide.n}, {set: wide.o, to: $}",
    "{chance: 0.5, then: [{new: Link, as: mixed}], else: [{new: Other, as: mixed}]}, {set: mixed.next, to: $}, "
    "{set: $.data, to: mixed}, {set: last.next, to: last.next}, {set: last.next, to: $}, {set: last, to: mixed}",
    "{scope: [{new: Node, as: local}, {set: local.left, to: $}, {chance: 0.2, then: [{set: $.data, to: local}]}]}",
    "{new: 8, count: 100, into: ring}, {set: x, to: 'ring[random]'}",
    "{chance: 0.03, then: [{new: Node, count: 90, into: all}]}",
    "{drop: ['ring[random]', $.right]}",
    "{new: Node, count: 70, as: 'ring[random]'}",
    "{try: [{new: 300, as: x}]}",
    "{list: row}, {add: $, into: row}, {new: 8..80, count: 12, into: row}, {chance: 0.1, then: [{add: row, into: "
    "ring}]}",
    "{list: row}, {repeat: 11, steps: [{new: Node, as: x}, {add: x, into: row}]}, {set: $, to: 'row[random]'}",
    "{list: row}, {add: x, into: row}, {set: 'row[0]', to: $}, {set: $.data, to: row}, {drop: row}",
    "{list: row}, {add: $, into: row}, {add: a, into: ring}, {clear: row}, {set: x, to: row}",
    "{add: $, into: batch}, {chance: 0.02, then: [{set: x, to: batch}, {list: batch}]}",
    "{cache: few, slots: 3}, {new: 8, count: 4, into: few}, {set: x, to: 'few[0]'}",
    "{chance: 0.002, then: [{print: rare}]}",
    "{chance: 0.001, then: [{scope: [{new: 8, as: own}, {repeat: 2, steps: [{set: x, to: own}, gc, {new: 9, as: "
    "own}]}]}]}",
    "{chance: 0.003, then: [{repeat: 100, steps: [{new: 2K, as: $.data}]}]}",
    "{repeat: 10, steps: [{chance: 0.3, then: [{new: Node, as: $}], else: [{set: $.left, to: $}]}]}",
    "{add: $, into: recent}",
    "{new: Node, as: x}, {new: 8..80, as: x.data}, {set: x.left, to: $}, {add: x, into: recent}",
    "{new: 'Object[1..20]', count: 35, into: recent}",
    "{tree: Link, depth: 40, into: recent}, {soft: $, into: recent}",
    "{add: 'ring[random]', into: recent}, {new: 20..200, count: 300}",
    "{since-jdk: 8, then: [{new: Node, as: $}], else: [{set: $.left, to: $}]}",
    "{repeat: 100, steps: [{new: 8..24, as: x}, {add: x, into: recent}]}",
    "{new: Node, as: x}, {new: 'Object[9]', as: x.data}, {new: 8, count: 3, as: 'x.data[random]'}, {set: $.data, to: "
    "'x.data[2]'}",
    "{new: Node, as: x}, {new: Node, as: $}, {set: x.left, to: $}, {set: x.left, to: x}, {set: $.data, to: x}",
    "{new: Node, as: x}, {set: x.left, to: $}, {set: x.right, to: $}, {set: x.data, to: $}, {set: $, to: x}",
    "{new: 'Object[1..30]', as: x}, {set: 'x[random]', to: $}, {set: $.data, to: 'x[random]'}",
};

std::string some_steps(Random& random, unsigned count, unsigned forks) {
  std::string text;
  for (; count > 0; --count) {
    if (forks > 0 && random.below(5) == 0) {
      const std::string first = some_steps(random, 1 + random.below(3), --forks / 2);
      text += random.below(4) == 0 ? fmt::format("{{repeat: 3, steps: [{}]}}, ", first)
                                   : fmt::format("{{chance: 0.{}, then: [{}], else: [{}]}}, ", 1 + random.below(9),
                                                 first, some_steps(random, random.below(3), 0));
      continue;
    }
    for (const char letter : moves[random.below(moves.size())]) text += letter == '$' ? "abc"[random.below(3)] : letter;
    text += ", ";
  }
  return text;
}

// A `say` in every pass rules a recipe out. The lists are read, so no pass is bundled.
std::string loop_of(const std::string& body, bool step_by_step) {
  return fmt::format(R"(
classes:
  Node: {{left: ref, right: ref, data: ref}}
  Link: {{next: ref}}
  Other: {{first: ref, next: ref}}
  Wide: {{a: ref, b: ref, c: ref, d: ref, e: ref, f: ref, g: ref, h: ref, i: ref, j: ref,
         k: ref, l: ref, m: ref, n: ref, o: ref}}
steps:
  - {{new: Wide, as: wide}}
  - {{new: Other, as: last}}
  - {{drop: last.first}}
  - {{cache: ring, slots: 70}}
  - {{cache: recent, slots: 50}}
  - {{cache: lottery, slots: 90, evict: random}}
  - {{new: 'Object[1]', as: x}}
  - list: all
  - list: batch
  - {{repeat: 2, steps: [{{new: Node, as: a}}, {{new: Node, as: b}}, {{new: Node, as: c}}, {{add: a, into: all}}]}}
  - {{repeat: 4500, steps: [{}{{new: 900}}{}]}}
  - print: done
  - {{set: x, to: 'all[0]'}}
  - {{set: x, to: 'ring[0]'}}
  - {{set: x, to: 'lottery[0]'}}
  - {{set: x, to: 'recent[0]'}}
  - {{set: x, to: batch}}
  - gc
)",
                     body, step_by_step ? ", {say: ''}" : "");
}

// Only the last step, which comes too late to matter, lets the trees reach the heap.
std::string trees(bool folded) {
  return fmt::format(
      R"(
classes: {{Node: {{left: ref, right: ref}}, Wide: {{one: ref, two: ref, three: ref}}}}
steps:
  - {{tree: Node, depth: 15, as: lasting}}
  - repeat: 40
    steps:
      - {{tree: Node, depth: 13, as: brief}}
      - {{tree: Wide, depth: 8, as: wide}}
      - {{tree: Node, depth: 12}}
      - {{chance: 0.3, then: [{{set: part, to: brief.right.left.right}}, {{new: 99, as: part.left.left}}]}}
      - {{chance: 0.3, then: [{{drop: [brief.left, wide.two.three]}}, {{new: 40K, as: lasting.left.right.left}}]}}
      - {{chance: 0.5, then: [{{drop: wide}}]}}
  - gc
  - print: done
  - {{new: Node, as: holder}}
{})",
      folded ? "" : "  - {weak: lasting}\n  - {set: holder.left, to: part}\n  - {set: holder.left, to: wide}\n");
}

}  // namespace

TEST_CASE("a recipe leaves the graph that its steps would, at every collection") {
  const std::vector<CollectorOnJdk> subjects = every_collector();
  std::size_t spared = 0;
  for (std::int64_t seed = 1; seed <= 5 * seeds(); ++seed) {
    Random random{seed * 7919};
    const std::string body = some_steps(random, 1 + random.below(8), 3);
    const CollectorOnJdk& other = subjects[static_cast<std::size_t>(seed) % subjects.size()];
    INFO(body, other.name());
    Fingerprints steps;
    Fingerprints recipe;
    Fingerprints elsewhere;
    const Request serial{
        .flags = {"-XX:+UseSerialGC -Xms64m -Xmx64m -Xmn2m -XX:MaxTenuringThreshold=0 -XX:MarkSweepDeadRatio=0"}};
    const Bytes allocated = run(serial, loop_of(body, true), {&steps}).end.allocated;
    CHECK(run(serial, loop_of(body, false), {&recipe}).end.allocated == allocated);
    CHECK(recipe.at_pauses == steps.at_pauses);
    CHECK(recipe.at_prints == steps.at_prints);
    CHECK(recipe.kept == steps.kept);
    CHECK(steps.at_pauses.size() > 2);
    spared += recipe.most_records < steps.most_records ? 1 : 0;

    elsewhere.watches = seed % 2 == 0;
    run(other.request("-Xms64m -Xmx64m -Xmn2m"), loop_of(body, false), {&elsewhere});
    CHECK(elsewhere.at_prints == steps.at_prints);
  }
  CHECK(spared > 20);
}

TEST_CASE("scopes, lists, rare steps and many chances all leave a loop its recipe") {
  for (const std::string_view steps : {
           "{new: Node, as: x}, {set: x.left, to: a}, {set: a, to: x}",
           "{scope: [{new: Node, as: local}]}",
           "{list: row}, {new: 8, count: 12, into: row}",
           "{chance: 0.001, then: [{print: rare}]}",
           "{repeat: 12, steps: [{chance: 0.5, then: [{set: a, to: b}]}]}",
       }) {
    const auto records = [&](bool step_by_step) {
      Fingerprints seen;
      const std::string body = fmt::format("{{repeat: 9, steps: [{{new: 8, as: x}}]}}, {}, ", steps);
      run(Request{.flags = {"-Xms64m -Xmx64m -Xmn4m"}, .collector = "serial"}, loop_of(body, step_by_step), {&seen});
      return seen.most_records;
    };
    CAPTURE(steps);
    CHECK(2 * records(false) < records(true));
  }
}

TEST_CASE("garbage that refers to an older object gets a record only under CMS, which marks from it") {
  const auto records = [](std::string_view collector) {
    Fingerprints seen;
    run(Request{.flags = {"-Xms64m -Xmx64m -Xmn2m"}, .collector = std::string{collector}},
        loop_of("{new: Node, as: x}, {set: x.left, to: a}, {drop: x}, {new: 8}, ", false), {&seen});
    return seen.most_records;
  };
  CHECK(records("cms") > records("serial") + 1000);
}

// Only the last step, which comes too late to matter, can make the cache one that another variable might read.
TEST_CASE("entries that a cache overwrites unseen get no record, and every pause finds the cache as it would be") {
  const auto program = [](bool is_copied) {
    return fmt::format(R"(
classes: {{Entry: {{key: ref, value: ref}}}}
steps:
  - {{cache: recent, slots: 700}}
  - list: kept
  - {{new: 0, count: 9400, into: kept}}
  - repeat: 250000
    steps:
      - {{new: Entry, as: entry}}
      - {{new: 8..900, as: entry.value}}
      - {{add: entry, into: recent}}
      - {{chance: 0.01, then: [{{add: entry, into: kept}}], else: [{{new: 8, count: 2, into: recent}}]}}
  - print: done
  - {{set: entry, to: '{}'}}
)",
                       is_copied ? "recent" : "recent[0]");
  };
  for (const CollectorOnJdk& subject : every_collector()) {
    if (!subject.collector->is_hotspots()) continue;
    INFO(subject.name());
    const Request request = subject.request("-Xms48m -Xmx48m -verbose:gc");
    Fingerprints all;
    Fingerprints spared;
    Fingerprints watched;
    watched.watches = true;
    run_unverified(request, program(true), {&all});
    const std::string log = run(request, program(false), {&spared}).log;
    CHECK(spared.at_pauses == all.at_pauses);
    CHECK(spared.at_prints == all.at_prints);
    // In so small a heap, the first ZGC is nearly always at work.
    const bool rests = subject.collector->choice.name != "zgc" || subject.jdk != Jdk::v11;
    CHECK((rests ? 2 : 1) * spared.most_records < all.most_records);
    CHECK(run_unverified(request, program(false), {&watched}).log == log);
  }
}

TEST_CASE("a full collection takes as long to step over garbage that has no record") {
  const auto duration = [](bool step_by_step) {
    const Request request{.flags = {"-Xms64m -Xmx64m"}, .collector = "serial"};
    return run(request, loop_of("{new: 8, count: 40, into: recent}, ", step_by_step)).pauses.back().duration;
  };
  CHECK(duration(false) == duration(true));
}

TEST_CASE("a folded tree is whole whenever a collector looks, and watching it changes nothing") {
  for (const CollectorOnJdk& subject : every_collector()) {
    if (!subject.collector->is_hotspots()) continue;
    INFO(subject.name());
    const Request request = subject.request("-Xms64m -Xmx64m -Xmn6m -verbose:gc");
    Fingerprints plain;
    Fingerprints folded;
    Fingerprints watched;
    watched.watches = true;
    run_unverified(request, trees(false), {&plain});
    const std::string log = run(request, trees(true), {&folded}).log;
    CHECK(folded.at_prints == plain.at_prints);
    CHECK(folded.most_records < plain.most_records);
    if (subject.collector->choice.name == "serial") CHECK(folded.at_pauses == plain.at_pauses);
    CHECK(run(request, trees(true), {&watched}).log == log);
  }
}

// A watcher hears of each object and each store, so it gets no short cut.
TEST_CASE("a list or cache that is filled or cleared in one piece gives the log that its single stores would") {
  const std::string program = R"(classes: {Link: {next: ref}}
steps:
  - {cache: ring, slots: 150000}
  - {cache: lottery, slots: 30000, evict: random}
  - repeat: 3
    steps: [{list: all}, {new: 8, count: 250000, into: all}, {new: 16, count: 100000, into: ring},
            {new: 0..20, count: 100000, into: all}, {tree: Link, depth: 90000, into: ring}, {clear: all},
            {new: 8..200, count: 30000, into: lottery}, {new: Link, count: 20000, into: lottery}]
)";
  for (const CollectorOnJdk& subject : every_collector()) {
    if (!subject.collector->is_hotspots() || subject.jdk == Jdk::v11 || subject.jdk == Jdk::v17) continue;
    INFO(subject.name());
    const Request request = subject.request("-Xms64m -Xmx64m -Xmn8m -verbose:gc");
    struct Watcher final : Listener {
      bool watches_objects() const override { return true; }
    } watcher;
    CHECK(run(request, program).log == run_unverified(request, program, {&watcher}).log);
  }
}

TEST_CASE("a dead tree whose top was promoted keeps its folded parts alive, as it would its nodes") {
  const Request request{.flags = {"-XX:+UseSerialGC -Xms64m -Xmx64m -Xmn6m -XX:MaxTenuringThreshold=0"}};
  const auto promoted = [&](bool folded) {
    std::vector<Bytes> sizes;
    for (const PauseRecord& pause : run_unverified(request, trees(folded)).pauses) sizes.push_back(pause.promoted);
    return sizes;
  };
  CHECK(promoted(true) == promoted(false));
}

TEST_CASE("threads that follow recipes keep what their steps would") {
  const auto kept = [](std::string_view say) {
    const Recording result = run(Request{.collector = "serial"}, fmt::format(R"(
flags: -Xms64m -Xmx64m -Xmn4m -XX:MarkSweepDeadRatio=0
classes: {{Link: {{next: ref, data: ref}}}}
steps:
  - list: all
  - threads: 3
    steps:
      - {{new: Link, as: head}}
      - {{repeat: 9000, steps: [{{new: Link, as: link}}, {{new: 300, as: link.data}}, {{set: link.next, to: head}},
                               {{set: head, to: link}}, {{new: Link, as: link}}, {{new: 200, as: link.data}}{}]}}
      - {{add: head, into: all}}
  - join
  - gc
)",
                                                                             say));
    return std::pair{result.end.allocated, result.pauses.back().after.total.used};
  };
  CHECK(kept("") == kept(", {say: ''}"));
  CHECK(kept("").second > 27000 * 344);
}
