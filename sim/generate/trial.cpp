#include "sim/generate/trial.h"

#include "sim/command/run.h"
#include "sim/generate/finish_line.h"
#include "sim/generate/lookout.h"
#include "sim/run/simulation.h"

namespace gcsim {
namespace {

constexpr Extent patience{.collections = 5000, .time = 24 * 3600 * second};

class StopWhenSeen final : public Listener {
 public:
  StopWhenSeen(const Lookout& lookout, const Odometer& odometer) : lookout_{lookout}, odometer_{odometer} {}

  using Listener::on;
  void on(const RunEnded& /*end*/) override { static_cast<void>(wants_to_stop()); }
  bool wants_to_stop() const override {
    if (!extent && lookout_.has_seen_all()) extent = odometer_.extent();
    return extent.has_value();
  }

  mutable std::optional<Extent> extent;

 private:
  const Lookout& lookout_;
  const Odometer& odometer_;
};

}  // namespace

Trial try_out(const Plan& plan, bool repeats) {
  const Extent goal = repeats ? patience : plan.first_goal();
  Request request = plan.request;
  request.logs_to_stdout_only = true;
  request.until = time_limit_for(goal);
  const Setup setup = set_up(request, plan.scenario, plan.collectors);

  Trial trial{.hidden = plan.events};
  LineOutput out{[&](std::string_view line) {
    std::erase_if(trial.hidden, [&](const RareEvent& event) { return shows(line, event.text); });
  }};
  const Logging logging{setup.config, *setup.collector, out, out};
  Lookout lookout{plan.events};
  Odometer odometer{logging.main_log()};
  StopWhenSeen when_seen{lookout, odometer};
  FinishLine finish{goal, odometer};
  std::vector<Listener*> listeners = logging.listeners();
  listeners.insert(listeners.end(), {&lookout, &odometer, &when_seen, &finish});

  const RunEnded end = simulate(setup.config, *setup.collector, plan.scenario, listeners);
  trial.ran_out_of_memory = end.outcome == Outcome::out_of_memory;
  trial.extent = when_seen.extent.value_or(odometer.extent());
  for (const std::string_view name : lookout.unseen()) trial.unseen.emplace_back(name);
  return trial;
}

}  // namespace gcsim
