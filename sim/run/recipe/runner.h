#pragma once

#include <utility>

#include "sim/heap/card_table.h"
#include "sim/run/program_places.h"
#include "sim/run/recipe/recipe.h"
#include "sim/run/recipe/scout.h"

namespace gcsim {

/// Follows a recipe's actions. Each has a routine, which ends by calling the next action's, and the compiler makes that
/// a jump. A quick routine goes straight to the records, and leaves whatever is unusual to `Recipe::perform`.
class RecipeRunner {
 public:
  explicit RecipeRunner(Recipe& recipe) : recipe_{recipe} {}

  Recipe::Progress run(std::uint64_t passes);

 private:
  using Action = RecipeAction;
  using Setting = Recipe::Setting;
  using Verb = Action::Verb;
  using Self = RecipeRunner;
  using End = const Action*;

  std::uint64_t scout(std::uint64_t passes, bool is_first);
  void run_more(Recipe::Progress& progress, std::uint64_t passes);
  void prepare_actions();
  ObjectId* home_of(Action::Name name);
  static Action::Routine routine_for(const Action& action, const Setting& heard);
  template <bool is_list>
  static Action::Routine picker(const Action& action, const Setting& heard);
  template <unsigned records, unsigned own_links = 0>
  static Action::Routine allocator(const Action* action, const Setting& heard);

  template <End (RecipeRunner::*routine)(Action*)>
  [[gnu::flatten]] static End as(RecipeRunner& runner, Action* action) {
    return (runner.*routine)(action);
  }

  End go_to(Action* action) { return action->routine(*this, action); }

  [[gnu::noinline]] End slowly(Action* action) {
    ++slow_actions_;
    recipe_.perform(*action);
    return go_to(action + 1);
  }

  // Control.

  End chance(Action* action) { return go_to(mutator_.random.comes_true(action->odds) ? action + 1 : action->goal); }

  End jump(Action* action) {
    ticks_ += action->ticks;
    return go_to(action->goal);
  }

  End end(Action* action) {
    ticks_ += times_ * action->ticks;
    return action;
  }

  // Allocation.

  template <bool has_slots>
  End draw_length(Action* action) {
    const std::uint32_t length = action->length.draw(mutator_.random);
    action->shape->size = action->length.size_of(heap_.layout, length);
    if (has_slots) action->shape->slots = length;
    return go_to(action + 1);
  }

  template <unsigned records, unsigned own_links, bool has_another_link>
  End allocate(Action* action) {
    ObjectList& residents = *heap_.tlabs.current.residents;
    if (residents.size() == residents.capacity() || !heap_.objects.has_ids_at_hand(records)) return slowly(action);
    ObjectId& resident = residents.emplace_back();
    const Shape& shape = *action->shape;
    const ObjectId id = heap_.objects.create_at_once(records, shape, take_from_tlab(shape.size, 1));
    ObjectId* const slots = heap_[id].slots_in_record();
    *action->value_id = resident = id;
    for (unsigned i = 1; i <= own_links; ++i) slots[action[i].index] = *action[i].value_id;
    return has_another_link ? link(action + 1 + own_links) : go_to(action + 1 + own_links);
  }

  End waste(Action* action) {
    return count_as_garbage(action, times_ * action->count, times_ * action->count * action->shape->size);
  }

  End waste_drawn(Action* action) {
    const std::uint64_t arrays = times_ * action->count;
    return count_as_garbage(action, arrays, action->length.draw_total(heap_.layout, mutator_.random, arrays));
  }

  End count_as_garbage(Action* action, std::uint64_t objects, Bytes size) {
    if (is_watched_ || !heap_.unrecorded.add_to_known(action->shape->site, {objects, size})) {
      return waste_slowly(action, objects, size);
    }
    take_from_tlab(size, objects);
    return go_to(action + 1);
  }

