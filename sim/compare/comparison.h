#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/compare/variants.h"
#include "sim/log/totals.h"

namespace gcsim {

struct VariantResult {
  std::string label;
  std::optional<Setup> setup;  ///< None if the JVM would not start.
  Totals totals;
  std::string error;  ///< Why it would not start, or the message of its `OutOfMemoryError`.

  /// "finished", "stopped", "out_of_memory" or "refused".
  std::string_view outcome() const;
};

/// More listeners for the variant of that index. They are called on the variant's own thread.
using VariantWatchers = std::function<std::vector<Listener*>(std::size_t, const Setup&)>;

/// Runs the variants side by side. One that runs out of memory or that its JDK refuses is a result like any other,
/// unless all are refused. Then the first refusal is thrown.
std::vector<VariantResult> compare(const std::vector<Variant>& variants, const Scenario& scenario,
                                   CollectorDescriptors collectors, const VariantWatchers& watchers = {});

}  // namespace gcsim
