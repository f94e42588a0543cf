#pragma once

#include <string>
#include <vector>

#include "collectors/registry.h"
#include "sim/base/errors.h"
#include "sim/command/setup.h"
#include "sim/run/simulation.h"

namespace gcsim {

/// Runs a scenario under Serial, with the heap verified after each pause, and keeps what happened.
struct Program : Listener {
  explicit Program(const Scenario& scenario, Request request = {}) {
    request.flags.emplace_back("-XX:+UnlockDiagnosticVMOptions -XX:+VerifyAfterGC");
    const Setup setup = set_up(request, scenario, builtin_collectors());
    Listener* const listener = this;
    try {
      end = simulate(setup.config, *setup.collector, scenario, {&listener, 1});
    } catch (const UserError& error) {
      fault = error.what();
    }
  }

  explicit Program(const std::string& text, const Request& request = {})
      : Program{
            parse_scenario("flags: -Xms100m -Xmx100m -Xmn20m -XX:+UseSerialGC -XX:MarkSweepDeadRatio=0\n" + text, "s"),
            request} {}

  using Listener::on;
  void on(const RunStarted& started) override { moment = &started.moment; }
  void on(const RunEnded& /*ended*/) override { seconds = in_seconds(moment->clock.now()); }
  void on(const PauseEnded& ended) override { pauses.push_back(ended.pause); }
  void on(const Printed& line) override { printed.append(line.text).append(";"); }
  void on(const Said& words) override { said += words.english; }

  /// How much more is in the heap after the last pause than after the first.
  double growth() const {
    return static_cast<double>(pauses.back().after.total.used) - static_cast<double>(pauses.front().after.total.used);
  }

  const Moment* moment = nullptr;
  RunEnded end;
  double seconds = 0;
  std::vector<PauseRecord> pauses;
  std::string printed;
  std::string said;
  std::string fault;
};

}  // namespace gcsim
