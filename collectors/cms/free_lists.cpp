#include "collectors/cms/free_lists.h"

#include <algorithm>

namespace gcsim {

void FreeLists::add(Block block) {
  if (block.size < smallest_) return;
  free_ += block.size;
  if (block.size <= largest_small) {
    list_of(block.size).push_back(block);
  } else {
    large_.insert(block);
  }
}

void FreeLists::clear() {
  for (List& list : small_) list.clear();
  large_.clear();
  free_ = 0;
}

bool FreeLists::refill(Bytes size, unsigned batch) {
  const Block blocks = take_refill(size, batch);
  if (!blocks) return false;
  list_of(size).push_back(blocks);
  free_ += blocks.size;
  return true;
}

Block FreeLists::take_refill(Bytes size, unsigned batch) {
  for (Bytes multiple = 2 * size; multiple <= largest_small; multiple += size) {
    if (!list_of(multiple).empty()) return pop(multiple);
  }
  return take_run(size, batch * size, batch * size);
}

Block FreeLists::take_from_larger_small(Bytes size) {
  for (Bytes larger = size + smallest_; larger <= largest_small; larger += word_size) {
    if (list_of(larger).empty()) continue;
    const Address address = pop(larger).address;
    add({larger - size, address + size});
    return {size, address};
  }
  return {};
}

Block FreeLists::take_run(Bytes unit, Bytes enough, Bytes wanted) {
  if (large_.empty()) return {};
  auto fit = large_.lower_bound({enough});
  if (fit != large_.end() && leaves_sliver(fit->size, enough)) fit = large_.lower_bound({enough + smallest_});
  if (fit == large_.end()) --fit;

  const Block whole = *fit;
  Bytes size = wanted <= whole.size ? wanted : align_down(whole.size, unit);
  if (size > 0 && leaves_sliver(whole.size, size)) size -= unit;
  if (size == 0) return {};
  large_.erase(fit);
  free_ -= whole.size;
  add({whole.size - size, whole.address + size});
  return {size, whole.address};
}

Block FreeLists::take_largest_ending_at(Address end) {
  if (large_.empty() || large_.rbegin()->end() != end) return {};
  const Block block = large_.extract(std::prev(large_.end())).value();
  free_ -= block.size;
  return block;
}

Bytes FreeLists::largest() const {
  if (!large_.empty()) return large_.rbegin()->size;
  for (Bytes size = largest_small; size > 0; size -= word_size) {
    if (!small_[size / word_size].empty()) return size;
  }
  return 0;
}

}  // namespace gcsim
