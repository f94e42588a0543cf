#include "sim/generate/generate.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "collectors/registry.h"
#include "sim/base/spelling.h"
#include "sim/generate/lookout.h"
#include "sim/jvm/profile.h"
#include "sim/log/text.h"
#include "tests/support/shell.h"

namespace gcsim::testing {
namespace {

using Json = nlohmann::json;

std::vector<Json> records(const std::string& text, std::string_view type) {
  std::vector<Json> found;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with(fmt::format(R"({{"type":"{}")", type))) found.push_back(Json::parse(line));
  }
  return found;
}

std::string printed_command(const Shell::Result& result) {
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return result.err.substr(result.err.rfind("\ngcsim ") + 1);
}

std::string text_of(const Json& pause, const std::string& log) {
  const std::vector<std::string_view> lines = split(log, '\n');
  std::string text;
  if (pause["log"].is_null()) return text;
  for (std::size_t line = pause["log"]["first_line"]; line <= pause["log"]["last_line"]; ++line) {
    text.append(lines.at(line - 1)) += '\n';
  }
  return text;
}

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

TEST_CASE("each rare event shows in the log of each collector and JDK that has it") {
  const RareEvents catalogue{builtin_collectors()};
  CHECK(catalogue.names().size() >= 20);
  for (const RareEvent& event : catalogue.all()) {
    INFO(event.name, " under ", event.collector, " on JDK ", profile_of(event.jdk).feature);
    CHECK(!catalogue.about(event.name).empty());
    const Order order{.request = {.jdk = event.jdk, .collector = event.collector, .jitter = true},
                      .events = {event.name}};
    StringOutput log;
    DiscardedOutput err;
    CHECK(generate(make_plan(order, builtin_collectors(), catalogue), {.out = log, .err = err}).is_complete);
    CHECK(std::ranges::any_of(split(log.text, '\n'), [&](std::string_view line) { return shows(line, event.text); }));
  }
}

TEST_CASE("G1 prints the ages before it waits for the scan of root regions, as JDK 8 does") {
  const Shell::Result result = Shell{}.run(
      "gcsim generate --collector g1 --with concurrent-line-in-pause -XX:+PrintGCDetails "
      "-XX:+PrintTenuringDistribution");
  CHECK(result.printed(" total\n[GC concurrent-root-region-scan-end, "));
}

TEST_CASE("a tool's collection has the tool's safepoint under every collector") {
  const Shell shell;
  for (const std::string collector : {"serial", "parallel", "g1", "zgc"}) {
    const Shell::Result result = shell.run("gcsim --jdk 21 -Xlog:safepoint operator --collector " + collector);
    CHECK(result.printed("Safepoint \"GC_HeapInspection\""));
    CHECK(result.printed("Safepoint \"HeapDumper\""));
  }
}

TEST_CASE("the printed command writes the same bytes") {
  const Shell shell;
  for (const std::string options :
       {"--size 200K", "--jdk 11 -XX:+UseConcMarkSweepGC --collections 77 --seed 5", "--jdk 21 -XX:+UseZGC --size 90K",
        "--jdk 17 --until 95s --start-time 2020-02-29T10:00:00+0800", "-XX:+UseG1GC --size 300K batch-job",
        "--with concurrent-mode-failure,promotion-failed", "--with to-space-exhausted,heap-dump,gc-locker -Xmx1g",
        "--size 20K --damage two-runs,cut-end,app-output --with heap-dump", "-Xmx24m --jitter off --size 30K"}) {
    INFO(options);
    const Shell::Result generated = shell.run("gcsim generate " + options);
    const std::string command = printed_command(generated);
    CHECK(has(command, "generate") == has(options, "--damage"));
    CHECK(shell.run(command).out == generated.out);
  }
}

