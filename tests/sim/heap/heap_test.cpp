#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "sim/base/random.h"
#include "sim/heap/card_table.h"
#include "sim/heap/verifier.h"

using namespace gcsim;

namespace {

struct SmallHeap {
  Heap heap{Layout{}, Tlabs{{}}, Metaspace{{}}};
  Space space{.end = MB};

  ObjectId add(const Shape& shape) {
    space.objects.push_back(heap.objects.create(shape, space.allocate(shape.size).address));
    return space.objects.back();
  }
  void verify() const {
    const Area area = Area::of(space, Role::plain, "space");
    verify_heap(heap, {&area, 1});
  }
};

}  // namespace

TEST_CASE("the generator draws what java.util.Random draws") {
  Random random{42};
  CHECK(random.below(10) == 0);
  CHECK(random.below(10) == 3);
  CHECK(random.below(10) == 8);
  CHECK(Random{42}.fraction() == 0.7275636800328681);
}

// The totals of 100,000 draws from `new Random(7)`, on JDK 21. The large bounds reject up to half of their draws.
TEST_CASE("the generator agrees with java.util.Random on every kind of bound and probability") {
  const auto total = [](auto draw) {
    Random random{7};
    std::uint64_t sum = 0;
    for (int i = 0; i < 100'000; ++i) sum += draw(random);
    return sum;
  };
  const std::vector<std::pair<std::uint32_t, std::uint64_t>> by_bound{{1, 0},
                                                                      {2, 49972},
                                                                      {3, 100121},
                                                                      {1000, 50061941},
                                                                      {65536, 3276043085},
                                                                      {1000003, 49922645878},
                                                                      {1073741824, 53675505950520},
                                                                      {1073741825, 53595760678731},
                                                                      {1500000000, 74916164550612},
                                                                      {2147483647, 107351011950941}};
  for (const auto& each : by_bound) {
    CHECK(total([&](Random& random) { return random.below(each.first); }) == each.second);
  }
  const std::vector<std::pair<double, std::uint64_t>> by_probability{{0.0, 0},     {0.0001, 7},   {0.15, 14791},
                                                                     {0.5, 49780}, {0.97, 96990}, {1.0, 100000}};
  for (const auto& each : by_probability) {
    CHECK(total([&](Random& random) { return random.comes_true(Random::Odds::of(each.first)); }) == each.second);
  }
}

TEST_CASE("objects have HotSpot's sizes") {
  const Layout narrow = Layout::of(true, true);
  CHECK(narrow.instance(0, 0, 0).size == 16);
  CHECK(narrow.instance(4, 0, 0).size == 16);
  CHECK(narrow.instance(0, 2, 0).size == 24);
  CHECK(narrow.primitive_array(1, 2 * MB, 0).size == 2 * MB + 16);
  CHECK(narrow.reference_array(11, 0).size == 64);
  CHECK(narrow.reference_object(Kind::soft_reference, 0).size == 40);

  const Layout wide = Layout::of(false, false);
  CHECK(wide.instance(0, 2, 0).size == 32);
  CHECK(wide.reference_array(11, 0).size == 112);
}

TEST_CASE_FIXTURE(SmallHeap, "a sweep frees the unmarked, and a record that is used again has null slots") {
  const ObjectId kept = add(heap.layout.instance(0, 1, 0));
  for (std::uint32_t slots = 1; slots < 20; ++slots) {
    for (int i = 0; i < 500; ++i) {
      const std::span array = heap[add(heap.layout.reference_array(slots, 0))].slots();
      REQUIRE(std::ranges::count(array, null) == slots);
      std::ranges::fill(array, kept);
    }
    verify();
    heap.objects.follow(0, space.objects.back());
    heap.objects.mark(kept);
    heap.objects.sweep(space.objects);

    CHECK(space.objects == ObjectList{kept});
    CHECK(heap.objects.count() == 1);
    CHECK(heap.objects.followed(0) == null);
  }
}

TEST_CASE_FIXTURE(SmallHeap, "both halves of a split cohort stay reachable") {
  const ObjectId cohort = add({4800, 1, Kind::cohort});
  heap[cohort].member_size() = 48;
  heap.roots.stack = {cohort};
  const ObjectId rest = heap.objects.split(cohort, 480);
  space.objects.push_back(rest);

  CHECK(heap[cohort].members() == 10);
  CHECK(heap[rest].members() == 90);
  CHECK(Reachability{heap}.path_to(rest).size() == 2);
  verify();
}

TEST_CASE_FIXTURE(SmallHeap, "sorting by address merges any number of runs") {
  for (int i = 0; i < 1000; ++i) add(heap.layout.instance(0, 0, 0));
  Random random{1};
  for (const unsigned swaps : {0, 1, 7, 3000}) {
    ObjectList shuffled = space.objects;
    for (unsigned i = 0; i < swaps; ++i) std::swap(shuffled[random.below(1000)], shuffled[random.below(1000)]);
    heap.objects.sort_by_address(shuffled);
    CHECK(shuffled == space.objects);
  }
}

TEST_CASE("freed ids are used again, and never while their objects live") {
  ObjectTable objects;
  ObjectList list;
  Random random{2};
  for (int round = 0; round < 200; ++round) {
    for (unsigned born = random.below(3000); born > 0; --born) list.push_back(objects.create({16, born % 5}, 0));
    const unsigned one_in = 2 + random.below(300);
    for (const ObjectId id : list) objects.set_mark(id, random.below(one_in) == 0);
    ObjectList sorted = list;
    std::ranges::sort(sorted);
    REQUIRE(std::ranges::adjacent_find(sorted) == sorted.end());
    REQUIRE(std::ranges::count(sorted, null) == 0);
    objects.sweep(list);
    REQUIRE(objects.count() == list.size());
  }
  CHECK(objects.id_limit() < 10'000);
}

TEST_CASE_FIXTURE(SmallHeap, "the verifier finds what a collector can get wrong") {
  const ObjectId holder = add(heap.layout.instance(0, 1, 0));
  const ObjectId child = add(heap.layout.primitive_array(1, 100, 0));
  heap[holder].slots()[0] = child;
  heap.roots.stack = {holder};
  verify();

  SUBCASE("a lost object") {
    heap.objects.mark(holder);
    heap.objects.sweep(space.objects);
    CHECK_THROWS_AS(verify(), LostObject);
  }
  SUBCASE("an overlap") {
    heap[child].address = 8;
    CHECK_THROWS_AS(verify(), std::logic_error);
  }
  SUBCASE("a leaked record") {
    heap.objects.create(heap.layout.instance(0, 0, 0), 0);
    CHECK_THROWS_AS(verify(), std::logic_error);
  }
}

TEST_CASE_FIXTURE(SmallHeap, "the cards of an array cover each slot once") {
  add(heap.layout.primitive_array(1, 100, 0));
  const ObjectId array = add(heap.layout.reference_array(1000, 0));
  CardTable table;
  for (int pass = 0; pass < 20; ++pass) {
    for (std::uint32_t slot = 0; slot < 1000; ++slot) table.dirty(heap.layout, array, heap[array], slot);
  }
  std::uint32_t next = 0;
  for (const DirtyCard& card : table.take()) {
    const auto slots = card.slots(heap.layout, heap[array]);
    CHECK(slots.first == next);
    next = slots.end;
  }
  CHECK(next == 1000);
  CHECK(table.take().empty());
}

TEST_CASE_FIXTURE(SmallHeap, "a card is dirty again after each pause, however many others are") {
  const ObjectId array = heap.objects.create(heap.layout.reference_array(1'000'000, 0), 0);
  CardTable table;
  Random random{3};
  for (const unsigned stores : {10, 300, 40'000, 40'000, 10}) {
    std::set<DirtyCard> expected;
    for (unsigned i = 0; i < stores; ++i) {
      const std::uint32_t slot = random.below(1'000'000);
      table.dirty(heap.layout, array, heap[array], slot);
      expected.insert(DirtyCard::of(heap.layout, array, heap[array], slot));
    }
    CHECK(std::ranges::equal(table.take(), expected));
  }
}

TEST_CASE("cards come out in order and once each, however many were in order already") {
  Random random{5};
  for (const std::uint32_t count : {0U, 1U, 700U, 5000U, 40000U}) {
    for (const std::uint32_t range : {1U, 300U, 1U << 30}) {
      Cards cards;
      for (std::uint32_t i = 0; i < count; ++i) cards.push_back({random.below(range), random.below(range)});
      std::sort(cards.begin(), cards.begin() + random.below(count + 1));
      const std::set<DirtyCard> expected{cards.begin(), cards.end()};
      put_in_order(cards);
      CHECK(std::ranges::equal(cards, expected));
    }
  }
}

TEST_CASE("a sweep keeps and unmarks just the marked, in runs of any length") {
  Random random{3};
  ObjectTable objects;
  ObjectList list;
  for (int round = 0; round < 20; ++round) {
    while (list.size() < 3000) list.push_back(objects.create({.size = 16}, 0));
    ObjectList marked;
    bool marks = false;
    for (const ObjectId id : list) {
      marks ^= random.below(200) == 0;
      objects.set_old(id, round % 2 == 0);
      if (marks) objects.mark(marked.emplace_back(id));
    }
    objects.sweep(list);
    CHECK(list == marked);
    CHECK(objects.count() == marked.size());
    CHECK(std::ranges::none_of(list, [&](ObjectId id) { return objects.is_marked(id); }));
    CHECK(std::ranges::all_of(list, [&](ObjectId id) { return objects.is_old(id) == (round % 2 == 0); }));
  }
}

TEST_CASE("sweeping the young frees the same ids as sweeping their list") {
  std::array<ObjectTable, 2> tables;
  std::array<ObjectList, 2> born;
  for (std::size_t side = 0; side < 2; ++side) {
    Random random{9};
    ObjectTable& objects = tables[side];
    ObjectList young;
    for (int round = 0; round < 30; ++round) {
      for (int i = 0; i < 500; ++i) young.push_back(objects.create({.size = 128, .slots = random.below(18)}, 0));
      born[side].insert(born[side].end(), young.begin(), young.end());
      ObjectList survivors;
      for (const std::uint32_t one_in = 1 + random.below(200); const ObjectId id : young) {
        if (random.below(one_in) != 0) continue;
        objects.mark(id);
        objects.set_old(id, random.below(3) == 0);
        if (!objects.is_old(id)) survivors.push_back(id);
      }
      side == 0 ? objects.sweep(young) : objects.sweep_young(young.size());
      young = survivors;
    }
  }
  CHECK(born[0] == born[1]);
  CHECK(tables[0].count() == tables[1].count());
  CHECK(tables[1].id_limit() < born[1].size());
}

TEST_CASE("a leap of the generator is so many draws") {
  for (const std::uint64_t steps : {0, 1, 2, 7, 1000}) {
    Random drawing{42};
    Random leaping{42};
    for (std::uint64_t i = 0; i <= steps; ++i) drawing.below(2);
    leaping.skip(Random::Leap::over(steps).then(Random::Leap::over(1)));
    CHECK(leaping.fraction() == drawing.fraction());
  }
}

TEST_CASE("a page is fresh only once") {
  TouchedPages pages;
  CHECK(pages.touch(8 * KB, 8 * KB) == 8 * KB);
  CHECK(pages.touch(32 * KB, 1) == 4 * KB);
  CHECK(pages.touch(9 * KB, KB) == 0);
  CHECK(pages.touch(0, 64 * KB) == 52 * KB);
}

TEST_CASE("the largest TLABSize asks for all of eden") {
  Tlabs tlabs{{.fixed_size = UINT64_MAX}};
  tlabs.start_thread(8 * MB, UINT64_MAX);
  CHECK(tlabs.current.desired >= 8 * MB);
  CHECK(tlabs.current.desired < UINT64_MAX / 2);
}
