// Follows a recipe's actions. While nothing observes the mutator, the commonest ones go straight to the records.
#include "sim/run/program_places.h"
#include "sim/run/recipe/recipe.h"

namespace gcsim {
namespace {

/// What a listener or the collector wants to hear of.
enum class Heard : std::uint8_t { stores_into_old, every_store, everything };

}  // namespace

/// Copies what each action needs out of the recipe, so that the compiler can keep it in registers.
class Recipe::Runner {
 public:
  explicit Runner(Recipe& recipe) : recipe_{recipe} {}

  template <Heard heard>
  [[gnu::noinline, gnu::flatten]] static Progress run_passes(Recipe& recipe, std::uint64_t passes) {
    const Runner runner{recipe};
    for (std::uint64_t done = 0; done < passes; ++done) {
      if (const Action& end = runner.run_pass<heard>(); end.leaves_recipe()) return {done, recipe.exits_[end.index]};
    }
    return {passes};
  }

 private:
  using Verb = Action::Verb;

  template <Heard heard>
  const Action& run_pass() const {
    for (const auto& [root, name] : recipe_.read_first_) ids_[name] = heap_.roots.stack[root];
    Action* next = recipe_.actions_.data();
    while (next->verb != Verb::end) next = heard == Heard::everything ? run(*next) : run_directly<heard>(*next);
    for (Action& write : std::span{next + 1, next->count}) {
      if (heard == Heard::everything) {
        recipe_.perform(write);
      } else {
        heap_.roots.stack[write.index] = ids_[write.value];
      }
    }
    mutator_.count_steps(next->ticks);
    return *next;
  }

  // Both return the next action.

  Action* run(Action& action) const {
    if (action.verb == Verb::draw_length) {
      data_.draw_length(*std::get_if<step::New>(&action.step->action), shapes_[action.value]);
    } else if (action.verb == Verb::chance) {
      if (!action.comes_true(mutator_.random)) return &recipe_.actions_[action.index];
    } else if (action.verb == Verb::jump) {
      mutator_.count_steps(action.ticks);
      return &recipe_.actions_[action.index];
    } else {
      recipe_.perform(action);
    }
    return &action + 1;
  }

  template <Heard heard>
  Action* run_directly(Action& action) const {
    const Verb verb = action.verb;
    if (verb == Verb::allocate) return allocate_all_from(&action);
    if (verb == Verb::link && heard == Heard::stores_into_old) {
      slot_of(action, action.index) = ids_[action.value];
    } else if (verb == Verb::load && !has_load_barrier_ && knows_slot(action)) {
      ids_[action.value] = slot_of(action, action.last_slot);
    } else if (verb == Verb::put && knows_slot(action)) {
      store<heard>(action, action.last_slot, slot_of(action, action.last_slot));
    } else if (verb == Verb::link || verb == Verb::store) {
      store<heard>(action, action.index, heap_[ids_[action.holder]].slots()[action.index]);
    } else if (verb == Verb::waste) {
      mutator_.waste_in_tlab(shapes_[action.value], action.count);
    } else if (verb != Verb::pick || has_load_barrier_ || !pick(action)) {
      return run(action);
    }
    return &action + 1;
  }

  Action* allocate_all_from(Action* next) const {
    Tlab& tlab = heap_.tlabs.current;
    Address top = tlab.top;
    std::uint64_t count = 0;
    for (; next->verb == Verb::allocate; ++next, ++count) {
      const Shape& shape = shapes_[next->value];
      const Address address = std::exchange(top, top + shape.size);
      tlab.residents->push_back(ids_[next->value] = heap_.objects.create(shape, address));
    }
    mutator_.count_allocation(top - std::exchange(tlab.top, top), count);
    return next;
  }

  template <Heard heard>
  void store(const Action& action, std::uint32_t index, ObjectId& slot) const {
    const ObjectId previous = std::exchange(slot, ids_[action.value]);
    if (heard == Heard::every_store || heap_.is_old(ids_[action.holder])) {
      collector_.on_store(ids_[action.holder], index, previous, ids_[action.value]);
    }
  }

  bool pick(const Action& action) const {
    const std::span<const ObjectId> elements = recipe_.elements_for(action);
    if (elements.empty()) return false;
    const std::uint32_t index = mutator_.random.below(elements.size());
    if (action.is_used) ids_[action.value] = elements[index];
    return true;
  }

  bool knows_slot(const Action& access) const {
    const ObjectId holder = ids_[access.holder];
    return holder != null && moulds_[heap_[holder].site].simple_class == access.last_class;
  }

  ObjectId& slot_of(const Action& access, std::uint32_t slot) const {
    return heap_[ids_[access.holder]].slots_in_record()[slot];
  }

  Recipe& recipe_;
  ProgramData& data_ = *recipe_.data_;
  Mutator& mutator_ = data_.mutator_;
  Heap& heap_ = data_.heap_;
  Collector& collector_ = *mutator_.vm().collector;
  const ProgramData::Mould* moulds_ = data_.moulds_.data();
  ObjectId* ids_ = recipe_.ids_.data();
  Shape* shapes_ = recipe_.shapes_.data();
  bool has_load_barrier_ = mutator_.vm().barriers.loads;
};

Recipe::Progress Recipe::run_passes(std::uint64_t passes) {
  const Vm& vm = data_->mutator_.vm();
  const bool hears_all = vm.events.watched() || vm.barriers.root_stores || vm.barriers.tlab_allocations;
  const auto run = hears_all                 ? Runner::run_passes<Heard::everything>
                   : vm.barriers.every_store ? Runner::run_passes<Heard::every_store>
                                             : Runner::run_passes<Heard::stores_into_old>;
  return run(*this, passes);
}

[[gnu::noinline, gnu::flatten]] void Recipe::perform(Action& action) {
  using Verb = Action::Verb;
  Mutator& mutator = data_->mutator_;
  ObjectId& value = ids_[action.value];
  *at_ = action.step;
  mutator.at_line(action.step->position.line);
  switch (action.verb) {
    case Verb::allocate: value = mutator.allocate(shapes_[action.value]); break;
    case Verb::build_tree: value = mutator.allocate_subtree(shapes_[action.value], action.count); break;
    case Verb::waste: mutator.waste_in_tlab(shapes_[action.value], action.count); break;
    case Verb::link:
    case Verb::store: mutator.store(ids_[action.holder], action.index, value); break;
    case Verb::read_root: value = mutator.root(action.index); break;
    case Verb::write_root: mutator.set_root(action.index, value); break;
    case Verb::write_size: data_->cursors_[action.index] = action.count; break;
    case Verb::load:
    case Verb::pick: {
      const auto [holder, slot] = find_slot(action);
      value = mutator.load(holder, slot);
      break;
    }
    case Verb::put: data_->put(find_slot(action), value); break;
    case Verb::locate: located_ = find_slot(action); break;
    case Verb::put_there: data_->put(located_, value); break;
    case Verb::add: data_->collect_into(action.index, [&] { return value; }); break;
    default: run_step(*action.step);
  }
}

ProgramData::Slot Recipe::find_slot(Action& access) {
  const ProgramData::Slot slot = data_->slot_in(ids_[access.holder], *access.place, access.index);
  if (const std::uint32_t type = data_->moulds_[data_->heap_[slot.holder].site].simple_class) {
    access.last_class = type;
    access.last_slot = slot.index;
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
