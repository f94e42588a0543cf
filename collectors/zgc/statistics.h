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

/// The samples of one quantity, kept at a coarser grain the older they are. A second without any costs nothing.
class History {
 public:
  struct Summary {
    std::uint64_t samples = 0;
    std::uint64_t sum = 0;
    std::uint64_t max = 0;

    void add(const Summary& more);
    std::uint64_t mean() const { return samples == 0 ? 0 : sum / samples; }
  };
  /// The last ten seconds, ten minutes and ten hours, and the whole run.
  using Summaries = std::array<Summary, 4>;

  /// Times are whole seconds from the start.
  void sample(std::uint64_t time, std::uint64_t value);
  Summaries summaries(std::uint64_t now) const;
  /// The same for a counter, of which every second is a sample.
  Summaries rates(std::uint64_t now) const;

 private:
  struct Entry {
    std::uint64_t start;
    Summary summary;
  };

  std::array<std::deque<Entry>, 3> levels_;
  Summary total_;
};

/// What the table of `gc+stats` is made from.
class Statistics {
 public:
  Statistics(const Clock& clock, Nanos start) : clock_{clock}, start_{start} {}

  void count(Counter counter, std::uint64_t amount = 1) {
    catch_up();
    counts_[static_cast<std::size_t>(counter)] += amount;
  }
  /// `name` is one of `names` in events.h.
  void sample(std::string_view name, std::uint64_t value);
  /// Call it before reading.
  void catch_up() {
    if (clock_.now() >= start_ + static_cast<Nanos>(seconds_ + 1) * second) close_second();
  }

  History::Summaries of(Counter counter) const { return counted_[static_cast<std::size_t>(counter)].rates(seconds_); }
  History::Summaries of(std::string_view name) const;

 private:
  static constexpr std::size_t counters = static_cast<std::size_t>(Counter::uncommit) + 1;

  void close_second();

  const Clock& clock_;
  Nanos start_;
  std::uint64_t seconds_ = 0;
  std::array<std::uint64_t, counters> counts_{};
  std::array<History, counters> counted_;
  std::map<std::string_view, History> sampled_;
};

}  // namespace gcsim::zgc
