// Variables, lists and caches.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "sim/run/program_places.h"
#include "sim/scenario/analysis.h"
#include "sim/scenario/limits.h"
#include "sim/scenario/walk.h"

namespace gcsim {

/// Works out once what each step would otherwise work out each time.
struct ProgramData::Preparation {
  ProgramData& data;
  std::vector<bool> reaches_heap = variables_that_reach_the_heap(data.scenario_);

  void operator()(const auto& /*step*/) const {}
  void operator()(const step::NewList& step) const { data.array_sites_[step.variable] = step.array_site; }

  void operator()(const step::New& step) const {
    Mould& mould = data.moulds_[step.site];
    mould.is_plain = step.length.fixed() && step.length.high <= longest_array && !step.finalizer_site;
    if (data.scenario_.sites[step.site].kind == Site::Kind::array)
      mould.shape = data.array_shape(step.site, step.length.low);
  }

  void operator()(const step::Copy& step) const { note_copy_of(step.source); }
  void note_copy_of(const step::Place& place) const { data.bindings_[place.variable].is_copied |= place.path.empty(); }

  void operator()(const step::NewReference& step) const {
    note_copy_of(step.referent);
    constexpr std::array kinds{Kind::soft_reference, Kind::weak_reference, Kind::phantom_reference};
    data.moulds_[step.site].shape =
        data.heap_.layout.reference_object(kinds[static_cast<int>(step.strength)], step.site);
  }

  void operator()(const step::Tree& step) const {
    const step::Target& target = step.target;
    Mould& mould = data.moulds_[step.site];
    mould.only_roots_hold_it =
        target.kind == step::Target::Kind::garbage || (target.is_variable() && !reaches_heap[target.place.variable]);
    if (mould.only_roots_hold_it && mould.simple_class > 0) mould.simple_class += data.scenario_.classes.size();
  }

