#pragma once

#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sim/run/frame.h"
#include "sim/run/program_data.h"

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

  /// Runs what it can of that many passes. It leaves at least one, which must follow at once by the steps and sets the
  /// variables that the recipe has left as they were. `at` follows the running step.
  Progress run(std::uint64_t passes, const Step*& at);

  /// The most that one pass takes.
  std::uint64_t steps() const { return most_.steps; }
  std::uint64_t passes_within(Bytes bytes) const { return most_.bytes == 0 ? UINT64_MAX : bytes / most_.bytes; }

  /// Throws if that many passes are sure to keep more objects than gcsim can hold.
  void refuse_too_many(std::uint64_t passes) const;

 private:
  struct Findings;
  class Pass;
  class Runner;
  class Scout;
  class Writer;

  /// An object that a pass makes or finds, as an index into `shapes_` and `ids_`. The first is null.
  using Name = std::uint32_t;

  struct Action {
    enum class Verb : std::uint8_t {
      draw_length,
      allocate,
      build_tree,
      waste,
      store,  ///< Into a slot that the recipe knows.
      link,   ///< The same, of an object that was just made and has its slots in its record.
      read_root,
      write_root,
      write_size,  ///< Of a list that the pass has made and filled.
      load,
      pick,    ///< Loads a random element.
      put,     ///< Into a slot that it must look for.
      locate,  ///< Draws a random element for `put_there`.
      put_there,
      add,
      step,
      chance,
      jump,
      end  ///< Heads the `count` writes of the roots that last.
    };

    bool comes_true(Random& random) const {
      return random.fraction() < std::get_if<step::Chance>(&step->action)->probability;
    }
    bool leaves_recipe() const { return index != 0; }  ///< Of an end.

    Verb verb;
    const Step* step = nullptr;
    Name value = 0;
    /// Of the root, the slot, the access or the collection's variable. Of a chance, the action where `else` begins, of
    /// a jump its goal, and of an end its entry in `exits_`.
    std::uint32_t index = 0;
    Name holder = 0;
    std::uint32_t count = 1;  ///< Of the objects wasted, or the nodes of a tree.
    const step::Place* place = nullptr;
    RootIndex list = no_root;  ///< If the holder is one.
    std::uint32_t ticks = 0;   ///< Of a jump or an end: the steps since the last that take time of their own.
    // Where it last found its field. The next holder is nearly always of the same class.
    std::uint32_t last_class = UINT32_MAX;
    std::uint32_t last_slot = 0;
    bool is_used = false;         ///< Another action needs its value. If only garbage did, a pick need only draw.
    std::uint32_t next_draw = 0;  ///< The first action from here on that may draw a number, or ends the pass.
  };

  /// What one pass puts into a list or cache, where that is all it keeps and no step ever reads it back. Those objects
  /// live and die together, so one cohort stands for them.
  struct Bundle {
    step::VariableIndex collection = 0;
    std::uint32_t line = 0;
    Shape member;  ///< Of the mean size.
    Bytes kept = 0;
    Shape garbage;
  };

  /// What one pass takes.
  struct Needs {
    std::uint64_t steps = 0;
    Bytes bytes = 0;
    Bytes bytes_with_records = 0;
    std::map<step::VariableIndex, std::uint64_t> list_slots;
  };

  explicit Recipe(ProgramData& data) : data_{&data} {}

  /// Fills in what follows from all the actions together.
  void index_actions();
  std::uint64_t passes_that_fit() const;
  Progress run_passes(std::uint64_t passes);
  /// What a random access draws from, or null and nothing if it will fail.
  ObjectId array_for(const Action& access) const {
    const Object& holder = data_->heap_[ids_[access.holder]];
    return access.list != no_root ? holder.slot[0] : holder.kind == Kind::reference_array ? ids_[access.holder] : null;
  }
  std::span<const ObjectId> elements_for(const Action& access) const {
    const std::span<const ObjectId> all = data_->heap_[array_for(access)].slots();
    return access.list == no_root ? all : all.first(std::min<std::size_t>(all.size(), data_->cursors_[access.list]));
  }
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
  std::vector<std::uint32_t> used_picks_;  ///< Indexes into `actions_`.
  ProgramData::Slot located_{};
  std::vector<std::pair<RootIndex, Name>> read_first_;  ///< The roots that a pass needs as the last one left them.
  std::optional<Bundle> bundle_;
  Needs most_;
  /// By adding to a list, or by linking what a variable held to what it will hold.
  bool keeps_every_pass_ = true;
};

}  // namespace gcsim
