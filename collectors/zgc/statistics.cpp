#include "collectors/zgc/statistics.h"

#include <algorithm>
#include <utility>

namespace gcsim::zgc {
namespace {

constexpr std::array<std::uint64_t, 3> seconds_per_entry{1, 10, 600};
constexpr std::array<std::uint64_t, 3> seconds_kept{10, 600, 36'000};

std::uint64_t oldest_kept(std::size_t level, std::uint64_t now) {
  return excess(align_down(now, seconds_per_entry[level]), seconds_kept[level]);
}

}  // namespace

void History::Summary::add(const Summary& more) {
  samples += more.samples;
  sum += more.sum;
  max = std::max(max, more.max);
}

void History::sample(std::uint64_t time, std::uint64_t value) {
  const Summary one{1, value, value};
  total_.add(one);
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    std::deque<Entry>& entries = levels_[level];
    const std::uint64_t start = align_down(time, seconds_per_entry[level]);
    if (entries.empty() || entries.back().start != start) entries.push_back({start});
    entries.back().summary.add(one);
    while (entries.front().start < oldest_kept(level, time)) entries.pop_front();
  }
}

History::Summaries History::summaries(std::uint64_t now) const {
  Summaries result;
  result.back() = total_;
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    const std::uint64_t oldest = oldest_kept(level, now);
    for (const Entry& entry : levels_[level]) {
      if (entry.start >= oldest) result[level].add(entry.summary);
    }
  }
  return result;
}

History::Summaries History::rates(std::uint64_t now) const {
  Summaries result = summaries(now);
  result.back().samples = now;
  for (std::size_t level = 0; level < levels_.size(); ++level) result[level].samples = now - oldest_kept(level, now);
  return result;
}

void Statistics::sample(std::string_view name, std::uint64_t value) {
  catch_up();
  sampled_[name].sample(seconds_, value);
}

void Statistics::close_second() {
  for (std::size_t i = 0; i < counters; ++i) {
    if (counts_[i] > 0) counted_[i].sample(seconds_, std::exchange(counts_[i], 0));
  }
  seconds_ = (clock_.now() - start_) / second;
}

History::Summaries Statistics::of(std::string_view name) const {
  const auto found = sampled_.find(name);
  return found == sampled_.end() ? History::Summaries{} : found->second.summaries(seconds_);
}

}  // namespace gcsim::zgc
