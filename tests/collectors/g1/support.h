#pragma once

#include <string>
#include <string_view>

#include "collectors/g1/events.h"
#include "tests/support/run.h"

namespace gcsim::testing {

/// On the two CPUs that the real runs had.
inline Recording run_g1(const std::string& flags, std::string_view scenario, Jdk jdk = Jdk::v8) {
  return run("-XX:+UseG1GC -XX:ActiveProcessorCount=2 " + flags, scenario, jdk);
}

/// One letter for each pause: Young, concurrent Start, Prepare mixed, Mixed, Remark, Cleanup or Full.
inline std::string letters(const Recording& recording) {
  std::string text;
  for (const PauseRecord& pause : recording.pauses) {
    text += pause.kind == PauseKind::full                ? 'F'
            : pause.kind == PauseKind::mixed             ? 'M'
            : pause.name == g1::pauses::concurrent_start ? 'S'
            : pause.name == g1::pauses::prepare_mixed    ? 'P'
            : pause.name == g1::pauses::remark           ? 'R'
            : pause.name == g1::pauses::cleanup          ? 'C'
                                                         : 'Y';
  }
  return text;
}

inline bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

/// Leaves the old regions partly alive, each to a different degree.
inline constexpr std::string_view random_cache = R"(steps:
  - {cache: entries, slots: 3000, evict: random}
  - repeat: 400
    steps: [{new: 400, count: 1000}, {new: 2K..8K, count: 100, into: entries}, {sleep: 3ms}])";

inline constexpr std::string_view leak = "steps: [{list: l}, {repeat: forever, steps: [{new: 300K, into: l}]}]";

}  // namespace gcsim::testing
