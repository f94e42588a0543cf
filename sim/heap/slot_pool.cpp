#include "sim/heap/slot_pool.h"

#include <cstdlib>
#include <new>

namespace gcsim {

SlotPool::~SlotPool() {
  for (ObjectId* block : large_) std::free(block);
}

void SlotPool::refill(std::uint32_t groups) {
  constexpr std::size_t chunk_words = 8 * KB;
  const std::size_t block_words = std::size_t{groups} * group;
  ObjectId* chunk = chunks_.emplace_back(new ObjectId[chunk_words]).get();
  for (std::size_t i = chunk_words / block_words; i-- > 0;) spare_[groups].push_back(chunk + i * block_words);
}

ObjectId* SlotPool::take_large(std::uint32_t slots) {
  // calloc leaves the pages of a huge array untouched until they are stored into.
  auto* block = static_cast<ObjectId*>(std::calloc(std::size_t{slots} + 1, sizeof(ObjectId)));
  if (block == nullptr) throw std::bad_alloc{};
  block[0] = slots;
  large_.insert(block);
  return block;
}

void SlotPool::give_back_large(ObjectId* block) {
  large_.erase(block);
  std::free(block);
}

}  // namespace gcsim
