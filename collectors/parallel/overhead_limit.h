#pragma once

#include "collectors/parallel/size_policy.h"

namespace gcsim {

/// Ends a program that does almost nothing but collect a nearly full heap.
class OverheadLimit {
 public:
  explicit OverheadLimit(Vm& vm) : vm_{vm} {}

  void after_scavenge() { strikes_ = 0; }
  void after_full_collection(const SizePolicy& policy, const ElasticYoung& young, const ElasticOld& old);

  /// The next full collection is the last chance, and so clears all soft references.
  bool is_near() const;
  /// Throws `OutOfMemoryError`, once, if the limit has been exceeded.
  void enforce();

 private:
  Vm& vm_;
  unsigned strikes_ = 0;  ///< Futile full collections in a row.
  bool is_exceeded_ = false;
};

}  // namespace gcsim
