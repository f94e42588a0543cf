#include "sim/run/recipe/pass.h"

#include <algorithm>

#include "sim/run/program_places.h"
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

void Recipe::Pass::leave_to_step(const std::vector<RootIndex>& roots) {
  make_drafts({}, step_);
  touches_older_objects_ = true;
  for (const RootIndex root : roots) {
    bring_up_to_date(root);
    note_reading(root);
    roots_.erase(root);
    left_to_steps_.insert(root);
  }
  slots_.clear();
  emit({Verb::step, step_});
}

void Recipe::Pass::end() { finish(findings_->lasting, 0); }

void Recipe::Pass::hand_back() {
  recipe_->exits_.push_back(frames);
  finish(assigned_, recipe_->exits_.size() - 1);
}

void Recipe::Pass::finish(const std::set<RootIndex>& roots, std::size_t exit) {
  make_drafts({});
  for (const RootIndex root : roots) bring_up_to_date(root);
  emit({.verb = Verb::end, .step = step_, .index = static_cast<std::uint32_t>(exit), .ticks = ticks_});
}

void Recipe::Pass::settle() {
  findings_->lasting.insert(assigned_.begin(), assigned_.end());
  make_drafts({});
  for (const RootIndex root : assigned_) bring_up_to_date(root);
  roots_.clear();
  slots_.clear();
  has_settled_ = touches_older_objects_ = true;
}

std::size_t Recipe::Pass::jump() {
  emit({.verb = Verb::jump, .step = step_, .ticks = std::exchange(ticks_, 0)});
  return recipe_->actions_.size() - 1;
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
  if (value) return *value;
  const bool is_random = access.kind == step::Access::Kind::random_element;
  return look_up(is_random ? Verb::pick : Verb::load, holder, place, accesses - 1);
}

// Only of an object that this pass makes. A slot that does not exist is left to `look_up`, which will report it.
std::optional<std::uint32_t> Recipe::Pass::slot_in(Name holder, step::Access access) {
  open_subtree(holder);
  const Shape& shape = recipe_->shapes_[holder];
  if (access.kind == step::Access::Kind::field && shape.kind == Kind::instance && shape.slots > 0) {
    const std::span<const std::uint32_t> fields = data_->moulds_[shape.site].fields;
    const auto field = std::ranges::find(fields, access.index);
    if (field != fields.end()) return field - fields.begin();
  } else if (access.kind == step::Access::Kind::element && shape.kind == Kind::reference_array) {
    if (access.index < shape.slots) return access.index;
  }
  return std::nullopt;
}

Recipe::Name Recipe::Pass::look_up(Verb verb, Name holder, const step::Place& place, std::size_t access) {
  if (is_draft(holder) || !stores_.empty()) make_drafts({holder}, step_);
  touches_older_objects_ = true;
  const Name value = name({});
  const bool is_list = access == 0 && data_->bindings_[place.variable].kind == Variable::Kind::list;
  const RootIndex list = is_list ? data_->root_of(place.variable) : no_root;
  if (is_list) bring_up_to_date(list);
  emit({verb, step_, value, static_cast<std::uint32_t>(access), holder, 1, &place, list});
  return value;
}

Recipe::Pass::Aim Recipe::Pass::aim_at(step::Target::Kind kind, const step::Place& place) {
  if (place.path.empty()) return {kind, &place};
  const Name holder = object_at(place, place.path.size() - 1);
  if (const auto slot = slot_in(holder, place.path.back())) return {kind, &place, holder, slot};
  touches_older_objects_ = true;
  if (!is_new(holder) && place.path.back().kind != step::Access::Kind::random_element) return {kind, &place, holder};
  return {kind, &place, holder, std::nullopt, look_up(Verb::locate, holder, place, place.path.size() - 1)};
}

void Recipe::Pass::deliver(Name value, const Aim& aim) {
  const step::Target::Kind kind = aim.kind;
  const step::Place& place = *aim.place;
  if (kind == step::Target::Kind::garbage) return;
  if (kind == step::Target::Kind::place && place.path.empty()) return assign(data_->root_of(place.variable), value);
  if (aim.slot) return store(aim.holder, *aim.slot, value);

  if (kind == step::Target::Kind::collection) {
    const RootIndex root = data_->root_of(place.variable);
    if (lists_.contains(root)) return append(place.variable, value);
    note_reading(root);
    make_drafts({value});
    bring_up_to_date(root);
    forget_slots_of_older_objects();
    return emit({.verb = Verb::add, .step = step_, .value = value, .index = place.variable, .collection = root});
  }
  const auto access = static_cast<std::uint32_t>(place.path.size() - 1);
  escape(aim.located == null ? Action{Verb::put, step_, value, access, aim.holder, 1, &place}
                             : Action{Verb::put_there, step_, value, 0, aim.located});
  // The holder may be any object that is made by now, but an element is no field.
  const bool is_field = place.path.back().kind == step::Access::Kind::field;
  std::erase_if(slots_,
                [&](const auto& link) { return !is_draft(link.first.first) && is_element(link.first) != is_field; });
  if (aim.located == null) slots_[{aim.holder, key_of(place.path.back())}] = value;
}

