// The load barrier, judged by a second record of every reference's address that shares nothing with the collector's.
#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "sim/heap/verifier.h"
#include "tests/support/random_program.h"
#include "tests/support/run.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

class AddressBook final : public Listener {
 public:
  std::map<std::string_view, std::size_t> seen;
  std::size_t stale_in_hand = 0;
  std::size_t wrong_forwardings = 0;
  std::size_t outlived_tables = 0;

  using Listener::on;
  bool watches_objects() const override { return true; }
  void on(const RunStarted& event) override { heap_ = &event.heap; }
  void on(const PauseBegan&) override { paused_ = true; }

  void on(const PauseEnded&) override {
    paused_ = false;
    heap_->roots.for_each([&](ObjectId root) { unknown_whereabouts_.erase(root); });
  }

  void on(const PhaseBegan& event) override {
    if (event.phase.name != "zgc_reset_relocation_set") return;
    const Reachability trace{*heap_};
    for (const ObjectId id : trace.reached()) {
      for (const auto& [slot, address] : addresses_[id]) {
        const ObjectId target = (*heap_)[id].slots()[slot];
        outlived_tables += target != null && address != address_of(target);
      }
    }
  }

  void on(const ObjectAction& action) override {
    ++seen[action.why];
    if (action.verb == ObjectAction::stored) {
      stale_in_hand += unknown_whereabouts_.contains(action.other);
      if (action.object != null) addresses_[action.object][action.slot] = address_of(action.other);
    } else if (action.verb == ObjectAction::moved) {
      unknown_whereabouts_.insert(action.object);
      if (!paused_) stale_in_hand += std::ranges::count(heap_->roots.stack, action.object);
    } else if (action.why.starts_with("zgc_healed")) {
      wrong_forwardings +=
          std::exchange(addresses_[action.object][action.slot], address_of(action.other)) != action.from;
      unknown_whereabouts_.erase(action.other);
    } else if (action.verb == ObjectAction::split) {
      addresses_[action.other][0] = std::exchange(addresses_[action.object][0], address_of(action.other));
    } else if (action.verb == ObjectAction::freed) {
      addresses_.erase(action.object);
      unknown_whereabouts_.erase(action.object);
    }
  }

  void check() const {
    CHECK(stale_in_hand == 0);
    CHECK(wrong_forwardings == 0);
    CHECK(outlived_tables == 0);
  }

 private:
  Address address_of(ObjectId id) const { return (*heap_)[id].address; }

  const Heap* heap_ = nullptr;
  bool paused_ = false;
  std::map<ObjectId, std::map<std::uint32_t, Address>> addresses_;
  std::set<ObjectId> unknown_whereabouts_;  ///< Moved, and no reference has the new address yet.
};

Request zgc(Jdk jdk, const std::string& flags) {
  return {.jdk = jdk, .flags = {"-XX:+UnlockExperimentalVMOptions -XX:+UseZGC " + flags}};
}

// Reads and shuffles scattered survivors without a break, so that it meets every phase.
constexpr std::string_view shuffler = R"(
steps:
  - {cache: table, slots: 3000}
  - repeat: 3000
    steps: [{new: 100, into: table}, {new: 2K, count: 2}]
  - repeat: 40000
    steps:
      - {set: held, to: "table[random]"}
      - {set: "table[random]", to: held}
      - {new: 100, as: "table[random]"}
      - {new: 8K}
)";

}  // namespace

TEST_CASE("the program never holds a stale reference, though the heap is full of them") {
  for (const Jdk jdk : {Jdk::v11, Jdk::v17, Jdk::v21}) {
    // The program stalls through the cycles of the smaller heap, and runs beside those of the larger.
    std::map<std::string_view, std::size_t> seen;
    for (const char* heap : {"-Xms96m -Xmx96m", "-Xms300m -Xmx300m"}) {
      AddressBook book;
      CHECK(run(zgc(jdk, heap), shuffler, {&book}).end.outcome == Outcome::finished);
      book.check();
      for (const auto& [why, times] : book.seen) seen[why] += times;
    }
    for (const std::string_view why : {"zgc_marked_on_load", "zgc_healed_on_load", "zgc_healed_by_marking",
                                       "zgc_moved_by_worker", "zgc_moved_as_root", "zgc_moved_by_barrier"}) {
      INFO(why);
      CHECK(seen[why] > 0);
    }
  }
}

TEST_CASE("cohorts that are cut at the end of a page keep their links right") {
  AddressBook book;
  run(zgc(Jdk::v17, "-Xmx40m"),
      "steps: [{threads: 3, steps: [{rate: 80M/s, for: 2s, size: 16..300, lifetimes: {1ms: 80%, 60ms: 18%, 2s: 2%}}]}]",
      {&book});
  book.check();
  CHECK(book.seen["zgc_healed_by_marking"] > 0);
}

TEST_CASE("no random program holds a stale reference") {
  std::size_t healed = 0;
  for (std::int64_t seed = 1; seed <= 10; ++seed) {
    INFO("seed ", seed);
    AddressBook book;
    run(seed % 2 == 0 ? zgc(Jdk::v11, "-Xmx56m") : zgc(Jdk::v21, "-Xmx20m"), random_program(seed), {&book});
    book.check();
    healed += book.seen["zgc_healed_by_marking"];
  }
  CHECK(healed > 0);
}

TEST_CASE("without the load barrier, the verifier notices a stale read") {
  constexpr std::string_view reads_after_a_move = R"(
classes: {Box: {content: ref}}
steps:
  - {new: Box, as: box}
  - {new: 100, as: box.content}
  - {new: 1K, count: 3000}
  - {new: 100, as: other}
  - gc
  - {set: other, to: box.content}
)";
  Request request = zgc(Jdk::v17, "-Xmx64m");
  CHECK(run(request, reads_after_a_move).end.outcome == Outcome::finished);
  request.broken_barrier = "load";
  CHECK_THROWS_WITH_AS(run(request, reads_after_a_move), doctest::Contains("stale reference"), LostObject);
}

TEST_CASE("without the load barrier, marking loses an object") {
  // Nothing is ever relocated, so only marking can go wrong.
  Request request = zgc(Jdk::v17, "-Xms256m -Xmx256m -XX:ZFragmentationLimit=100");
  CHECK_NOTHROW(run(request, shuffler));
  request.broken_barrier = "load";
  CHECK_THROWS_WITH_AS(run(request, shuffler), doctest::Contains("lost object"), LostObject);
}
