#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "sim/heap/chunk_pool.h"
#include "sim/heap/damping.h"
#include "sim/heap/usage.h"

namespace gcsim {

/// Class metadata. Each class loader takes chunks, which are freed only when the whole loader dies. Committing past
/// the high-water mark takes a collection.
class Metaspace {
 public:
  /// The words of each block of a class that has one method, in the order in which the JVM asks for them. One also
  /// holds the code, and the last lies in the class space.
  using ClassBlocks = std::array<std::uint8_t, 10>;
  static constexpr std::size_t block_with_code = 5;

  struct Rules {
    ChunkPool::Rules non_class;
    ChunkPool::Rules classes;
    ClassBlocks blocks;
    Bytes for_first_loader = 0;  ///< The classes and profiles that the JVM needs to run it.
    bool has_class_space = true;
    Bytes initial_mark = 0;
    Bytes max = UINT64_MAX;
    std::uint64_t min_free_percent = 40;
    std::uint64_t max_free_percent = 70;
  };

  explicit Metaspace(const Rules& rules);

  void add_loader(ObjectId loader);
  /// Defines a class of about `size` in the loader. If that would commit past the high-water mark, it stops at that
  /// block, and the next call goes on from there.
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
    std::erase_if(loaders_, [&](const Loader& loader) {
      if (!is_dead(loader.id)) return false;
      non_class_->release(loader.non_class);
      classes_->release(loader.class_space);
      classes += loader.classes;
      return true;
    });
    return classes;
  }

  /// Moves the mark after a collection that could unload classes.
  void resize();

  MetaspaceUsage usage() const {
    return {non_class_->usage(), rules_.has_class_space ? classes_->usage() : MetaspaceUsage::Part{}, mark_};
  }

 private:
  struct Loader {
    ObjectId id = null;
    std::uint64_t classes = 0;
    std::size_t blocks_done = 0;  ///< Of the class that it is defining.
    Arena non_class;
    Arena class_space;
  };

  Bytes may_commit() const { return excess(mark_, usage().total().committed); }

  Rules rules_;
  std::unique_ptr<ChunkPool> non_class_;
  std::unique_ptr<ChunkPool> classes_;
  Arena jvm_;
  Bytes mark_;
  std::uint64_t new_classes_ = 0;
  bool class_space_is_full_ = false;
  ShrinkDamping damping_;
  std::vector<Loader> loaders_;
};

}  // namespace gcsim
