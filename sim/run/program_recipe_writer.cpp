// Makes a recipe, by following each path through a loop's body. As in a JIT compiler's escape analysis, a new object
// is only a draft until something outside the pass could refer to it, and a draft that is left over is garbage.
#include <algorithm>
#include <set>
#include <utility>

#include "sim/run/program_places.h"
#include "sim/run/program_recipe.h"
#include "sim/scenario/walk.h"

namespace gcsim {
namespace {

constexpr std::size_t most_steps = 2048;  ///< Of all paths together.
constexpr std::uint64_t longest_inner_loop = 64;
constexpr Bytes largest_step = 16 * MB;
constexpr Bytes largest_bundle = 2 * KB;

}  // namespace

class Recipe::Writer {
 public:
  /// `lasting` holds the roots that a pass must leave up to date, and grows by those that the writer finds.
  Writer(const step::Loop& loop, ProgramData& data, std::set<RootIndex>& lasting)
      : loop_{loop}, data_{data}, lasting_{lasting}, recipe_{data} {}

  std::optional<Recipe> write() && {
    path_.enter(loop_.body);
    if (!follow_path()) return std::nullopt;
    for (const auto& [root, paths] : paths_that_assign_) {
      if (paths < paths_) lasting_.insert(root);
    }
    return std::move(recipe_);
  }

 private:
  using Verb = Action::Verb;

  /// What is known at one point of a path.
  struct Path {
    std::vector<const Step*> ahead;  ///< The next is last.
    std::vector<Action> postponed;   ///< The drafts, and the stores among them.
    std::map<RootIndex, Name> roots;
    std::map<RootIndex, Action> unwritten_roots;
    std::map<std::pair<Name, std::uint32_t>, Name> slots;
    std::set<RootIndex> assigned;

    std::uint64_t steps = 1;  ///< Going round counts as one.
    Bytes bytes = 0;
    Bytes bytes_with_records = 0;
    std::map<step::VariableIndex, std::uint64_t> list_slots;
    bool keeps_something = false;

    void enter(const Steps& body) {
      for (std::size_t i = body.size(); i-- > 0;) ahead.push_back(&body[i]);
    }
  };

  // Paths.

  bool follow_path() {
    while (!path_.ahead.empty()) {
      step_ = path_.ahead.back();
      path_.ahead.pop_back();
      ++path_.steps;
      if (++steps_ + path_.ahead.size() > most_steps) return false;
      if (const auto* chance = std::get_if<step::Chance>(&step_->action)) return follow_both(*chance);
      if (!std::visit([this](const auto& verb) { return add(verb); }, step_->action)) return false;
    }
    // Only allocation lets time pass in a recipe.
    if (path_.bytes == 0) return false;
    end_path();
    return true;
  }

  bool follow_both(const step::Chance& chance) {
    is_regular_ = false;
    const std::size_t fork = recipe_.actions_.size();
    emit({Verb::chance, step_});
    Path other = path_;
    path_.enter(chance.then);
    if (!follow_path()) return false;
    recipe_.actions_[fork].index = static_cast<std::uint32_t>(recipe_.actions_.size());
    path_ = std::move(other);
    path_.enter(chance.otherwise);
    return follow_path();
  }

  void end_path() {
    ++paths_;
    for (const RootIndex root : path_.assigned) ++paths_that_assign_[root];
    recipe_.steps_ = std::max(recipe_.steps_, path_.steps);
    recipe_.bytes_ = std::max(recipe_.bytes_, path_.bytes);
    recipe_.bytes_with_records_ = std::max(recipe_.bytes_with_records_, path_.bytes_with_records);
    for (const auto& [list, slots] : path_.list_slots) {
      recipe_.list_slots_[list] = std::max(recipe_.list_slots_[list], slots);
    }
    recipe_.keeps_every_pass_ &= path_.keeps_something || extends_chain();
    if (is_regular_ && loop_.bundle_site) recipe_.bundle_ = as_bundle(*loop_.bundle_site);

    make_drafts({});
    for (const RootIndex root : lasting_) bring_up_to_date(root);
    emit({Verb::end, step_});
  }

  bool extends_chain() const {
    return std::ranges::any_of(path_.slots, [&](const auto& link) {
      const auto origin = origins_.find(link.second);
      return origin != origins_.end() && find(path_.roots, origin->second) == link.first.first;
    });
  }

