#include "sim/run/program_recipe_pass.h"

#include <algorithm>

#include "sim/scenario/walk.h"

namespace gcsim {
namespace {

template <class Key, class Value>
std::optional<Value> known(const std::map<Key, Value>& facts, const Key& key) {
  const auto found = facts.find(key);
  return found == facts.end() ? std::nullopt : std::optional{found->second};
}

std::uint64_t key_of(step::Access access) {
  return std::uint64_t{static_cast<std::uint8_t>(access.kind)} << 32U | access.index;
}

}  // namespace

void Recipe::Pass::enter(const Steps& steps) {
  for (std::size_t i = steps.size(); i-- > 0;) ahead_.push_back(&steps[i]);
}

const Step& Recipe::Pass::next_step() {
  step_ = ahead_.back();
  ahead_.pop_back();
  return *step_;
}

void Recipe::Pass::leave_to_step(const std::vector<RootIndex>& roots) {
  make_drafts_within_step({});
  touches_older_objects_ = true;
  for (const RootIndex root : roots) {
    bring_up_to_date(root);
    note_reading(root);
    roots_.erase(root);
  }
  slots_.clear();
  emit({Verb::step, step_});
}

void Recipe::Pass::end() {
  make_drafts({});
  for (const RootIndex root : *lasting_) bring_up_to_date(root);
  emit({Verb::end, step_});
}

// Places.

Recipe::Name Recipe::Pass::object_at(const step::Place& place, std::size_t accesses) {
  if (accesses == 0) return read(data_->root_of(place.variable));
  const Name holder = object_at(place, accesses - 1);
  const step::Access access = place.path[accesses - 1];
  const std::optional<std::uint32_t> slot = slot_in(holder, access);
  const std::optional<Name> value = slot             ? known(slots_, Slot{holder, *slot})
                                    : is_new(holder) ? std::nullopt
                                                     : known(slots_, Slot{holder, key_of(access)});
  return value ? *value : look_up(Verb::load, holder, place, accesses - 1);
}

// Only of an object that this pass makes. A slot that does not exist is left to `look_up`, which will report it.
std::optional<std::uint32_t> Recipe::Pass::slot_in(Name holder, step::Access access) {
  open_subtree(holder);
  const Shape& shape = recipe_->values_[holder].shape;
  if (access.kind == step::Access::Kind::field && shape.kind == Kind::instance && shape.slots > 0) {
    const std::span<const std::uint32_t> fields = data_->moulds_[shape.site].fields;
    access.index = static_cast<std::uint32_t>(std::ranges::find(fields, access.index) - fields.begin());
  } else if (access.kind != step::Access::Kind::element || shape.kind != Kind::reference_array) {
    return std::nullopt;
  }
  return access.index < shape.slots ? std::optional{access.index} : std::nullopt;
}

Recipe::Name Recipe::Pass::look_up(Verb verb, Name holder, const step::Place& place, std::size_t access) {
  if (is_draft(holder)) make_drafts_within_step({holder});
  touches_older_objects_ = true;
  const Name value = name({});
  emit({verb, step_, value, static_cast<std::uint32_t>(access), holder, 1, &place});
  return value;
}

Recipe::Pass::Aim Recipe::Pass::aim_at(const step::Target& target) {
  const step::Place& place = target.place;
  if (place.path.empty()) return {&target};
  const Name holder = object_at(place, place.path.size() - 1);
  if (const auto slot = slot_in(holder, place.path.back())) return {&target, holder, slot};
  return {&target, holder, std::nullopt, look_up(Verb::locate, holder, place, place.path.size() - 1)};
}

void Recipe::Pass::deliver(Name value, const Aim& aim) {
  const auto& [kind, place] = *aim.target;
  if (kind == step::Target::Kind::garbage) return;
  if (aim.target->is_variable()) return assign(data_->root_of(place.variable), value);
  if (aim.slot) return store(aim.holder, *aim.slot, value);

  make_drafts({value});
  // The holder may be any object that is made by now.
  if (kind == step::Target::Kind::place) slots_.clear();
  forget_slots_of_older_objects();
  if (kind == step::Target::Kind::collection) return emit({Verb::add, step_, value, place.variable});
  emit({Verb::store_at, step_, value, 0, aim.located});
  if (is_new(aim.holder) || place.path.back().kind == step::Access::Kind::random_element) return;
  slots_[{aim.holder, key_of(place.path.back())}] = value;
}

// A draft that refers to an older object is made too: until it is collected, CMS takes it for a root.
void Recipe::Pass::store(Name holder, std::uint32_t slot, Name value) {
  if (known(slots_, Slot{holder, slot}) == value) return;
  const Action action{Verb::store, step_, value, slot, holder};
  if (is_draft(holder) && is_draft(value)) {
    postponed_.push_back(action);
  } else {
    make_drafts({holder, value});
    emit(action);
    // What looked like an older object may be this one.
    forget_slots_of_older_objects();
  }
  slots_[{holder, slot}] = value;
}

void Recipe::Pass::forget_slots_of_older_objects() {
  std::erase_if(slots_, [&](const auto& link) { return !is_new(link.first.first); });
}

// Roots.

void Recipe::Pass::assign(RootIndex root, Name value) {
  roots_[root] = value;
  unwritten_roots_.insert_or_assign(root, Action{Verb::write_root, step_, value, root});
  assigned_.insert(root);
}

Recipe::Name Recipe::Pass::read(RootIndex root) {
  if (const std::optional<Name> value = known(roots_, root)) return *value;
  note_reading(root);
  const Name value = roots_[root] = name({});
  origins_[value] = root;
  emit({Verb::read_root, step_, value, root});
  return value;
}

void Recipe::Pass::note_reading(RootIndex root) {
  if (!assigned_.contains(root)) lasting_->insert(root);
}

void Recipe::Pass::bring_up_to_date(RootIndex root) {
  if (const auto write = unwritten_roots_.extract(root)) emit(write.mapped());
}

// Unless it is lasting, what a variable holds matters only to the steps ahead that read it.
void Recipe::Pass::forget_dead_roots() {
  std::set<RootIndex> live = *lasting_;
  for (const Step* step : ahead_) {
    for_each_place({step, 1}, [&](const step::Place& place) { live.insert(data_->root_of(place.variable)); });
  }
  const auto is_dead = [&](const auto& entry) { return !live.contains(entry.first); };
  std::erase_if(roots_, is_dead);
  std::erase_if(unwritten_roots_, is_dead);
}

bool Recipe::Pass::extends_chain() const {
  return std::ranges::any_of(slots_, [&](const auto& link) {
    const std::optional<RootIndex> origin = known(origins_, link.second);
    return origin && is_new(link.first.first) && known(roots_, *origin) == link.first.first;
  });
}

// Drafts.

Recipe::Name Recipe::Pass::name(const Shape& shape) {
  recipe_->values_.push_back({shape});
  return static_cast<Name>(recipe_->values_.size() - 1);
}

Recipe::Name Recipe::Pass::name_draft(const Shape& shape, std::uint64_t count) {
  constexpr std::uint32_t most_slots_followed = 32;
  const Name value = name(shape);
  for (std::uint32_t slot = 0; count == 1 && slot < std::min(shape.slots, most_slots_followed); ++slot) {
    slots_[{value, slot}] = null;
  }
  return value;
}

Recipe::Name Recipe::Pass::draft(SiteId site, std::uint64_t count) {
  const Name value = name_draft(data_->moulds_[site].shape, count);
  postponed_.push_back({Verb::allocate, step_, value, 0, null, static_cast<std::uint32_t>(count)});
  return value;
}

bool Recipe::Pass::is_draft(Name value) const { return std::ranges::count(postponed_, value, &Action::value) > 0; }

// A whole subtree is one draft until a step goes into it. Then it becomes its root, and a draft for each branch.
void Recipe::Pass::open_subtree(Name root) {
  const auto at = std::ranges::find(postponed_, root, &Action::value);
  if (at == postponed_.end() || at->count == 1) return;
  const Shape node = recipe_->values_[root].shape;
  const std::uint32_t each = (std::exchange(at->count, 1) - 1) / node.slots;
  std::vector<Action> branches;
  for (std::uint32_t slot = 0; slot < node.slots; ++slot) {
    const Name branch = slots_[{root, slot}] = name_draft(node, each);
    branches.push_back({.verb = Verb::allocate, .step = at->step, .value = branch, .count = each});
    branches.push_back({Verb::store, at->step, branch, slot, root});
  }
  postponed_.insert(at + 1, branches.begin(), branches.end());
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

void Recipe::Pass::make_drafts_within_step(std::vector<Name> wanted) {
  ahead_.push_back(step_);  // It has yet to read its variables.
  make_drafts(std::move(wanted));
  ahead_.pop_back();
}

// Those that `wanted` or a variable leads to become objects, and the others garbage, all in the order of birth.
void Recipe::Pass::make_drafts(std::vector<Name> wanted) {
  if (postponed_.empty()) return;
  forget_dead_roots();
  for (const auto& [root, value] : roots_) wanted.push_back(value);
  const std::set<Name> kept = reachable_from(std::move(wanted));
  for (Action action : std::exchange(postponed_, {})) {
    if (action.verb == Verb::allocate && !kept.contains(action.value)) action.verb = Verb::waste;
    if (action.verb == Verb::allocate && action.count > 1) action.verb = Verb::build_tree;
    if (action.verb != Verb::store || (kept.contains(action.holder) && kept.contains(action.value))) emit(action);
  }
}

}  // namespace gcsim
