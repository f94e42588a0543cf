#include <doctest/doctest.h>

#include <set>
#include <string>

#include "tests/support/run.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

struct DiskFull {};

class FailingOutput final : public Listener {
 public:
  explicit FailingOutput(std::string_view phase) : phase_{phase} {}

  using Listener::on;
  void on(const PhaseEnded& ended) override {
    if (ended.phase.name == phase_) throw DiskFull{};
  }

 private:
  std::string_view phase_;
};

void fail_in_each_phase(const Request& request) {
  constexpr std::string_view program = "steps: [{new: 1M, count: 100}, gc]";
  std::set<std::string> names;
  for (const PhaseRecord& phase : run_unverified(request, program).phases) names.emplace(phase.name);
  for (const std::string& name : names) {
    INFO(name);
    FailingOutput output{name};
    CHECK_THROWS_AS(run_unverified(request, program, {&output}), DiskFull);
  }
}

}  // namespace

// A phase reports its end from a destructor, so holding one in a `std::optional` would abort the process here.
TEST_CASE("an output that fails at the end of any phase ends the run with its error") {
  for (const CollectorOnJdk& subject : every_collector()) {
    INFO(subject.name());
    fail_in_each_phase(subject.request("-Xms64m -Xmx64m"));
  }
  fail_in_each_phase(
      {.flags = {"-XX:+UseConcMarkSweepGC -XX:+ExplicitGCInvokesConcurrent -XX:-CMSParallelRemarkEnabled"}});
}
