// A new object is a draft, until it turns out to need a record or to be garbage.
#include <algorithm>

#include "sim/run/program_places.h"
#include "sim/run/recipe/pass.h"

namespace gcsim {

Recipe::Name Recipe::Pass::name(const Shape& shape) {
  recipe_->shapes_.push_back(shape);
  return static_cast<Name>(recipe_->shapes_.size() - 1);
}

Recipe::Name Recipe::Pass::name_draft(const Shape& shape, std::uint64_t count) {
  constexpr std::uint32_t most_slots_followed = 32;
  const Name value = name(shape);
  for (std::uint32_t slot = 0; count == 1 && slot < std::min(shape.slots, most_slots_followed); ++slot) {
    slots_[{value, slot}] = null;
  }
  return value;
}

Recipe::Name Recipe::Pass::draft(const Shape& shape, std::uint64_t count) {
  const Name value = name_draft(shape, count);
  const auto objects = static_cast<std::uint32_t>(count);
  drafts_.push_back({.verb = Verb::allocate,
                     .step = step_,
                     .value = value,
                     .count = objects,
                     .records = shape.kind == Kind::soft_reference ? 0 : Object::records_for(shape.slots)});
  return value;
}

void Recipe::Pass::draw_length(Name array, const step::New& step) {
  if (recipe_->shapes_[array].kind == Kind::reference_array) drafts_.back().records = 0;
  emit({.verb = Verb::draw_length, .step = step_, .value = array, .length = data_->drawn_length(step)});
}

bool Recipe::Pass::is_draft(Name value) const { return std::ranges::count(drafts_, value, &Action::value) > 0; }

// A whole subtree is one draft until a step goes into it. Then it becomes its root, and a draft for each branch.
void Recipe::Pass::open_subtree(Name root) {
  const auto at = std::ranges::find(drafts_, root, &Action::value);
  if (at == drafts_.end() || at->count == 1) return;
  const Shape node = recipe_->shapes_[root];
  const std::uint32_t each = (std::exchange(at->count, 1) - 1) / node.slots;
  std::vector<Action> branches;
  for (std::uint32_t slot = 0; slot < node.slots; ++slot) {
    const Name branch = slots_[{root, slot}] = name_draft(node, each);
    branches.push_back(
        {.verb = Verb::allocate, .step = at->step, .value = branch, .count = each, .records = at->records});
    links_.insert(links_.begin(), {Verb::store, at->step, branch, slot, root});
  }
  drafts_.insert(at + 1, branches.begin(), branches.end());
}

std::set<Recipe::Name> Recipe::Pass::reachable_from(std::vector<Name> pending) const {
  std::set<Name> found;
  while (!pending.empty()) {
    const Name holder = pending.back();
    pending.pop_back();
    if (holder == null || !found.insert(holder).second) continue;
    const auto last = slots_.lower_bound({holder + 1, 0});
    for (auto link = slots_.lower_bound({holder, 0}); link != last; ++link) pending.push_back(link->second);
  }
  return found;
}

// Those that `wanted` or a variable leads to become objects, and the others garbage, all in the order of birth.
void Recipe::Pass::make_drafts(std::vector<Name> wanted, const Step* unfinished) {
  if (!drafts_.empty() && (frames.empty() || !findings_->hands_back)) forget_dead_roots(unfinished);
  wanted.insert(wanted.end(), escaped_.begin(), escaped_.end());
  for (const auto& [root, value] : roots_) wanted.push_back(value);
  const std::set<Name> kept = reachable_from(std::move(wanted));
  const auto is_garbage = [&](Name value) { return is_draft(value) && !kept.contains(value); };
  std::erase_if(links_, [&](const Action& link) { return is_garbage(link.holder) || is_garbage(link.value); });

  const std::multimap links = links_by_last_draft();
  for (Action draft : std::exchange(drafts_, {})) {
    draft.verb = !kept.contains(draft.value) ? Verb::waste : draft.count > 1 ? Verb::build_tree : Verb::allocate;
    draft.verb == Verb::waste ? emit_waste(draft) : emit(draft);
    for (auto [link, end] = links.equal_range(draft.value); link != end; ++link) emit(link->second);
  }
  links_.clear();
  for (const Action& store : std::exchange(stores_, {})) emit(store);
  escaped_.clear();
  merge_drawn_garbage();
}

// Each link can follow the later of its two ends, where the runner stores it as it makes the record. A draft's own
// come first.
std::multimap<Recipe::Name, Recipe::Action> Recipe::Pass::links_by_last_draft() const {
  std::multimap<Name, Action> links;
  for (Action link : links_) {
    const auto holder = std::ranges::find(drafts_, link.holder, &Action::value);
    const bool value_is_later = std::ranges::count(holder + 1, drafts_.end(), link.value, &Action::value) > 0;
    if (holder->records > 0) link.verb = Verb::link;
    if (value_is_later) {
      links.emplace(link.value, link);
    } else {
      links.emplace_hint(links.lower_bound(link.holder), link.holder, link);
    }
  }
  return links;
}

}  // namespace gcsim
