#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/events/events.h"

namespace gcsim::g1 {

class Regions;

/// The names in G1's `PauseRecord`s. Plain young, mixed and full pauses have none.
namespace pauses {
inline constexpr std::string_view concurrent_start = "g1_concurrent_start";
inline constexpr std::string_view prepare_mixed = "g1_prepare_mixed";
inline constexpr std::string_view remark = "g1_remark";
inline constexpr std::string_view cleanup = "g1_cleanup";
}  // namespace pauses

/// The names in its `PhaseRecord`s.
namespace phases {
// In a young or mixed pause.
inline constexpr std::string_view scan_roots = "g1_scan_roots";
inline constexpr std::string_view scan_cards = "g1_scan_cards";
inline constexpr std::string_view copy = "g1_copy";
inline constexpr std::string_view free_regions = "g1_free_regions";
// Beside the mutator. The first two enclose the others.
inline constexpr std::string_view cycle = "g1_cycle";
inline constexpr std::string_view undo_cycle = "g1_undo_cycle";
inline constexpr std::string_view clear_claimed_marks = "g1_clear_claimed_marks";
inline constexpr std::string_view scan_root_regions = "g1_scan_root_regions";
inline constexpr std::string_view mark = "g1_mark";
inline constexpr std::string_view preclean = "g1_preclean";
inline constexpr std::string_view rebuild = "g1_rebuild";
inline constexpr std::string_view concurrent_cleanup = "g1_concurrent_cleanup";
inline constexpr std::string_view clear_bitmap = "g1_clear_bitmap";
// In the remark pause.
inline constexpr std::string_view finalize_marking = "g1_finalize_marking";
inline constexpr std::string_view process_references = "g1_process_references";
inline constexpr std::string_view unload = "g1_unload";
// In a full collection.
inline constexpr std::string_view mark_live_objects = "mark_live_objects";
inline constexpr std::string_view compute_new_addresses = "compute_new_addresses";
inline constexpr std::string_view adjust_pointers = "adjust_pointers";
inline constexpr std::string_view move_objects = "move_objects";
inline constexpr std::string_view reset_regions = "g1_reset_regions";
}  // namespace phases

/// The rules that a log mentions.
namespace rules {
inline constexpr std::string_view full_collection_needed = "g1_full_collection_needed";
inline constexpr std::string_view last_attempt = "g1_last_attempt";
inline constexpr std::string_view goal_missed = "g1_goal_missed";
inline constexpr std::string_view pause_upgraded = "g1_pause_upgraded";
}  // namespace rules

/// Where the time of a young or mixed pause went. It comes just before the pause ends.
struct EvacuationTimes final : Detail {
  Nanos root_scan_wait = 0;
  Nanos prepare = 0;

  Nanos workers_start = 0;   ///< A moment, not a span.
  Nanos worker_stagger = 0;  ///< From one worker's start to the next one's.
  Nanos roots = 0;
  Nanos dirty_cards = 0;
  Nanos remembered_cards = 0;
  Nanos copy = 0;

  Nanos references = 0;
  Nanos failure = 0;
  Nanos clear_cards = 0;
  Nanos free_regions = 0;

  Bytes copied = 0;
  std::size_t dirty_card_count = 0;
  std::size_t remembered_card_count = 0;
  std::array<Bytes, oldest_age + 1> bytes_by_age{};

  Nanos parallel() const { return roots + dirty_cards + remembered_cards + copy; }

  std::string_view type() const override { return "g1_evacuation_times"; }
  void describe(Fields& fields) const override;
};

/// What was made of one old region, and why.
struct Verdict {
  std::size_t region = 0;
  Bytes live = 0;
  double predicted_ms = 0;
  std::string_view outcome;  ///< "candidate", "too_live", "being_filled", "not_worth_it", "chosen" or "waiting".
};

/// The old regions, as the cleanup pause sees them. The candidates come first, the best of them leading.
struct CandidatesChosen final : Detail {
  std::vector<Verdict> verdicts;

  std::string_view type() const override { return "g1_candidates"; }
  void describe(Fields& fields) const override;
};

/// The regions that a pause is about to evacuate: all young ones, and the first `chosen` candidates.
struct CollectionSetChosen final : Detail {
  std::size_t eden = 0;
  std::size_t survivors = 0;
  std::span<const Verdict> candidates;
  std::size_t chosen = 0;
  std::string_view limit;  ///< The rule that kept the others waiting.
  double predicted_ms = 0;

  std::string_view type() const override { return "g1_collection_set"; }
  void describe(Fields& fields) const override;
};

/// Each region's state at the end of a pause, or of the run. It costs nothing until it is described.
struct RegionStates final : Detail {
  explicit RegionStates(const Regions& heap) : regions{heap} {}

  const Regions& regions;

  /// In the eden regions that are still being filled.
  Bytes used_in_open_regions() const;

  std::string_view type() const override { return "g1_regions"; }
  void describe(Fields& fields) const override;
};

}  // namespace gcsim::g1
