#include "sim/command/setup.h"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "collectors/registry.h"
#include "sim/base/errors.h"
#include "sim/command/run.h"
#include "sim/jvm/log_flags.h"
#include "sim/jvm/shared_flags.h"
#include "sim/scenario/scenario.h"

using namespace gcsim;
using doctest::Contains;

namespace {

Config config_of(const Request& request, const std::string& own_flags = "") {
  const std::string text = "steps: [{new: 1K}]\n" + (own_flags.empty() ? "" : "flags: '" + own_flags + "'\n");
  return set_up(request, parse_scenario(text, "s.yaml"), builtin_collectors()).config;
}

Config config_of(const char* flags, const std::string& own_flags = "", Jdk jdk = Jdk::v8) {
  return config_of(Request{.jdk = jdk, .flags = {flags}}, own_flags);
}

doctest::String joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text.c_str();
}

doctest::String hint_for(const char* flags, Jdk jdk = Jdk::v8, const std::string& own_flags = "") {
  try {
    config_of(flags, own_flags, jdk);
  } catch (const JvmRefusal& refusal) {
    return refusal.hint.c_str();
  }
  return "accepted";
}

const std::string textbook = "-Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 -XX:+UseSerialGC";

}  // namespace

TEST_CASE("a scenario's flags are defaults, and nothing is said while all of them hold") {
  const Config config = config_of("-XX:+PrintGC -XX:SurvivorRatio=8", textbook);
  CHECK(config.heap.max == 20 * MB);
  CHECK(config.collector == "serial");
  CHECK(config.notices.empty());
  CHECK_FALSE(config.overrides_scenario);
}

TEST_CASE("a default gives way to the command line, and one line shows the flags in effect") {
  const auto in_effect = [](const char* flags, const std::string& own = textbook, Jdk jdk = Jdk::v8) {
    const Config config = config_of(flags, own, jdk);
    CHECK(joined(config.notices) == doctest::String{"Flags in effect: "} + joined(config.arguments));
    CHECK(config.overrides_scenario);
    return joined(config.arguments);
  };
  CHECK(in_effect("-XX:SurvivorRatio=6") == "-Xms20m -Xmx20m -Xmn10m -XX:+UseSerialGC -XX:SurvivorRatio=6");
  CHECK(in_effect("-Xmx64m") == "-XX:SurvivorRatio=8 -XX:+UseSerialGC -Xmx64m");
  CHECK(in_effect("-XX:MaxRAMPercentage=1.0") == "-XX:SurvivorRatio=8 -XX:+UseSerialGC -XX:MaxRAMPercentage=1.0");
  CHECK(in_effect("-Xms64m") == "-Xmn10m -XX:SurvivorRatio=8 -XX:+UseSerialGC -Xms64m");
  CHECK(in_effect("-XX:NewRatio=3") == "-Xms20m -Xmx20m -XX:SurvivorRatio=8 -XX:+UseSerialGC -XX:NewRatio=3");
  CHECK(in_effect("-XX:+UseParNewGC") == "-Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 -XX:+UseParNewGC");
  CHECK(in_effect("-XX:MaxHeapFreeRatio=50", "-Xmx20m -XX:MinHeapFreeRatio=60") == "-Xmx20m -XX:MaxHeapFreeRatio=50");
  CHECK(in_effect("-Xms64m", "-XX:MinHeapFreeRatio=80 -XX:MaxHeapFreeRatio=90 -Xmx20m") ==
        "-XX:MinHeapFreeRatio=80 -XX:MaxHeapFreeRatio=90 -Xms64m");
  CHECK(in_effect("", "-Xmx20m -XX:+PrintGCTimeStamps -XX:+UseParNewGC", Jdk::v17) == "-Xmx20m");
}

TEST_CASE("a scenario that disagrees with itself is told what was left out, and why") {
  const auto notices = [](const std::string& head) {
    return joined(set_up({}, parse_scenario(head + "\nsteps: [gc]", "s.yaml"), builtin_collectors()).config.notices);
  };
  CHECK(notices("flags: -XX:+UseZGC") ==
        "The scenario's -XX:+UseZGC is left out. JDK 8 has no UseZGC, but --jdk 11 does. Flags in effect: none");
  CHECK(notices("flags: -Xmx20m -Xlog:gc") == Contains("-Xlog:gc is left out. JDK 8 has no -Xlog"));
  CHECK(notices("collector: g1\nflags: -XX:+UseSerialGC") == Contains("-XX:+UseSerialGC is left out. It conflicts"));
  CHECK(notices("collector: zgc") == "The scenario's collector is left out. JDK 8 has no zgc.");
  CHECK(notices("collector: g1\nflags: -XX:+UseG1GC") == "");
}

