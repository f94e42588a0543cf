// What follows from a recipe as a whole. writer.cpp makes one, and runner.cpp follows it.
#include "sim/run/recipe/recipe.h"

#include <algorithm>

#include "sim/run/program_places.h"
#include "sim/run/recipe/scout.h"

namespace gcsim {

// Whether the root still holds what the pass found there, wherever an action needs that.
bool Recipe::can_read_in_place(RootIndex root, Name found) const {
  bool is_written = false;
  bool was_written_at_a_fork = false;
  for (const Action& action : actions_) {
    if (is_written && (action.value == found || action.holder == found)) return false;
    is_written |= action.verb == Verb::step || (action.verb == Verb::write_root && action.index == root);
    was_written_at_a_fork |= is_written && (action.verb == Verb::chance || action.verb == Verb::jump);
    if (action.verb == Verb::end) is_written = was_written_at_a_fork;
  }
  return true;
}

void Recipe::index_actions() {
  std::vector<Action> reads;
  std::erase_if(found_in_roots_, [&](const auto& entry) {
    const auto [name, root] = entry;
    if (can_read_in_place(root, name)) return false;
    reads.push_back({.verb = Verb::read_root, .value = name, .index = root});
    return true;
  });
  actions_.insert(actions_.begin(), reads.begin(), reads.end());

  const auto count_of = [&](auto... verbs) { return (std::ranges::count(actions_, verbs, &Action::verb) + ...); };
  only_wastes_ = count_of(Verb::waste_drawn) <= 1 &&
                 count_of(Verb::waste, Verb::waste_drawn, Verb::advance) + 1 == std::ssize(actions_);
  ids_.resize(shapes_.size());
  std::vector<unsigned> mentions(shapes_.size());
  std::vector<bool> holders(shapes_.size());
  for (const Action& action : actions_) {
    ++mentions[action.value];
    holders[action.holder] = true;
  }
  const bool allocates = count_of(Verb::allocate) > 0;
  for (std::size_t at = actions_.size(); at-- > 0;) {
    Action& action = actions_[at];
    const Verb verb = action.verb;
    action.shape = &shapes_[action.value];
    if (verb == Verb::chance || verb == Verb::jump) action.goal = &actions_[reads.size() + action.index];
    action.is_used = mentions[action.value] > 1 || holders[action.value];
    // New records push the array out of the host's cache.
    action.is_scouted = verb == Verb::pick && (holders[action.value] || (action.is_used && allocates));
    if (action.is_scouted) scouted_picks_.push_back(&action);
    action.draws =
        verb == Verb::pick || verb == Verb::draw_length || verb == Verb::waste_drawn || verb == Verb::chance ||
        verb == Verb::step ||
        (verb == Verb::locate && action.place->path[action.index].kind == step::Access::Kind::random_element) ||
        (verb == Verb::add && data_->bindings_[action.index].kind == Variable::Kind::random_cache);
    Scout::plan_from(action);
  }
}

void Recipe::refuse_too_many(std::uint64_t passes) const {
  if (keeps_every_pass_) data_->refuse_too_many(passes, {.size = most_.bytes_with_records});
}

std::uint64_t Recipe::passes_that_fit() const {
  Bytes room = data_->heap_.tlabs.current.room();
  std::uint64_t passes = UINT64_MAX;
  for (const auto& [list, slots] : most_.list_slots) {
    std::uint64_t free_slots = data_->room_in(list);
    // A list that is nearly full may grow once, if the TLAB has room for that too.
    if (free_slots < 2 * slots) {
      const std::uint32_t size = data_->size_of(list);
      const Shape grown = data_->grown_shape(list, static_cast<std::uint32_t>(size + free_slots));
      if (grown.size <= room) {
        room -= grown.size;
        free_slots = grown.slots - size;
      }
    }
    passes = std::min(passes, free_slots / slots);
  }
  return std::min(passes, passes_within(room));
}

// A pass that refills the TLAB or ends the loop goes object by object, so collections come at the very same point.
[[gnu::flatten]] std::uint64_t Recipe::run_bundled(std::uint64_t passes) const {
  Mutator& mutator = data_->mutator_;
  const Bundle& bundle = *bundle_;
  const Tlab& tlab = data_->heap_.tlabs.current;
  mutator.at_line(bundle.line);
  Bytes owed = 0;
  std::uint64_t done = 0;
  for (; done + 1 < passes && tlab.room() >= owed + most_.bytes && data_->room_in(bundle.collection) > 0; ++done) {
    const std::uint64_t members = (owed + bundle.kept) / bundle.member.size;
    owed = owed + bundle.kept - members * bundle.member.size;
    data_->collect_into(bundle.collection, [&] { return mutator.allocate_in_tlab(bundle.member, members); });
    for (const Shape& garbage : bundle.garbage) mutator.waste_in_tlab(garbage, 1);
  }
  if (owed > 0) mutator.allocate_garbage({.size = owed, .site = bundle.member.site});
  return done;
}

}  // namespace gcsim
