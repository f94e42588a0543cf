#include "collectors/zgc/statistics.h"

#include <algorithm>
#include <utility>

namespace gcsim::zgc {
namespace {

constexpr std::array<std::uint64_t, 3> seconds_per_entry{1, 10, 600};
constexpr std::array<std::size_t, 3> entries_kept{10, 60, 60};

}  // namespace

void History::Summary::add(const Summary& more) {
  samples += more.samples;
  sum += more.sum;
  max = std::max(max, more.max);
}

void History::close_second(std::uint64_t seconds) {
  total_.add(open_[0]);
  for (std::size_t level = 1; level < open_.size(); ++level) open_[level].add(open_[0]);
  for (std::size_t level = 0; level < open_.size() && seconds % seconds_per_entry[level] == 0; ++level) {
    closed_[level].push_back(std::exchange(open_[level], {}));
    if (closed_[level].size() > entries_kept[level]) closed_[level].pop_front();
  }
}

std::array<History::Summary, 4> History::summaries() const {
  std::array<Summary, 4> result{Summary{}, open_[1], open_[2], total_};
  for (std::size_t level = 0; level < closed_.size(); ++level) {
    for (const Summary& entry : closed_[level]) result[level].add(entry);
  }
  return result;
}

void Statistics::sample(std::string_view name, std::uint64_t value) {
  catch_up();
  sampled_[name].sample(value);
}

void Statistics::close_second() {
  next_second_ += second;
  ++seconds_;
  for (std::size_t i = 0; i < counters; ++i) {
    counted_[i].sample(std::exchange(counts_[i], 0));
    counted_[i].close_second(seconds_);
  }
  for (auto& [name, history] : sampled_) history.close_second(seconds_);
}

std::array<History::Summary, 4> Statistics::of(Counter counter) const {
  return counted_[static_cast<std::size_t>(counter)].summaries();
}

std::array<History::Summary, 4> Statistics::of(std::string_view name) const {
  const auto found = sampled_.find(name);
  return found == sampled_.end() ? std::array<History::Summary, 4>{} : found->second.summaries();
}

}  // namespace gcsim::zgc
