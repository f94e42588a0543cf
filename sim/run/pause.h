#pragma once

#include <exception>
#include <optional>
#include <string_view>

#include "sim/run/vm.h"

namespace gcsim {

/// The scopes below report their end from a destructor. A listener may throw there, for a full disk, but must not be
/// called while an exception is already on its way out.
class ReportingScope {
 public:
  ReportingScope() = default;
  ReportingScope(const ReportingScope&) = delete;
  ReportingScope& operator=(const ReportingScope&) = delete;

 protected:
  bool is_unwinding() const { return std::uncaught_exceptions() > exceptions_; }

 private:
  int exceptions_ = std::uncaught_exceptions();
};

/// The world is stopped while one of these lives. An inner one does nothing.
class Safepoint : ReportingScope {
 public:
  Safepoint(Vm& vm, std::string_view operation);
  ~Safepoint() noexcept(false);

  /// Takes every thread's TLAB away. They are resized when the safepoint ends.
  void retire_tlabs();

 private:
  Vm& vm_;
  std::string_view operation_;
  Nanos start_;
  Nanos time_to_stop_ = 0;
};

/// One pause of the log, from construction to destruction. It stops the world if no safepoint has, retires the TLABs
/// unless it only marks, and has the heap verified afterwards.
class Pause : ReportingScope {
 public:
  struct Options {
    std::string_view name;
    unsigned threads = 1;
    std::optional<GcId> id;  ///< That of the cycle to which the pause belongs. Otherwise it takes the next.
    std::string_view operation = "CollectForAllocation";
  };

  Pause(Vm& vm, PauseKind kind, Cause cause) : Pause(vm, kind, cause, Options{}) {}
  Pause(Vm& vm, PauseKind kind, Cause cause, const Options& options);
  ~Pause() noexcept(false);

  /// The collector fills in what only it knows: `survived`, `promoted` and `failed`.
  PauseRecord record;

 private:
  Vm& vm_;
  Safepoint safepoint_;
  PauseRecord* outer_;
  CpuTime cpu_at_start_;
};

/// A named part of a pause, from construction to destruction.
class Phase : ReportingScope {
 public:
  Phase(Vm& vm, GcId id, std::string_view name, unsigned threads = 1);
  ~Phase() noexcept(false);

 private:
  Vm& vm_;
  PhaseRecord record_;
};

/// A phase that runs beside the mutator, and so outlives any scope.
class ConcurrentPhase {
 public:
  explicit ConcurrentPhase(Vm& vm) : vm_{vm} {}

  void begin(GcId id, std::string_view name, unsigned threads = 1);
  void end(bool aborted = false);

  bool is_running() const { return running_; }
  const PhaseRecord& record() const { return record_; }

 private:
  Vm& vm_;
  PhaseRecord record_;
  bool running_ = false;
};

}  // namespace gcsim
