// A list that the pass has made is followed as it fills, so that it and its elements can stay drafts.
#include "sim/run/recipe/pass.h"

namespace gcsim {

void Recipe::Pass::make_list(const step::NewList& step) {
  const RootIndex root = data_->root_of(step.variable);
  assign(root, draft(data_->list_shape(step), 1));
  lists_[root] = {};
}

std::optional<Bytes> Recipe::Pass::bytes_to_append(step::VariableIndex variable) const {
  const auto found = lists_.find(data_->root_of(variable));
  if (found == lists_.end()) return std::nullopt;
  const auto size = static_cast<std::uint32_t>(found->second.elements.size());
  return size < recipe_->shapes_[found->second.array].slots ? 0 : data_->grown_shape(variable, size).size;
}

void Recipe::Pass::append(step::VariableIndex variable, Name value) {
  const RootIndex root = data_->root_of(variable);
  auto& [array, elements] = lists_.at(root);
  const auto size = static_cast<std::uint32_t>(elements.size());
  if (bytes_to_append(variable) > 0U) {
    array = draft(data_->grown_shape(variable, size), 1);
    for (std::uint32_t slot = 0; slot < size; ++slot) store(array, slot, elements[slot]);
    store(roots_.at(root), 0, array);
  }
  store(array, size, value);
  elements.push_back(value);
}

void Recipe::Pass::stop_following_list(RootIndex root) {
  const auto list = lists_.extract(root);
  if (!list) return;
  emit({.verb = Verb::write_size,
        .step = step_,
        .index = root,
        .count = static_cast<std::uint32_t>(list.mapped().elements.size())});
}

}  // namespace gcsim
