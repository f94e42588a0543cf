#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/events/listener.h"
#include "sim/log/heap_text.h"
#include "sim/log/text.h"

namespace gcsim {

/// What the writers of JDK 8's log and of the unified log have in common.
class HotspotWriter : public Listener {
 protected:
  /// The collector's lines of the heap summary. Those for Metaspace are added.
  virtual void describe_heap(HeapText& out, const HeapUsage& usage) const = 0;

  /// Keeps the figures in "invocations=2 (full 1)". Most collectors count after printing the heap; Parallel, before.
  void count_collection() { ++collections_; }
  void count_full_collection() { ++full_collections_; }

  /// "Heap before GC invocations=0 (full 0):"
  std::string heap_title(std::string_view when) const;
  std::string heap_summary(const Config& config, const HeapUsage& usage) const;
  /// "- age   1:     261840 bytes,     261840 total", for each age that holds anything.
  static std::vector<std::string> age_rows(const TenuringChosen& tenuring);
  /// "Total time for which application threads were stopped: …"
  static std::string stopped_time(const SafepointEnded& safepoint);

 private:
  std::uint64_t collections_ = 0;
  std::uint64_t full_collections_ = 0;
};

/// In the order of `ReferencesProcessed::lists`.
inline constexpr std::array<std::string_view, 4> reference_kinds{"Soft", "Weak", "Final", "Phantom"};

}  // namespace gcsim
