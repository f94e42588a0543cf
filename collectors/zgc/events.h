#pragma once

#include <array>
#include <string_view>

#include "collectors/zgc/settings.h"
#include "collectors/zgc/statistics.h"
#include "sim/events/events.h"

namespace gcsim::zgc {

/// The pauses and phases of a cycle, in order, and what else the statistics sample.
namespace names {
inline constexpr std::string_view mark_start = "zgc_mark_start";
inline constexpr std::string_view mark = "zgc_mark";
inline constexpr std::string_view mark_end = "zgc_mark_end";
inline constexpr std::string_view mark_continue = "zgc_mark_continue";
inline constexpr std::string_view mark_free = "zgc_mark_free";
inline constexpr std::string_view references = "zgc_references";
inline constexpr std::string_view reset = "zgc_reset_relocation_set";
inline constexpr std::string_view destroy = "zgc_destroy_detached_pages";
inline constexpr std::string_view select = "zgc_select_relocation_set";
inline constexpr std::string_view prepare = "zgc_prepare_relocation_set";
inline constexpr std::string_view relocate_start = "zgc_relocate_start";
inline constexpr std::string_view relocate = "zgc_relocate";

inline constexpr std::string_view cycle = "zgc_cycle";
inline constexpr std::string_view allocation_stall = "zgc_allocation_stall";
inline constexpr std::string_view relocation_stall = "zgc_relocation_stall";
inline constexpr std::string_view gc_locker_stall = "zgc_gc_locker_stall";
/// The memory in use at each of `CycleEnded::points`.
inline constexpr std::array<std::string_view, 4> used{"used_at_mark_start", "used_at_mark_end",
                                                      "used_at_relocate_start", "used_at_relocate_end"};
}  // namespace names

/// The pages of one type that were there at mark start.
struct PageTally {
  std::uint64_t pages = 0;
  Bytes size = 0;
  Bytes empty = 0;
  Bytes in_candidates = 0;          ///< The live bytes of those with enough garbage to be considered.
  Bytes relocated = 0;              ///< The live bytes of the chosen ones.
  std::uint64_t found_no_room = 0;  ///< Chosen, but compacted in place or left as they were.
};

struct PageTallies : std::array<PageTally, 3> {
  PageTally& operator[](PageType type) { return at(static_cast<std::size_t>(type)); }
  const PageTally& operator[](PageType type) const { return at(static_cast<std::size_t>(type)); }
};

struct CycleBegan final : Detail {
  GcId id = 0;
  Cause cause;
  unsigned workers = 1;
  bool clears_soft_references = false;
  HeapUsage usage;

  std::string_view type() const override { return "zgc_cycle_began"; }
  void describe(Fields& fields) const override;
};

struct CycleEnded final : Detail {
  /// The heap at one point of the cycle. The last two figures count from mark start.
  struct Point {
    Bytes capacity = 0;
    Bytes used = 0;
    Bytes allocated = 0;
    Bytes reclaimed = 0;
  };

  GcId id = 0;
  Cause cause;
  unsigned workers = 1;
  Nanos duration = 0;
  bool aborted = false;         ///< By the JVM's exit. Then the rest is not known.
  std::array<Point, 4> points;  ///< Mark start, mark end, relocate start and relocate end.
  Bytes highest_use = 0;
  Bytes lowest_use = 0;
  Bytes live = 0;
  unsigned completions = 0;  ///< How often mark end found work left.
  unsigned continuations = 0;
  std::array<std::uint64_t, 4> references_encountered{};
  PageTallies pages;
  Bytes forwarding_tables = 0;
  HeapUsage usage;

  std::string_view type() const override { return "zgc_cycle_ended"; }
  void describe(Fields& fields) const override;
};

/// A thread has waited for the collector. It is not a pause: the other threads could run.
struct Stalled final : Detail {
  Stalled(std::string_view stall, Nanos wait, unsigned waiter) : kind{stall}, duration{wait}, thread{waiter} {}

  std::string_view kind;  ///< One of the stalls in `names`.
  Nanos duration;
  unsigned thread;

  std::string_view type() const override { return kind; }
  void describe(Fields& fields) const override;
};

/// Free pages were broken up to make one of another size.
struct CacheFlushed final : Detail {
  CacheFlushed(Bytes wanted, Bytes from, Bytes to, bool worker)
      : requested{wanted}, before{from}, after{to}, by_worker{worker} {}

  Bytes requested;
  Bytes before;
  Bytes after;
  bool by_worker;

  std::string_view type() const override { return "zgc_page_cache_flushed"; }
  void describe(Fields& fields) const override;
};

struct Uncommitted final : Detail {
  explicit Uncommitted(Bytes returned) : size{returned} {}

  Bytes size;

  std::string_view type() const override { return "zgc_uncommitted"; }
  void describe(Fields& fields) const override;
};

/// Comes every `ZStatisticsInterval` seconds.
struct StatisticsTaken final : Detail {
  explicit StatisticsTaken(const Statistics& taken) : statistics{taken} {}

  const Statistics& statistics;

  std::string_view type() const override { return "zgc_statistics"; }
  void describe(Fields& fields) const override;
};

}  // namespace gcsim::zgc
