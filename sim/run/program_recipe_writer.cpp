// Makes a recipe, by following each path through a loop's body.
#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/run/program_places.h"
#include "sim/run/program_recipe_pass.h"

namespace gcsim {
namespace {

constexpr std::size_t most_steps = 1024;  ///< Of all paths together.
constexpr std::uint64_t longest_inner_loop = 64;
constexpr Bytes largest_step = 16 * MB;
constexpr Bytes largest_bundle = 2 * KB;

}  // namespace

class Recipe::Writer {
 public:
  Writer(const step::Loop& loop, ProgramData& data, std::set<RootIndex>& lasting)
      : loop_{loop}, data_{data}, lasting_{lasting}, recipe_{data}, pass_{recipe_, lasting} {}

  std::optional<Recipe> write() && {
    pass_.enter(loop_.body);
    if (!follow_path()) return std::nullopt;
    for (const auto& [root, paths] : paths_that_assign_) {
      if (paths < paths_) lasting_.insert(root);
    }
    recipe_.ids_.resize(recipe_.shapes_.size());
    std::vector<unsigned> mentions(recipe_.shapes_.size());
    for (const Action& action : recipe_.actions_) {
      ++mentions[action.value];
      ++mentions[action.holder];
    }
    for (Action& action : recipe_.actions_) action.is_used = mentions[action.value] > 1;
    return std::move(recipe_);
  }

 private:
  // Paths.

  bool follow_path() {
    while (pass_.steps_ahead() > 0) {
      if (++steps_ + pass_.steps_ahead() > most_steps) return false;
      ++needs_.steps;
      const Step& step = pass_.next_step();
      if (std::holds_alternative<step::Chance>(step.action)) return follow_both(step);
      if (!std::visit([this](const auto& verb) { return add(verb); }, step.action)) return false;
    }
    // Only allocation lets time pass in a recipe.
    if (needs_.bytes == 0) return false;
    end_path();
    return true;
  }

  bool follow_both(const Step& step) {
    const auto& chance = std::get<step::Chance>(step.action);
    is_regular_ = false;
    const std::size_t fork = recipe_.actions_.size();
    recipe_.actions_.push_back({Action::Verb::chance, &step});
    const std::tuple before{pass_, needs_, extends_list_};
    pass_.enter(chance.then);
    if (!follow_path()) return false;
    recipe_.actions_[fork].index = static_cast<std::uint32_t>(recipe_.actions_.size());
    std::tie(pass_, needs_, extends_list_) = before;
    pass_.enter(chance.otherwise);
    return follow_path();
  }

  void end_path() {
    ++paths_;
    for (const RootIndex root : pass_.assigned()) ++paths_that_assign_[root];
    Needs& most = recipe_.most_;
    most.steps = std::max(most.steps, needs_.steps);
    most.bytes = std::max(most.bytes, needs_.bytes);
    most.bytes_with_records = std::max(most.bytes_with_records, needs_.bytes_with_records);
    for (const auto& [list, slots] : needs_.list_slots) most.list_slots[list] = std::max(most.list_slots[list], slots);
    recipe_.keeps_every_pass_ &= !pass_.touches_older_objects() && (extends_list_ || pass_.extends_chain());
    if (is_regular_ && !pass_.touches_older_objects() && loop_.bundle_site)
      recipe_.bundle_ = as_bundle(*loop_.bundle_site);
    pass_.end();
  }

  std::optional<Bundle> as_bundle(SiteId site) const {
    const std::vector<Action>& actions = recipe_.actions_;
    if (std::ranges::count(actions, Action::Verb::add, &Action::verb) != 1) return {};
    const Action& delivery = *std::ranges::find(actions, Action::Verb::add, &Action::verb);
    if (data_.bindings_[delivery.index].is_read) return {};

    const std::set<Name> kept = pass_.reachable_from({delivery.value});
    Bundle bundle{delivery.index, delivery.step->position.line, {.site = site}};
    for (Name name = 1; name < recipe_.shapes_.size(); ++name) {
      const Shape& shape = recipe_.shapes_[name];
      if (kept.contains(name)) {
        bundle.kept += shape.size;
      } else {
        bundle.garbage = {.size = bundle.garbage.size + shape.size, .site = shape.site};
      }
    }
    if (kept.size() <= 1 || bundle.kept > largest_bundle) return {};
    bundle.member.size = align_down(bundle.kept / kept.size(), word_size);
    return bundle;
  }

  // Steps. Each returns whether a recipe can have it.

  static bool add(const auto& /*other*/) { return false; }

  bool add(const step::Loop& inner) {
    if (inner.times > longest_inner_loop || inner.extendable) return false;
    is_regular_ = false;
    for (std::uint64_t i = 0; i < inner.times && pass_.steps_ahead() <= most_steps; ++i) pass_.enter(inner.body);
    return true;
  }

