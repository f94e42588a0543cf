#pragma once

#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

#include "sim/heap/object.h"

namespace gcsim {

/// The ids that no object has, as a bitmap. They go out in ascending order, which puts objects that were born together
/// side by side in the host's cache.
class SpareIds {
 public:
  static constexpr std::size_t per_word = 64;

  /// Above every id so far.
  std::size_t limit() const { return words_.size() * per_word; }

  bool has_at_hand(unsigned neighbours) const { return runs_at_hand(neighbours) != 0; }
  /// The first of them.
  ObjectId take(unsigned neighbours) {
    const std::uint64_t runs = runs_at_hand(neighbours);
    at_hand_ ^= (runs & -runs) * ((1U << neighbours) - 1);
    return static_cast<ObjectId>(first_at_hand_ + std::countr_zero(runs));
  }

  /// As many of those at hand as fit in `ids`, each shown to `visit`. Returns how many.
  template <class Visit>
  std::size_t take(std::span<ObjectId> ids, Visit visit) {
    std::uint64_t left = at_hand_;
    const auto first = static_cast<ObjectId>(first_at_hand_);
    std::size_t taken = 0;
    for (; left != 0 && taken < ids.size(); left &= left - 1) visit(ids[taken++] = first + std::countr_zero(left));
    at_hand_ = left;
    return taken;
  }

  /// Gets others to hand, unless too few are left to be worth the search.
  bool find_more() {
    constexpr std::size_t words_searched_for_each = 8;
    // Filling the odd gap between living objects would scatter the new ones.
    constexpr int fewest_worth_using = per_word / 4;
    if (at_hand_ != 0) words_[first_at_hand_ / per_word] |= std::exchange(at_hand_, 0);
    if (returns_ * words_searched_for_each > next_word_) next_word_ = returns_ = 0;
    while (next_word_ < words_.size() && std::popcount(words_[next_word_]) < fewest_worth_using) ++next_word_;
    if (next_word_ == words_.size()) return false;
    first_at_hand_ = next_word_ * per_word;
    words_in_use_[next_word_ / per_word] |= std::uint64_t{1} << next_word_ % per_word;
    at_hand_ = std::exchange(words_[next_word_++], 0);
    return true;
  }

  /// Bit 0 of `ids` stands for `first`, and none reaches past the end of its word.
  void give_back(ObjectId first, std::uint64_t ids) { words_[first / per_word] |= ids << first % per_word; }
  void give_back_all_but(ObjectId first_of_word, std::uint64_t taken) {
    give_back(first_of_word, ~taken & ~(first_of_word == first_at_hand_ ? at_hand_ : 0));
  }
  void count_returns(std::size_t objects) { returns_ += objects; }

  /// Shows `still_matters` the first id of each word that has been at hand since it last said no to that word.
  template <class Predicate>
  void revise_words_in_use(Predicate still_matters) {
    for (std::size_t group = 0; group < words_in_use_.size(); ++group) {
      for (std::uint64_t left = words_in_use_[group]; left != 0; left &= left - 1) {
        const auto first = static_cast<ObjectId>((group * per_word + std::countr_zero(left)) * per_word);
        if (!still_matters(first) && first != first_at_hand_) words_in_use_[group] ^= left & -left;
      }
    }
  }

  void add(std::size_t words) {
    words_.resize(words_.size() + words, UINT64_MAX);
    words_in_use_.resize(divide_up(words_.size(), per_word));
  }

 private:
  /// Of up to three.
  std::uint64_t runs_at_hand(unsigned length) const {
    return at_hand_ & at_hand_ >> length / 2 & at_hand_ >> (length - 1);
  }

  std::uint64_t at_hand_ = 0;
  std::size_t first_at_hand_ = 0;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> words_in_use_;  ///< A bit for each word.
  std::size_t next_word_ = 0;
  std::size_t returns_ = 0;  ///< Since the search last began at the bottom.
};

}  // namespace gcsim
