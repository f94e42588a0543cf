#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/run/frame.h"
#include "sim/run/program_data.h"
#include "sim/run/recipe/action.h"

namespace gcsim {

/// The body of a long loop, compiled for the passes that fit in the TLAB. No collection can come during those, so an
/// object that only the pass itself refers to is garbage at birth, and gets no record. At a step that does more than
/// allocate and store, the recipe hands the pass back.
class Recipe {
 public:
  struct Progress {
    std::uint64_t passes = 0;
    std::span<const Frame> rest_of_pass;  ///< If it handed one back: where in the body, and in what inside that.
  };

  /// Nothing if it would hand every pass back, or if the body is too long.
  static std::optional<Recipe> of(const step::Loop& loop, ProgramData& data);

  Recipe(Recipe&&) = default;
  Recipe& operator=(Recipe&&) = default;

  /// Runs what it can of that many passes. It leaves at least one, which must follow at once by the steps and sets the
  /// variables that the recipe has left as they were. `at` follows the running step.
  /// The loop is sure to come to `passes_ahead`, and no other thread runs meanwhile.
  Progress run(std::uint64_t passes, std::uint64_t passes_ahead, const Step*& at);

  /// The most that one pass takes.
  std::uint64_t steps() const { return most_.steps; }
  std::uint64_t passes_within(Bytes bytes) const { return most_.bytes == 0 ? UINT64_MAX : bytes / most_.bytes; }

  /// Throws if that many passes are sure to keep more objects than gcsim can hold.
  void refuse_too_many(std::uint64_t passes) const;

 private:
  struct Findings;
  class Pass;
  class Writer;
  friend class RecipeRunner;

  using Action = RecipeAction;
  using Name = Action::Name;
  using Verb = Action::Verb;

  /// What one pass puts into a list or cache, where that is all it keeps and no step ever reads it back. Those objects
  /// live and die together, so one cohort stands for them.
  struct Bundle {
    step::VariableIndex collection = 0;
    std::uint32_t line = 0;
    Shape member;  ///< Of the mean size.
    Bytes kept = 0;
    std::vector<Shape> garbage;
  };

  /// What one pass takes.
  struct Needs {
    std::uint64_t steps = 0;
    Bytes bytes = 0;
    Bytes bytes_with_records = 0;
    std::map<step::VariableIndex, std::uint64_t> list_slots;
    std::map<step::VariableIndex, std::uint64_t> cache_slots;
  };

  struct Setting {
    ObjectId* roots = nullptr;
    // What the listeners and the collector want to hear of, besides stores into old objects.
    bool everything = false;
    bool every_store = false;
    bool loads = false;

    bool operator==(const Setting&) const = default;
  };

  explicit Recipe(ProgramData& data) : data_{&data} {}

  static std::optional<Recipe> of(const step::Loop& loop, ProgramData& data, Findings findings);
  Progress follow(std::uint64_t passes, const Step*& at);

  // In overwritten.cpp.
  void plan_overwritten_passes(const step::Loop& loop);
  std::uint64_t passes_overwritten(std::uint64_t passes, std::uint64_t passes_ahead) const;
  Work most_work() const;

  /// Fills in what follows from all the actions together.
  void index_actions();
  bool can_read_in_place(RootIndex root, Name found) const;
  std::uint64_t passes_that_fit() const;
  /// By way of the mutator, as the step would.
  void perform(Action& action);
  ProgramData::Slot find_slot(Action& access);
  void run_step(const Step& step);
  std::uint64_t run_bundled(std::uint64_t passes) const;

  ProgramData* data_;
  const Step** at_ = nullptr;
  /// Unless there are too many paths, each branch of a chance is followed by its own copy of the rest of the pass.
  std::vector<Action> actions_;
  std::vector<std::vector<Frame>> exits_{1};  ///< The first is for a pass that goes to its end.
  std::vector<Shape> shapes_{1};              ///< Empty unless the pass makes the object.
  ObjectList ids_;
  std::vector<Action*> scouted_picks_;
  std::uint64_t slow_actions_ = 0;
  ProgramData::Slot located_{};
  /// What a pass needs as the last one left it. Unless an action reads it first, it is used where it is.
  std::map<Name, RootIndex> found_in_roots_;
  std::optional<Setting> setting_;  ///< For which the actions have their routines and pointers.
  std::optional<Bundle> bundle_;
  Needs most_;
  std::map<step::VariableIndex, std::uint64_t> sure_additions_;  ///< To caches, by each pass.
  /// For the passes whose additions to those caches are overwritten before a collector acts.
  std::unique_ptr<Recipe> overwritten_;
  Work work_of_pass_;         ///< At most, if this is such a recipe.
  bool only_wastes_ = false;  ///< Then many passes are as one with larger counts.
  /// By adding to a list, or by linking what a variable held to what it will hold.
  bool keeps_every_pass_ = true;
};

}  // namespace gcsim