  bool add(const step::New& allocation) {
    const step::Target& target = allocation.target;
    const bool is_drawn = !allocation.length.fixed();
    const bool is_garbage = target.kind == step::Target::Kind::garbage;
    const Bytes size = is_drawn ? data_.array_shape(allocation.site, allocation.length.high).size
                                : data_.moulds_[allocation.site].shape.size;
    if (allocation.finalizer_site || !reserve(allocation.count, size, target)) return false;
    is_regular_ &= !is_drawn && allocation.count == 1 && (!is_garbage || allocation.small);

    // A random cache draws its slot before the step draws anything.
    const bool draws_twice = is_drawn && adds_to(Variable::Kind::random_cache, target);
    const bool is_plain_garbage = is_garbage && !is_drawn;
    if ((allocation.count > 1 && !is_plain_garbage) || draws_twice) return leave_to_step({root_of(target)});
    const Pass::Aim aim = pass_.aim_at(target);
    if (allocation.count > 1) pass_.draft(allocation.site, allocation.count - 1);
    const Name object = pass_.draft(allocation.site, 1);
    if (is_drawn) pass_.draw_length(object);
    if (is_garbage && allocation.small) pass_.assign(data_.sink_, object);
    pass_.deliver(object, aim);
    return true;
  }

  bool add(const step::Tree& tree) {
    const std::uint64_t nodes = data_.nodes_in(tree);
    if (nodes > step::Tree::most_small_nodes || tree.count != 1) return false;
    is_regular_ = false;
    const Pass::Aim aim = pass_.aim_at(tree.target);
    pass_.deliver(pass_.draft(tree.site, nodes), aim);
    return reserve(1, nodes * data_.moulds_[tree.site].shape.size, tree.target);
  }

  bool add(const step::NewReference& reference) {
    const step::Target& target = reference.target;
    const Shape& shape = data_.moulds_[reference.site].shape;
    if (!reserve(reference.count, shape.size, target)) return false;
    is_regular_ = false;
    const bool draws_twice = reference.referent.draws() && adds_to(Variable::Kind::random_cache, target);
    if (reference.count > 1 || draws_twice || shape.kind == Kind::soft_reference) {
      return leave_to_step({data_.root_of(reference.referent.variable), root_of(target)});
    }
    const Pass::Aim aim = pass_.aim_at(target);
    const Name referent = pass_.object_at(reference.referent);
    const Name object = pass_.draft(reference.site, 1);
    pass_.store(object, 0, referent);
    if (target.kind == step::Target::Kind::garbage) pass_.assign(data_.sink_, object);
    pass_.deliver(object, aim);
    return true;
  }

  bool add(const step::Copy& copy) {
    if (copy.target.is_variable() && is_checked(copy.target.place)) {
      return leave_to_step({data_.root_of(copy.source.variable), root_of(copy.target)});
    }
    if (adds_to(Variable::Kind::random_cache, copy.target) && copy.source.draws()) {
      return leave_to_step({data_.root_of(copy.source.variable)});
    }
    const Pass::Aim aim = pass_.aim_at(copy.target);
    const Name value = pass_.object_at(copy.source);
    is_regular_ &= pass_.is_new(value);
    count_additions(1, copy.target, pass_.is_new(value));
    pass_.deliver(value, aim);
    return true;
  }

  bool add(const step::Drop& drop) {
    std::vector<RootIndex> roots;
    for (const step::Place& place : drop.places) roots.push_back(data_.root_of(place.variable));
    const auto is_plain = [&](const step::Place& place) {
      return place.path.empty() && data_.bindings_[place.variable].kind == Variable::Kind::object && !is_checked(place);
    };
    if (!std::ranges::all_of(drop.places, is_plain)) return leave_to_step(roots);
    is_regular_ = false;
    for (const RootIndex root : roots) pass_.assign(root, null);
    return true;
  }

  bool add(const step::Clear& /*clear*/) { return leave_to_step({}); }

  bool leave_to_step(const std::vector<RootIndex>& roots) {
    pass_.leave_to_step(roots);
    return true;
  }

  bool reserve(std::uint64_t count, Bytes size, const step::Target& target) {
    if (count == 0 || count > largest_step / size) return false;
    needs_.bytes += count * size;
    needs_.bytes_with_records += size;
    count_additions(count, target, true);
    return true;
  }

  void count_additions(std::uint64_t count, const step::Target& target, bool are_new) {
    if (!adds_to(Variable::Kind::list, target)) return;
    needs_.list_slots[target.place.variable] += count;
    extends_list_ |= are_new;
  }

  bool adds_to(Variable::Kind kind, const step::Target& target) const {
    return target.kind == step::Target::Kind::collection && data_.bindings_[target.place.variable].kind == kind;
  }

  RootIndex root_of(const step::Target& target) const {
    return target.kind == step::Target::Kind::garbage ? data_.sink_ : data_.root_of(target.place.variable);
  }

  /// Then `check` wants to know what the variable held before it became null.
  bool is_checked(const step::Place& place) const { return data_.scenario_.variables[place.variable].checked; }

  const step::Loop& loop_;
  ProgramData& data_;
  std::set<RootIndex>& lasting_;
  Recipe recipe_;

  // Of the path so far.
  Pass pass_;
  Needs needs_;
  bool extends_list_ = false;

  std::size_t steps_ = 0;
  std::size_t paths_ = 0;
  std::map<RootIndex, std::size_t> paths_that_assign_;
  bool is_regular_ = true;  ///< Every pass makes the same objects, and links them to no others.
};

// Only the end of the first writing shows which roots are lasting.
std::optional<Recipe> Recipe::of(const step::Loop& loop, ProgramData& data) {
  std::set<RootIndex> lasting;
  return Writer{loop, data, lasting}.write() ? Writer{loop, data, lasting}.write() : std::nullopt;
}

}  // namespace gcsim
