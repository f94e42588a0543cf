#pragma once

#include <vector>

#include "sim/events/events.h"

namespace gcsim {

/// One generation's part in a pause: `[DefNew: 6815K->255K(9216K), 0.0033475 secs]`. It comes at the end of the phase
/// "scavenge", or just before a full pause ends.
struct GenerationCollected final : Detail {
  bool is_old = false;
  Usage before;
  Usage after;
  Nanos duration = 0;
  bool declined = false;            ///< Promotion looked unsafe, so nothing was copied.
  std::vector<Bytes> failed_sizes;  ///< Of the first objects that found no room in old, one for each busy worker.

  std::string_view type() const override { return "generation_collected"; }

  void describe(Fields& fields) const override {
    fields.text("generation", is_old ? "old" : "young");
    fields.text("result", declined ? "declined" : !failed_sizes.empty() ? "promotion_failed" : "collected");
    fields.number("used_before", static_cast<double>(before.used));
    fields.number("used_after", static_cast<double>(after.used));
    fields.number("capacity", static_cast<double>(after.capacity));
  }
};

/// The last step of a collection, which may have been a young pause and then a full one. Before JDK 17 it follows the
/// pause.
struct GenerationsSized final : Detail {
  explicit GenerationsSized(const HeapUsage& new_usage) : usage{new_usage} {}

  HeapUsage usage;

  std::string_view type() const override { return "generations_sized"; }

  void describe(Fields& fields) const override {
    fields.number("young_capacity", static_cast<double>(usage.young.capacity));
    fields.number("old_capacity", static_cast<double>(usage.old.capacity));
  }
};

}  // namespace gcsim
