#pragma once

#include <functional>
#include <string>

#include "sim/generate/plan.h"

namespace gcsim {

struct CorpusOrder {
  /// Its JDK, collector and events narrow the matrix down. The rest holds for every log.
  Order order;
  std::string folder;
  unsigned jobs = 1;
  Listener* watcher = nullptr;  ///< All threads share it.
  std::function<void(std::size_t done, std::size_t all)> on_progress;
};

struct CorpusWritten {
  std::size_t logs = 0;
  std::vector<std::string> failures;
};

/// Writes a log and its ground truth for each JDK, collector, log style and event, and `manifest.jsonl`. The bytes do
/// not depend on the number of jobs.
CorpusWritten write_corpus(const CorpusOrder& corpus, CollectorDescriptors collectors);

}  // namespace gcsim
