// explain --log, on the logs of real JVMs.
#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

#include "sim/explain/log_explainer.h"
#include "tests/sim/explain/explained.h"
#include "tests/support/shell.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

std::string real_log(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream{"tests/fixtures/explain/logs/" + name + ".log"}.rdbuf();
  return text.str();
}

Explained explain_log(std::string_view log, std::size_t piece = 4096) {
  StringOutput out;
  const ExplainOptions options{.margin = unwrapped};
  LogExplainer explainer{options, builtin_collectors(), out};
  for (std::size_t at = 0; at < log.size(); at += piece) explainer.write(log.substr(at, piece));
  explainer.finish();
  return {out.text};
}

std::size_t lines_with(const Explained& text, std::initializer_list<std::string_view> pieces) {
  return std::ranges::count_if(split(text.text, '\n'),
                               [&](std::string_view line) { return Explained{std::string{line}}.has_line(pieces); });
}

}  // namespace

TEST_CASE("each real log passes through, with every line known, every pause told, and its collector named") {
  const std::pair<const char*, const char*> logs[] = {
      {"jdk8-serial", "Serial"}, {"jdk8-parallel", "Parallel"},  {"jdk8-cms", "CMS"},  {"jdk8-g1", "G1"},
      {"jdk11-cms", "CMS"},      {"jdk17-parallel", "Parallel"}, {"jdk17-zgc", "ZGC"}, {"jdk21-g1", "G1"}};
  for (const auto& [name, collector] : logs) {
    const std::string log = real_log(name);
    const Explained told = explain_log(log);
    const bool is_legacy = std::string_view{name}.starts_with("jdk8");
    const std::string file{name};
    INFO(file, "\n", told.text);
    CHECK(told.log() == log);
    CHECK(told.text == explain_log(log, 7).text);
    CHECK(told.says(std::string{"The collector is "} + collector + "."));
    CHECK(told.says("JDK 8 and earlier") == is_legacy);
    const std::size_t pauses = is_legacy ? lines_with({log}, {"GC ("}) + lines_with({log}, {"GC pause"}) +
                                               lines_with({log}, {"GC remark"}) + lines_with({log}, {"GC cleanup"})
                                         : lines_with({log}, {" Pause ", "ms"});
    CHECK(lines_with(told, {"│ Pause of "}) == pauses);
    LineReader reader;
    for (const std::string_view line : split(log, '\n')) {
      if (reader.read(line).empty() && !line.empty()) FAIL_CHECK("unknown: ", std::string{line});
    }
  }
}

TEST_CASE("it keeps its place in a log whose pauses are torn by every other flag") {
  const std::string flags =
      "-XX:+PrintGCDetails -XX:+PrintHeapAtGC -XX:+PrintTenuringDistribution -XX:+PrintReferenceGC";
  for (const std::string collector : {"parallel", "cms", "g1"}) {
    const Recording ran =
        run_unverified({.flags = {flags}, .collector = collector}, "tests/fixtures/explain/half-full.yaml");
    const auto pauses = std::ranges::count(ran.pauses, 0U, &PauseRecord::depth);
    CHECK(std::cmp_equal(lines_with(explain_log(ran.log), {"│ Pause of "}), pauses));
  }
}

TEST_CASE("it says what the figures prove, and how to reproduce a book's log") {
  const Explained told = explain_log(
      "[GC (Allocation Failure) [DefNew: 7292K->533K(9216K), 0.0036 secs] 7292K->6677K(19456K), 0,0041 secs]\r\n");
  CHECK(told.has_line({"Pause of 4.1 ms, young collection (Allocation Failure)", "so 6144K promoted"}));
  CHECK(told.says("--jdk 8 -XX:+UseSerialGC -Xms20M -Xmx20M -Xmn10M"));
  CHECK(told.says("do not show -Xmx"));
  CHECK(told.has_line({"--startup-live 533K", "--startup-used 1148K"}));

  const Request suggested{
      .flags = {"-XX:+UseSerialGC -Xms20M -Xmx20M -Xmn10M"}, .startup_used = 1148 * KB, .startup_live = 533 * KB};
  CHECK(run_unverified(suggested, "eden-overflow").logged("[DefNew: 7292K->53"));
  CHECK(explain_log(real_log("jdk17-parallel")).says("--jdk 17 -XX:+UseParallelGC -Xms16M -Xmx256M"));
}

TEST_CASE("it says no more than they prove") {
  const Explained brief = explain_log("[GC (Allocation Failure)  26240K->4910K(127808K), 0.0023545 secs]\n");
  CHECK(brief.says("Pause of 2.4 ms, collection (Allocation Failure): heap 26240K → 4910K of 127808K\n"));
  CHECK(brief.says("do not show which collector"));
  CHECK_FALSE(brief.says("-XX:+Use"));
  CHECK(explain_log(real_log("jdk8-serial") + real_log("jdk21-g1")).says("several runs"));
  const Explained other =
      explain_log("[0.007s][info][gc] Using Shenandoah\n[0.009s][info][gc,init] Heap Min Capacity: 8M\n");
  CHECK(other.says("The collector is Shenandoah, which gcsim does not model"));
  CHECK_FALSE(other.says("To get such a log"));
  CHECK_FALSE(explain_log(real_log("jdk8-parallel")).has_line({"ran out of room", "promoted"}));
}

TEST_CASE("lines that it does not know pass through") {
  const std::string text =
      "Started in 3.2 secs\n[info] Heap is fine\n12: Total: 3 items\n" + std::string(200'000, '[') + "\n";
  const Explained told = explain_log(text);
  CHECK(told.text == text + "│ No line of this text is from a HotSpot GC log.\n");
  const std::string log = real_log("jdk8-cms");
  for (std::size_t cut = 1; cut < log.size(); cut += 97)
    CHECK(explain_log(log.substr(0, cut)).log().starts_with(log.substr(0, cut)));
}

TEST_CASE("the command reads a file, a pipe, and what PowerShell saves") {
  const Shell shell;
  const std::string log = real_log("jdk8-serial");
  std::string utf16 = "\xFF\xFE";
  for (const char byte : log) utf16 += {byte, '\0'};
  shell.write("gc.log", log);
  shell.write("wide.log", utf16);
  const std::string expected = shell.run("gcsim explain --log gc.log").out;
  CHECK(Explained{expected}.says("The collector is Serial"));
  CHECK(shell.run("cat gc.log | gcsim explain --log -").out == expected);
  CHECK(shell.run("gcsim explain --log wide.log").out == expected);
  CHECK(shell.run("gcsim explain --log missing.log").said("Cannot read 'missing.log'"));
  CHECK(shell.run("gcsim explain --log .").status == 2);
}