TEST_CASE("a log ends with the first whole event that meets the goal") {
  const Shell shell;
  const std::string log = shell.run("gcsim generate --jdk 17 -Xlog:gc -XX:+UseSerialGC --size 100K").out;
  CHECK(log.size() >= 100 * KB);
  CHECK(log.size() < 101 * KB);
  CHECK(log.ends_with("ms\n"));
  CHECK(shell.run("gcsim generate --collections 50 | grep -c ' secs] $'").out == "50\n");
  const std::string cycles = shell.run("gcsim generate --jdk 21 -XX:+UseZGC -Xlog:gc --collections 10").out;
  CHECK(has(cycles, "GC(9) Garbage Collection"));
  CHECK(!has(cycles, "GC(10)"));
  CHECK(!has(cycles, "Aborted"));
  CHECK(shell.run("gcsim generate --until 2h -o log --events - | tail -1").printed(R"("elapsed_ns":7200)"));

  REQUIRE(shell.run("gcsim generate --jdk 17 -Xlog:gc:file=gc.log::filecount=9,filesize=10K --size 50K").status == 0);
  CHECK(std::stoul(shell.run("cat gc.log* | wc -c").out) >= 50 * KB);
  CHECK(!shell.read("gc.log.3").empty());
}

TEST_CASE("pause times vary by seed, about the time that a plain run gives") {
  const Shell shell;
  const auto durations = [&](const std::string& options) {
    std::vector<double> times;
    const auto result = shell.run("gcsim generate -XX:+UseSerialGC --collections 400 -o log --events - " + options);
    for (const Json& pause : records(result.out, "pause")) times.push_back(pause["duration_ns"]);
    return times;
  };
  const std::vector<double> steady = durations("--jitter off");
  std::vector<double> paces = durations("--seed 1");
  CHECK(paces == durations("--seed 1"));
  CHECK(paces != durations("--seed 2"));
  std::ranges::transform(paces, steady, paces.begin(), std::divides{});
  std::ranges::sort(paces);
  CHECK(paces[40] == doctest::Approx(0.73).epsilon(0.07));
  CHECK(paces[200] == doctest::Approx(1).epsilon(0.05));
  CHECK(paces[360] == doctest::Approx(1.37).epsilon(0.1));
}

TEST_CASE("the truth marks exactly the pauses whose lines were damaged") {
  const Shell shell;
  for (const std::string jvm : {"--jdk 8 -XX:+UseG1GC", "--jdk 8 -XX:+UseConcMarkSweepGC", "--jdk 21"}) {
    const std::string command = "gcsim generate --events truth " + jvm;
    const std::string clean_log = shell.run(command + " --collections 90").out;
    const std::vector<Json> clean = records(shell.read("truth"), "pause");
    for (const DamageKind& kind : damage_kinds) {
      if (kind.name == "two-runs" || (kind.name == "torn-stamps" && jvm == "--jdk 21")) continue;
      INFO(jvm, " ", kind.name);
      const std::string log = shell.run(fmt::format("{} --collections 60 --damage {}", command, kind.name)).out;
      const std::vector<Json> pauses = records(shell.read("truth"), "pause");
      for (std::size_t i = 0; i < pauses.size(); ++i) {
        CHECK(pauses[i].contains("damage") == (text_of(pauses[i], log) != text_of(clean.at(i), clean_log)));
      }
      CHECK(std::ranges::any_of(pauses, [](const Json& pause) { return pause.contains("damage"); }));
      CHECK(log.ends_with('\n') == (kind.name != "cut-end"));
    }
  }
}

TEST_CASE("a German locale spares dates, versions and the first lines") {
  const Shell shell;
  const std::string log =
      shell.run("gcsim generate --jdk 17 -Xlog:gc*::time,uptime --size 9K --damage decimal-comma").out;
  for (const std::string_view line : split(log, '\n')) {
    if (has(line, "GC(")) CHECK((line.find('.') == 20 && line.rfind('.') == 20 && has(line, ",")));
  }
  CHECK(has(log, "s] Version: 17.0.18"));
}

