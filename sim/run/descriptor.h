#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "sim/jvm/collector_choice.h"

namespace gcsim {

class Collector;
class LegacyLog;
class Listener;
class UnifiedLog;
class Vm;

/// All that the rest of gcsim knows about a collector.
struct CollectorDescriptor {
  CollectorChoice choice;

  std::unique_ptr<Collector> (*create)(Vm&) = nullptr;

  /// The writers of its log in JDK 8, and from JDK 11 on. A collector with neither gets the plain log.
  std::unique_ptr<Listener> (*legacy_log)(LegacyLog&) = nullptr;
  std::unique_ptr<Listener> (*unified_log)(UnifiedLog&) = nullptr;

  /// For a collector outside this tree: what its `sentences.en.txt` and `sentences.zh.txt` would hold.
  struct Sentences {
    std::string_view english;
    std::string_view chinese;
  } sentences;

  /// Even `System.gc()` may leave unreachable objects behind. The property tests then do not ask that it frees them.
  bool leaks_cycles = false;
  /// Then its log does not grow, however long the run.
  bool never_collects = false;

  bool is_hotspots() const { return choice.selected_by != nullptr; }
};

template <class SomeCollector>
std::unique_ptr<Collector> create_collector(Vm& vm) {
  return std::make_unique<SomeCollector>(vm);
}

using CollectorDescriptors = std::span<const CollectorDescriptor* const>;

}  // namespace gcsim
