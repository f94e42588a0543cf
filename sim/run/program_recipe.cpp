#include "sim/run/program_recipe.h"

#include <algorithm>
#include <array>

#include "sim/run/program_places.h"

namespace gcsim {
namespace {

constexpr Bytes largest_bundle = 2 * KB;

}  // namespace

std::optional<Recipe> Recipe::of(const step::Loop& loop, ProgramData& data) {
  Recipe recipe{loop.body, data};
  if (!std::ranges::all_of(loop.body, [&](const Step& step) { return recipe.add(step, false); })) return std::nullopt;
  // Only allocation lets time pass here.
  const auto always_allocates = [](const Action& action) { return action.allocates() && !action.is_conditional; };
  if (std::ranges::none_of(recipe.actions_, always_allocates)) return std::nullopt;
  if (loop.bundle_site) recipe.bundle_ = recipe.as_bundle(*loop.bundle_site);
  return recipe;
}

std::optional<Recipe::Bundle> Recipe::as_bundle(SiteId site) const {
  const auto is_delivery = [](const Action& action) { return action.store == Action::Store::collection; };
  const auto is_regular = [](const Action& action) {
    return action.source == Action::Source::new_object || action.source == Action::Source::made;
  };
  if (!std::ranges::all_of(actions_, is_regular)) return {};
  const auto delivery = std::ranges::find_if(actions_, is_delivery);
  if (std::ranges::count_if(actions_, is_delivery) != 1 || data_->bindings_[delivery->index].is_read) return {};

  std::vector<Made> kept{delivery->value};
  for (std::size_t next = 0; next < kept.size(); ++next) {
    for (const auto& [slot, child] : slots_) {
      if (slot.first == kept[next] && std::ranges::count(kept, child) == 0) kept.push_back(child);
    }
  }
  Bundle bundle{delivery->index, delivery->line, {.site = site}};
  for (const Action& action : actions_) {
    if (!action.allocates()) continue;
    if (std::ranges::count(kept, action.value) > 0) {
      bundle.kept += action.shape.size;
    } else {
      bundle.garbage = {.size = bundle.garbage.size + action.shape.size, .site = action.shape.site};
    }
  }
  bundle.member.size = align_down(bundle.kept / kept.size(), word_size);
  return kept.size() > 1 && bundle.kept <= largest_bundle ? std::optional{bundle} : std::nullopt;
}

bool Recipe::add(const Step& step, bool is_conditional) {
  const Action action{.step = &step,
                      .line = step.position.line,
                      .is_conditional = is_conditional,
                      .value = static_cast<Made>(actions_.size())};
  return actions_.size() < most_steps && std::visit([&](const auto& verb) { return add(action, verb); }, step.action);
}

bool Recipe::add(Action action, const step::New& allocation) {
  if (allocation.finalizer_site) return false;
  const ProgramData::Mould& mould = data_->moulds_[allocation.site];
  action.source = mould.is_plain ? Action::Source::new_object : Action::Source::new_array;
  action.shape = mould.shape;
  if (allocation.target.kind != step::Target::Kind::garbage)
    return allocation.count == 1 && aim(action, allocation.target);
  if (allocation.count != 1 || !allocation.small || !mould.is_plain) action.source = Action::Source::garbage;
  action.index = data_->sink_;
  actions_.push_back(action);
  return true;
}

bool Recipe::add(Action action, const step::Copy& copy) {
  // A recipe cannot hand over to the steps inside a chance, as a load barrier might need it to.
  if (action.is_conditional && !copy.source.path.empty()) return false;
  const step::VariableIndex variable = copy.source.variable;
  if (const std::optional<Made> source = object_at(copy.source, copy.source.path.size())) {
    action.value = *source;
  } else {
    if (!copy.source.path.empty() || data_->bindings_[variable].rescues) return false;
    action.source = Action::Source::root;
    action.source_root = data_->root_of(variable);
  }
  // It may be null, and `check` wants to know what a variable held before that.
  const bool is_foreign = action.source == Action::Source::root || !actions_[action.value].allocates();
  return !(is_foreign && data_->scenario_.variables[copy.target.place.variable].checked) && aim(action, copy.target);
}

bool Recipe::add(Action action, const step::Chance& chance) {
  if (action.is_conditional || !chance.otherwise.empty()) return false;
  action.source = Action::Source::chance;
  action.index = static_cast<std::uint32_t>(chance.then.size());
  actions_.push_back(action);
  return std::ranges::all_of(chance.then, [&](const Step& step) { return add(step, true); });
}

bool Recipe::aim(Action& action, const step::Target& target) {
  const step::Place& place = target.place;
  if (target.kind == step::Target::Kind::collection) {
    action.store = Action::Store::collection;
    action.index = place.variable;
  } else if (action.is_conditional) {
    // Later steps could not tell what the place holds.
    return false;
  } else if (place.path.empty()) {
    // A finalizer could change the variable in the middle of a pass.
    if (data_->bindings_[place.variable].rescues) return false;
    action.store = Action::Store::root;
    action.index = data_->root_of(place.variable);
    variables_[place.variable] = action.value;
  } else {
    const std::optional<Made> holder = object_at(place, place.path.size() - 1);
    const std::optional<std::uint32_t> slot = holder ? slot_in(*holder, place.path.back()) : std::nullopt;
    if (!slot) return false;
    action.store = Action::Store::slot;
    action.holder = *holder;
    action.index = *slot;
    slots_[{*holder, *slot}] = action.value;
  }
  actions_.push_back(action);
  return true;
}

std::optional<std::uint32_t> Recipe::slot_in(Made holder, step::Access access) const {
  if (access.kind == step::Access::Kind::random_element || actions_[holder].source != Action::Source::new_object)
    return std::nullopt;
  if (access.kind == step::Access::Kind::element) return access.index;
  const std::span<const std::uint32_t> fields = data_->moulds_[actions_[holder].shape.site].fields;
  return std::ranges::find(fields, access.index) - fields.begin();
}

std::optional<Recipe::Made> Recipe::object_at(const step::Place& place, std::size_t accesses) const {
  const auto at = [](const auto& known, const auto& key) {
    const auto found = known.find(key);
    return found == known.end() ? std::nullopt : std::optional{found->second};
  };
  if (accesses == 0) return at(variables_, place.variable);
  const std::optional<Made> holder = object_at(place, accesses - 1);
  const std::optional<std::uint32_t> slot = holder ? slot_in(*holder, place.path[accesses - 1]) : std::nullopt;
  return slot ? at(slots_, std::pair{*holder, *slot}) : std::nullopt;
}

// By adding to a list, or by linking what a variable held to what it will hold.
bool Recipe::keeps_every_pass() const {
  const auto extends_list = [&](const Action& action) {
    return action.store == Action::Store::collection && !action.is_conditional && actions_[action.value].allocates() &&
           data_->bindings_[action.index].kind == Variable::Kind::list;
  };
  const auto extends_chain = [&](const auto& link) {
    const Action& earlier = actions_[link.second];
    return earlier.source == Action::Source::root && std::ranges::any_of(variables_, [&](const auto& variable) {
             return variable.second == link.first.first && data_->root_of(variable.first) == earlier.source_root;
           });
  };
  return std::ranges::any_of(actions_, extends_list) || std::ranges::any_of(slots_, extends_chain);
}

void Recipe::refuse_too_many(std::uint64_t passes) const {
  if (passes <= ObjectTable::limit || !keeps_every_pass()) return;
  Shape most_kept;
  for (const Action& action : actions_) {
    if (!action.allocates()) continue;
    const auto& step = std::get<step::New>(action.step->action);
    most_kept.size += step.length.fixed() ? action.shape.size : data_->array_shape(step.site, step.length.high).size;
  }
  data_->refuse_too_many(passes, most_kept);
}

// A pass that refills the TLAB or ends the loop goes object by object, so collections come at the very same point.
void Recipe::run_bundled(std::uint64_t& passes) const {
  Mutator& mutator = data_->mutator_;
  const Bundle& bundle = *bundle_;
  const Tlab& tlab = data_->heap_.tlabs.current;
  mutator.at_line(bundle.line);
  Bytes owed = 0;
  for (; passes > 1 && tlab.room() >= owed + bundle.kept + bundle.garbage.size && data_->has_room(bundle.collection);
       --passes) {
    const std::uint64_t members = (owed + bundle.kept) / bundle.member.size;
    owed = owed + bundle.kept - members * bundle.member.size;
    data_->collect_into(bundle.collection, [&] { return mutator.allocate_in_tlab(bundle.member, members); });
    if (bundle.garbage.size > 0) mutator.allocate_garbage(bundle.garbage);
  }
  if (owed > 0) mutator.allocate_garbage({.size = owed, .site = bundle.member.site});
}

ObjectId Recipe::value_of(const Action& action, Objects& made) const {
  Mutator& mutator = data_->mutator_;
  if (action.source == Action::Source::new_object) return made[action.value] = mutator.allocate(action.shape);
  if (action.source == Action::Source::made) return made[action.value];
  if (action.source == Action::Source::root) return made[action.value] = mutator.root(action.source_root);
  return made[action.value] = mutator.allocate(data_->next_shape(std::get<step::New>(action.step->action)));
}

void Recipe::deliver(const Action& action, Objects& made) const {
  const auto value = [&] { return value_of(action, made); };
  if (action.store == Action::Store::collection) return data_->collect_into(action.index, value);
  const ObjectId object = value();
  action.store == Action::Store::root ? data_->mutator_.set_root(action.index, object)
                                      : data_->mutator_.store(made[action.holder], action.index, object);
}

[[gnu::flatten]] std::size_t Recipe::run(std::uint64_t& passes, const Step*& at) const {
  Mutator& mutator = data_->mutator_;
  const Barriers& barriers = mutator.vm().barriers;
  refuse_too_many(passes);
  Objects made{};
  for (;; --passes) {
    if (bundle_) run_bundled(passes);
    for (auto action = actions_.begin(); action != actions_.end(); ++action) {
      if (barriers.loads && !action->is_conditional) return action->step - body_.data();
      at = action->step;
      mutator.at_line(action->line);
      if (action->source == Action::Source::garbage) {
        const auto& garbage = std::get<step::New>(at->action);
        data_->make_garbage(garbage, garbage.count);
      } else if (action->source == Action::Source::chance) {
        if (data_->random_.fraction() >= std::get<step::Chance>(at->action).probability) action += action->index;
      } else {
        deliver(*action, made);
      }
    }
    if (passes == 1) return body_.size();
  }
}

}  // namespace gcsim
