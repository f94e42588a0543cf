#include "sim/log/totals.h"

#include <algorithm>
#include <bit>

namespace gcsim {

void Durations::add(Nanos duration) {
  ++count;
  total += duration;
  longest = std::max(longest, duration);

  constexpr int kept_bits = 11;
  const int dropped = std::max(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(duration))) - kept_bits, 0);
  Bucket& bucket = buckets_[duration >> dropped << dropped];
  ++bucket.count;
  bucket.longest = std::max(bucket.longest, duration);
}

Nanos Durations::percentile(unsigned percent) const {
  const std::uint64_t rank = divide_up(count * percent, 100);
  std::uint64_t seen = 0;
  for (const auto& [shortest, bucket] : buckets_) {
    seen += bucket.count;
    if (seen >= rank) return bucket.longest;
  }
  return 0;
}

void Totals::on(const RunStarted& start) {
  moment_ = &start.moment;
  observe(start.usage);
}

void Totals::on(const PauseEnded& ended) {
  const PauseRecord& pause = ended.pause;
  observe(pause.before);
  observe(pause.after);
  promoted += pause.promoted;
  if (pause.depth > 0) {
    ++nested_pauses;
    return;
  }
  pauses.add(pause.duration);
  by_kind[static_cast<std::size_t>(pause.encloses_full ? PauseKind::full : pause.kind)].add(pause.duration);
  freed += excess(pause.before.total.used, pause.after.total.used);
}

void Totals::on(const PhaseEnded& ended) {
  if (ended.phase.concurrent) ++concurrent_phases;
}

void Totals::on(const RunEnded& end) {
  observe(end.usage);
  end_ = elapsed();
  allocated = end.allocated;
  outcome = end.outcome;
}

double Totals::throughput() const {
  return elapsed() == 0 ? 1 : 1 - static_cast<double>(pauses.total) / static_cast<double>(elapsed());
}

void Totals::observe(const HeapUsage& usage) {
  peak_used = std::max(peak_used, usage.total.used);
  peak_capacity = std::max(peak_capacity, usage.total.capacity);
}

}  // namespace gcsim