TEST_CASE("the second run's line numbers count from the start of the file") {
  const Shell shell;
  const std::string log = shell.run("gcsim generate --collections 40 --damage two-runs --events truth").out;
  CHECK(records(shell.read("truth"), "totals").size() == 2);
  const std::vector<Json> pauses = records(shell.read("truth"), "pause");
  REQUIRE(pauses.size() == 40);
  for (std::size_t i = 0; i < pauses.size(); ++i) {
    CHECK(has(text_of(pauses[i], log), text::seconds(pauses[i]["duration_ns"])));
    CHECK(pauses[i].contains("damage") == (i >= 20));
  }
  CHECK(pauses[20]["start_ns"] < pauses[19]["start_ns"]);
}

TEST_CASE("what cannot be had is an error that says why, and leaves the old files alone") {
  const Shell shell;
  shell.write("odd.yaml", "steps: [{rate: 1M/s, for: 1s, lifetimes: {1s: 70%}}]");
  shell.write("log", "old");
  shell.write("truth", "old");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--size 0", "above zero"},
      {"--size -1G", "above zero"},
      {"--collections 0", "above zero"},
      {"--until 0s", "above zero"},
      {"odd.yaml", "100%"},
      {"--with promotion-faild", "Did you mean 'promotion-failed'?"},
      {"--with concurrent-mode-failure -XX:+UseG1GC", "It needs cms on JDK 8 11"},
      {"--with undo-cycle,abort-preclean", "No collector"},
      {"--with to-space-exhausted --size 1K", "Ask for more"},
      {"--with heap-dump eden-overflow", "heap-dump did not occur"},
      {"--damage mould", "The kinds are"},
      {"--damage torn-stamps --jdk 17", "Only JDK 8"},
      {"--damage headless --collections 1", "no place for headless"},
      {"-Xloggc:other", "Leave out either"},
      {"--size 1M eden-overflow", "ended after"},
      {"--size 1G -Xmx32m slow-leak", "died of OutOfMemoryError"},
      {"--collector reference-counting", "has no collections"},
      {"--jdk 17 -Xlog:disable -XX:+UseSerialGC --events /dev/null", "does not grow"},
  };
  for (const auto& [options, reason] : cases) {
    const Shell::Result result = shell.run("gcsim generate -o log --events truth " + options);
    CHECK_MESSAGE((result.status == (has(reason, "died") ? 1 : 2) && result.said(reason)), result.err);
  }
  CHECK(shell.run("ls; cat log truth").out == "log\nodd.yaml\ntruth\noldold");
}

TEST_CASE("a corpus is the same whatever the number of jobs, and its manifest is true") {
  const Shell shell;
  const std::string command = "gcsim generate --with allocation-stall,undo-cycle --jdk 21 --corpus ";
  REQUIRE(shell.run(command + "one -j 1 && " + command + "many -j 4 && diff -r one many").status == 0);
  const std::vector<Json> manifest = records(shell.read("one/manifest.jsonl"), "log");
  CHECK(manifest.size() == 6);
  for (const Json& row : manifest) {
    const auto file = [&](const char* key) { return shell.read("one/" + row[key].get<std::string>()); };
    CHECK(shell.run(row["command"].get<std::string>()).out == file("log"));
    CHECK(row["bytes"] == file("log").size());
    CHECK(row["pauses"] == records(file("events"), "totals").at(0)["pauses"]["count"]);
  }
}

TEST_CASE("a medley plays built-in scenarios in turn, at a share of their rates") {
  const Shell shell;
  const auto allocated = [&](const std::string& name) {
    return records(shell.run("gcsim --events - " + name).out, "totals").at(0)["allocated"].get<double>();
  };
  CHECK(allocated("lull+operator@50%") ==
        doctest::Approx((allocated("lull") + allocated("operator")) / 2).epsilon(0.02));
  CHECK(shell.run("gcsim lull@0%").said("whole percentage"));
}

}  // namespace
}  // namespace gcsim::testing
