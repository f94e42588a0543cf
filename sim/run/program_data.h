#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/jvm/profile.h"
#include "sim/run/drawn_length.h"
#include "sim/run/mutator.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

/// A fault that shows only as the program runs. The interpreter adds the step's position.
struct ProgramFault {
  std::string message;
};

/// A running program's variables, and the steps that make, store and drop its objects.
class ProgramData {
 public:
  ProgramData(const Scenario& scenario, Mutator& mutator);

  /// Makes `count` of the step's objects, so that threads can take turns within a step.
  void run(const step::New& step, std::uint64_t count);
  void run(const step::Tree& step, std::uint64_t count);
  void run(const step::NewReference& step, std::uint64_t count);
  void run(const step::Copy& step);
  void run(const step::Drop& step);
  void run(const step::NewList& step);
  void run(const step::NewCache& step);
  void run(const step::Clear& step);
  void run(const step::LoadClasses& step);

  int jdk_version() const { return profile_of(mutator_.vm().config.jdk).feature; }
  /// That the steps make, if each runs once.
  std::uint64_t objects_in(const Steps& steps) const;
  ObjectId load(const step::Place& place);
  /// Of a list, or the slots of a cache.
  std::uint32_t size_of(step::VariableIndex collection);
  /// For a checked variable that is null: what it held last, unless a collector has freed that.
  ObjectId dropped_object(step::VariableIndex variable) const;

  void drop(std::span<const step::VariableIndex> variables);
  /// Lets go of what the step was making: it is stored by now, or else the step ran out of memory.
  void empty_hands();
  /// From now on, a thread's variables are this thread's.
  void switch_to_thread(unsigned thread);

 private:
  /// A site, in this run's layout.
  struct Mould {
    Shape shape;  ///< Of an instance, or of an array with the shortest length.
    std::span<const std::uint32_t> fields;
    bool is_plain = false;            ///< Every object has that shape and needs no more than its allocation.
    bool only_roots_hold_it = false;  ///< Of a tree: no step stores any of its nodes in another object.
    /// Counted from 1, and only if the slots lie in the record. Trees that may be folded have one of their own.
    std::uint32_t simple_class = 0;
  };

  struct Binding {
    RootIndex root;
    RootIndex thread_mask;  ///< All ones if `root` counts from the running thread's first.
    Variable::Kind kind;
    bool rescues;
    bool is_read = false;  ///< Some step goes through it, or copies it.
    bool is_copied = false;
  };

  /// A slot of an object or, with a null holder, a root.
  struct Slot {
    ObjectId holder;
    std::uint32_t index;
  };

  /// The lowest subtrees of a large tree.
  struct Twig {
    std::uint32_t levels = 0;
    std::uint64_t leaves = 0;
  };

  struct TreePlan {
    Shape node;
    Twig twig;
    bool folds;
  };

  struct Preparation;
  friend class Recipe;
  friend class RecipeRunner;

  /// HotSpot refuses a longer one, however large the heap.
  static constexpr std::uint64_t longest_array = INT32_MAX - 2;

  RootIndex root_of(step::VariableIndex variable) const {
    return bindings_[variable].root + (thread_roots_ & bindings_[variable].thread_mask);
  }
  void drop(step::VariableIndex variable);
  ObjectId load(const step::Place& place, std::size_t accesses);
  Slot locate(const step::Place& place);
  Slot slot_in(ObjectId holder, const step::Place& place, std::size_t access);
  Slot element_in(ObjectId holder, const step::Place& place, std::size_t access);
  [[noreturn]] void refuse_access(ObjectId holder, const step::Place& place, std::size_t access) const;
  void put(Slot slot, ObjectId value);

  template <class Make>
  void deliver(const step::Target& target, Make make);
  template <class Make>
  void collect_into(step::VariableIndex collection, Make make);
  ObjectId collection(step::VariableIndex variable) const;
  [[noreturn]] void refuse_null_collection(step::VariableIndex variable) const;
  /// How many objects can be added before that allocates.
  std::uint64_t room_in(step::VariableIndex collection) const;
  ObjectId array_of(step::VariableIndex collection);
  Slot next_in_cache(step::VariableIndex cache);
  void append(step::VariableIndex list, ObjectId value);
  void append_after_growing(step::VariableIndex list, ObjectId value);
  ObjectId grow(step::VariableIndex list);
  Shape list_shape(const step::NewList& step) const;
  /// Of the array that a full list of that size gets.
  Shape grown_shape(step::VariableIndex list, std::uint32_t size) const;

  void refuse_too_many(std::uint64_t kept, const Shape& shape) const;
  Shape array_shape(step::SiteIndex site, std::uint64_t length) const;
  DrawnLength drawn_length(const step::New& step) const;
  Bytes largest_size(const step::New& step) const;
  void draw_length(const step::New& step, Shape& array);
  Shape next_shape(const step::New& step);
  ObjectId make_finalizable(const step::New& step);
  std::uint64_t fill_side_by_side(const step::New& step, std::uint64_t most);
  std::uint64_t scatter_side_by_side(const step::New& step, std::uint64_t most);
  void make_garbage(const step::New& step, std::uint64_t count);
  std::uint64_t nodes_in(const step::Tree& step) const;
  ObjectId make_tree(const step::Tree& step);
  ObjectId make_chain(const step::Tree& step);
  ObjectId make_subtree(const TreePlan& plan, std::uint32_t depth, std::uint64_t nodes);
  bool add_subtree_in_tlab(ObjectId parent, std::uint32_t slot, const TreePlan& plan, std::uint64_t nodes);
  Twig twig_of(const step::Tree& step) const;
  void add_twig(ObjectId parent, std::uint32_t slot, const Shape& node, std::uint64_t leaves);
  ObjectId make_loader(const step::LoadClasses& step);

  const Scenario& scenario_;
  Mutator& mutator_;
  Heap& heap_;
  Random& random_;
  std::vector<Mould> moulds_;
  std::vector<Binding> bindings_;

  std::vector<step::SiteIndex> array_sites_;  ///< By variable, of a list's arrays.
  std::vector<std::uint32_t> cursors_;        ///< By root: a list's size, or a cache's next slot.

  RootIndex sink_;                ///< The last small piece of garbage.
  RootIndex in_hand_;             ///< An object that the step has made and not yet stored.
  RootIndex its_part_;            ///< Something on its way into that object or into a list.
  RootIndex holder_;              ///< The object that the step will store into.
  RootIndex class_file_;          ///< From which the step defines classes.
  RootIndex unfinished_nodes_;    ///< One for each depth.
  std::uint32_t tree_depth_ = 0;  ///< Of the tree that is being built.
  std::uint32_t roots_per_thread_ = 0;
  std::vector<RootIndex> first_roots_{0};  ///< By thread.
  RootIndex thread_roots_ = 0;
};

}  // namespace gcsim
