#pragma once

// The way from a place to its slot, and from a step to its shape. Nearly every step takes them, so they are inline.

#include <utility>

#include "sim/run/program_data.h"

namespace gcsim {

inline ProgramData::Slot ProgramData::slot_in(ObjectId holder, const step::Place& place, std::size_t access) {
  const auto [kind, field] = place.path[access];
  if (holder == null) refuse_access(holder, place, access);
  if (kind != step::Access::Kind::field) return element_in(holder, place, access);
  const Mould& mould = moulds_[heap_[holder].site];
  for (std::uint32_t slot = 0; slot < mould.fields.size(); ++slot) {
    if (mould.fields[slot] != field) continue;
    if (mould.only_roots_hold_it && heap_[holder].slots()[slot] == null) mutator_.folded.unfold(holder, slot);
    return {holder, slot};
  }
  refuse_access(holder, place, access);
}

inline ObjectId ProgramData::load(const step::Place& place, std::size_t accesses) {
  ObjectId object = mutator_.root(root_of(place.variable));
  for (std::size_t access = 0; access < accesses; ++access) {
    const Slot slot = slot_in(object, place, access);
    object = mutator_.load(slot.holder, slot.index);
  }
  return object;
}

inline ProgramData::Slot ProgramData::locate(const step::Place& place) {
  if (place.path.empty()) return {null, root_of(place.variable)};
  return slot_in(load(place, place.path.size() - 1), place, place.path.size() - 1);
}

inline void ProgramData::put(Slot slot, ObjectId value) {
  if (slot.holder == null) return mutator_.set_root(slot.index, value);
  mutator_.store(slot.holder, slot.index, value);
}

inline Shape ProgramData::array_shape(step::SiteIndex site, std::uint64_t length) const {
  const ValueType& element = scenario_.sites[site].element;
  return element.is_reference() ? heap_.layout.reference_array(length, site)
                                : heap_.layout.primitive_array(element.primitive_size, length, site);
}

inline DrawnLength ProgramData::drawn_length(const step::New& step) const {
  const ValueType& element = scenario_.sites[step.site].element;
  return {static_cast<std::uint32_t>(step.length.low),
          Random::Bound{static_cast<std::uint32_t>(step.length.high - step.length.low + 1)},
          element.is_reference() ? heap_.layout.reference : element.primitive_size};
}

inline Bytes ProgramData::largest_size(const step::New& step) const {
  return step.length.fixed() ? moulds_[step.site].shape.size : array_shape(step.site, step.length.high).size;
}

// In place: a whole shape built on the stack and then copied would stall the host's pipeline.
inline void ProgramData::draw_length(const step::New& step, Shape& array) {
  const auto [low, high] = step.length;
  const std::uint64_t length = low == high ? low : low + random_.below(high - low + 1);
  if (length > longest_array) mutator_.run_out_of_memory("Requested array size exceeds VM limit");
  const Shape drawn = array_shape(step.site, length);
  array.size = drawn.size;
  array.slots = drawn.slots;
}

inline Shape ProgramData::next_shape(const step::New& step) {
  Shape shape = moulds_[step.site].shape;
  if (scenario_.sites[step.site].kind == Site::Kind::array) draw_length(step, shape);
  return shape;
}

inline ObjectId ProgramData::collection(step::VariableIndex variable) const {
  const ObjectId object = mutator_.root(root_of(variable));
  if (object == null) refuse_null_collection(variable);
  return object;
}

inline ProgramData::Slot ProgramData::next_in_cache(step::VariableIndex cache) {
  const ObjectId array = collection(cache);
  const auto slots = static_cast<std::uint32_t>(heap_[array].slots().size());
  if (bindings_[cache].kind == Variable::Kind::random_cache) return {array, random_.below(slots)};
  std::uint32_t& next = cursors_[root_of(cache)];
  return {array, std::exchange(next, next + 1 == slots ? 0 : next + 1)};
}

inline std::uint64_t ProgramData::room_in(step::VariableIndex variable) const {
  const ObjectId list = mutator_.root(root_of(variable));
  if (bindings_[variable].kind != Variable::Kind::list || list == null) return UINT64_MAX;
  const ObjectId array = heap_[list].slots()[0];
  return array == null ? 0 : heap_[array].slots().size() - cursors_[root_of(variable)];
}

inline ObjectId ProgramData::array_of(step::VariableIndex variable) {
  const ObjectId object = collection(variable);
  return bindings_[variable].kind == Variable::Kind::list ? mutator_.load(object, 0) : object;
}

inline void ProgramData::append(step::VariableIndex list, ObjectId value) {
  const ObjectId array = array_of(list);
  std::uint32_t& size = cursors_[root_of(list)];
  if (size == heap_[array].slots().size()) return append_after_growing(list, value);
  mutator_.store(array, size++, value);
}

template <class Make>
void ProgramData::collect_into(step::VariableIndex collection, Make make) {
  if (bindings_[collection].kind == Variable::Kind::list) return append(collection, make());
  const Slot slot = next_in_cache(collection);
  mutator_.store(slot.holder, slot.index, make());
}

/// As in Java, the place is found first, and its old value stays until `make` has returned.
template <class Make>
void ProgramData::deliver(const step::Target& target, Make make) {
  if (target.kind == step::Target::Kind::garbage) return static_cast<void>(make());
  if (target.kind == step::Target::Kind::collection) return collect_into(target.place.variable, make);
  const Slot slot = locate(target.place);
  // A finalizer may overwrite the variable while `make` runs.
  const bool at_risk = slot.holder != null && bindings_[target.place.variable].rescues;
  if (at_risk) mutator_.set_root(holder_, slot.holder);
  put(slot, make());
  if (at_risk) mutator_.set_root(holder_, null);
}

}  // namespace gcsim
