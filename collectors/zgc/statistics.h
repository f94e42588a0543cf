#pragma once

#include <array>
#include <deque>
#include <map>
#include <string_view>

#include "sim/time/clock.h"

namespace gcsim::zgc {

/// Things that are counted in each second.
enum class Counter : std::uint8_t {
  allocation,
  allocation_stall,
  relocation_stall,
  gc_locker_stall,
  out_of_memory,
  cache_hit,
  cache_split,
  cache_miss,
  cache_flush,
  uncommit,
};

/// The samples of one quantity, kept at a coarser grain the older they are.
class History {
 public:
  struct Summary {
    std::uint64_t samples = 0;
    std::uint64_t sum = 0;
    std::uint64_t max = 0;

    void add(const Summary& more);
    std::uint64_t mean() const { return samples == 0 ? 0 : sum / samples; }
  };

  void sample(std::uint64_t value) { open_[0].add({1, value, value}); }
  /// `seconds` have now passed in all.
  void close_second(std::uint64_t seconds);
  /// The last ten seconds, ten minutes and ten hours, and the whole run.
  std::array<Summary, 4> summaries() const;

 private:
  std::array<Summary, 3> open_;  ///< This second, these ten seconds and these ten minutes.
  std::array<std::deque<Summary>, 3> closed_;
  Summary total_;
};

/// What the table of `gc+stats` is made from.
class Statistics {
 public:
  Statistics(const Clock& clock, Nanos start) : clock_{clock}, next_second_{start + second} {}

  void count(Counter counter, std::uint64_t amount = 1) {
    catch_up();
    counts_[static_cast<std::size_t>(counter)] += amount;
  }
  /// `name` is that of a phase, a pause or another sample in `events.h`.
  void sample(std::string_view name, std::uint64_t value);
  void catch_up() {
    while (next_second_ <= clock_.now()) close_second();
  }

  std::array<History::Summary, 4> of(Counter counter) const;
  std::array<History::Summary, 4> of(std::string_view name) const;

 private:
  static constexpr std::size_t counters = static_cast<std::size_t>(Counter::uncommit) + 1;

  void close_second();

  const Clock& clock_;
  Nanos next_second_;
  std::uint64_t seconds_ = 0;
  std::array<std::uint64_t, counters> counts_{};
  std::array<History, counters> counted_;
  std::map<std::string_view, History> sampled_;
};

}  // namespace gcsim::zgc