void Recipe::Pass::store(Name holder, std::uint32_t slot, Name value) {
  if (known(slots_, Slot{holder, slot}) == value) return;
  const Action action{Verb::store, step_, value, slot, holder};
  slots_[{holder, slot}] = value;
  if (!is_draft(holder)) {
    escape(action);
    // What looked like an older object may be this one.
    return forget_slots_of_older_objects();
  }
  std::erase_if(links_, [&](const Action& link) { return link.holder == holder && link.index == slot; });
  links_.push_back(action);
  if (value != null && !is_draft(value) && data_->mutator_.vm().collector->takes_young_garbage_for_roots()) {
    escaped_.push_back(holder);
  }
}

bool Recipe::Pass::is_element(Slot slot) const {
  if (is_new(slot.first)) return recipe_->shapes_[slot.first].kind == Kind::reference_array;
  return slot.second >> 32U != key_of({step::Access::Kind::field}) >> 32U;
}

void Recipe::Pass::escape(const Action& store) {
  stores_.push_back(store);
  escaped_.push_back(store.value);
}

void Recipe::Pass::forget_slots_of_older_objects() {
  std::erase_if(slots_, [&](const auto& link) { return !is_new(link.first.first); });
}

// Roots.

void Recipe::Pass::assign(RootIndex root, Name value) {
  roots_[root] = value;
  lists_.erase(root);
  unwritten_roots_.insert_or_assign(root, Action{Verb::write_root, step_, value, root});
  assigned_.insert(root);
}

Recipe::Name Recipe::Pass::read(RootIndex root) {
  if (const std::optional<Name> value = known(roots_, root)) return *value;
  note_reading(root);
  const bool is_as_found = !has_settled_ && !left_to_steps_.contains(root);
  const Name value = roots_[root] = is_as_found ? read_first(root) : name({});
  origins_[value] = root;
  if (!is_as_found) emit({Verb::read_root, step_, value, root});
  return value;
}

Recipe::Name Recipe::Pass::read_first(RootIndex root) {
  for (const auto& [value, other] : recipe_->found_in_roots_) {
    if (other == root) return value;
  }
  return recipe_->found_in_roots_.emplace(name({}), root).first->first;
}

void Recipe::Pass::note_reading(RootIndex root) {
  if (!assigned_.contains(root)) findings_->lasting.insert(root);
}

void Recipe::Pass::bring_up_to_date(RootIndex root) {
  stop_following_list(root);
  if (const auto write = unwritten_roots_.extract(root)) emit(write.mapped());
}

// Unless it is lasting, what a variable holds matters only to the steps ahead that read it.
void Recipe::Pass::forget_dead_roots(const Step* unfinished) {
  std::set<RootIndex> live = findings_->lasting;
  const auto keep = [&](step::VariableIndex variable) { live.insert(data_->root_of(variable)); };
  const auto keep_what_is_read_by = [&](std::span<const Step> steps) {
    for_each_place(steps, [&](const step::Place& place) { keep(place.variable); });
    for_each_action(steps, [&](const auto& action) {
      if constexpr (requires { action.variable; }) keep(action.variable);
      if constexpr (requires { action.target; }) {
        if (action.target.kind == step::Target::Kind::collection) keep(action.target.place.variable);
      }
    });
  };
  if (unfinished) keep_what_is_read_by({unfinished, 1});
  for (const Frame& frame : frames) {
    keep_what_is_read_by(frame.passes_left > 1 ? std::span{frame.owner, 1} : std::span{frame.next, frame.end});
  }
  const auto is_dead = [&](const auto& entry) { return !live.contains(entry.first); };
  std::erase_if(roots_, is_dead);
  std::erase_if(unwritten_roots_, is_dead);
}

bool Recipe::Pass::extends_chain() const {
  return std::ranges::any_of(slots_, [&](const auto& link) {
    const std::optional<RootIndex> origin = known(origins_, link.second);
    const Name holder = link.first.first;
    const bool is_strong = recipe_->shapes_[holder].kind < Kind::soft_reference;
    return origin && is_new(holder) && is_strong && known(roots_, *origin) == holder;
  });
}

}  // namespace gcsim
