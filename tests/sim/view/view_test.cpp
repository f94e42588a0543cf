// What the page shows is tested in a browser: see tests/browser.
#include "sim/view/view.h"

#include <doctest/doctest.h>

#include <array>

#include "collectors/registry.h"
#include "sim/log/json_line.h"
#include "sim/view/recorder.h"
#include "tests/support/random_program.h"
#include "tests/support/run.h"
#include "tests/support/shell.h"

namespace gcsim::testing {
namespace {

TEST_CASE("recording a run changes nothing in it, under any collector") {
  int runs = 0;
  for (const CollectorOnJdk& subject : every_collector()) {
    for (std::int64_t seed = 0; seed < 3; ++seed) try {
        INFO(subject.name(), ", seed ", seed);
        const Scenario scenario = parse_scenario(random_program(seed), "random");
        const Request request = subject.request(random_flags(seed));
        const Setup setup = set_up(request, scenario, builtin_collectors());
        view::Recorder recorder{setup, scenario, {}};
        StringOutput log;
        StringOutput err;
        run_logged(setup, scenario, log, err, std::array<Listener*, 1>{&recorder});
        CHECK(log.text == run_captured(request, scenario, builtin_collectors()).out);
        ++runs;
      } catch (const JvmRefusal&) {
        continue;  // Some collectors cannot start in the smallest heaps.
      }
  }
  CHECK(runs > 50);
}

TEST_CASE("a scene is written as its changes") {
  const view::Scene before{.areas = {{0, 5}, {8, 5}, {16, 5}}, .roots = {{0, 1}}};
  const view::Scene after{.areas = {{0, 5}, {4, 1}, {16, 6}}, .roots = {{0, 1}}};
  JsonLine json;
  json.begin("step");
  after.write_changes(json, before);
  CHECK(json.finish() == "{\"type\":\"step\",\"changes\":{\"areas\":[[4,1],[8],[16,6]]}}\n");
}

TEST_CASE("a textbook page is small, carries the licence of its charts, and is the same every time") {
  const Scenario scenario = load_scenario("eden-overflow");
  const Setup setup = set_up({}, scenario, builtin_collectors());
  const std::string page = lesson_page(setup, scenario);
  CHECK(page.size() < 500'000);
  CHECK(page.find("Permission is hereby granted") != std::string::npos);
  CHECK(page == lesson_page(setup, scenario));
}

TEST_CASE("a run that fails leaves an existing page as it was") {
  const Shell shell;
  shell.write("check.yaml", "steps: [{new: 1K, as: a}, {check: a, is: gone}]");
  shell.write("forever.yaml", "steps: [{repeat: forever, steps: [{sleep: 1ms}]}]");
  for (const char* command :
       {"gcsim view check.yaml", "gcsim view -Xmx1k eden-overflow", "gcsim view --gc 99 eden-overflow",
        "gcsim view --gc 1-3 eden-overflow", "gcsim view --lang fr eden-overflow", "gcsim view missing.yaml",
        "gcsim view --course", "timeout -s INT 0.3 gcsim view forever.yaml"}) {
    INFO(command);
    shell.write("page.html", "before");
    CHECK(shell.run(std::string{command} + " -o page.html").status != 0);
    CHECK(shell.read("page.html") == "before");
    CHECK(shell.run("ls").out == "check.yaml\nforever.yaml\npage.html\n");
  }
  CHECK(shell.run("gcsim view check.yaml -o check.yaml").said("the scenario"));
}

TEST_CASE("the page is named after the scenario, and no flag writes another file") {
  const Shell shell;
  CHECK(shell.run("gcsim view -Xloggc:gc.log eden-overflow").status == 0);
  CHECK(shell.run("ls").out == "eden-overflow.html\n");
}

}  // namespace
}  // namespace gcsim::testing
