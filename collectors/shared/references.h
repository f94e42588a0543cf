#pragma once

#include <array>

#include "sim/run/vm.h"

namespace gcsim {

/// A trace that has run to its end, as reference processing sees it.
class Tracer {
 public:
  virtual ~Tracer() = default;

  virtual bool is_live(ObjectId id) const = 0;
  /// Traces from the object until nothing is left to do.
  virtual void keep_alive(ObjectId id) = 0;
};

enum class SoftReferences { by_age, clear_all };

/// The reference objects that one trace meets. Their referents are judged when the trace is over.
class References {
 public:
  /// Processing in a pause pays for its own work. A concurrent collector charges its own thread.
  enum class Timing { in_pause, concurrent };

  References(Vm& vm, SoftReferences policy, Timing timing = Timing::in_pause);

  /// Returns false if the tracer must follow the referent like any other field.
  bool discover(ObjectId reference);
  /// The same, except that a referent which the tracer has already reached leaves nothing to judge.
  bool discover_if_in_doubt(ObjectId reference, const Tracer& tracer);

  /// Clears the references whose referents are dead, except that finalizers revive theirs.
  void process(Tracer& tracer);

 private:
  bool has_expired(Object& soft_reference);
  bool revives(Kind kind) const;
  ReferencesProcessed::List process(Kind kind, Tracer& tracer);
  ObjectList& discovered(Kind kind) {
    return discovered_[static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::soft_reference)];
  }

  Vm& vm_;
  SoftReferences policy_;
  Timing timing_;
  std::uint64_t longest_idle_ms_;
  bool is_discovering_ = true;
  std::array<ObjectList, 4> discovered_;
};

}  // namespace gcsim
