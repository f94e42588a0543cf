#pragma once

#include <string>
#include <string_view>

#include "sim/log/hotspot_writer.h"
#include "sim/log/log_profile.h"
#include "sim/log/unified_log.h"

namespace gcsim {

/// The base of each collector's writer for JDK 11 and later. It prints the start-up block, the safepoint lines, the age
/// table, the references and the heap at exit. A writer that overrides one of these events calls the function here too.
class UnifiedWriter : public HotspotWriter {
 public:
  /// `name` follows "Using ".
  UnifiedWriter(UnifiedLog& log, std::string_view name);

  using HotspotWriter::on;
  void on(const RunStarted& start) override;
  void on(const SafepointBegan& safepoint) override;
  void on(const SafepointEnded& safepoint) override;
  void on(const TenuringChosen& tenuring) override;
  void on(const ReferencesProcessed& references) override;
  void on(const OutOfMemoryThrown& thrown) override;
  void on(const RunEnded& end) override;

 protected:
  using Channel = UnifiedLog::Channel;

  /// The start-up lines, but for those about the class-data archive. ZGC has an order of its own.
  virtual void introduce();
  /// The collector's own lines of `gc,init`: before the heap's capacities, and at the end.
  virtual void introduce_layout() {}
  virtual void introduce_workers() {}
  void print_using() const;
  void print_version() const;
  /// "CPUs: …", "Memory: …" and "Large Page Support: …".
  void print_machine() const;

  /// "Pause Young (Allocation Failure)" or "Pause Full (System.gc())".
  static std::string title_of(const PauseRecord& pause);
  /// The title, under `gc,start`. It also sets `id_`.
  void print_start(const PauseRecord& pause, std::string_view title);
  /// The title with " 6M->6M(19M) 3.480ms".
  void print_summary(const PauseRecord& pause, std::string_view title) const;
  /// "User=0.00s Sys=0.00s Real=0.00s"
  void print_cpu(GcId id, CpuTime cpu, Nanos elapsed) const;
  /// "DefNew: …", "Tenured: …" and "Metaspace: …".
  void print_generations(GcId id, std::string_view young, std::string_view old, const HeapUsage& before,
                         const HeapUsage& after) const;
  void print_metaspace(GcId id, const MetaspaceUsage& before, const MetaspaceUsage& after) const;
  void print_promotion_failure(GcId id) const;
  /// The title under `gc,phases,start`, and then under `gc,phases` with " 0.738ms".
  void print_phase_start(const PhaseRecord& phase, std::string_view title) const;
  void print_phase_end(const PhaseRecord& phase, std::string_view title) const;
  /// What `gc+heap=debug` puts around a collection.
  void print_heap_before(GcId id, const HeapUsage& usage) const { print_heap(id, "before", usage); }
  void print_heap_after(GcId id, const HeapUsage& usage) const { print_heap(id, "after", usage); }

  UnifiedLog& log_;
  const LogProfile& log_profile_ = log_profiles[log_.config.jdk];
  /// The id of the lines about ages and references.
  GcId id_ = 0;

  const Channel gc_ = log_.channel("gc");
  const Channel start_ = log_.channel("gc,start");
  const Channel init_ = log_.channel("gc,init");
  const Channel heap_ = log_.channel("gc,heap");
  const Channel heap_debug_ = log_.channel("gc,heap", Level::debug);
  const Channel metaspace_ = log_.channel("gc,metaspace");
  const Channel phases_ = log_.channel("gc,phases");
  const Channel phase_starts_ = log_.channel("gc,phases,start");
  const Channel task_ = log_.channel("gc,task");
  const Channel cpu_ = log_.channel("gc,cpu");

 private:
  void print_heap_address() const;
  void print_class_archive() const;
  void print_heap(GcId id, std::string_view when, const HeapUsage& usage) const;
  void enter_safepoint(std::string_view operation) const;

  std::string_view name_;
  const Channel coops_ = log_.channel("gc,heap,coops", log_profile_.has_init_block ? Level::debug : Level::info);
  const Channel exit_ = log_.channel("gc,heap,exit");
  const Channel promotion_ = log_.channel("gc,promotion");
  const Channel threshold_ = log_.channel("gc,age", Level::debug);
  const Channel ages_ = log_.channel("gc,age", Level::trace);
  const Channel references_ = log_.channel("gc,ref", Level::debug);
  const Channel reference_phases_ = log_.channel("gc,phases,ref", Level::debug);
  const Channel safepoint_ = log_.channel("safepoint");
  const Channel metaspace_failure_ = log_.channel("gc,metaspace,freelist,oom");
  const Heap* heap_state_ = nullptr;
  const Moment* run_moment_ = nullptr;
  Nanos running_since_ = 0;
};

}  // namespace gcsim
