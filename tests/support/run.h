#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/command/run.h"

namespace gcsim::testing {

/// A run with its log and its events kept.
struct Recording {
  struct Decided {
    std::string rule;
    bool holds = true;
    std::map<std::string, double> figures;  ///< Both sides of the comparison too.
    std::size_t pauses_before = 0;          ///< How many had ended.
  };

  std::string log;
  std::string err;
  RunEnded end;
  std::vector<PauseRecord> pauses;  ///< In the order in which they ended, nested ones too.
  std::vector<PhaseRecord> phases;
  std::vector<Decided> decisions;
  std::size_t records = 0;  ///< In the object table after the last pause.

  std::size_t count(PauseKind kind) const;
  /// The decisions under this rule whose comparison held, or that had none.
  std::vector<Decided> held(std::string_view rule) const;
  bool logged(std::string_view text) const { return log.find(text) != std::string::npos; }
};

/// `scenario` is YAML if it has a colon, and otherwise a file or a built-in. The heap is verified after each pause.
Recording run(const Request& request, std::string_view scenario, std::vector<Listener*> watchers = {});
Recording run(std::string_view flags, std::string_view scenario, Jdk jdk = Jdk::v8);

/// The same without the verifier, which is slow on large heaps.
Recording run_unverified(const Request& request, std::string_view scenario, std::vector<Listener*> watchers = {});

struct CollectorOnJdk {
  const CollectorDescriptor* collector;
  Jdk jdk;

  std::string name() const;
  Request request(std::string flags = {}) const;
};

/// Each of HotSpot's collectors on each JDK that has it, and each of the others once.
std::vector<CollectorOnJdk> every_collector();

}  // namespace gcsim::testing