  [[gnu::noinline]] End waste_slowly(Action* action, std::uint64_t objects, Bytes size) {
    mutator_.at_line(action->step->position.line);
    mutator_.waste_in_tlab(action->shape->site, {objects, size});
    return go_to(action + 1);
  }

  Address take_from_tlab(Bytes size, std::uint64_t objects) {
    bytes_ += size;
    objects_ += objects;
    return std::exchange(heap_.tlabs.current.top, heap_.tlabs.current.top + size);
  }

  // Roots.

  End read_root(Action* action) {
    *action->value_id = roots_[action->index];
    return go_to(action + 1);
  }

  End write_root(Action* action) {
    roots_[action->index] = *action->value_id;
    return go_to(action + 1);
  }

  // Loads.

  bool knows_slot(const Action& access, ObjectId holder) const {
    return holder != null && moulds_[heap_[holder].site].simple_class == access.last_class &&
           !(access.last_may_be_folded && heap_[holder].slots_in_record()[access.last_slot] == null);
  }

  template <bool has_barrier>
  End load(Action* action) {
    const ObjectId holder = *action->holder_id;
    if (!knows_slot(*action, holder)) return slowly(action);
    const std::uint32_t slot = action->last_slot;
    *action->value_id = has_barrier ? mutator_.load(holder, slot) : heap_[holder].slots_in_record()[slot];
    return go_to(action + 1);
  }

  /// For an action that draws an element, and meets another number of them than last time.
  [[gnu::noinline]] End learn_length(Action* action, std::uint32_t length) {
    if (length == 0) return slowly(action);
    action->last_length = Random::Bound{length};
    return go_to(action);
  }

  template <bool is_list, bool has_barrier, bool is_scouted>
  End pick(Action* action) {
    const ObjectId holder = *action->holder_id;
    if (is_list && heap_[holder].kind != Kind::instance) return slowly(action);
    const ObjectId array = is_list ? heap_[holder].slot[0] : holder;
    if (heap_[array].kind != Kind::reference_array) return slowly(action);
    const std::span slots = heap_[array].slots();
    const std::span elements = is_list ? slots.first(cursors_[action->collection]) : slots;
    if (elements.size() != action->last_length.size()) return learn_length(action, elements.size());
    if (is_scouted) {
      action->last_elements = elements;
      if (Scout::covers(*action)) scout_.prefetch_later_pick();
    }
    if (has_barrier && is_list) mutator_.load(holder, 0);
    const std::uint32_t index = mutator_.random.below(action->last_length);
    if (has_barrier || is_scouted || action->is_used) {
      *action->value_id = has_barrier ? mutator_.load(array, index) : elements[index];
    }
    return go_to(action + 1);
  }

  // Stores.

  End locate(Action* action) {
    const ObjectId array = *action->holder_id;
    if (heap_[array].kind != Kind::reference_array) return slowly(action);
    const std::span slots = heap_[array].slots();
    if (slots.size() != action->last_length.size()) return learn_length(action, slots.size());
    recipe_.located_.index = mutator_.random.below(action->last_length);
    recipe_.located_.holder = *action->value_id = array;
    return go_to(action + 1);
  }

  template <bool is_heard>
  End add_at_random(Action* action) {
    const ObjectId array = roots_[action->collection];
    const std::span slots = heap_[array].slots();
    if (slots.size() != action->last_length.size()) return learn_length(action, slots.size());
    return overwrite<is_heard>(action, array, slots.data(), mutator_.random.below(action->last_length));
  }

  End add_in_turn(Action* action) {
    const Action::OpenSlots& open = action->open_slots;
    std::uint32_t& next = cursors_[action->collection];
    if (open.since != slow_actions_ || open.root != roots_[action->collection] || next >= open.end) {
      return add_and_open_slots(action);
    }
    open.slots[next++] = *action->value_id;
    return go_to(action + 1);
  }

