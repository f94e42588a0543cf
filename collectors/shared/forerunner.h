#pragma once

#include <array>
#include <span>

#include "collectors/shared/scan_task.h"
#include "sim/heap/heap.h"

namespace gcsim {

/// A depth-first copy would wait for the host's memory at every link of a chain. A forerunner goes breadth first
/// through the young objects behind some slots, just before they are scanned, and so waits for many at once. It changes
/// no result.
class Forerunner {
 public:
  /// Fewer slots leave it nothing to overlap.
  static constexpr std::uint32_t batch = 32;

  explicit Forerunner(const Heap& heap) : heap_{heap} {}

  void run_before(ScanTask task) {
    if (task.size() >= batch) run_from(heap_[task.holder].slots().subspan(task.first, task.size()));
  }

  /// How far the scan of one card goes before the next begins.
  enum class Reach : bool { children, all };

  template <class Visit>
  void for_each_card(std::span<const DirtyCard> cards, Reach reach, Visit visit) {
    for (std::size_t i = 0; i < cards.size(); ++i) {
      if (i + 2 * batch < cards.size()) heap_.objects.prefetch(cards[i + 2 * batch].holder);
      if (i % batch == 0) run_from(cards.subspan(i, std::min<std::size_t>(batch, cards.size() - i)), reach);
      visit(cards[i]);
    }
  }

 private:
  void run_from(std::span<const ObjectId> slots);
  void run_from(std::span<const DirtyCard> cards, Reach reach);
  std::size_t enqueue(std::span<const ObjectId> slots, std::size_t end);
  void run(std::size_t end);

  const Heap& heap_;
  std::array<ObjectId, 4096> queue_;
  std::array<ObjectId, 256> recent_{};  ///< Keeps it out of short cycles.
};

}  // namespace gcsim