  void operator()(const step::Threads& threads) const {
    std::uint32_t roots = 0;
    const auto bind = [&](const std::vector<step::VariableIndex>& variables) {
      for (const step::VariableIndex variable : variables) data.bindings_[variable].root = roots++;
    };
    bind(threads.variables);
    for_each_action(threads.body, [&](const auto& inner) {
      if constexpr (requires { inner.variables; }) bind(inner.variables);
    });
    data.roots_per_thread_ = std::max(data.roots_per_thread_, roots);
  }
};

ProgramData::ProgramData(const Scenario& scenario, Mutator& mutator)
    : scenario_{scenario},
      mutator_{mutator},
      heap_{mutator.vm().heap},
      random_{mutator.random},
      moulds_(scenario.sites.size()),
      array_sites_(scenario.variables.size()) {
  for (const Variable& variable : scenario.variables) {
    bindings_.push_back({mutator.add_roots(1), variable.per_thread ? no_root : 0, variable.kind, variable.rescues});
  }
  heap_.roots.static_field = sink_ = mutator.add_roots(1);
  in_hand_ = mutator.add_roots(1);
  heap_.roots.locals_of_main = in_hand_;
  its_part_ = mutator.add_roots(1);
  holder_ = mutator.add_roots(1);
  class_file_ = mutator.add_roots(1);
  unfinished_nodes_ = mutator.add_roots(std::bit_width(scenario_limit::count));
  cursors_.resize(mutator.root_count());

  std::vector<Bytes> field_bytes;
  for (const ScenarioClass& type : scenario.classes) {
    Bytes& bytes = field_bytes.emplace_back();
    for (const ScenarioClass::Field& field : type.fields) {
      bytes += field.type.is_reference() ? heap_.layout.reference : field.type.primitive_size;
    }
  }
  for (SiteId site = 0; site < moulds_.size(); ++site) {
    heap_.array_sites.push_back(scenario.sites[site].kind == Site::Kind::array);
    if (scenario.sites[site].kind != Site::Kind::instance) continue;
    const std::uint32_t type = scenario.sites[site].class_index;
    const std::vector<std::uint32_t>& fields = scenario.classes[type].references;
    moulds_[site] = {heap_.layout.instance(field_bytes[type], 0, site), fields};
    moulds_[site].shape.slots = fields.size();
    if (Object::records_for(fields.size()) > 0) moulds_[site].simple_class = type + 1;
  }
  for_each_action(scenario.steps, Preparation{*this});
  for_each_place(scenario.steps, [this](const step::Place& place) { bindings_[place.variable].is_read = true; });
}

void ProgramData::switch_to_thread(unsigned thread) {
  constexpr RootIndex most_roots = 10'000'000;
  while (first_roots_.size() <= thread) {
    if (mutator_.root_count() > most_roots)
      throw ProgramFault{"The threads have over ten million variables. Start fewer."};
    first_roots_.push_back(mutator_.add_roots(roots_per_thread_));
    cursors_.resize(mutator_.root_count());
  }
  thread_roots_ = first_roots_[thread];
}

ObjectId ProgramData::load(const step::Place& place) { return load(place, place.path.size()); }

ProgramData::Slot ProgramData::element_in(ObjectId holder, const step::Place& place, std::size_t access) {
  const bool of_list = access == 0 && bindings_[place.variable].kind == Variable::Kind::list;
  if (!of_list && heap_[holder].kind != Kind::reference_array) refuse_access(holder, place, access);
  const auto length = static_cast<std::uint32_t>(of_list ? size_of(place.variable) : heap_[holder].slots().size());
  const auto [kind, index] = place.path[access];
  if (index >= length) {
    throw ProgramFault{fmt::format("'{}' is out of bounds: there are {} elements, counted from 0.",
                                   spelled(scenario_, place), length)};
  }
  const ObjectId array = of_list ? mutator_.load(holder, 0) : holder;
  return {array, kind == step::Access::Kind::element ? index : random_.below(length)};
}

void ProgramData::refuse_access(ObjectId holder, const step::Place& place, std::size_t access) const {
  step::Place part = place;
  part.path.resize(access);
  const std::string name = spelled(scenario_, part);
  if (holder == null)
    throw ProgramFault{fmt::format("'{0}' is null here. Give it an object first, with 'as: {0}'.", name)};
  const Site& site = scenario_.sites[heap_[holder].site];
  throw ProgramFault{fmt::format("'{}' holds a {} from line {}, so there is no '{}'. Use a type that has this slot.",
                                 name, site.type, site.line, spelled(scenario_, place))};
}

void ProgramData::run(const step::Copy& step) {
  deliver(step.target, [&] {
    const ObjectId value = load(step.source, step.source.path.size());
    if (value == null && step.target.is_variable()) drop(step.target.place.variable);
    return value;
  });
}

void ProgramData::drop(step::VariableIndex variable) {
  const RootIndex root = root_of(variable);
  if (mutator_.root(root) == null) return;
  if (scenario_.variables[variable].checked) heap_.objects.follow(root, mutator_.root(root));
  mutator_.set_root(root, null);
}

void ProgramData::drop(std::span<const step::VariableIndex> variables) {
  for (const step::VariableIndex variable : variables) drop(variable);
}

void ProgramData::run(const step::Drop& step) {
  for (const step::Place& place : step.places) place.path.empty() ? drop(place.variable) : put(locate(place), null);
}

ObjectId ProgramData::dropped_object(step::VariableIndex variable) const {
  return heap_.objects.followed(root_of(variable));
}

void ProgramData::empty_hands() {
  if (tree_depth_ > 0) mutator_.folded.end_tree();
  for (; tree_depth_ > 0; --tree_depth_) {
    if (mutator_.root(unfinished_nodes_ + tree_depth_) != null)
      mutator_.set_root(unfinished_nodes_ + tree_depth_, null);
  }
  for (const RootIndex root : {in_hand_, its_part_, holder_, class_file_}) {
    if (mutator_.root(root) != null) mutator_.set_root(root, null);
  }
}

void ProgramData::refuse_null_collection(step::VariableIndex variable) const {
  throw ProgramFault{
      fmt::format("'{}' is null here. Make the list or cache first.", scenario_.variables[variable].name)};
}

std::uint32_t ProgramData::size_of(step::VariableIndex variable) {
  const ObjectId object = collection(variable);
  return bindings_[variable].kind == Variable::Kind::list ? cursors_[root_of(variable)] : heap_[object].slots().size();
}

Shape ProgramData::list_shape(const step::NewList& step) const {
  constexpr Bytes size_and_mod_count = 8;
  return heap_.layout.instance(size_and_mod_count, 1, step.site);
}

Shape ProgramData::grown_shape(step::VariableIndex list, std::uint32_t size) const {
  constexpr std::uint64_t first_capacity = 10;
  return array_shape(array_sites_[list], std::clamp<std::uint64_t>(size + size / 2, first_capacity, longest_array));
}

void ProgramData::run(const step::NewList& step) {
  mutator_.set_root(root_of(step.variable), mutator_.allocate(list_shape(step)));
  cursors_[root_of(step.variable)] = 0;
}

void ProgramData::run(const step::NewCache& step) {
  mutator_.set_root(root_of(step.variable), mutator_.allocate(array_shape(step.site, step.slots)));
  cursors_[root_of(step.variable)] = 0;
}

[[gnu::noinline]] void ProgramData::append_after_growing(step::VariableIndex list, ObjectId value) {
  mutator_.set_root(its_part_, value);
  const ObjectId array = grow(list);
  mutator_.store(array, cursors_[root_of(list)]++, value);
  mutator_.set_root(its_part_, null);
}

ObjectId ProgramData::grow(step::VariableIndex list) {
  const std::uint32_t size = size_of(list);
  const ObjectId longer = mutator_.allocate(grown_shape(list, size));
  mutator_.copy_slots(array_of(list), longer, size);
  mutator_.store(collection(list), 0, longer);
  return longer;
}

void ProgramData::run(const step::Clear& step) {
  const ObjectId array = array_of(step.variable);
  static constexpr std::array<ObjectId, 1024> nulls{};
  for (std::size_t first = 0, size = size_of(step.variable); first < size; first += nulls.size()) {
    mutator_.store_all(array, first, std::span{nulls}.first(std::min(nulls.size(), size - first)));
  }
  if (bindings_[step.variable].kind == Variable::Kind::list) cursors_[root_of(step.variable)] = 0;
}

}  // namespace gcsim
