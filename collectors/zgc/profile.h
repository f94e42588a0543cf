#pragma once

#include <string_view>

#include "sim/base/units.h"
#include "sim/jvm/jdk.h"

namespace gcsim::zgc {

/// How one JDK's ZGC differs from the others'.
struct Profile {
  // Memory.
  bool keeps_reserve = false;    ///< Only relocation may use the end of the heap.
  bool scales_with_heap = true;  ///< A small heap gets smaller medium pages, fewer open pages and fewer workers.
  bool splits_cached_pages = true;
  bool uncommits = true;
  bool zeroes_arrays_in_parts = true;

  // The cycle.
  bool roots_are_concurrent = true;
  bool marking_terminates_briefly = true;
  bool unloads_classes = true;
  bool prepares_relocation_set = false;         ///< It has the phases "Destroy" and "Prepare", and lacks "Mark Free".
  std::size_t empty_pages_freed_together = 64;  ///< During the search for them. The rest wait for its end.
  bool relocates_in_place = true;
  bool workers_share_medium_page = false;  ///< With the program.
  bool aborts_at_exit = true;
  Nanos longest_mark_end = 200 * microsecond;
  std::string_view mark_start_operation = "ZMarkStart";
  std::string_view mark_end_operation = "ZMarkEnd";
  std::string_view relocate_start_operation = "ZRelocateStart";

  // The director.
  Nanos director_starts_after = 0;  ///< From the end of the heap's initialisation.
  bool every_cycle_warms_up = false;
  bool timer_comes_first = false;
  bool timer_takes_fractions = true;
  bool watches_stalls_and_usage = true;
  bool samples_whole_seconds = true;  ///< A sample of the allocation rate spans ten ticks instead of one.
  bool has_dynamic_workers = true;
  double weight_of_newest_cycle = 0.3;

  // The log.
  bool reports_pages = true;          ///< And the rest of the longer report, and the longer start-up block.
  bool garbage_wraps_around = false;  ///< Below zero, which it reaches when copies share the program's pages.
  bool has_generational_mode = false;
  bool repeats_clearing_line = false;
  std::string_view clearing_soft_references = "Clearing All SoftReferences";
};

inline constexpr PerJdk<Profile> profiles{
    {},
    {.keeps_reserve = true,
     .scales_with_heap = false,
     .splits_cached_pages = false,
     .uncommits = false,
     .zeroes_arrays_in_parts = false,
     .roots_are_concurrent = false,
     .marking_terminates_briefly = false,
     .unloads_classes = false,
     .prepares_relocation_set = true,
     .empty_pages_freed_together = 1,
     .relocates_in_place = false,
     .workers_share_medium_page = true,
     .aborts_at_exit = false,
     .longest_mark_end = millisecond,
     .mark_start_operation = "ZOperation",
     .mark_end_operation = "ZOperation",
     .relocate_start_operation = "ZOperation",
     .director_starts_after = 15 * millisecond,
     .every_cycle_warms_up = true,
     .timer_comes_first = true,
     .timer_takes_fractions = false,
     .watches_stalls_and_usage = false,
     .samples_whole_seconds = false,
     .has_dynamic_workers = false,
     .weight_of_newest_cycle = 0.7,
     .reports_pages = false,
     .garbage_wraps_around = true,
     .clearing_soft_references = "Clearing All Soft References"},
    {.director_starts_after = 12 * millisecond},
    {.mark_start_operation = "XMarkStart",
     .mark_end_operation = "XMarkEnd",
     .relocate_start_operation = "XRelocateStart",
     .director_starts_after = 12 * millisecond,
     .has_generational_mode = true,
     .repeats_clearing_line = true},
};

}  // namespace gcsim::zgc
