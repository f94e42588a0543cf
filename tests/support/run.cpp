#include "tests/support/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "collectors/registry.h"
#include "sim/heap/heap.h"
#include "sim/jvm/profile.h"
#include "sim/scenario/scenario.h"

namespace gcsim::testing {
namespace {

class Recorder final : public Listener {
 public:
  explicit Recorder(Recording& recording) : recording_{recording} {}

  using Listener::on;
  void on(const RunStarted& event) override { heap_ = &event.heap; }
  void on(const PauseEnded& event) override {
    recording_.pauses.push_back(event.pause);
    recording_.records = heap_->objects.count();
  }
  void on(const PhaseEnded& event) override { recording_.phases.push_back(event.phase); }
  void on(const Decision& event) override {
    Recording::Decided decided{.rule = std::string{event.rule}, .pauses_before = recording_.pauses.size()};
    const auto keep = [&](const Figure& figure) { decided.figures[std::string{figure.name}] = figure.value; };
    std::ranges::for_each(event.figures, keep);
    if (event.comparison) {
      decided.holds = event.comparison->holds;
      keep(event.comparison->left);
      keep(event.comparison->right);
    }
    recording_.decisions.push_back(decided);
  }

 private:
  Recording& recording_;
  const Heap* heap_ = nullptr;
};

}  // namespace

std::size_t Recording::count(PauseKind kind) const { return std::ranges::count(pauses, kind, &PauseRecord::kind); }

std::vector<Recording::Decided> Recording::held(std::string_view rule) const {
  std::vector<Decided> found;
  std::ranges::copy_if(decisions, std::back_inserter(found),
                       [&](const Decided& d) { return d.holds && d.rule == rule; });
  return found;
}

Recording run_unverified(const Request& request, std::string_view scenario, std::vector<Listener*> watchers) {
  Recording recording;
  Recorder recorder{recording};
  watchers.push_back(&recorder);
  const bool is_yaml = scenario.find(':') != std::string_view::npos;
  const Scenario program = is_yaml ? parse_scenario(scenario, "test") : load_scenario(scenario);
  const CapturedRun captured = run_captured(request, program, builtin_collectors(), watchers);
  recording.log = captured.out;
  recording.err = captured.err;
  recording.end = captured.end;
  return recording;
}

Recording run(const Request& request, std::string_view scenario, std::vector<Listener*> watchers) {
  Request verified = request;
  verified.flags.emplace_back("-XX:+UnlockDiagnosticVMOptions -XX:+VerifyAfterGC");
  return run_unverified(verified, scenario, std::move(watchers));
}

Recording run(std::string_view flags, std::string_view scenario, Jdk jdk) {
  return run(Request{.jdk = jdk, .flags = {std::string{flags}}}, scenario);
}

std::string CollectorOnJdk::name() const {
  return fmt::format("{} on JDK {}", collector->choice.name, profile_of(jdk).feature);
}

Request CollectorOnJdk::request(std::string flags) const {
  return {.jdk = jdk, .flags = {std::move(flags)}, .collector = std::string{collector->choice.name}};
}

std::vector<CollectorOnJdk> every_collector() {
  std::vector<CollectorOnJdk> all;
  for (const CollectorDescriptor* collector : builtin_collectors()) {
    for (const Jdk jdk : all_jdks) {
      if (collector->choice.exists[jdk] && (collector->is_hotspots() || jdk == Jdk::v8)) {
        all.push_back({collector, jdk});
      }
    }
  }
  return all;
}

}  // namespace gcsim::testing
