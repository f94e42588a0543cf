#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "collectors/registry.h"
#include "sim/compare/report.h"
#include "sim/scenario/scenario.h"
#include "tests/support/run.h"
#include "tests/support/shell.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

constexpr std::string_view program = R"(
flags: -Xms40m -Xmx40m
steps:
  - {cache: kept, slots: 150}
  - {new: 100K, count: 2000, into: kept}
)";

std::vector<VariantResult> compared(const Axes& axes, const Request& request = {}) {
  const Scenario scenario = parse_scenario(program, "test");
  return compare(variants_of(request, axes, scenario, builtin_collectors()), scenario, builtin_collectors());
}

}  // namespace

TEST_CASE("by default each of the JDK's collectors is a row, with the figures of its own run") {
  const auto results = compared({});
  REQUIRE(results.size() == 5);
  for (const VariantResult& result : results) {
    const Recording alone = run_unverified({.collector = result.label}, program);
    Nanos total = 0;
    for (const PauseRecord& pause : alone.pauses) total += pause.depth == 0 ? pause.duration : 0;
    CHECK(total > 0);
    CHECK(result.totals.pauses.total == total);
  }
}

TEST_CASE("running out of memory and being refused are rows") {
  const auto results = compared({.jdks = {"8", "17"}, .collectors = {"cms"}, .varied_flags = {"-Xmx=10m,64m"}});
  REQUIRE(results.size() == 4);
  CHECK(results[0].label == "JDK 8, cms, Xmx=10m");
  CHECK(results[0].outcome() == "out_of_memory");
  CHECK(results[1].outcome() == "finished");
  CHECK(results[3].outcome() == "refused");
  CHECK(comparison_table(results).find("OutOfMemoryError: Java heap space") != std::string::npos);

  const auto json = nlohmann::json::parse(comparison_json(results))["variants"];
  CHECK(json[1]["young"] == results[1].totals.of(PauseKind::young).count);
  CHECK(json[3]["young"].is_null());
}

TEST_CASE("a switch and a number can be varied together") {
  const auto results = compared({.varied_flags = {"UseTLAB=on,off", "-XX:NewRatio=1,7"}}, {.collector = "serial"});
  REQUIRE(results.size() == 4);
  CHECK(results[3].label == "UseTLAB=off, NewRatio=7");
  CHECK(results[3].totals.pauses.count > 2 * results[2].totals.pauses.count);
}

TEST_CASE("text in a CSV cell is never a formula") {
  const VariantResult result{.label = "=cmd(\"x\")", .error = "-1"};
  CHECK(comparison_csv({&result, 1}).find("\n\"'=cmd(\"\"x\"\")\",\"refused\",\"'-1\",,") != std::string::npos);
}

TEST_CASE("a comparison that makes no sense says so, and leaves the output file alone") {
  const Shell shell;
  shell.write("out.csv", "before");
  CHECK(shell.run("gcsim compare --vary SurvivorRation=1,2 -o out.csv testgc").said("SurvivorRatio"));
  CHECK(shell.run("gcsim compare --vary NewRatio -o out.csv testgc").status == 2);
  CHECK(shell.run("gcsim compare -XX:+UseG1GC -o out.csv testgc").said("--vary"));
  CHECK(shell.run("gcsim compare --jdk 8,17 -o out.csv testgc").said("--jdks"));
  CHECK(shell.read("out.csv") == "before");
  CHECK(shell.run("gcsim compare -o out.csv eden-overflow").status == 0);
  CHECK(shell.read("out.csv").starts_with("variant,outcome,"));
}
