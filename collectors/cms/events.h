#pragma once

#include <string_view>

#include "sim/events/events.h"

/// The names in CMS's events that its log writers know.
namespace gcsim::cms {

inline constexpr Cause initial_mark_cause{"CMS Initial Mark"};
inline constexpr Cause remark_cause{"CMS Final Remark"};

// Pauses.
inline constexpr std::string_view initial_mark = "cms_initial_mark";
inline constexpr std::string_view remark = "cms_remark";

// Concurrent phases.
inline constexpr std::string_view mark = "cms_mark";
inline constexpr std::string_view preclean = "cms_preclean";
inline constexpr std::string_view abortable_preclean = "cms_abortable_preclean";
inline constexpr std::string_view sweep = "cms_sweep";
inline constexpr std::string_view reset = "cms_reset";

// The phases of remark.
inline constexpr std::string_view parallel_rescan = "cms_parallel_rescan";
inline constexpr std::string_view serial_rescan = "cms_serial_rescan";
inline constexpr std::string_view rescan_cards = "cms_rescan_cards";
inline constexpr std::string_view rescan_roots = "cms_rescan_roots";
inline constexpr std::string_view rescan_loaders = "cms_rescan_loaders";
inline constexpr std::string_view rescan_classes = "cms_rescan_classes";
inline constexpr std::string_view references = "cms_references";
inline constexpr std::string_view unload_classes = "cms_unload_classes";
inline constexpr std::string_view scrub_symbols = "cms_scrub_symbols";
inline constexpr std::string_view scrub_strings = "cms_scrub_strings";

// Rules.
inline constexpr std::string_view mode_failure = "cms_concurrent_mode_failure";
inline constexpr std::string_view mode_interrupted = "cms_concurrent_mode_interrupted";
inline constexpr std::string_view preclean_timed_out = "cms_preclean_timed_out";
inline constexpr std::string_view preclean_looped_out = "cms_preclean_looped_out";

/// Comes just before a concurrent phase ends.
struct PhaseWorked final : Detail {
  Nanos active = 0;  ///< The part of it in which the CMS thread neither slept nor waited for a pause.

  std::string_view type() const override { return "cms_phase_worked"; }
  void describe(Fields& fields) const override { fields.number("active_ns", static_cast<double>(active)); }
};

/// Marking is about to be finished, with all of the young generation as roots.
struct RemarkBegan final : Detail {
  Usage young;

  std::string_view type() const override { return "cms_remark_began"; }
  void describe(Fields& fields) const override { fields.number("young_used", static_cast<double>(young.used)); }
};

/// Incremental mode has chosen the share of the time between two scavenges in which the CMS thread works.
struct DutyCyclePaced final : Detail {
  unsigned percent = 0;

  std::string_view type() const override { return "cms_duty_cycle_paced"; }
  void describe(Fields& fields) const override { fields.number("percent", percent); }
};

/// A cycle has run to its end.
struct CycleEnded final : Detail {
  GcId id = 0;
  Usage old_before;
  Usage old_after;

  std::string_view type() const override { return "cms_cycle_ended"; }
  void describe(Fields& fields) const override {
    fields.number("id", static_cast<double>(id));
    fields.number("used_before", static_cast<double>(old_before.used));
    fields.number("used_after", static_cast<double>(old_after.used));
    fields.number("capacity", static_cast<double>(old_after.capacity));
  }
};

}  // namespace gcsim::cms
