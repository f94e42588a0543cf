#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "sim/run/program_data.h"

namespace gcsim {

/// The body of a loop that only allocates and stores, and whose places lead only through objects of the same pass. Each
/// place can then be resolved once. The heap sees the same allocations and stores as from the steps.
class Recipe {
 public:
  /// Nothing if the body does anything else. It must have run once, which has checked its places.
  static std::optional<Recipe> of(const step::Loop& loop, ProgramData& data);

  /// Runs and counts down the passes, and returns how many steps of the last one it has done. A recipe loads no
  /// references, so it stops early if the collector turns on a load barrier. `at` follows the running step.
  std::size_t run(std::uint64_t& passes, const Step*& at) const;

 private:
  static constexpr std::size_t most_steps = 64;
  /// An object is known by the number of the action that makes it, or finds it in a variable.
  using Made = std::uint32_t;

  struct Action {
    /// The last two have nothing to store.
    enum class Source : std::uint8_t { new_object, new_array, made, root, garbage, chance };
    enum class Store : std::uint8_t { root, slot, collection };
    const Step* step = nullptr;
    std::uint32_t line = 0;
    bool is_conditional = false;
    Source source = Source::made;
    Store store = Store::root;
    Made value = 0;
    Made holder = 0;
    RootIndex source_root = 0;
    /// Of the root, the slot or the collection's variable. Of a chance, how many actions depend on it.
    std::uint32_t index = 0;
    Shape shape;

    bool allocates() const { return source == Source::new_object || source == Source::new_array; }
  };

  /// What one pass puts into a list or cache, where that is all it keeps and no step ever reads it back. Those objects
  /// live and die together, so in a long loop one cohort stands for them.
  struct Bundle {
    step::VariableIndex collection = 0;
    std::uint32_t line = 0;
    Shape member;  ///< Of the mean size.
    Bytes kept = 0;
    Shape garbage;
  };

  using Objects = std::array<ObjectId, most_steps>;

  Recipe(const Steps& body, ProgramData& data) : body_{body}, data_{&data} {}

  ObjectId value_of(const Action& action, Objects& made) const;
  void deliver(const Action& action, Objects& made) const;
  bool keeps_every_pass() const;
  void refuse_too_many(std::uint64_t passes) const;
  void run_bundled(std::uint64_t& passes) const;
  std::optional<Bundle> as_bundle(SiteId site) const;

  bool add(const Step& step, bool is_conditional);
  bool add(Action action, const step::New& allocation);
  bool add(Action action, const step::Copy& copy);
  bool add(Action action, const step::Chance& chance);
  static bool add(Action /*action*/, const auto& /*other*/) { return false; }
  bool aim(Action& action, const step::Target& target);
  std::optional<Made> object_at(const step::Place& place, std::size_t accesses) const;
  std::optional<std::uint32_t> slot_in(Made holder, step::Access access) const;

  std::span<const Step> body_;
  ProgramData* data_;
  std::vector<Action> actions_;
  std::optional<Bundle> bundle_;
  std::map<step::VariableIndex, Made> variables_;
  std::map<std::pair<Made, std::uint32_t>, Made> slots_;
};

}  // namespace gcsim
