#pragma once

#include <array>
#include <cstring>
#include <memory>
#include <unordered_set>
#include <vector>

#include "sim/heap/object.h"

namespace gcsim {

/// Host memory for objects with more slots than a record holds. A block is its count of slots, then the slots.
class SlotPool {
 public:
  SlotPool() = default;
  ~SlotPool();
  SlotPool(const SlotPool&) = delete;
  SlotPool& operator=(const SlotPool&) = delete;

  /// The slots are null.
  ObjectId* take(std::uint32_t slots) {
    if (slots >= pooled_slots) return take_large(slots);
    const std::uint32_t groups = slots / group + 1;
    std::vector<ObjectId*>& spare = spare_[groups];
    if (spare.empty()) refill(groups);
    ObjectId* block = spare.back();
    spare.pop_back();
    for (std::size_t i = 0; i < groups; ++i) std::memset(block + i * group, 0, group * sizeof(ObjectId));
    block[0] = slots;
    return block;
  }

  void give_back(ObjectId* block) {
    if (block[0] >= pooled_slots) return give_back_large(block);
    spare_[block[0] / group + 1].push_back(block);
  }

 private:
  static constexpr std::uint32_t group = 4;
  static constexpr std::uint32_t pooled_slots = 256;

  void refill(std::uint32_t groups);
  ObjectId* take_large(std::uint32_t slots);
  void give_back_large(ObjectId* block);

  std::array<std::vector<ObjectId*>, pooled_slots / group + 1> spare_;
  std::vector<std::unique_ptr<ObjectId[]>> chunks_;
  std::unordered_set<ObjectId*> large_;
};

}  // namespace gcsim
