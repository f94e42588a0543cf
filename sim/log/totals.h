#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "sim/events/listener.h"

namespace gcsim {

/// In the order of `PauseKind` and of `Outcome`.
inline constexpr std::array<std::string_view, 4> pause_kind_names{"young", "mixed", "full", "marking"};
inline constexpr std::array<std::string_view, 3> outcome_names{"finished", "stopped", "out_of_memory"};

/// Durations, in memory that does not grow with their number.
class Durations {
 public:
  void add(Nanos duration);

  Nanos mean() const { return count == 0 ? 0 : total / static_cast<Nanos>(count); }
  /// By nearest rank. It is one of the durations, and at most 0.1% above the true one.
  Nanos percentile(unsigned percent) const;

  std::uint64_t count = 0;
  Nanos total = 0;
  Nanos longest = 0;

 private:
  struct Bucket {
    std::uint64_t count = 0;
    Nanos longest = 0;
  };

  std::map<Nanos, Bucket> buckets_;
};

/// What an analyser should report of a run. A pause inside another is not counted again, and a young pause that
/// encloses a full collection counts as a full one.
class Totals : public Listener {
 public:
  using Listener::on;
  void on(const RunStarted& start) override;
  void on(const PauseEnded& ended) override;
  void on(const PhaseEnded& ended) override;
  void on(const SafepointEnded& safepoint) override { stopped += safepoint.duration; }
  void on(const RunEnded& end) override;

  const Durations& of(PauseKind kind) const { return by_kind[static_cast<std::size_t>(kind)]; }
  Nanos elapsed() const { return outcome ? end_ : moment_ == nullptr ? 0 : moment_->clock.now(); }
  /// The share of the time outside pauses, from 0 to 1.
  double throughput() const;

  Durations pauses;
  std::array<Durations, pause_kind_names.size()> by_kind;
  std::uint64_t nested_pauses = 0;
  std::uint64_t concurrent_phases = 0;
  Nanos stopped = 0;  ///< In safepoints, which last a little longer than their pauses.
  Bytes allocated = 0;
  Bytes promoted = 0;
  Bytes freed = 0;  ///< In pauses.
  Bytes peak_used = 0;
  Bytes peak_capacity = 0;
  std::optional<Outcome> outcome;  ///< None until the run has ended.

 private:
  void observe(const HeapUsage& usage);

  const Moment* moment_ = nullptr;
  Nanos end_ = 0;
};

}  // namespace gcsim
