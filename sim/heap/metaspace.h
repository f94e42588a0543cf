#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "sim/heap/damping.h"
#include "sim/heap/usage.h"

namespace gcsim {

/// Class metadata. Each class loader takes chunks, which are freed only when the whole loader dies. Committing past
/// the high-water mark takes a collection.
class Metaspace {
 public:
  struct PartRules {
    MetaspaceUsage::Part at_start;
    std::array<Bytes, 5> chunks;  ///< A loader's first chunks. The last size repeats.
    Bytes commit_step = 0;
    Bytes reserve_step = 0;  ///< 0 where the reservation is fixed.
  };
  struct Rules {
    PartRules non_class;
    PartRules classes;
    bool chunks_merge = false;  ///< Their sizes are powers of two, and one that is no larger than the next can double.
    bool has_class_space = true;
    Bytes initial_mark = 0;
    Bytes max = UINT64_MAX;
    std::uint64_t min_free_percent = 40;
    std::uint64_t max_free_percent = 70;
  };

  explicit Metaspace(const Rules& rules);

  void add_loader(ObjectId loader);
  /// Defines a class of about `size` in the loader, unless that would commit past the high-water mark.
  bool define_class(ObjectId loader, Bytes size);
  /// Raises the mark by one step, unless `MaxMetaspaceSize` forbids it.
  bool raise_mark(Bytes request);
  /// Whether the last refusal came from the size of the class space.
  bool class_space_is_full() const { return class_space_is_full_; }

  /// How many classes have been defined since the last call.
  std::uint64_t take_new_classes() { return std::exchange(new_classes_, 0); }

  /// Young collections cannot unload classes, so every loader is a root for them.
  template <class Visit>
  void for_each_loader(Visit visit) const {
    for (const Loader& loader : loaders_) visit(loader.id);
  }

  /// Returns how many classes it unloaded.
  template <class Predicate>
  std::uint64_t unload_if(Predicate is_dead) {
    std::uint64_t classes = 0;
    for (auto first = loaders_.begin(), end = first; first != loaders_.end(); first = std::max(end, first + 1)) {
      end = std::find_if_not(first, loaders_.end(), [&](const Loader& loader) { return is_dead(loader.id); });
      if (first != end) classes += release({first, end});
    }
    std::erase_if(loaders_, [&](const Loader& loader) { return is_dead(loader.id); });
    return classes;
  }

  /// Moves the mark after a collection that could unload classes.
  void resize();

  MetaspaceUsage usage() const { return {non_class_, classes_, mark_}; }

 private:
  struct Arena {
    Bytes used = 0;
    Bytes capacity = 0;
    Bytes chunk = 0;   ///< The size of the current one.
    Bytes room = 0;    ///< In it.
    Bytes scraps = 0;  ///< Tails of earlier chunks. They count as used, though small blocks can still go there.
    std::size_t chunks = 0;
  };
  struct Loader {
    ObjectId id = null;
    std::uint64_t classes = 0;
    Arena non_class;
    Arena class_space;
  };

  void place(Arena& arena, const PartRules& rules, Bytes block) const;
  void make_room(Arena& arena, const PartRules& rules, Bytes block) const;
  std::uint64_t release(std::span<const Loader> neighbours);

  Rules rules_;
  MetaspaceUsage::Part non_class_;
  MetaspaceUsage::Part classes_;
  Bytes mark_;
  std::uint64_t new_classes_ = 0;
  bool class_space_is_full_ = false;
  ShrinkDamping damping_;
  std::vector<Loader> loaders_;
};

}  // namespace gcsim