TEST_CASE("a comment among a scenario's flags ends with its line") {
  const auto flags = [](const std::string& text) {
    const Scenario scenario = parse_scenario("steps: [gc]\nflags: " + text, "s.yaml");
    return joined(set_up({.default_log = false}, scenario, builtin_collectors()).config.arguments);
  };
  CHECK(flags("|\n  # the heap\n  -Xmx20m # was -Xmx10m\n  #-Xmn1m\n  -XX:+UseG1GC") == "-Xmx20m -XX:+UseG1GC");
  CHECK(flags("['-Xmx20m # the heap', -XX:+UseG1GC]") == "-Xmx20m -XX:+UseG1GC");
  CHECK(flags("'export JAVA_OPTS=\"$JAVA_OPTS -Xmx20M\" # heap'") == "-Xmx20M");
  CHECK(flags("'-Dx=\"a # b\" -Xmx20m'") == "-Dx=\"a # b\" -Xmx20m");
  CHECK_THROWS_WITH_AS(flags(">\n  -Xmx20m # the heap\n  -XX:+UseG1GC"), Contains("'flags: |'"), UserError);
}

TEST_CASE("--collector replaces the scenario's collector, but conflicts with the command line's") {
  CHECK(config_of({.collector = "ParNew"}, textbook).collector == "parnew");
  CHECK_THROWS_AS(config_of({.flags = {"-XX:+UseSerialGC"}, .collector = "parnew"}), JvmRefusal);
  CHECK_THROWS_WITH_AS(config_of({.collector = "seriel"}), Contains("Did you mean 'serial'?"), UserError);
  CHECK_THROWS_WITH_AS(config_of({.jdk = Jdk::v17, .collector = "parnew"}), Contains("JDK 17 has no parnew"),
                       UserError);
}

TEST_CASE("a fault in a scenario's flags is refused with its place, not dropped") {
  CHECK(hint_for("", Jdk::v8, "-XX:SurvivorRation=8") == Contains("s.yaml:2:"));
  CHECK(hint_for("", Jdk::v17, "-XX:SurvivorRation=8") == Contains("-XX:SurvivorRatio=8"));
  CHECK(hint_for("", Jdk::v8, "-Xms30m -Xmx20m") == Contains("-Xms must not exceed -Xmx"));
  CHECK(hint_for("-XX:+UserSerialGC", Jdk::v8, textbook) == "Did you mean -XX:+UseSerialGC?");
  CHECK_THROWS_WITH_AS(config_of("", "-Xmx20m Main"), Contains("'Main' is not a JVM flag"), UserError);
}

TEST_CASE("only the command line can name a file to write") {
  const Config old = config_of("", "-Xloggc:a.log -XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=2");
  CHECK(old.log_options.empty());
  CHECK(old.printed.empty());
  CHECK(old.flags.on(flags::PrintGC));
  CHECK(old.flags.on(flags::PrintGCTimeStamps));
  CHECK(joined(old.notices) == Contains("a.log goes to stdout"));

  const Config unified =
      config_of("-Xlog:safepoint:mine.log", "-Xlog:gc*:file=\"a:b\":time:filecount=2 -Xlog:gc:b.log", Jdk::v17);
  CHECK(joined(unified.log_options) == "-Xlog:gc*:stdout:time -Xlog:gc:stdout -Xlog:safepoint:mine.log");

  CHECK(config_of({.flags = {"-Xloggc:a.log"}, .logs_to_stdout_only = true}).log_options.empty());
  CHECK(joined(config_of({.jdk = Jdk::v11, .flags = {"-Xloggc:a.log"}, .logs_to_stdout_only = true}).log_options) ==
        "-Xlog:gc:stdout");
}

TEST_CASE("the log is detailed unless a logging flag says otherwise") {
  CHECK(config_of("").flags.on(flags::PrintGCDetails));
  CHECK_FALSE(config_of("-verbose:gc").flags.on(flags::PrintGCDetails));
  CHECK_FALSE(config_of("-XX:-PrintGC").flags.on(flags::PrintGC));
  CHECK(joined(config_of("", "", Jdk::v21).log_options) == "-Xlog:gc*");
}

