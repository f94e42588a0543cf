#include "collectors/cms/free_lists.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "sim/base/random.h"

namespace gcsim {
namespace {

constexpr Bytes smallest = 24;

TEST_CASE("a large request takes the best fit that leaves no sliver") {
  FreeLists lists{smallest};
  lists.add({10 * KB, 0});
  lists.add({4 * KB + 8, 20 * KB});
  lists.add({5 * KB, 30 * KB});
  CHECK(lists.take(4 * KB, 1).address == 30 * KB);
  CHECK(lists.free() == 15 * KB + 8);
  CHECK_FALSE(lists.take(11 * KB, 1));
}

TEST_CASE("a batch serves only its own size") {
  FreeLists lists{smallest};
  lists.add({16 * 1000, 0});
  CHECK(lists.take(1000, 16).address == 0);
  CHECK(lists.take(1000, 16).address == 1000);
  CHECK(lists.largest() == 1000);
  CHECK(lists.take(200, 16));
  CHECK_FALSE(lists.take(208, 16));
  CHECK(lists.take_from_larger_small(208));
}

TEST_CASE("blocks never overlap, and no byte is lost") {
  Random random{7};
  FreeLists lists{smallest};
  lists.add({MB, 0});
  std::vector<Block> taken;
  Bytes used = 0;
  for (int step = 0; step < 20'000; ++step) {
    if (random.below(5) < 2 && !taken.empty()) {
      std::swap(taken[random.below(static_cast<std::uint32_t>(taken.size()))], taken.back());
      lists.add(taken.back());
      used -= taken.back().size;
      taken.pop_back();
    } else if (const Block block = lists.take(smallest + word_size * random.below(400), 4)) {
      taken.push_back(block);
      used += block.size;
    }
    REQUIRE(used + lists.free() == MB);
  }
  std::ranges::sort(taken, {}, &Block::address);
  CHECK(std::ranges::adjacent_find(taken, [](Block a, Block b) { return a.end() > b.address; }) == taken.end());
}

}  // namespace
}  // namespace gcsim
