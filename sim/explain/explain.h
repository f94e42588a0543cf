#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/command/setup.h"
#include "sim/events/listener.h"
#include "sim/explain/catalogue.h"
#include "sim/explain/margin.h"
#include "sim/log/output.h"

namespace gcsim {

struct ExplainOptions {
  Language language = Language::english;
  Margin margin;
  bool explains_all = false;  ///< Otherwise a long run's later collections are explained only if something is new.
  std::optional<GcId> gc;     ///< Only this collection, in depth.
  std::string follow;         ///< Only the life of the object that this variable holds.
};

/// Runs the scenario and writes its log to `out`, with explanations between the lines. Throws as `run_logged` does.
RunEnded explain_run(const Setup& setup, const Scenario& scenario, const ExplainOptions& options, Output& out,
                     Output& err, Listener* also = nullptr);

/// For a run that threw `LostObject` under `--break`. It repeats the run, watching, and tells how the object was lost.
std::string story_of_lost_object(const Setup& setup, const Scenario& scenario, const ExplainOptions& options = {});

}  // namespace gcsim
