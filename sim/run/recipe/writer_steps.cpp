// What each kind of step adds to a pass, and what it needs of the TLAB and of lists.
#include <algorithm>

#include "sim/run/program_places.h"
#include "sim/run/recipe/writer.h"
#include "sim/scenario/walk.h"

namespace gcsim {
namespace {

constexpr std::uint64_t longest_inner_loop = 128;
constexpr std::uint64_t most_unrolled_steps = 640;
// Of one step. The step itself fills a list or cache faster, and is also shorter.
constexpr std::uint64_t most_objects = 256;
constexpr std::uint64_t few_objects = 32;
constexpr Bytes largest_step = 16 * MB;

}  // namespace

bool Recipe::Writer::add(const step::Loop& inner) {
  std::uint64_t steps = 1;
  for_each_action(inner.body, [&](const auto& /*action*/) { ++steps; });
  if (inner.times > longest_inner_loop || inner.times * steps > most_unrolled_steps || inner.extendable) return false;
  is_regular_ = false;
  if (inner.times == 0) return true;
  enter(inner.body);
  pass_.frames.back().passes_left = inner.times;
  return true;
}

bool Recipe::Writer::add(const step::Scope& scope) {
  const auto checked = [&](step::VariableIndex variable) { return is_checked({variable}); };
  return std::ranges::none_of(scope.variables, checked) && enter(scope.body);
}

bool Recipe::Writer::add(const step::Try& attempt) { return enter(attempt.body); }

bool Recipe::Writer::add(const step::SinceJdk& since) { return enter(since.steps_for(data_.jdk_version())); }

bool Recipe::Writer::enter(const Steps& steps) {
  is_regular_ = false;
  pass_.frames.push_back(Frame::of(steps, step_));
  return true;
}

bool Recipe::Writer::add(const step::New& allocation) {
  const step::Target& target = allocation.target;
  const bool is_drawn = !allocation.length.fixed();
  const bool is_garbage = target.kind == step::Target::Kind::garbage;
  const Shape& shape = data_.moulds_[allocation.site].shape;
  if (allocation.finalizer_site || !reserve(allocation.count, data_.largest_size(allocation))) return false;
  is_regular_ &= !is_drawn && allocation.count == 1 && (!is_garbage || allocation.small);

  if (is_overwritten(target)) {
    pass_.waste(allocation, allocation.count);
    pass_.advance(target.place.variable, allocation.count);
    return true;
  }
  // A random cache draws its slot before the step draws anything.
  const bool draws_twice = is_drawn && adds_to(Variable::Kind::random_cache, target);
  const std::uint64_t in_one_piece = is_garbage ? allocation.count - 1 : 0;
  const bool prefers_step = target.kind == step::Target::Kind::collection || findings_.joins_paths;
  if (allocation.count - in_one_piece > (prefers_step ? few_objects : most_objects) || draws_twice) {
    return leave_to_step({root_of(target)}, allocation.count, target);
  }
  if (in_one_piece > 0) pass_.waste(allocation, in_one_piece);
  for (std::uint64_t made = in_one_piece; made < allocation.count; ++made, ++steps_) {
    const Pass::Aim aim = pass_.aim_at(target);
    const Name object = pass_.draft(shape, 1);
    if (is_drawn) pass_.draw_length(object, allocation);
    if (is_garbage && allocation.small) pass_.assign(data_.sink_, object);
    deliver(object, aim, target);
  }
  return true;
}

bool Recipe::Writer::add(const step::NewList& list) {
  if (findings_.measured_lists.contains(list.variable)) return false;
  is_regular_ = false;
  pass_.make_list(list);
  return reserve(1, data_.list_shape(list).size);
}

bool Recipe::Writer::add(const step::NewCache& cache) {
  return reserve(1, data_.array_shape(cache.site, cache.slots).size) && leave_to_step({data_.root_of(cache.variable)});
}

bool Recipe::Writer::add(const step::Tree& tree) {
  const std::uint64_t nodes = data_.nodes_in(tree);
  const Shape& node = data_.moulds_[tree.site].shape;
  if ((nodes > step::Tree::most_small_nodes && node.slots > 1) || tree.count != 1 || !reserve(1, nodes * node.size))
    return false;
  is_regular_ = false;
  const Pass::Aim aim = pass_.aim_at(tree.target);
  deliver(pass_.draft(node, nodes), aim, tree.target);
  return true;
}

bool Recipe::Writer::add(const step::NewReference& reference) {
  const step::Target& target = reference.target;
  const Shape& shape = data_.moulds_[reference.site].shape;
  if (!reserve(reference.count, shape.size)) return false;
  is_regular_ = false;
  const bool draws_twice = reference.referent.draws() && adds_to(Variable::Kind::random_cache, target);
  if (reference.count > 1 || draws_twice) {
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

bool Recipe::Writer::add(const step::Copy& copy) {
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

bool Recipe::Writer::add(const step::Drop& drop) {
  is_regular_ = false;
  if (std::ranges::any_of(drop.places, [&](const step::Place& place) { return is_checked(place); })) {
    std::vector<RootIndex> roots;
    for (const step::Place& place : drop.places) roots.push_back(data_.root_of(place.variable));
    return leave_to_step(roots);
  }
  for (const step::Place& place : drop.places) pass_.deliver(null, pass_.aim_at(step::Target::Kind::place, place));
  return true;
}

bool Recipe::Writer::add(const step::Clear& clear) { return leave_to_step({data_.root_of(clear.variable)}); }

bool Recipe::Writer::leave_to_step(const std::vector<RootIndex>& roots, std::uint64_t count,
                                   const step::Target& target) {
  pass_.leave_to_step(roots);
  count_additions(count, target, true);
  return true;
}

void Recipe::Writer::deliver(Name value, const Pass::Aim& aim, const step::Target& target) {
  if (is_overwritten(target)) return pass_.advance(target.place.variable, 1);
  count_additions(1, target, pass_.is_new(value));
  pass_.deliver(value, aim);
}

bool Recipe::Writer::reserve(std::uint64_t count, Bytes size) {
  if (count == 0 || count > largest_step / size) return false;
  needs_.bytes += count * size;
  needs_.bytes_with_records += size;
  return true;
}

void Recipe::Writer::count_additions(std::uint64_t count, const step::Target& target, bool are_new) {
  if (adds_to(Variable::Kind::cache, target)) needs_.cache_slots[target.place.variable] += count;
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

bool Recipe::Writer::adds_to(Variable::Kind kind, const step::Target& target) const {
  return target.kind == step::Target::Kind::collection && data_.bindings_[target.place.variable].kind == kind;
}

bool Recipe::Writer::is_overwritten(const step::Target& target) const {
  return target.kind == step::Target::Kind::collection && findings_.overwritten.contains(target.place.variable);
}

RootIndex Recipe::Writer::root_of(const step::Target& target) const {
  return target.kind == step::Target::Kind::garbage ? data_.sink_ : data_.root_of(target.place.variable);
}

bool Recipe::Writer::is_checked(const step::Place& place) const {
  return data_.scenario_.variables[place.variable].checked;
}

}  // namespace gcsim
