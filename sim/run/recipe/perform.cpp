// What an action does by way of the mutator, as its step would.
#include "sim/run/program_places.h"
#include "sim/run/recipe/recipe.h"

namespace gcsim {

[[gnu::flatten]] void Recipe::perform(Action& action) {
  Mutator& mutator = data_->mutator_;
  ObjectId& value = *action.value_id;
  *at_ = action.step;
  mutator.at_line(action.step->position.line);
  switch (action.verb) {
    case Verb::allocate: mutator.note_use_if_soft(value = mutator.allocate(*action.shape)); break;
    case Verb::build_tree: value = mutator.allocate_subtree(*action.shape, action.count); break;
    case Verb::link:
    case Verb::store: mutator.store(*action.holder_id, action.index, value); break;
    case Verb::write_root: mutator.set_root(action.index, value); break;
    case Verb::write_size: data_->cursors_[action.index] = action.count; break;
    case Verb::load:
    case Verb::pick: {
      const auto [holder, slot] = find_slot(action);
      value = mutator.load(holder, slot);
      break;
    }
    case Verb::put: data_->put(find_slot(action), value); break;
    case Verb::locate: value = (located_ = find_slot(action)).holder; break;
    case Verb::put_there: data_->put(located_, value); break;
    case Verb::add: data_->collect_into(action.index, [&] { return value; }); break;
    default: run_step(*action.step);
  }
}

ProgramData::Slot Recipe::find_slot(Action& access) {
  const ProgramData::Slot slot = data_->slot_in(*access.holder_id, *access.place, access.index);
  if (const ProgramData::Mould& mould = data_->moulds_[data_->heap_[slot.holder].site]; mould.simple_class > 0) {
    access.last_class = mould.simple_class;
    access.last_slot = slot.index;
    access.last_may_be_folded = mould.only_roots_hold_it;
  }
  return slot;
}

[[gnu::noinline]] void Recipe::run_step(const Step& step) {
  if (const auto* allocation = std::get_if<step::New>(&step.action)) return data_->run(*allocation, allocation->count);
  if (const auto* copy = std::get_if<step::Copy>(&step.action)) return data_->run(*copy);
  if (const auto* weak = std::get_if<step::NewReference>(&step.action)) return data_->run(*weak, weak->count);
  if (const auto* cache = std::get_if<step::NewCache>(&step.action)) return data_->run(*cache);
  if (const auto* clear = std::get_if<step::Clear>(&step.action)) return data_->run(*clear);
  data_->run(std::get<step::Drop>(step.action));
}

}  // namespace gcsim
