#pragma once

#include "sim/base/units.h"

namespace gcsim {

struct CpuTime {
  Nanos user = 0;
  Nanos system = 0;

  CpuTime operator-(const CpuTime& earlier) const { return {user - earlier.user, system - earlier.system}; }
};

/// What some work takes: on the wall clock, and summed over the threads that do it.
struct Cost {
  Nanos elapsed = 0;
  CpuTime cpu;
};

/// Virtual time since the JVM started, and the CPU time that its process has used.
class Clock {
 public:
  Nanos now() const { return now_; }
  CpuTime cpu() const { return cpu_; }

  void spend(const Cost& cost) {
    now_ += cost.elapsed;
    add_cpu(cost.cpu);
  }

  /// For a thread that works beside the one whose time is passing.
  void add_cpu(const CpuTime& time) {
    cpu_.user += time.user;
    cpu_.system += time.system;
  }

  void wait_until(Nanos moment) { now_ = moment > now_ ? moment : now_; }

 private:
  Nanos now_ = 0;
  CpuTime cpu_;
};

}  // namespace gcsim
