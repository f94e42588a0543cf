#pragma once

#include <cstdint>
#include <string_view>

#include "sim/events/cause.h"
#include "sim/jvm/jdk.h"

namespace gcsim::g1 {

inline constexpr Cause evacuation_pause{"G1 Evacuation Pause"};
inline constexpr Cause humongous_allocation{"G1 Humongous Allocation"};
inline constexpr Cause preventive_collection{"G1 Preventive Collection"};
inline constexpr Cause periodic_collection{"G1 Periodic Collection"};
inline constexpr Cause compaction_pause{"G1 Compaction Pause"};

/// How the workers of a full collection share the regions out. Each compacts its own.
enum class Compaction : std::uint8_t { one_thread, claimed_ranges, dealt_in_turn };
/// What becomes of the objects in the JDK's class-data archive.
enum class Archive : std::uint8_t { none, own_regions, old_regions };

/// How one JDK's G1 behaves. The defaults are JDK 8's.
struct G1Profile {
  // Regions and allocation.
  bool region_size_follows_max_heap = false;  ///< And is rounded up rather than down.
  Archive archive = Archive::none;
  bool humongous_tail_counts_as_used = false;
  bool humongous_grows_heap_by_its_length = true;  ///< Even where some of its regions are committed already.
  bool buffers_fit_region_ends = false;  ///< TLABs and PLABs shrink to fit, and a roomy eden region is kept aside.
  bool plabs_follow_bytes_copied = false;
  bool copies_last_card_first = true;      ///< Its workers queue the references from all cards before they follow any.
  bool judges_promoted_references = true;  ///< Otherwise one that has just become old holds its referent strongly.
  unsigned eager_reclaim_cards = 4;        ///< For regions of 1M.

  // The length of the young generation.
  bool keeps_room_for_twice_the_survivors = false;
  bool credits_survivors_to_next_region = false;
  bool new_survivor_positions_borrow_a_rate = true;  ///< Otherwise nothing is expected to survive in them.
  unsigned extra_eden_position = 0;
  unsigned allocation_rate_samples = 4;
  bool eden_borrows_from_reserve = false;  ///< And is also predicted before a mixed pause.
  bool prices_all_cards_alike = false;     ///< And only from a pause that has a thousand, so the first guess lasts.
  bool survivor_limit_follows_free_regions = false;
  bool infers_bytes_copied = true;          ///< From the heap's use, so freed humongous objects hide them.
  bool prices_mixed_copying_apart = false;  ///< Otherwise it is copying during marking that has its own price.

  // Marking.
  bool tracks_every_old_region = true;  ///< Otherwise a cycle rebuilds the remembered sets that it will need.
  bool threshold_rounds_down = true;    ///< So being exactly at it starts a cycle.
  bool remark_frees_regions = false;
  bool remark_resizes_heap = false;
  bool remark_scrubs_symbols = true;
  bool clears_whole_bitmap = true;  ///< Otherwise only where something may have been marked.
  bool clears_claimed_marks_last = false;
  bool undoes_needless_cycle = false;
  bool tests_occupancy_eagerly = false;  ///< Also after the last mixed pause and after a full collection.
  bool last_phase_can_be_aborted = false;
  bool exit_aborts_marking = false;

  // Mixed pauses.
  bool cleanup_decides_on_mixed = false;  ///< And from then on, only the user can call them off.
  bool prunes_candidates = false;
  unsigned extra_pruned = 0;

  // Failure and full collections.
  bool escalates_in_one_safepoint = false;  ///< For a TLAB too.
  bool full_collection_inherits_cause = false;
  Cause full_collection_cause = causes::allocation_failure;
  Compaction compaction = Compaction::one_thread;
  bool full_workers_follow_used_regions = false;
  bool leaves_dense_regions = false;
  bool last_attempt_moves_humongous = false;
  bool full_heap_upgrades_any_pause = false;

  // The size of the heap.
  bool grows_after_repeated_overhead = false;
  bool overhead_counts_every_pause = false;  ///< And judges a pause by the time since the one before.
  bool resizing_counts_whole_regions = false;

  // HotSpot's names for the safepoints.
  std::string_view remark_operation = "CGC_Operation";
  std::string_view cleanup_operation = "CGC_Operation";
  std::string_view start_marking_operation = "G1CollectForAllocation";
};

inline constexpr PerJdk<G1Profile> g1_profiles = [] {
  const G1Profile v8;

  G1Profile v11 = v8;
  v11.humongous_tail_counts_as_used = true;
  v11.buffers_fit_region_ends = true;
  v11.plabs_follow_bytes_copied = true;
  v11.copies_last_card_first = false;
  v11.judges_promoted_references = false;
  v11.credits_survivors_to_next_region = true;
  v11.keeps_room_for_twice_the_survivors = true;
  v11.tracks_every_old_region = false;
  v11.threshold_rounds_down = false;
  v11.remark_frees_regions = true;
  v11.last_phase_can_be_aborted = true;
  v11.tests_occupancy_eagerly = true;
  v11.cleanup_decides_on_mixed = true;
  v11.escalates_in_one_safepoint = true;
  v11.full_collection_inherits_cause = true;
  v11.compaction = Compaction::claimed_ranges;
  v11.grows_after_repeated_overhead = true;
  v11.resizing_counts_whole_regions = true;

  G1Profile v17 = v11;
  v17.region_size_follows_max_heap = true;
  v17.humongous_grows_heap_by_its_length = false;
  v17.archive = Archive::own_regions;
  v17.eager_reclaim_cards = 8;
  v17.credits_survivors_to_next_region = false;
  v17.new_survivor_positions_borrow_a_rate = false;
  v17.extra_eden_position = 1;
  v17.infers_bytes_copied = false;
  v17.survivor_limit_follows_free_regions = true;
  v17.remark_resizes_heap = true;
  v17.remark_scrubs_symbols = false;
  v17.undoes_needless_cycle = true;
  v17.prunes_candidates = true;
  v17.extra_pruned = 1;
  v17.full_collection_inherits_cause = false;
  v17.full_collection_cause = compaction_pause;
  v17.full_workers_follow_used_regions = true;
  v17.leaves_dense_regions = true;
  v17.overhead_counts_every_pause = true;
  v17.remark_operation = "G1PauseRemark";
  v17.cleanup_operation = "G1PauseCleanup";
  v17.start_marking_operation = "G1TryInitiateConcMark";

  G1Profile v21 = v17;
  v21.archive = Archive::old_regions;
  v21.eager_reclaim_cards = 12;
  v21.allocation_rate_samples = 3;
  v21.eden_borrows_from_reserve = true;
  v21.prices_all_cards_alike = true;
  v21.prices_mixed_copying_apart = true;
  v21.clears_whole_bitmap = false;
  v21.clears_claimed_marks_last = true;
  v21.exit_aborts_marking = true;
  v21.extra_pruned = 0;
  v21.compaction = Compaction::dealt_in_turn;
  v21.last_attempt_moves_humongous = true;
  v21.full_heap_upgrades_any_pause = true;

  return PerJdk<G1Profile>{v8, v11, v17, v21};
}();

}  // namespace gcsim::g1
