#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace gcsim::g1 {

/// A set of region numbers that is quick to take from at either end.
class RegionSet {
 public:
  static constexpr std::size_t none = SIZE_MAX;

  explicit RegionSet(std::size_t limit) : words_(limit / bits + 1) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool contains(std::size_t number) const { return (words_[number / bits] >> number % bits & 1) != 0; }

  void insert(std::size_t number) {
    words_[number / bits] |= std::uint64_t{1} << number % bits;
    low_ = std::min(low_, number / bits);
    high_ = std::max(high_, number / bits);
    ++size_;
  }

  void erase(std::size_t number) {
    words_[number / bits] &= ~(std::uint64_t{1} << number % bits);
    --size_;
  }

  // Only for a set that is not empty.
  std::size_t lowest() {
    while (words_[low_] == 0) ++low_;
    return low_ * bits + std::countr_zero(words_[low_]);
  }
  std::size_t highest() {
    while (words_[high_] == 0) --high_;
    return high_ * bits + std::bit_width(words_[high_]) - 1;
  }

  /// The first of the lowest `length` members in a row, or `none`.
  std::size_t lowest_run(std::size_t length) {
    if (size_ < length) return none;
    std::size_t run = 0;
    for (std::size_t number = lowest(), last = highest(); number <= last; ++number) {
      run = contains(number) ? run + 1 : 0;
      if (run == length) return number + 1 - length;
      if (words_[number / bits] == 0) number |= bits - 1;
    }
    return none;
  }

  /// The two must have no member in common.
  RegionSet joined_with(RegionSet other) const {
    for (std::size_t word = 0; word < words_.size(); ++word) other.words_[word] |= words_[word];
    other.low_ = std::min(low_, other.low_);
    other.high_ = std::max(high_, other.high_);
    other.size_ += size_;
    return other;
  }

 private:
  static constexpr std::size_t bits = 64;

  std::vector<std::uint64_t> words_;
  std::size_t size_ = 0;
  // No member lies in a word outside these two.
  std::size_t low_ = SIZE_MAX;
  std::size_t high_ = 0;
};

}  // namespace gcsim::g1
