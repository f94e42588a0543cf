#include "sim/heap/card_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace gcsim {

DirtyCard::SlotRange DirtyCard::elements(const Layout& layout, const Object& array) const {
  const auto slots_below = [&](Address limit) {
    const Bytes offset = excess(limit, layout.store_address(array, 0));
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(offset / layout.reference, array.slots().size()));
  };
  return {slots_below(address()), slots_below(address() + size)};
}

namespace {

// Lowest digit first. Boost's pdqsort takes three times as long on a pause's cards.
void radix_sort(std::span<DirtyCard> cards) {
  constexpr unsigned digit_bits = 11;
  constexpr std::uint64_t digit_mask = (1U << digit_bits) - 1;
  std::uint64_t varying = 0;
  for (const DirtyCard card : cards) varying |= card.key() ^ cards[0].key();
  Cards spare(cards.size());
  std::span<DirtyCard> from = cards;
  for (std::span<DirtyCard> to = spare; varying != 0; std::swap(from, to)) {
    const int shift = std::countr_zero(varying);
    varying &= ~(digit_mask << shift);
    std::array<std::uint32_t, digit_mask + 1> starts{};
    for (const DirtyCard card : from) ++starts[card.key() >> shift & digit_mask];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const DirtyCard card : from) to[starts[card.key() >> shift & digit_mask]++] = card;
  }
  if (from.data() != cards.data()) std::ranges::copy(from, cards.begin());
}

}  // namespace

void put_in_order(Cards& cards) {
  constexpr std::size_t many = 1024;
  const std::span rest{std::ranges::is_sorted_until(cards), cards.end()};
  if (rest.size() < many) {
    std::ranges::sort(rest);
  } else {
    radix_sort(rest);
  }
  std::ranges::inplace_merge(cards, cards.end() - std::ssize(rest));
  cards.erase(std::unique(cards.begin(), cards.end()), cards.end());
}

[[gnu::noinline]] void CardTable::add(DirtyCard card) {
  cards_.push_back(card);
  if (cards_.size() > tidy_at_) tidy();
  if (recent_.size() < std::min(2 * cards_.size(), most_recent)) recent_.assign(2 * recent_.size(), 0);
}

std::span<const DirtyCard> CardTable::dirty_cards() {
  tidy();
  return cards_;
}

Cards CardTable::take() {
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
  for (const DirtyCard& card : cards_) {
    listed_[card.holder / 64] = 0;
    place_in_recent(card) = {};
  }
}

}  // namespace gcsim
