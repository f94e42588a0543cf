#pragma once

#include <algorithm>
#include <compare>
#include <span>
#include <utility>
#include <vector>

#include "sim/heap/layout.h"
#include "sim/heap/object_table.h"
#include "sim/heap/space.h"

namespace gcsim {

/// A card that a store has dirtied, and the object on it that was stored into.
struct DirtyCard {
  static constexpr Bytes size = 512;

  ObjectId holder;
  std::uint32_t index;  ///< Enough for a heap of 2T.

  Address address() const { return index * size; }
  bool operator==(const DirtyCard&) const = default;
  std::strong_ordering operator<=>(const DirtyCard& other) const { return key() <=> other.key(); }
  /// One number sorts much faster than two.
  std::uint64_t key() const { return std::uint64_t{index} << 32U | holder; }

  static DirtyCard of(const Layout& layout, ObjectId holder, const Object& object, std::uint32_t slot) {
    return {holder, static_cast<std::uint32_t>(layout.store_address(object, slot) / size)};
  }

  struct SlotRange {
    std::uint32_t first;
    std::uint32_t end;
  };
  /// The holder's slots that a scan of this card reads.
  SlotRange slots(const Layout& layout, const Object& object) const {
    if (object.kind == Kind::reference_array) return elements(layout, object);
    return {0, static_cast<std::uint32_t>(object.slots().size())};
  }
  SlotRange elements(const Layout& layout, const Object& array) const;
};

/// Shows `visit` the part of these slots that lies on each card.
template <class Visit>
void for_each_card_of(const Layout& layout, const Object& holder, DirtyCard::SlotRange slots, Visit visit) {
  while (slots.first < slots.end) {
    const std::uint32_t end =
        std::min(slots.end, DirtyCard::of(layout, null, holder, slots.first).slots(layout, holder).end);
    visit(DirtyCard::SlotRange{std::exchange(slots.first, end), end});
  }
}

using Cards = LargeVector<DirtyCard>;

/// By address and then by holder, each once.
void put_in_order(Cards& cards);

/// The dirty cards. They are kept as a list, so that a pause costs the host nothing for the clean ones.
class CardTable {
 public:
  /// Then any store into it dirties the same card.
  static bool has_one_card(const Object& object) {
    return object.kind == Kind::instance && object.size() <= DirtyCard::size;
  }

  void dirty(const Layout& layout, ObjectId holder, const Object& object, std::uint32_t slot) {
    const DirtyCard card = DirtyCard::of(layout, holder, object, slot);
    if (!(has_one_card(object) ? is_listed(holder) : is_recent(card))) add(card);
  }

  /// As `put_in_order` leaves them.
  std::span<const DirtyCard> dirty_cards();
  /// The same, leaving every card clean.
  Cards take();
  void clear();
  /// For a picture. It changes nothing.
  std::vector<NotedCard> noted() const;

  /// A collector that frees old objects between young pauses must drop their cards.
  template <class Predicate>
  void forget_if(Predicate holder_is_dead) {
    forget_recent();
    std::erase_if(cards_, [&](const DirtyCard& card) { return holder_is_dead(card.holder); });
  }

 private:
  static constexpr std::size_t cards_worth_tidying = 500'000;
  static constexpr std::size_t most_recent = 32 * 1024;

  // Both note that it will be so from now on.
  bool is_listed(ObjectId holder) {
    std::uint64_t& word = listed_[holder / 64];
    const std::uint64_t bit = std::uint64_t{1} << holder % 64;
    return (std::exchange(word, word | bit) & bit) != 0;
  }
  bool is_recent(DirtyCard card) { return std::exchange(place_in_recent(card), card.key()) == card.key(); }
  std::uint64_t& place_in_recent(DirtyCard card) { return recent_[(card.index + card.holder) & (recent_.size() - 1)]; }

  void add(DirtyCard card);
  void tidy();
  void forget_recent();

  Cards cards_;
  // These filter out most repeats, and `tidy` removes the rest.
  SideArray<std::uint64_t> listed_;  ///< A bit for each small instance, which has only one card.
  std::vector<std::uint64_t> recent_ = std::vector<std::uint64_t>(256);  ///< It grows with the list, by powers of two.
  std::size_t tidy_at_ = cards_worth_tidying;
};

}  // namespace gcsim