  std::optional<Bundle> as_bundle(SiteId site) const {
    const std::vector<Action>& actions = recipe_.actions_;
    const auto delivery = std::ranges::find(actions, Verb::add, &Action::verb);
    if (std::ranges::count(actions, Verb::add, &Action::verb) != 1 || data_.bindings_[delivery->index].is_read)
      return {};

    const std::set<Name> kept = reachable_from({delivery->value});
    Bundle bundle{delivery->index, delivery->step->position.line, {.site = site}};
    for (Name name = 1; name < recipe_.values_.size(); ++name) {
      const Shape& shape = recipe_.values_[name].shape;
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

  // Steps.

  static bool add(const auto& /*other*/) { return false; }

  bool add(const step::Loop& inner) {
    if (inner.times > longest_inner_loop || inner.extendable) return false;
    is_regular_ = false;
    for (std::uint64_t pass = 0; pass < inner.times && path_.ahead.size() <= most_steps; ++pass)
      path_.enter(inner.body);
    return true;
  }

  bool add(const step::New& allocation) {
    const bool is_drawn = !allocation.length.fixed();
    const Shape& shape = data_.moulds_[allocation.site].shape;
    const Bytes most = is_drawn ? data_.array_shape(allocation.site, allocation.length.high).size : shape.size;
    if (allocation.finalizer_site || allocation.count > largest_step / most) return false;
    if (allocation.count == 0) return true;
    const bool is_garbage = allocation.target.kind == step::Target::Kind::garbage;
    path_.bytes += allocation.count * most;
    path_.bytes_with_records += is_garbage ? most : allocation.count * most;
    is_regular_ &= !is_drawn && allocation.count == 1 && (!is_garbage || allocation.small);
    count_additions(allocation.target, allocation.count, true);

    if (is_garbage && (!is_drawn || allocation.count == 1)) return add_garbage(allocation);
    if (is_garbage) return leave_to_step({data_.sink_});
    // A random cache draws its slot before the array draws its length.
    const bool draws_twice = is_drawn && allocation.target.kind == step::Target::Kind::collection &&
                             data_.bindings_[allocation.target.place.variable].kind == Variable::Kind::random_cache;
    if (allocation.count > 1 || draws_twice || !can_aim_at(allocation.target)) {
      return leave_to_step({root_of(allocation.target.place)});
    }
    return deliver(draft(allocation, 1), allocation.target);
  }

  bool add_garbage(const step::New& garbage) {
    const std::uint64_t in_sink = garbage.small ? 1 : 0;
    if (garbage.count > in_sink) draft(garbage, garbage.count - in_sink);
    if (garbage.small) assign(data_.sink_, draft(garbage, 1));
    return true;
  }

  bool add(const step::Tree& tree) {
    const Shape& node = data_.moulds_[tree.site].shape;
    const std::uint64_t nodes = data_.nodes_in(tree);
    if (nodes > step::Tree::most_small_nodes || tree.count != 1 || !can_aim_at(tree.target)) return false;
    is_regular_ = false;
    path_.bytes += nodes * node.size;
    path_.bytes_with_records += nodes * node.size;
    count_additions(tree.target, 1, true);
    path_.postponed.push_back(subtree(step_, node, nodes));
    return tree.target.kind == step::Target::Kind::garbage || deliver(path_.postponed.back().value, tree.target);
  }

  bool add(const step::Copy& copy) {
    const std::optional<Name> known = object_at(copy.source, copy.source.path.size());
    const bool is_new = known && recipe_.values_[*known].shape.size > 0;
    count_additions(copy.target, 1, is_new);
    if ((!known && !copy.source.path.empty()) || !can_aim_at(copy.target) || (!is_new && is_checked(copy.target))) {
      return leave_to_step({root_of(copy.source), root_of(copy.target.place)});
    }
    return deliver(known ? *known : read(root_of(copy.source)), copy.target);
  }

  bool add(const step::Drop& drop) {
    is_regular_ = false;
    std::vector<RootIndex> roots;
    bool is_plain = true;
    for (const step::Place& place : drop.places) {
      roots.push_back(root_of(place));
      is_plain &= place.path.empty() && data_.bindings_[place.variable].kind == Variable::Kind::object &&
                  !is_checked({step::Target::Kind::place, place});
    }
    if (!is_plain) return leave_to_step(roots);
    for (const RootIndex root : roots) assign(root, null);
    return true;
  }

  /// For a step that reaches objects of earlier passes, and uses these roots.
  bool leave_to_step(const std::vector<RootIndex>& roots) {
    is_regular_ = false;
    path_.ahead.push_back(step_);  // It has yet to read its variables.
    make_drafts({});
    path_.ahead.pop_back();
    for (const RootIndex root : roots) {
      bring_up_to_date(root);
      note_reading(root);
      path_.roots.erase(root);
    }
    path_.slots.clear();
    emit({Verb::step, step_});
    return true;
  }

  void count_additions(const step::Target& target, std::uint64_t count, bool are_new) {
    if (target.kind != step::Target::Kind::collection) return;
    if (data_.bindings_[target.place.variable].kind != Variable::Kind::list) return;
    path_.list_slots[target.place.variable] += count;
    path_.keeps_something |= are_new;
  }

  // Places.

  RootIndex root_of(const step::Place& place) const { return data_.root_of(place.variable); }

  /// Then `check` wants to know what the variable held before it became null.
  bool is_checked(const step::Target& target) const {
    return target.is_variable() && data_.scenario_.variables[target.place.variable].checked;
  }

  static std::optional<Name> find(const auto& known, const auto& key) {
    const auto found = known.find(key);
    return found == known.end() ? std::nullopt : std::optional{found->second};
  }

  std::optional<Name> object_at(const step::Place& place, std::size_t accesses) {
    if (accesses == 0) return find(path_.roots, root_of(place));
    const auto slot = slot_at(place, accesses);
    return slot ? find(path_.slots, *slot) : std::nullopt;
  }

  /// Of an object that this pass has made. Only the steps themselves report a slot that does not exist.
  std::optional<std::pair<Name, std::uint32_t>> slot_at(const step::Place& place, std::size_t accesses) {
    const std::optional<Name> holder = object_at(place, accesses - 1);
    if (!holder) return std::nullopt;
    open(*holder);
    const Shape& shape = recipe_.values_[*holder].shape;
    auto [kind, index] = place.path[accesses - 1];
    if (kind == step::Access::Kind::field && shape.kind == Kind::instance && shape.slots > 0) {
      const std::span<const std::uint32_t> fields = data_.moulds_[shape.site].fields;
      index = static_cast<std::uint32_t>(std::ranges::find(fields, index) - fields.begin());
    } else if (kind != step::Access::Kind::element || shape.kind != Kind::reference_array) {
      return std::nullopt;
    }
    return index < shape.slots ? std::optional{std::pair{*holder, index}} : std::nullopt;
  }

  bool can_aim_at(const step::Target& target) {
    return target.place.path.empty() || slot_at(target.place, target.place.path.size());
  }

  bool deliver(Name value, const step::Target& target) {
    if (target.kind == step::Target::Kind::collection) {
      make_drafts({value});
      emit({Verb::add, step_, value, target.place.variable});
    } else if (const auto slot =
                   target.place.path.empty() ? std::nullopt : slot_at(target.place, target.place.path.size())) {
      store(slot->first, slot->second, value);
    } else {
      assign(root_of(target.place), value);
    }
    return true;
  }

  void store(Name holder, std::uint32_t slot, Name value) {
    const Action action{Verb::store, step_, value, slot, holder};
    if (is_draft(holder) && is_draft(value)) {
      path_.postponed.push_back(action);
    } else {
      make_drafts({holder, value});
      emit(action);
    }
    path_.slots[{holder, slot}] = value;
  }

  // Roots.

  void assign(RootIndex root, Name value) {
    path_.roots[root] = value;
    path_.unwritten_roots.insert_or_assign(root, Action{Verb::write_root, step_, value, root});
    path_.assigned.insert(root);
  }

  Name read(RootIndex root) {
    is_regular_ = false;
    note_reading(root);
    const Name value = name({});
    origins_[value] = root;
    emit({Verb::read_root, step_, value, root});
    return value;
  }

  void note_reading(RootIndex root) {
    if (!path_.assigned.contains(root)) lasting_.insert(root);
  }

  void bring_up_to_date(RootIndex root) {
    if (const auto write = path_.unwritten_roots.extract(root)) emit(write.mapped());
  }

  // Drafts.

  Name name(const Shape& shape) {
    recipe_.values_.push_back({shape});
    return static_cast<Name>(recipe_.values_.size() - 1);
  }

  Name draft(const step::New& allocation, std::uint64_t count) {
    const Name value = name(data_.moulds_[allocation.site].shape);
    if (!allocation.length.fixed()) emit({Verb::draw_length, step_, value});
    path_.postponed.push_back({.verb = Verb::allocate, .step = step_, .value = value, .count = count});
    return value;
  }

  Action subtree(const Step* step, Shape node, std::uint64_t nodes) {
    return {.verb = Verb::allocate, .step = step, .value = name(node), .count = nodes};
  }

  /// A whole subtree is one draft until a step goes into it. Then it becomes its root, and a draft for each branch.
  void open(Name root) {
    auto at = std::ranges::find(path_.postponed, root, &Action::value);
    if (at == path_.postponed.end() || at->count == 1) return;
    const Shape node = recipe_.values_[root].shape;
    const std::uint64_t each = (std::exchange(at->count, 1) - 1) / node.slots;
    std::vector<Action> branches;
    for (std::uint32_t slot = 0; slot < node.slots; ++slot) {
      const Name branch = branches.emplace_back(subtree(at->step, node, each)).value;
      branches.push_back({Verb::store, at->step, branch, slot, root});
      path_.slots[{root, slot}] = branch;
    }
    path_.postponed.insert(at + 1, branches.begin(), branches.end());
  }

  bool is_draft(Name value) const { return std::ranges::count(path_.postponed, value, &Action::value) > 0; }

  std::set<Name> reachable_from(std::vector<Name> pending) const {
    std::set<Name> found;
    while (!pending.empty()) {
      const Name holder = pending.back();
      pending.pop_back();
      if (holder == null || !found.insert(holder).second) continue;
      const auto end = path_.slots.lower_bound({holder + 1, 0});
      for (auto link = path_.slots.lower_bound({holder, 0}); link != end; ++link) pending.push_back(link->second);
    }
    return found;
  }

  /// Unless it is lasting, what a variable holds matters only to the steps ahead that read it.
  void forget_dead_roots() {
    std::set<RootIndex> live = lasting_;
    for (const Step* step : path_.ahead) {
      for_each_place({step, 1}, [&](const step::Place& place) { live.insert(root_of(place)); });
    }
    const auto is_dead = [&](const auto& entry) { return !live.contains(entry.first); };
    std::erase_if(path_.roots, is_dead);
    std::erase_if(path_.unwritten_roots, is_dead);
  }

  /// Those that `wanted` or a variable leads to become objects, and the others garbage, all in the order of birth.
  void make_drafts(std::vector<Name> wanted) {
    if (path_.postponed.empty()) return;
    forget_dead_roots();
    for (const auto& [root, value] : path_.roots) wanted.push_back(value);
    const std::set<Name> kept = reachable_from(std::move(wanted));
    for (Action action : std::exchange(path_.postponed, {})) {
      if (action.verb == Verb::allocate && !kept.contains(action.value)) action.verb = Verb::waste;
      if (action.verb == Verb::allocate && action.count > 1) action.verb = Verb::build_tree;
      if (action.verb != Verb::store || (kept.contains(action.holder) && kept.contains(action.value))) emit(action);
    }
  }

  void emit(const Action& action) { recipe_.actions_.push_back(action); }

  const step::Loop& loop_;
  ProgramData& data_;
  std::set<RootIndex>& lasting_;
  Recipe recipe_;

  Path path_;
  const Step* step_ = nullptr;
  std::size_t steps_ = 0;
  std::size_t paths_ = 0;
  std::map<RootIndex, std::size_t> paths_that_assign_;
  std::map<Name, RootIndex> origins_;  ///< Of the values that were read from roots.
  bool is_regular_ = true;             ///< Every pass makes the same objects, and links them to no others.
};

// Only the end of the first writing shows which roots are lasting.
std::optional<Recipe> Recipe::of(const step::Loop& loop, ProgramData& data) {
  std::set<RootIndex> lasting;
  return Writer{loop, data, lasting}.write() ? Writer{loop, data, lasting}.write() : std::nullopt;
}

}  // namespace gcsim
