#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/run/program_data.h"

namespace gcsim {

/// The body of a loop that only builds objects and links them to each other. Each place then leads through objects
/// of the same pass, so it can be resolved once. The heap sees the same allocations and stores as from the steps.
class Recipe {
 public:
  /// Nothing if the body does anything else. It must have run once without a fault.
  static std::optional<Recipe> of(const step::Loop& loop, ProgramData& data);

  /// Runs and counts down the passes, and returns how many steps of the last one it has done. A recipe loads no
  /// references, so it stops early if the collector turns on a load barrier.
  std::size_t run(std::uint64_t& passes) const;

 private:
  static constexpr std::size_t most_steps = 64;
  /// An object is known by the number of the step that makes it.
  using Made = std::uint32_t;

  struct Action {
    enum class Store : std::uint8_t { root, slot, collection };
    std::uint32_t line = 0;
    bool allocates = false;
    Store store = Store::root;
    Made value = 0;
    Made holder = 0;
    std::uint32_t index = 0;  ///< Of the root, the slot or the collection's variable.
    Shape shape;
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

  explicit Recipe(ProgramData& data) : data_{&data} {}

  void run_bundled(std::uint64_t& passes) const;
  std::optional<Bundle> as_bundle(SiteId site) const;

  bool add(const Step& step);
  bool aim(Action& action, const step::Target& target);
  std::optional<Made> object_at(const step::Place& place, std::size_t accesses) const;
  std::optional<std::uint32_t> slot_in(Made holder, step::Access access) const;

  ProgramData* data_;
  std::vector<Action> actions_;
  std::optional<Bundle> bundle_;
  std::map<step::VariableIndex, Made> variables_;
  std::map<std::pair<Made, std::uint32_t>, Made> slots_;
};

}  // namespace gcsim
