// Makes a recipe, by following each path through a loop's body.
#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/run/program_places.h"
#include "sim/run/recipe/pass.h"

namespace gcsim {
namespace {

constexpr std::size_t most_steps = 1024;  ///< Of all paths together.
constexpr std::uint64_t longest_inner_loop = 64;
constexpr std::uint64_t most_objects_of_a_step = 64;
constexpr Bytes largest_step = 16 * MB;
constexpr Bytes largest_bundle = 2 * KB;

}  // namespace

class Recipe::Writer {
 public:
  Writer(const step::Loop& loop, ProgramData& data, Findings& findings)
      : loop_{loop}, data_{data}, findings_{findings}, recipe_{data}, pass_{recipe_, findings} {}

  std::optional<Recipe> write() && {
    pass_.frames = {Frame::of(loop_.body)};
    follow_to_end();
    findings_.joins_paths |= steps_ > most_steps;
    if (steps_ > most_steps || paths_ == recipe_.exits_.size() - 1) return std::nullopt;
    for (const auto& [root, paths] : paths_that_assign_) {
      if (paths < paths_) findings_.lasting.insert(root);
    }
    recipe_.index_actions();
    return std::move(recipe_);
  }

 private:
  // Paths.

  void follow_to_end() {
    if (!follow_until(0)) return;
    pass_.tick();
    note_path();
    recipe_.keeps_every_pass_ &= !pass_.touches_older_objects() && (extends_list_ || pass_.extends_chain());
    if (is_regular_ && !pass_.touches_older_objects() && loop_.bundle_site)
      recipe_.bundle_ = as_bundle(*loop_.bundle_site);
    pass_.end();
  }

  /// Returns whether the path gets to where so many frames are left.
  bool follow_until(std::size_t frames) {
    while (pass_.frames.size() > frames) {
      if (++steps_ > most_steps) return false;
      ++needs_.steps;
      Frame& frame = pass_.frames.back();
      if (frame.next == frame.end) {
        finish_frame(frame);
      } else if (!follow(*frame.next++)) {
        return false;
      }
    }
    return true;
  }

  bool follow(const Step& step) {
    pass_.begin(*(step_ = &step));
    if (const auto* chance = std::get_if<step::Chance>(&step.action)) return follow_both(*chance);
    if (!std::visit([this](const auto& verb) { return add(verb); }, step.action)) {
      hand_back();
      return false;
    }
    if (!std::holds_alternative<step::New>(step.action)) pass_.tick();
    return true;
  }

  bool follow_both(const step::Chance& chance) {
    is_regular_ = false;
    pass_.tick();
    if (findings_.joins_paths) pass_.settle();
    const std::size_t fork = recipe_.actions_.size();
    recipe_.actions_.push_back({.verb = Action::Verb::chance, .step = step_, .probability = chance.probability});
    const std::tuple before{pass_, needs_, extends_list_};

    const std::optional<std::size_t> first_jump = follow_branch(chance.then);
    const Pass after_first = pass_;
    lead_here(fork);
    if (first_jump) {
      pass_ = std::get<Pass>(before);  // The needs of both branches add up to a bound on either.
    } else {
      std::tie(pass_, needs_, extends_list_) = before;
    }
    const std::optional<std::size_t> second_jump = follow_branch(chance.otherwise);

    if (first_jump) lead_here(*first_jump);
    if (second_jump) lead_here(*second_jump);
    if (!second_jump) pass_ = after_first;
    return first_jump || second_jump;
  }

  /// Returns its jump to the steps after the chance, if it has not followed them itself.
  std::optional<std::size_t> follow_branch(const Steps& steps) {
    pass_.frames.push_back(Frame::of(steps));
    if (!findings_.joins_paths) {
      follow_to_end();
    } else if (follow_until(pass_.frames.size() - 1)) {
      pass_.settle();
      return pass_.jump();
    }
    return std::nullopt;
  }

  void lead_here(std::size_t action) {
    recipe_.actions_[action].index = static_cast<std::uint32_t>(recipe_.actions_.size());
  }