TEST_CASE("old logging flags map to -Xlog") {
  const auto mapped = [](const char* flags) { return joined(config_of(flags, "", Jdk::v17).log_options); };
  CHECK(mapped("-verbose:gc") == "-Xlog:gc");
  CHECK(mapped("-XX:+PrintGCDetails") == "-Xlog:gc*");
  CHECK(mapped("-Xloggc:a.log -XX:+PrintGCDetails -Xloggc:b.log") == "-Xlog:gc*:b.log");
  CHECK(mapped("-XX:+PrintGC -Xlog:safepoint::time") == "-Xlog:safepoint::time -Xlog:gc::time");
}

TEST_CASE("a refusal names the right flag") {
  const std::pair<const char*, const char*> cases[] = {
      {"-XX:+UserSerialGC", "-XX:+UseSerialGC?"},
      {"-XX:SurvivorRation=8", "-XX:SurvivorRatio=8?"},
      {"-XX:+useg1gc", "-XX:+UseG1GC?"},
      {"-XX:+PrintGcDetail", "-XX:+PrintGCDetails?"},
      {"-XX:UseSerialGC", "-XX:+UseSerialGC?"},
      {"-XX:UseTLAB=false", "-XX:-UseTLAB?"},
      {"-XX:+SurvivorRatio=8", "-XX:SurvivorRatio=8?"},
      {"-XX:SurvivorRatio8", "-XX:SurvivorRatio=8?"},
      {"-XX:SurvivorRatio:8", "-XX:SurvivorRatio=8?"},
      {"-XX+UseSerialGC", "-XX:+UseSerialGC?"},
      {"-xx:+UseSerialGC", "-XX:+UseSerialGC?"},
      {"-X:NewRatio=3", "-XX:NewRatio=3?"},
      {"-Xmx20MB", "-Xmx20M?"},
      {"-Xmx=20m", "-Xmx20m?"},
      {"-Xmx1.5g", "-Xmx1536m?"},
      {"-xmx20m", "-Xmx20m?"},
      {"-XMS20M", "-Xms20M?"},
      {"-XX:Xmx20m", "-Xmx20m?"},
      {"-XX:PretenureSizeThreshold=3MB", "-XX:PretenureSizeThreshold=3M?"},
      {"-XX:MaxGCPauseMillis=200ms", "-XX:MaxGCPauseMillis=200?"},
      {"-XX:TargetSurvivorRatio=90%", "-XX:TargetSurvivorRatio=90?"},
      {"-XX:MaxRAMPercentage=50", "-XX:MaxRAMPercentage=50.0?"},
      {"-XX:+VerifyAfterGC", "-XX:+UnlockDiagnosticVMOptions -XX:+VerifyAfterGC"},
      {"-XX:+HandlePromotionFailure", "leave it out"},
      {"-XX:MinHeapSize=8m", "--jdk 17 does"},
      {"-Xlog:gc", "-XX:+PrintGCDetails"},
      {"-Xmx20", "counts bytes"},
  };
  for (const auto& [typed, hint] : cases) {
    const std::string flag{typed};
    CAPTURE(flag);
    CHECK(hint_for(typed) == Contains(hint));
  }
  CHECK(hint_for("-XX:+PrintTenuringDistribution", Jdk::v17) == Contains("-Xlog:gc+age=trace"));
  CHECK(hint_for("-XX:+UseConcMarkSweepGC", Jdk::v21) == Contains("--jdk 11"));
  CHECK(hint_for("-XX:MaxPermSize=64m", Jdk::v17) == Contains("-XX:MaxMetaspaceSize"));
}

TEST_CASE("a GC flag is never silently ignored, and other flags pass without comment") {
  CHECK(joined(config_of("-XX:+UseNUMA").notices) == Contains("-XX:+UseNUMA is not modelled"));
  CHECK(joined(config_of("-XX:+IgnoreUnrecognizedVMOptions -XX:+UserSerialGC").notices) ==
        Contains("-XX:+UseSerialGC"));
  CHECK(joined(config_of("-XX:SoftRefLRUPolicyMSPerMB=-1").notices) == Contains("the run uses 0"));
  CHECK(joined(config_of("-XX:CMSWaitDuration=1").notices) == Contains("cms only, and changes nothing under parallel"));
  CHECK(joined(config_of({.flags = {"-XX:NewRatio=3"}, .collector = "mark-sweep"}).notices) ==
        Contains("no use for NewRatio"));
  CHECK(config_of("-server -Xss1m -Dx=y -cp lib -Xint -XX:+TieredCompilation -XX:CICompilerCount=2").notices.empty());
}

