#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "sim/run/recipe/findings.h"

namespace gcsim {

/// What is known at one point of one path through a loop's body, and the actions that follow from it. As in a JIT
/// compiler's escape analysis, a new object is only a draft until something outside the pass could refer to it. A draft
/// that nothing leads to by then is garbage.
class Recipe::Pass {
 public:
  Pass(Recipe& recipe, Findings& findings) : recipe_{&recipe}, data_{recipe.data_}, findings_{&findings} {}

  std::vector<Frame> frames;  ///< The steps that are ahead. The loop's body is first.
  void begin(const Step& step) { step_ = &step; }
  void tick() { ++ticks_; }

  // What the step does. As in Java, it aims at its target first.

  struct Aim {
    step::Target::Kind kind;
    const step::Place* place;
    Name holder = null;
    std::optional<std::uint32_t> slot;  ///< If that is not known now, `located` will have it.
    Name located = null;
  };

  Aim aim_at(const step::Target& target) { return aim_at(target.kind, target.place); }
  Aim aim_at(step::Target::Kind kind, const step::Place& place);
  /// One object, or a full tree of that many.
  Name draft(const Shape& shape, std::uint64_t count);
  /// Of the last draft.
  void draw_length(Name array, const step::New& step);
  void store(Name holder, std::uint32_t slot, Name value);
  Name object_at(const step::Place& place) { return object_at(place, place.path.size()); }
  void deliver(Name value, const Aim& aim);
  void assign(RootIndex root, Name value);
  /// For a step that the recipe has no actions for, and that uses these roots.
  void leave_to_step(const std::vector<RootIndex>& roots);

  void waste(const step::New& step, std::uint64_t count);
  /// Instead of adding to a cache what will be overwritten unseen.
  void advance(step::VariableIndex cache, std::uint64_t count);

  void make_list(const step::NewList& step);
  /// What one more element makes the list allocate, if this pass has made it and knows its size.
  std::optional<Bytes> bytes_to_append(step::VariableIndex variable) const;

  // The ends of a path.

  void end();
  /// The interpreter goes on with `frames`.
  void hand_back();
  /// Makes every draft, writes every root, and forgets all that it knew, so that other paths can go on from here too.
  void settle();
  /// Returns the action, whose goal is the caller's to set.
  std::size_t jump();

  bool is_new(Name value) const { return recipe_->shapes_[value].size > 0; }
  const std::set<RootIndex>& assigned() const { return assigned_; }
  std::set<Name> reachable_from(std::vector<Name> pending) const;
  bool touches_older_objects() const { return touches_older_objects_; }
  /// Whether a root now holds an object that refers to what the root held before.
  bool extends_chain() const;

 private:
  /// Of an older object the slot is unknown, and the access stands in for it.
  using Slot = std::pair<Name, std::uint64_t>;

  struct List {
    Name array = null;
    std::vector<Name> elements;
  };

  void finish(const std::set<RootIndex>& roots, std::size_t exit);
  void append(step::VariableIndex variable, Name value);
  void stop_following_list(RootIndex root);

  Name object_at(const step::Place& place, std::size_t accesses);
  std::optional<std::uint32_t> slot_in(Name holder, step::Access access);
  Name look_up(Verb verb, Name holder, const step::Place& place, std::size_t access);
  bool is_element(Slot slot) const;
  void escape(const Action& store);
  void forget_slots_of_older_objects();

  Name read(RootIndex root);
  Name read_first(RootIndex root);
  void note_reading(RootIndex root);
  void bring_up_to_date(RootIndex root);
  void forget_dead_roots(const Step* unfinished);

  Name name(const Shape& shape);
  Name name_draft(const Shape& shape, std::uint64_t count);
  bool is_draft(Name value) const;
  void open_subtree(Name root);
  void make_drafts(std::vector<Name> wanted, const Step* unfinished = nullptr);
  std::multimap<Name, Action> links_by_last_draft() const;
  std::span<Action> since_last_fork() const;
  void emit_waste(const Action& garbage);
  void merge_drawn_garbage();
  void emit(const Action& action) { recipe_->actions_.push_back(action); }

  Recipe* recipe_;
  const ProgramData* data_;
  Findings* findings_;

  const Step* step_ = nullptr;
  std::uint32_t ticks_ = 0;
  // Put off until a step may read what they write.
  std::vector<Action> drafts_;
  std::vector<Action> links_;   ///< Stores into drafts.
  std::vector<Action> stores_;  ///< Into other objects.
  std::vector<Name> escaped_;   ///< What must become an object, though no variable may lead to it.

  std::map<Slot, Name> slots_;
  std::map<RootIndex, Name> roots_;
  std::map<RootIndex, Action> unwritten_roots_;
  std::map<RootIndex, List> lists_;
  std::set<RootIndex> assigned_;
  std::set<RootIndex> left_to_steps_;
  std::map<Name, RootIndex> origins_;  ///< Of the values that were read from roots.
  bool touches_older_objects_ = false;
  bool has_settled_ = false;
};

}  // namespace gcsim