  // A full list grows here, and a cache starts again.
  [[gnu::noinline, gnu::flatten]] End add_and_open_slots(Action* action) {
    const ObjectId root = roots_[action->collection];
    const bool is_list = recipe_.data_->bindings_[action->index].kind == Variable::Kind::list;
    const ObjectId array = is_list && root != null ? mutator_.load(root, 0) : root;
    const std::span slots = heap_[array].slots();
    std::uint32_t& next = cursors_[action->collection];
    if (next + 1 >= slots.size()) return slowly(action);

    const Barriers& barriers = mutator_.vm().barriers;
    const bool has_barrier = barriers.every_store || heap_.is_old(array);
    const bool is_heard_once = barriers.marks_cards && !barriers.every_store && action->shape->size > 0;
    if (heap_[array].inline_slots == Object::in_block && (!has_barrier || is_heard_once)) {
      const auto last = static_cast<std::uint32_t>(slots.size() - 1);
      const DirtyCard card = DirtyCard::of(heap_.layout, array, heap_[array], next);
      action->open_slots = {slow_actions_, root,
                            has_barrier ? std::min(last, card.elements(heap_.layout, heap_[array]).end) : last,
                            slots.data()};
    }
    return has_barrier ? overwrite<true>(action, array, slots.data(), next++)
                       : overwrite<false>(action, array, slots.data(), next++);
  }

  End advance(Action* action) {
    const std::size_t slots = heap_[roots_[action->collection]].slots().size();
    const std::uint64_t next = cursors_[action->collection] + times_ * action->count;
    cursors_[action->collection] = next < slots ? next : next % slots;
    return go_to(action + 1);
  }

  End link(Action* action) {
    heap_[*action->holder_id].slots_in_record()[action->index] = *action->value_id;
    return go_to(action + 1);
  }

  template <bool is_heard>
  End store(Action* action) {
    return overwrite<is_heard>(action, *action->holder_id, heap_[*action->holder_id].slots().data(), action->index);
  }

  template <bool is_heard>
  End put(Action* action) {
    if (!knows_slot(*action, *action->holder_id)) return slowly(action);
    return overwrite<is_heard>(action, *action->holder_id, heap_[*action->holder_id].slots_in_record(),
                               action->last_slot);
  }

  template <bool is_heard>
  End put_there(Action* action) {
    return overwrite<is_heard>(action, *action->holder_id, heap_[*action->holder_id].slots().data(),
                               recipe_.located_.index);
  }

  template <bool is_heard>
  End overwrite(Action* action, ObjectId holder, ObjectId* slots, std::uint32_t slot) {
    if (is_heard || heap_.objects.is_heard(holder)) {
      return pass_barrier(action, holder, slot, std::exchange(slots[slot], *action->value_id));
    }
    slots[slot] = *action->value_id;
    return go_to(action + 1);
  }

  [[gnu::noinline]] End pass_barrier(Action* action, ObjectId holder, std::uint32_t slot, ObjectId previous) {
    collector_.on_store(holder, slot, previous, *action->value_id);
    return go_to(action + 1);
  }

  Recipe& recipe_;
  std::uint64_t ticks_ = 0;
  std::uint64_t times_ = 1;  ///< The passes that the actions stand for.
  Mutator& mutator_ = recipe_.data_->mutator_;
  Bytes bytes_ = 0;
  Heap& heap_ = mutator_.vm().heap;
  std::uint64_t objects_ = 0;
  Collector& collector_ = *mutator_.vm().collector;
  bool is_watched_ = mutator_.vm().events.watched();
  std::uint64_t slow_actions_ = recipe_.slow_actions_ + 1;  ///< What came between the runs counts as one.
  const ProgramData::Mould* moulds_ = recipe_.data_->moulds_.data();
  std::uint32_t* cursors_ = recipe_.data_->cursors_.data();
  ObjectId* roots_ = heap_.roots.stack.data();
  Scout scout_{heap_.objects};
};

}  // namespace gcsim
