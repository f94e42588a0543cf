// Running a recipe. program_recipe_writer.cpp makes one.
#include "sim/run/program_recipe.h"

#include <algorithm>

#include "sim/run/program_places.h"

namespace gcsim {

void Recipe::refuse_too_many(std::uint64_t passes) const {
  if (keeps_every_pass_) data_->refuse_too_many(passes, {.size = most_.bytes_with_records});
}

std::uint64_t Recipe::run(std::uint64_t passes, const Step*& at) {
  if (bundle_) return run_bundled(passes);
  std::uint64_t done = 0;
  // The pass that is left to the steps fits too, so no collection finds a variable out of date.
  for (std::uint64_t fitting = 0; (fitting = std::min(passes - done, passes_that_fit())) > 1; done += fitting - 1) {
    run_passes(fitting - 1, at);
  }
  return done;
}

std::uint64_t Recipe::passes_that_fit() const {
  std::uint64_t passes = data_->heap_.tlabs.current.room() / most_.bytes;
  for (const auto& [list, slots] : most_.list_slots) passes = std::min(passes, data_->room_in(list) / slots);
  return passes;
}

[[gnu::flatten]] void Recipe::run_passes(std::uint64_t passes, const Step*& at) {
  ProgramData& data = *data_;
  Mutator& mutator = data.mutator_;
  const Action* const first = actions_.data();
  Value* const values = values_.data();
  for (const Action* next = first; passes > 0;) {
    const Action& action = *next++;
    Value& value = values[action.value];
    at = action.step;
    mutator.at_line(at->position.line);
    switch (action.verb) {
      case Action::Verb::draw_length: data.draw_length(std::get<step::New>(at->action), value.shape); break;
      case Action::Verb::allocate: value.id = mutator.allocate(value.shape); break;
      case Action::Verb::build_tree: value.id = mutator.allocate_subtree(value.shape, action.count); break;
      case Action::Verb::waste: mutator.waste_in_tlab(value.shape, action.count); break;
      case Action::Verb::read_root: value.id = mutator.root(action.index); break;
      case Action::Verb::write_root: mutator.set_root(action.index, value.id); break;
      case Action::Verb::store: mutator.store(values[action.holder].id, action.index, value.id); break;
      case Action::Verb::locate:
      case Action::Verb::load: {
        const auto [holder, slot] = data.slot_in(values[action.holder].id, *action.place, action.index);
        value.id = action.verb == Action::Verb::load ? mutator.load(holder, slot) : holder;
        value.slot = slot;
        break;
      }
      case Action::Verb::store_at: mutator.store(values[action.holder].id, values[action.holder].slot, value.id); break;
      case Action::Verb::add: data.collect_into(action.index, [&] { return value.id; }); break;
      case Action::Verb::step: run_step(*at); break;
      case Action::Verb::chance:
        if (data.random_.fraction() >= std::get<step::Chance>(at->action).probability) next = first + action.index;
        break;
      case Action::Verb::end:
        next = first;
        --passes;
        break;
    }
  }
}

[[gnu::noinline]] void Recipe::run_step(const Step& step) {
  if (const auto* allocation = std::get_if<step::New>(&step.action)) return data_->run(*allocation, allocation->count);
  if (const auto* copy = std::get_if<step::Copy>(&step.action)) return data_->run(*copy);
  if (const auto* weak = std::get_if<step::NewReference>(&step.action)) return data_->run(*weak, weak->count);
  if (const auto* clear = std::get_if<step::Clear>(&step.action)) return data_->run(*clear);
  data_->run(std::get<step::Drop>(step.action));
}

// A pass that refills the TLAB or ends the loop goes object by object, so collections come at the very same point.
[[gnu::flatten]] std::uint64_t Recipe::run_bundled(std::uint64_t passes) const {
  Mutator& mutator = data_->mutator_;
  const Bundle& bundle = *bundle_;
  const Tlab& tlab = data_->heap_.tlabs.current;
  mutator.at_line(bundle.line);
  Bytes owed = 0;
  std::uint64_t done = 0;
  for (; done + 1 < passes && tlab.room() >= owed + most_.bytes && data_->room_in(bundle.collection) > 0; ++done) {
    const std::uint64_t members = (owed + bundle.kept) / bundle.member.size;
    owed = owed + bundle.kept - members * bundle.member.size;
    data_->collect_into(bundle.collection, [&] { return mutator.allocate_in_tlab(bundle.member, members); });
    if (bundle.garbage.size > 0) mutator.allocate_garbage(bundle.garbage);
  }
  if (owed > 0) mutator.allocate_garbage({.size = owed, .site = bundle.member.site});
  return done;
}

}  // namespace gcsim
