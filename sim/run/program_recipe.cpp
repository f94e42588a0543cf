#include "sim/run/program_recipe.h"

#include <algorithm>
#include <array>

#include "sim/run/program_places.h"

namespace gcsim {
namespace {

constexpr Bytes largest_bundle = 2 * KB;

}  // namespace

std::optional<Recipe> Recipe::of(const step::Loop& loop, ProgramData& data) {
  const Steps& body = loop.body;
  Recipe recipe{data};
  const bool fits = !body.empty() && body.size() <= most_steps &&
                    std::ranges::all_of(body, [&](const Step& step) { return recipe.add(step); });
  if (!fits) return std::nullopt;
  if (loop.bundle_site) recipe.bundle_ = recipe.as_bundle(*loop.bundle_site);
  return recipe;
}

std::optional<Recipe::Bundle> Recipe::as_bundle(SiteId site) const {
  const auto is_delivery = [](const Action& action) { return action.store == Action::Store::collection; };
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
    if (!action.allocates) continue;
    if (std::ranges::count(kept, action.value) > 0) {
      bundle.kept += action.shape.size;
    } else {
      bundle.garbage = {.size = bundle.garbage.size + action.shape.size, .site = action.shape.site};
    }
  }
  bundle.member.size = align_down(bundle.kept / kept.size(), word_size);
  return kept.size() > 1 && bundle.kept <= largest_bundle ? std::optional{bundle} : std::nullopt;
}

bool Recipe::add(const Step& step) {
  Action action{.line = step.position.line, .value = static_cast<Made>(actions_.size())};
  if (const auto* copy = std::get_if<step::Copy>(&step.action)) {
    const std::optional<Made> source = object_at(copy->source, copy->source.path.size());
    if (!source) return false;
    action.value = *source;
    return aim(action, copy->target);
  }
  const auto* allocation = std::get_if<step::New>(&step.action);
  if (!allocation || allocation->count != 1 || !data_->moulds_[allocation->site].is_plain) return false;
  action.allocates = true;
  action.shape = data_->moulds_[allocation->site].shape;
  if (allocation->target.kind != step::Target::Kind::garbage) return aim(action, allocation->target);
  action.store = Action::Store::root;
  action.index = data_->sink_;
  actions_.push_back(action);
  return allocation->small;
}

bool Recipe::aim(Action& action, const step::Target& target) {
  const step::Place& place = target.place;
  if (target.kind == step::Target::Kind::collection) {
    action.store = Action::Store::collection;
    action.index = place.variable;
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
  if (access.kind == step::Access::Kind::random_element) return std::nullopt;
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

[[gnu::flatten]] std::size_t Recipe::run(std::uint64_t& passes) const {
  Mutator& mutator = data_->mutator_;
  const Barriers& barriers = mutator.vm().barriers;
  std::array<ObjectId, most_steps> made{};
  for (;; --passes) {
    if (bundle_) run_bundled(passes);
    for (const Action& action : actions_) {
      if (barriers.loads) return &action - actions_.data();
      mutator.at_line(action.line);
      const auto value = [&] {
        return action.allocates ? made[action.value] = mutator.allocate(action.shape) : made[action.value];
      };
      if (action.store == Action::Store::collection) {
        data_->collect_into(action.index, value);
        continue;
      }
      const ObjectId object = value();
      action.store == Action::Store::root ? mutator.set_root(action.index, object)
                                          : mutator.store(made[action.holder], action.index, object);
    }
    if (passes == 1) return actions_.size();
  }
}

}  // namespace gcsim