TEST_CASE("a unit on a flag that counts no bytes is read as the JVM reads it, with a notice") {
  const Config config = config_of("-XX:MaxGCPauseMillis=200m");
  CHECK(config.flags.number(flags::MaxGCPauseMillis) == 209'715'200);
  CHECK(joined(config.notices) == Contains("209,715,200 ms"));
}

TEST_CASE("a collector that is not modelled is refused by name") {
  for (const char* flags :
       {"-XX:+UseShenandoahGC", "-XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC", "-XX:+ZGenerational"}) {
    CHECK_THROWS_WITH_AS(config_of(flags, "", Jdk::v21), Contains("not modelled"), UserError);
  }
  CHECK_THROWS_WITH_AS(config_of("-XX:+UseShenandoahGC"), Contains("Unrecognized VM option"), JvmRefusal);
  CHECK_NOTHROW(config_of("-XX:-ZGenerational", "", Jdk::v21));
}

TEST_CASE("sizes and threads past the limits are refused") {
  for (const char* flags : {"-Xmx2t", "-Xmn16777215t", "-XX:MaxRAM=100t -XX:-UseCompressedOops",
                            "-XX:ParallelGCThreads=1025", "-XX:ActiveProcessorCount=2000000"}) {
    CHECK_THROWS_WITH_AS(config_of(flags), Contains("limit"), UserError);
  }
}

TEST_CASE("--jdk and --start-time take the forms that people write") {
  CHECK(parse_jdk("1.8") == Jdk::v8);
  CHECK(parse_jdk("jdk17") == Jdk::v17);
  CHECK(parse_jdk("21.0.2") == Jdk::v21);
  CHECK_THROWS_AS(parse_jdk("9"), UserError);

  CHECK(parse_start_time("2024-01-01").epoch_millis == StartTime{}.epoch_millis);
  const StartTime shanghai = parse_start_time("2024-02-29T08:00:01.5+0800");
  CHECK(shanghai.epoch_millis == 1'709'164'801'500);
  CHECK(shanghai.zone_minutes == 480);
  CHECK(parse_start_time("2024-02-28 20:30:01.500-03:30").epoch_millis == shanghai.epoch_millis);
  for (const char* wrong : {"", "today", "2023-02-29", "2024-01-01T24:00", "1969-12-31", "2024-01-01T00:00 CST"}) {
    CHECK_THROWS_AS(parse_start_time(wrong), UserError);
  }
}

TEST_CASE("ScavengeBeforeFullGC puts a young pause before Serial's System.gc() from JDK 11 on") {
  const auto log_of = [](Jdk jdk, const std::string& flag) {
    const Request request{.jdk = jdk, .flags = {"-XX:+UseSerialGC -verbose:gc", flag}};
    return doctest::String{run_captured(request, parse_scenario("steps: [gc]", "s"), builtin_collectors()).out.c_str()};
  };
  CHECK(log_of(Jdk::v17, "-XX:+ScavengeBeforeFullGC") == Contains("GC(0) Pause Young (System.gc())"));
  CHECK(log_of(Jdk::v17, "") == Contains("GC(0) Pause Full (System.gc())"));
  CHECK(log_of(Jdk::v8, "-XX:+ScavengeBeforeFullGC") == log_of(Jdk::v8, ""));
}

TEST_CASE("from JDK 11 on, SurvivorRatio is at most the heap in the collector's units") {
  for (const auto& [collector, most] : {std::pair{"Serial", 2048}, {"Parallel", 256}, {"G1", 128}, {"Z", 64}}) {
    const std::string flags = std::string{"-Xmx128m -XX:+Use"} + collector + "GC -XX:SurvivorRatio=";
    CHECK_NOTHROW(config_of((flags + std::to_string(most)).c_str(), "", Jdk::v17));
    CHECK_THROWS_AS(config_of((flags + std::to_string(most + 1)).c_str(), "", Jdk::v17), JvmRefusal);
  }
  CHECK_NOTHROW(config_of("-Xmx128m -XX:+UseG1GC -XX:SurvivorRatio=129"));
}

TEST_CASE("-Xconcgc and -Xincgc choose CMS on the JDKs that have them") {
  CHECK(config_of("-Xconcgc").collector == "cms");
  CHECK(config_of("-Xconcgc", "", Jdk::v11).collector == "cms");
  CHECK(joined(config_of("-Xincgc").warnings) == Contains("incremental CMS"));
  CHECK_THROWS_AS(config_of("-Xincgc", "", Jdk::v11), JvmRefusal);
}
