#pragma once

#include <span>

#include "sim/base/random.h"
#include "sim/heap/roots.h"
#include "sim/run/drawn_length.h"
#include "sim/scenario/steps.h"

namespace gcsim {

class RecipeRunner;

/// One instruction of a recipe.
struct RecipeAction {
  /// An object that a pass makes or finds. The first is null.
  using Name = std::uint32_t;

  enum class Verb : std::uint8_t {
    draw_length,
    allocate,
    build_tree,
    waste,
    waste_drawn,  ///< Draws the lengths too.
    store,        ///< Into a slot that the recipe knows.
    link,         ///< The same, of an object that was just made and has its slots in its record.
    read_root,
    write_root,
    write_size,  ///< Of a list that the pass has made and filled.
    load,
    pick,    ///< Loads a random element.
    put,     ///< Into a slot that it must look for.
    locate,  ///< Finds a slot for `put_there`.
    put_there,
    add,
    advance,  ///< Passes over slots of a cache.
    step,
    chance,
    jump,
    end
  };

  /// Those from a list's or cache's next slot on that need no barrier. Any slow action may change that.
  struct OpenSlots {
    std::uint64_t since = 0;  ///< The count of slow actions.
    ObjectId root = null;
    std::uint32_t end = 0;
    ObjectId* slots = nullptr;
  };

  /// Carries out the rest of the pass, and returns its end.
  using Routine = const RecipeAction* (*)(RecipeRunner& runner, RecipeAction* action);

  bool hands_back() const { return index != 0; }  ///< Of an end.

  Verb verb;
  const Step* step = nullptr;
  Name value = 0;
  /// Of the root, the slot, the access or the collection's variable. Of a chance, the action where `else` begins, of a
  /// jump its goal, and of an end its entry in the recipe's exits.
  std::uint32_t index = 0;
  Name holder = 0;
  std::uint32_t count = 1;  ///< Of the objects wasted, the slots passed over, or the nodes of a tree.
  const step::Place* place = nullptr;
  RootIndex collection = no_root;  ///< That it adds to, or the list that is its holder.
  std::uint32_t ticks = 0;         ///< Of a jump or an end: the steps since the last that take time of their own.
  Random::Odds odds;
  DrawnLength length;
  unsigned records = 0;  ///< That its value takes, if it needs no block, nor the time of its birth.

  // From the recipe as a whole.
  Routine routine = nullptr;
  ObjectId* value_id = nullptr;
  const ObjectId* holder_id = nullptr;
  Shape* shape = nullptr;  ///< Of its value.
  RecipeAction* goal = nullptr;
  bool is_used = false;     ///< Another action needs its value. If only garbage did, a pick need only draw.
  bool is_scouted = false;  ///< A pick that would make the host wait, if its array is large.
  bool draws = false;
  /// The first action from here on that a scout must look at, and the draws before that.
  const RecipeAction* next_stop = nullptr;
  Random::Leap draws_before_stop;

  // What it found last time. The next holder is nearly always of the same class, or the same array.
  std::uint32_t last_class = UINT32_MAX;
  std::uint32_t last_slot = 0;
  bool last_may_be_folded = false;  ///< Then a null slot may stand for a subtree.
  Random::Bound last_length;
  OpenSlots open_slots;
  std::span<const ObjectId> last_elements;
};

}  // namespace gcsim
