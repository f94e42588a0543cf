#include "sim/run/recipe/scout.h"

#include <algorithm>
#include <array>

namespace gcsim {
namespace {

constexpr std::size_t large_array = 2048;

}  // namespace

[[gnu::flatten]] std::uint64_t Recipe::Scout::go_ahead(std::uint64_t passes, bool is_first) const {
  if (is_first && !recipe_.used_picks_.empty()) return 1;
  const auto is_large = [](const Action* pick) { return pick->last_elements.size() >= large_array; };
  if (std::ranges::none_of(recipe_.used_picks_, is_large)) return passes;

  passes = std::min(passes, most_passes);
  std::array<const ObjectId*, most_picks> picks;
  const ObjectId** const end = draw(recipe_.data_->random_, passes, picks.data());
  const ObjectTable& objects = recipe_.data_->heap_.objects;
  for (const ObjectId* element : std::span{picks.data(), end}) {
    objects.prefetch_family(*element);
    objects.prefetch_flags(*element);
  }
  return passes;
}

const ObjectId** Recipe::Scout::draw(Random random, std::uint64_t passes, const ObjectId** picks) const {
  const Action* const first = recipe_.actions_.data();
  const ObjectId** const full = picks + most_picks;
  for (const Action* next = first;;) {
    const Action& action = *next->next_draw;
    next = &action + 1;
    if (const std::span elements = action.last_elements; action.is_used && elements.size() >= large_array) {
      __builtin_prefetch(*picks++ = &elements[random.below(elements.size())]);
      if (picks == full) return picks;
    } else if (action.verb == Verb::end) {
      if (action.hands_back() || --passes == 0) return picks;
      next = first;
    } else if (action.verb == Verb::chance) {
      if (!action.comes_true(random)) next = action.goal;
    } else if (action.verb == Verb::step) {
      return picks;
    } else {
      random.skip();
    }
  }
}

}  // namespace gcsim
