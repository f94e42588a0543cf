#pragma once

#include <string>
#include <unordered_map>

#include "sim/explain/narrator.h"
#include "sim/heap/object_table.h"

namespace gcsim {

/// Remembers which references led to each object and when they were overwritten, which the heap itself forgets.
/// It must see every action from the start of the run.
class StoreHistory {
 public:
  explicit StoreHistory(const Narrator& narrator) : narrator_{narrator} {}

  /// Only references to objects that are `of_interest` are remembered.
  void add(const ObjectAction& action, bool of_interest = true);

  /// "a let go of it on line 7", and what garbage still refers to it. Empty if nothing is known.
  std::string how_lost(ObjectId id) const;
  /// Whether the latest store overwrote a reference to the object.
  bool has_just_left(ObjectId id) const;

 private:
  /// Unlike an id, it is never used again. 0 stands for the roots.
  using Serial = std::uint32_t;

  struct Reference {
    Object holder{};  ///< As it was then, since it may be gone.
    bool is_root = false;
    std::uint32_t slot = 0;
    std::uint32_t line = 0;
    std::uint64_t store = 0;  ///< Counts from 1.
    ObjectId value = null;
    Serial value_serial = 0;
  };

  std::uint64_t key(ObjectId holder, std::uint32_t slot) const { return std::uint64_t{serials_[holder]} << 32 | slot; }
  void store(const ObjectAction& action, bool of_interest);
  std::string name(const Reference& reference) const;

  const Narrator& narrator_;
  Serial births_ = 0;
  std::uint64_t stores_ = 0;
  SideArray<Serial> serials_;
  std::unordered_map<std::uint64_t, Reference> references_;
  std::unordered_map<Serial, Reference> last_overwritten_;
};

}  // namespace gcsim
