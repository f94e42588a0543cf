#include "sim/explain/explain.h"

#include "sim/command/run.h"
#include "sim/explain/biography.h"
#include "sim/explain/commentary.h"

namespace gcsim {
namespace {

template <class Teller>
RunEnded run_with(const Setup& setup, const Scenario& scenario, const ExplainOptions& options, Output& out, Output& err,
                  Listener* also) {
  Narrator narrator{options.language, setup.config, *setup.collector, scenario};
  Transcript transcript{out, narrator.catalogue(), options.margin};
  Teller teller{narrator, transcript, options};
  std::vector<Listener*> listeners{&teller};
  if (also != nullptr) listeners.push_back(also);
  try {
    const RunEnded end = run_logged(setup, scenario, transcript, err, listeners);
    teller.conclude(end);
    return end;
  } catch (const std::exception&) {
    teller.break_off();
    throw;
  }
}

}  // namespace

RunEnded explain_run(const Setup& setup, const Scenario& scenario, const ExplainOptions& options, Output& out,
                     Output& err, Listener* also) {
  const auto run = options.follow.empty() ? run_with<Commentary> : run_with<Biography>;
  return run(setup, scenario, options, out, err, also);
}

}  // namespace gcsim
