// What must hold for every registered collector, on random programs. GCSIM_SEEDS sets how many.
#include <doctest/doctest.h>

#include <optional>

#include "sim/heap/reachability.h"
#include "tests/support/random_program.h"
#include "tests/support/run.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

class Inspector final : public Listener {
 public:
  /// How many objects of each site the program can still reach when it ends.
  std::optional<std::map<SiteId, std::uint64_t>> reachable;
  std::size_t unreachable = 0;
  bool watches = false;

  using Listener::on;
  bool watches_objects() const override { return watches; }

  void on(const RunStarted& event) override {
    heap_ = &event.heap;
    map_ = &event.map;
  }

  void on(const PauseEnded& event) override {
    const HeapUsage& usage = event.pause.after;
    Bytes used = 0;
    for (const Area& area : map_->areas()) used += area.role == Role::to_space ? 0 : area.used;
    // Spaces count bytes. Regions and pages may count as used from end to end.
    REQUIRE(usage.total.used >= used);
    if (usage.to.capacity > 0) {
      REQUIRE(usage.total.used == used);
      REQUIRE(usage.total.used == usage.eden.used + usage.from.used + usage.old.used + usage.humongous.used);
    }
    REQUIRE(usage.total.used <= usage.total.capacity);
    REQUIRE(usage.total.capacity <= usage.total.reserved);
    REQUIRE(event.pause.duration >= 0);
  }

  void on(const Printed&) override {
    const Reachability trace{*heap_};
    unreachable = heap_->objects.count() - trace.reached().size();
    reachable.emplace();
    for (const ObjectId id : trace.reached()) {
      if (!trace.reaches_strongly(id)) break;
      const Object& object = (*heap_)[id];
      // When cohorts and finalizers go depends on the collector's timing.
      if (object.kind == Kind::cohort || object.kind == Kind::finalizer || object.site == jvm_site) continue;
      ++(*reachable)[object.site];
    }
  }

 private:
  const Heap* heap_ = nullptr;
  const HeapMap* map_ = nullptr;
};

}  // namespace

TEST_CASE("nothing reachable is lost, full collections free the rest, and the sizes add up") {
  std::size_t finished = 0;
  std::size_t runs = 0;
  for (std::int64_t seed = 1; seed <= seeds(); ++seed) {
    const std::string program = random_program(seed);
    std::optional<std::map<SiteId, std::uint64_t>> expected;
    for (const CollectorOnJdk& subject : every_collector()) {
      INFO("seed ", seed, ", ", subject.name(), ", ", random_flags(seed), "\n", program);
      Inspector inspector;
      try {
        run(subject.request(random_flags(seed)), program, {&inspector});
      } catch (const JvmRefusal&) {
        continue;  // Some collectors cannot start in the smallest heaps.
      } catch (const std::logic_error& error) {
        FAIL(std::string{error.what()});
      }
      ++runs;
      if (!inspector.reachable) continue;
      ++finished;
      const bool keeps_loaders = subject.collector->choice.name == "zgc" && subject.jdk == Jdk::v11 &&
                                 program.find("load-classes") != std::string::npos;
      if (!subject.collector->leaks_cycles && !keeps_loaders) CHECK(inspector.unreachable == 0);
      if (!expected) expected = inspector.reachable;
      CHECK(inspector.reachable == expected);
    }
  }
  // The others ran out of memory, which is worth testing too but must not be all that is tested.
  CHECK(finished > runs / 2);
}

TEST_CASE("watching objects leaves the log as it is") {
  const std::string program = random_program(3);
  for (const CollectorOnJdk& subject : every_collector()) {
    INFO(subject.name());
    Inspector inspector;
    inspector.watches = true;
    const Request request = subject.request("-Xms64m -Xmx64m");
    const bool same = run_unverified(request, program, {&inspector}).log == run_unverified(request, program).log;
    CHECK(same);
  }
}

TEST_CASE("a long leak of cohorts keeps its bytes in few records") {
  constexpr std::string_view leak = R"(
flags: -Xms64m -Xmx64m -XX:MarkSweepDeadRatio=0
steps: [{rate: 20M/s, for: 1000s, lifetimes: {1ms: 99.9%, forever: 0.1%}}, gc, gc, gc]
)";
  for (const std::string name : {"serial", "parallel", "cms", "g1"}) {
    INFO(name);
    const Recording result = run(Request{.collector = name}, leak);
    CHECK(result.records < 4000);
    CHECK(result.pauses.back().after.total.used == doctest::Approx(20.25 * MB).epsilon(0.02));
  }
}
