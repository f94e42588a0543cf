#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "collectors/shared/generation_events.h"
#include "sim/log/legacy_writer.h"
#include "sim/log/unified_writer.h"

namespace gcsim {

/// The lines of DefNew or ParNew in the heap summary.
void describe_classic_young(HeapText& out, const HeapUsage& usage);

/// "Phase 1: Mark live objects", or nothing if the phase is not one of mark-compact's.
std::string_view mark_compact_phase_title(std::string_view phase);

/// The young and full collections of a `Classic` collector in JDK 8. It prints nothing for marking pauses and
/// concurrent phases.
class ClassicLegacyWriter : public LegacyWriter {
 public:
  /// `old_name` is "Tenured" or "CMS". `scavenges_before_full` is as in `Classic`.
  ClassicLegacyWriter(LegacyLog& log, std::string_view old_name, bool scavenges_before_full = false);

  using LegacyWriter::on;
  void on(const PauseBegan& began) override;
  void on(const PauseEnded& ended) override;
  void on(const PhaseBegan& began) override;
  void on(const TenuringChosen& tenuring) override;
  void on(const Decision& decision) override;
  void on(const Detail& detail) override;

 protected:
  /// What the detailed line of a collection shows just before its total time.
  std::string before_total_time_;

 private:
  void print_part(const GenerationCollected& part);
  bool has_workers() const { return young_name_ == "ParNew"; }
  void open_brief_scavenge();
  void close_brief_scavenge(const HeapUsage& after, Nanos duration);

  std::string_view young_name_;
  std::string_view old_name_;
  bool scavenges_before_full_;
  LegacyLog::Channel failure_sizes_;
  std::optional<PauseRecord> young_;  ///< The young pause that is under way.
  bool brief_scavenge_is_open_ = false;
  bool promotion_failed_ = false;
};

/// The same from JDK 11 on.
class ClassicUnifiedWriter : public UnifiedWriter {
 public:
  /// `name` follows "Using ", and `young_name` is "DefNew" or "ParNew".
  ClassicUnifiedWriter(UnifiedLog& log, std::string_view name, std::string_view young_name, std::string_view old_name);

  using UnifiedWriter::on;
  void on(const PauseBegan& began) override;
  void on(const PauseEnded& ended) override;
  void on(const PhaseBegan& began) override;
  void on(const PhaseEnded& ended) override;
  void on(const Detail& detail) override;

 private:
  std::string_view young_name_;
  std::string_view old_name_;
  /// The log has one frame around a whole collection, which ends before the unloaded classes are freed.
  bool frames_collection_;
  const Channel failure_sizes_ = log_.channel("gc,promotion", Level::debug);
  /// A collection lasts from its first pause until the generations have been sized.
  bool collecting_ = false;
  HeapUsage before_;
  GcId first_id_ = 0;
  unsigned open_pauses_ = 0;
};

}  // namespace gcsim
