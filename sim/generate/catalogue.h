#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/jvm/jdk.h"
#include "sim/run/descriptor.h"

namespace gcsim {

/// How to bring one rare event about under one collector on one JDK. Each collector lists its own in a
/// `rare_events.yaml` beside its code, where an entry has these keys and stands for all its `collectors` and `jdks`.
/// `text` and `shown_by` may be maps from the first JDK for which a value holds.
struct RareEvent {
  std::string name;
  std::string about;  ///< One entry of each name gives it.
  std::string collector;
  Jdk jdk = Jdk::v8;
  std::vector<std::string> workloads;  ///< Built-in scenarios, to be tried in this order.
  std::string flags;
  /// All must hold within one safepoint: "rule NAME" ("NAME.no" if its comparison fails), "cause NAME", "detail NAME",
  /// "pause KIND" or its name, "inner KIND" for a pause inside another, "phase NAME" and "aborted NAME".
  std::vector<std::string> when;
  std::string text;      ///< A line of the log has this. A star stands for any text.
  std::string shown_by;  ///< The `-Xlog` selector that prints it, where `gc*` does not.
};

class RareEvents {
 public:
  /// Those of the given collectors, on the JDKs that have them.
  explicit RareEvents(CollectorDescriptors collectors);

  /// Each once, in alphabetical order.
  std::vector<std::string_view> names() const;
  /// The name as the catalogue spells it. Throws `UserError` if there is no such event.
  std::string known_name(std::string_view typed) const;
  std::string_view about(std::string_view name) const;
  /// "cms, serial on JDK 8 11; parnew on JDK 8"
  std::string whereabouts(std::string_view name) const;

  const RareEvent* find(std::string_view name, std::string_view collector, Jdk jdk) const;
  const std::vector<RareEvent>& all() const { return all_; }

 private:
  std::vector<RareEvent> all_;
};

}  // namespace gcsim
