#pragma once

#include "sim/log/hotspot_writer.h"
#include "sim/log/legacy_log.h"

namespace gcsim {

/// The base of each collector's writer for JDK 8. It prints the safepoint lines, the tenuring table, the references and
/// the heap at exit. A writer that overrides one of these events calls the function here too.
class LegacyWriter : public HotspotWriter {
 public:
  explicit LegacyWriter(LegacyLog& log);

  using HotspotWriter::on;
  void on(const SafepointBegan& safepoint) override;
  void on(const SafepointEnded& safepoint) override;
  void on(const TenuringChosen& tenuring) override;
  void on(const ReferencesProcessed& references) override;
  void on(const RunEnded& end) override;

 protected:
  /// The two halves of what `PrintHeapAtGC` puts around a collection.
  void print_heap_before(const HeapUsage& usage) const;
  void print_heap_after(const HeapUsage& usage) const;

  LegacyLog& log_;
  /// The id in the stamps of the reference lines. Set it as a pause begins.
  GcId id_ = 0;

 private:
  void print_application_time() const;

  LegacyLog::Channel heap_at_gc_;
  LegacyLog::Channel tenuring_;
  LegacyLog::Channel references_;
  LegacyLog::Channel stopped_time_;
  LegacyLog::Channel concurrent_time_;
  Nanos running_since_ = 0;
};

}  // namespace gcsim
