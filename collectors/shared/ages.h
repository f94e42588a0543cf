#pragma once

#include <array>
#include <span>

#include "sim/run/vm.h"

namespace gcsim {

/// The bytes that a young collection copied to the survivor space, by their new age.
class AgeTable {
 public:
  /// The object is one collection older for having been copied.
  void add_survivor(Object& object) {
    if (object.age < oldest_age) ++object.age;
    bytes_[object.age] += object.size();
  }
  std::span<const Bytes> bytes_by_age() const { return bytes_; }

  /// The age at which the next collection promotes: the first at which the survivors up to that age fill more than
  /// `TargetSurvivorRatio` of their space. Reports it.
  unsigned choose_threshold(Vm& vm, Bytes survivor_capacity) const;

 private:
  std::array<Bytes, oldest_age + 1> bytes_{};
};

/// Above `oldest_age` if objects are never promoted for their age.
unsigned max_tenuring_threshold(const Config& config);

}  // namespace gcsim
