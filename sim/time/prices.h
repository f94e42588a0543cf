#pragma once

#include "sim/time/work.h"

/// The one table of what work costs, in nanoseconds of one thread. The figures come from real runs on x86-64 Linux;
/// docs/fidelity.md compares the pauses that they give. Include this from .cpp files only.
namespace gcsim::prices {

// The machine.
inline constexpr double first_touch_per_kb = 340;
inline constexpr double contention_per_thread = 0.12;
inline constexpr double waking_a_worker = 8'000;

// The mutator. A slot is a step, and a card is a draw from `java.util.Random`.
inline constexpr Price allocation{.per_object = 1, .per_kb = 48, .per_slot = 1, .per_card = 7};
inline constexpr Price large_allocation{.per_object = 300, .per_kb = 30, .per_slot = 1, .per_card = 7};
inline constexpr Price class_load{.fixed = 4'500, .per_kb = 470};
inline constexpr Price slow_class_load{.fixed = 2'000, .per_kb = 2'900};
inline constexpr Nanos sleep_overshoot = 75'000;
inline constexpr Nanos reaching_a_safepoint = 12'000;
inline constexpr Nanos leaving_a_safepoint = 20'000;
inline constexpr Nanos uncaught_error = 1'100'000;
inline constexpr Nanos shutting_down = 250'000;

// Copying the young generation.
inline constexpr Price serial_copy{.fixed = 200'000, .per_object = 11, .per_kb = 190, .per_slot = 1, .per_card = 40};
inline constexpr Price buffered_copy{.fixed = 200'000, .per_object = 30, .per_kb = 280, .per_slot = 2, .per_card = 60};
inline constexpr Price new_classes{.per_object = 400};
inline constexpr Price class_unloading{.per_object = 400, .per_kb = 100};
inline constexpr Price declined_copy{.fixed = 10'000};

// The four phases of mark-compact.
inline constexpr Price full_mark{.fixed = 500'000, .per_object = 9, .per_slot = 1};
inline constexpr Price compute_addresses{.fixed = 40'000, .per_object = 5};
inline constexpr Price step_over_dead{.per_object = 3, .per_kb = 30};
inline constexpr Price adjust_pointers{.fixed = 200'000, .per_object = 4, .per_slot = 1};
inline constexpr Price slide{.fixed = 30'000, .per_object = 3, .per_kb = 140};

// Reference objects.
inline constexpr Price reference_list{.fixed = 3'000, .per_object = 40};

// Free lists and incremental-update marking. In the first two, a slot is a visit to a cold list. In
// `incremental_mark`, a card is a jump to a distant object.
inline constexpr Price free_list_promotion{.per_object = 14, .per_slot = 900};
inline constexpr Price free_list_sweep{.per_object = 6, .per_kb = 14, .per_slot = 450};
inline constexpr Price free_list_walk{.per_object = 6, .per_kb = 70};
inline constexpr Price young_as_roots{.fixed = 90'000, .per_object = 7, .per_kb = 80, .per_slot = 1};
inline constexpr Price incremental_mark{.per_object = 10, .per_kb = 40, .per_slot = 2, .per_card = 120};
inline constexpr Price preclean{.fixed = 20'000, .per_object = 2, .per_kb = 1.5, .per_slot = 1, .per_card = 380};
inline constexpr Price unload_at_remark{.fixed = 150'000, .per_kb = 8};
inline constexpr Price scrub_symbols{.fixed = 250'000, .per_kb = 2};
inline constexpr Price scrub_strings{.fixed = 40'000, .per_kb = 2};
inline constexpr Price rescan_class_data{.fixed = 10'000};
inline constexpr Price clear_mark_bits{.fixed = 5'000, .per_kb = 60};
inline constexpr Price start_of_phase{.fixed = 20'000};
inline constexpr Nanos waking_the_cms_thread = 80'000;
inline constexpr Nanos asking_for_a_pause = 40'000;

// Adaptive scavenges and region-wise compaction.
inline constexpr Price parallel_copy{.fixed = 170'000, .per_object = 19, .per_kb = 220, .per_slot = 2, .per_card = 60};
inline constexpr Price first_parallel_copy{.fixed = 500'000};
inline constexpr Price first_region_compaction{.fixed = 700'000};
inline constexpr Price parallel_mark{.fixed = 750'000, .per_object = 46, .per_kb = 60, .per_slot = 4};
inline constexpr Price region_summary{.fixed = 3'000, .per_kb = 0.08};
inline constexpr Price adjust_roots{.fixed = 200'000};
inline constexpr Price region_compaction{.fixed = 750'000, .per_object = 36, .per_kb = 170, .per_slot = 6};
inline constexpr Price clearing_mark_bitmap{.fixed = 15'000, .per_kb = 2};

// Regions, remembered sets and snapshot marking. Where the work is on whole regions, an object is a region.
inline constexpr Price choose_regions{.fixed = 110'000, .per_object = 100};
inline constexpr Price scan_region_roots{.fixed = 110'000, .per_slot = 10};
inline constexpr Price first_region_roots{.fixed = 550'000, .per_slot = 10};
inline constexpr Price scan_region_card{.per_slot = 8, .per_card = 120};
inline constexpr Price evacuate{.per_object = 24, .per_kb = 200, .per_slot = 2};
inline constexpr Price undo_forwarding{.fixed = 60'000, .per_object = 60};
inline constexpr Price clear_region_cards{.fixed = 70'000, .per_kb = 0.3};
inline constexpr Price free_regions{.fixed = 5'000, .per_object = 800};
inline constexpr Price snapshot_mark{.fixed = 35'000, .per_object = 22, .per_kb = 55, .per_slot = 2, .per_card = 2'000};
inline constexpr Price snapshot_mark_slice{.per_object = 22, .per_kb = 55, .per_slot = 2};
inline constexpr Price rebuild_sets{.fixed = 20'000, .per_object = 18, .per_kb = 8, .per_slot = 6, .per_card = 90};
inline constexpr Price clear_bitmap{.fixed = 15'000, .per_kb = 1};
inline constexpr Price brief_marking_step{.fixed = 5'000};
inline constexpr Price finalize_marking{.fixed = 70'000, .per_object = 22, .per_kb = 55, .per_slot = 2};
inline constexpr Price unload_and_scrub{.fixed = 450'000, .per_kb = 20};
inline constexpr Price unload_only{.fixed = 80'000, .per_kb = 10};
inline constexpr Price count_live_bytes{.fixed = 150'000, .per_object = 1'500};
inline constexpr Price rank_regions{.fixed = 40'000, .per_object = 400};
inline constexpr Price first_region_reset{.fixed = 450'000};
inline constexpr Price reset_regions{.fixed = 60'000, .per_object = 1'500, .per_kb = 50};
inline constexpr Nanos waking_the_marking_thread = 25'000;

// Pages and concurrent relocation. In marking, a card is a miss in the processor's cache.
inline constexpr Price commit{.per_kb = 300};
inline constexpr Price colour_flip{.fixed = 7'000};
inline constexpr Price roots_in_pause{.fixed = 110'000, .per_slot = 40};
inline constexpr Price concurrent_roots{.fixed = 100'000, .per_slot = 20};
inline constexpr Price healing_mark{.per_object = 27, .per_slot = 22, .per_card = 120};
inline constexpr Price mark_termination{.fixed = 1'200'000};
inline constexpr Price brief_mark_termination{.fixed = 900'000};
inline constexpr Price weak_roots{.fixed = 110'000, .per_object = 40};
inline constexpr Price weak_roots_and_classes{.fixed = 270'000, .per_object = 40};
inline constexpr Price page_selection{.per_object = 500};
inline constexpr Price page_table_walk{.fixed = 650'000};
inline constexpr Price first_page_table_walk{.fixed = 2'950'000};
inline constexpr Price forwarding_tables{.fixed = 2'000, .per_kb = 150};
inline constexpr Price relocation{.per_object = 25, .per_kb = 115};
inline constexpr Nanos waking_the_driver = 60'000;

}  // namespace gcsim::prices