  void finish_frame(Frame& frame) {
    if (const auto* inner = frame.owned_by<step::Loop>(); inner && --frame.passes_left > 0) {
      frame.next = inner->body.data();
      return pass_.tick();
    }
    if (const auto* scope = frame.owned_by<step::Scope>()) {
      for (const step::VariableIndex variable : scope->variables) pass_.assign(data_.root_of(variable), null);
    }
    pass_.frames.pop_back();
  }

  void hand_back() {
    --pass_.frames.back().next;
    findings_.hands_back = true;
    recipe_.keeps_every_pass_ = false;
    note_path();
    pass_.hand_back();
  }

  void note_path() {
    ++paths_;
    for (const RootIndex root : pass_.assigned()) ++paths_that_assign_[root];
    Needs& most = recipe_.most_;
    most.steps = std::max(most.steps, needs_.steps);
    most.bytes = std::max(most.bytes, needs_.bytes);
    most.bytes_with_records = std::max(most.bytes_with_records, needs_.bytes_with_records);
    for (const auto& [list, slots] : needs_.list_slots) most.list_slots[list] = std::max(most.list_slots[list], slots);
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
      } else if (shape.size > 0) {
        bundle.garbage.push_back(shape);
      }
    }
    if (kept.size() <= 1 || bundle.kept > largest_bundle) return {};
    bundle.member.size = align_down(bundle.kept / kept.size(), word_size);
    return bundle;
  }

  // Steps. Each returns whether a recipe can have it, and changes nothing if not.

  static bool add(const auto& /*other*/) { return false; }

  bool add(const step::Loop& inner) {
    if (inner.times > longest_inner_loop || inner.extendable) return false;
    is_regular_ = false;
    if (inner.times == 0) return true;
    enter(inner.body);
    pass_.frames.back().passes_left = inner.times;
    return true;
  }

  bool add(const step::Scope& scope) {
    const auto checked = [&](step::VariableIndex variable) { return is_checked({variable}); };
    return std::ranges::none_of(scope.variables, checked) && enter(scope.body);
  }

  bool add(const step::Try& attempt) { return enter(attempt.body); }

  bool enter(const Steps& steps) {
    is_regular_ = false;
    pass_.frames.push_back(Frame::of(steps, step_));
    return true;
  }

  bool add(const step::New& allocation) {
    const step::Target& target = allocation.target;
    const bool is_drawn = !allocation.length.fixed();
    const bool is_garbage = target.kind == step::Target::Kind::garbage;
    const Shape& shape = data_.moulds_[allocation.site].shape;
    const Bytes size = is_drawn ? data_.array_shape(allocation.site, allocation.length.high).size : shape.size;
    if (allocation.finalizer_site || !reserve(allocation.count, size)) return false;
    is_regular_ &= !is_drawn && allocation.count == 1 && (!is_garbage || allocation.small);

    // A random cache draws its slot before the step draws anything.
    const bool draws_twice = is_drawn && adds_to(Variable::Kind::random_cache, target);
    const std::uint64_t in_one_piece = is_garbage && !is_drawn ? allocation.count - 1 : 0;
    if (allocation.count - in_one_piece > most_objects_of_a_step || draws_twice) {
      return leave_to_step({root_of(target)}, allocation.count, target);
    }
    if (in_one_piece > 0) pass_.draft(shape, in_one_piece);
    for (std::uint64_t made = in_one_piece; made < allocation.count; ++made, ++steps_) {
      const Pass::Aim aim = pass_.aim_at(target);
      const Name object = pass_.draft(shape, 1);
      if (is_drawn) pass_.draw_length(object, allocation);
      if (is_garbage && allocation.small) pass_.assign(data_.sink_, object);
      deliver(object, aim, target);
    }
    return true;
  }

  bool add(const step::NewList& list) {
    if (findings_.measured_lists.contains(list.variable)) return false;
    is_regular_ = false;
    pass_.make_list(list);
    return reserve(1, data_.list_shape(list).size);
  }

  bool add(const step::NewCache& cache) {
    return reserve(1, data_.array_shape(cache.site, cache.slots).size) &&
           leave_to_step({data_.root_of(cache.variable)});
  }

  bool add(const step::Tree& tree) {
    const std::uint64_t nodes = data_.nodes_in(tree);
    const Shape& node = data_.moulds_[tree.site].shape;
    if (nodes > step::Tree::most_small_nodes || tree.count != 1 || !reserve(1, nodes * node.size)) return false;
    is_regular_ = false;
    const Pass::Aim aim = pass_.aim_at(tree.target);
    deliver(pass_.draft(node, nodes), aim, tree.target);
    return true;
  }

  bool add(const step::NewReference& reference) {
    const step::Target& target = reference.target;
    const Shape& shape = data_.moulds_[reference.site].shape;
    if (!reserve(reference.count, shape.size)) return false;
    is_regular_ = false;
    const bool draws_twice = reference.referent.draws() && adds_to(Variable::Kind::random_cache, target);
    if (reference.count > 1 || draws_twice || shape.kind == Kind::soft_reference) {
      return leave_to_step({data_.root_of(reference.referent.variable), root_of(target)}, reference.count, target);
    }
    const Pass::Aim aim = pass_.aim_at(target);
    const Name referent = pass_.object_at(reference.referent);
    const Name object = pass_.draft(shape, 1);
    pass_.store(object, 0, referent);
    if (target.kind == step::Target::Kind::garbage) pass_.assign(data_.sink_, object);
    deliver(object, aim, target);
    return true;
  }

  bool add(const step::Copy& copy) {
    const bool draws_twice = copy.source.draws() && adds_to(Variable::Kind::random_cache, copy.target);
    if (draws_twice || (copy.target.is_variable() && is_checked(copy.target.place))) {
      return leave_to_step({data_.root_of(copy.source.variable), root_of(copy.target)});
    }
    const Pass::Aim aim = pass_.aim_at(copy.target);
    const Name value = pass_.object_at(copy.source);
    is_regular_ &= pass_.is_new(value);
    deliver(value, aim, copy.target);
    return true;
  }

  bool add(const step::Drop& drop) {
    is_regular_ = false;
    if (std::ranges::any_of(drop.places, [&](const step::Place& place) { return is_checked(place); })) {
      std::vector<RootIndex> roots;
      for (const step::Place& place : drop.places) roots.push_back(data_.root_of(place.variable));
      return leave_to_step(roots);
    }
    for (const step::Place& place : drop.places) pass_.deliver(null, pass_.aim_at(step::Target::Kind::place, place));
    return true;
  }

  bool add(const step::Clear& clear) { return leave_to_step({data_.root_of(clear.variable)}); }

  bool leave_to_step(const std::vector<RootIndex>& roots, std::uint64_t count = 0, const step::Target& target = {}) {
    pass_.leave_to_step(roots);
    count_additions(count, target, true);
    return true;
  }

  void deliver(Name value, const Pass::Aim& aim, const step::Target& target) {
    count_additions(1, target, pass_.is_new(value));
    pass_.deliver(value, aim);
  }

  bool reserve(std::uint64_t count, Bytes size) {
    if (count == 0 || count > largest_step / size) return false;
    needs_.bytes += count * size;
    needs_.bytes_with_records += size;
    return true;
  }

  void count_additions(std::uint64_t count, const step::Target& target, bool are_new) {
    if (!adds_to(Variable::Kind::list, target)) return;
    const step::VariableIndex list = target.place.variable;
    if (const std::optional<Bytes> growth = pass_.bytes_to_append(list)) {
      needs_.bytes += *growth;
    } else {
      findings_.measured_lists.insert(list);
      needs_.list_slots[list] += count;
      extends_list_ |= are_new;
    }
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
  Findings& findings_;
  Recipe recipe_;

  // Of the path so far.
  Pass pass_;
  const Step* step_ = nullptr;
  Needs needs_;
  bool extends_list_ = false;

  std::size_t steps_ = 0;
  std::size_t paths_ = 0;
  std::map<RootIndex, std::size_t> paths_that_assign_;
  bool is_regular_ = true;  ///< Every pass makes the same objects, and links them to no others.
};

std::optional<Recipe> Recipe::of(const step::Loop& loop, ProgramData& data) {
  for (Findings findings;;) {
    const Findings before = findings;
    std::optional<Recipe> recipe = Writer{loop, data, findings}.write();
    if (findings == before) return recipe;
  }
}

}  // namespace gcsim
