#include "sim/heap/card_table.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <utility>

namespace gcsim {

DirtyCard::SlotRange DirtyCard::slots(const Layout& layout, const Object& object) const {
  const auto count = static_cast<std::uint32_t>(object.slots().size());
  if (object.kind != Kind::reference_array) return {0, count};
  const auto slots_below = [&](Address limit) {
    const Bytes offset = excess(limit, layout.store_address(object, 0));
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(offset / layout.reference, count));
  };
  return {slots_below(address()), slots_below(address() + size)};
}

void put_in_order(std::vector<DirtyCard>& cards) {
  boost::sort::pdqsort_branchless(cards.begin(), cards.end(),
                                  [](DirtyCard a, DirtyCard b) { return a.key() < b.key(); });
  cards.erase(std::unique(cards.begin(), cards.end()), cards.end());
}

std::span<const DirtyCard> CardTable::dirty_cards() {
  tidy();
  return cards_;
}

std::vector<DirtyCard> CardTable::take() {
  tidy();
  forget_recent();
  return std::exchange(cards_, {});
}

void CardTable::clear() {
  forget_recent();
  cards_.clear();
}

std::vector<NotedCard> CardTable::noted() const {
  std::vector<NotedCard> noted;
  noted.reserve(cards_.size());
  for (const DirtyCard& card : cards_) noted.push_back({card.address(), card.holder});
  return noted;
}

void CardTable::tidy() {
  put_in_order(cards_);
  tidy_at_ = std::max(cards_worth_tidying, 2 * cards_.size());
}

void CardTable::forget_recent() {
  for (const DirtyCard& card : cards_) recent_[(card.index + card.holder) % recent_.size()] = {};
}

}  // namespace gcsim
