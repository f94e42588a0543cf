#include <doctest/doctest.h>

#include <csignal>

#include "sim/base/errors.h"
#include "sim/log/heap_text.h"
#include "sim/log/text.h"
#include "tests/sim/log/support.h"

namespace gcsim::testing {
namespace {

constexpr std::string_view one_collection = "{flags: -Xmx20m, steps: [gc]}";

TEST_CASE("times are rounded, and dates carry their zone") {
  CHECK(text::seconds(3'347'549) == "0.0033475");
  CHECK(text::fixed(999'500'000, second, 3) == "1.000");
  CHECK(text::millis(12'345'678'900) == "12345.679");
  CHECK(text::date({}, 60 * 86'400 * second - millisecond) == "2024-02-29T23:59:59.999+0000");
  CHECK(text::date({.zone_minutes = -210}, 35 * millisecond) == "2023-12-31T20:30:00.035-0330");
}

TEST_CASE("the heap lies where the JVM puts it") {
  const auto base = [](Jdk jdk, Bytes size) { return heap_base({.jdk = jdk, .heap = {.max = size}}); };
  CHECK(base(Jdk::v8, 20 * MB) == 0xfec0'0000);
  CHECK(base(Jdk::v8, 2 * GB) == 0x8000'0000);
  CHECK(base(Jdk::v8, 3 * GB) == 0x7'0000'0000);
  CHECK(base(Jdk::v11, 3 * GB) == 0x7'4000'0000);
  CHECK(base(Jdk::v21, 31 * GB) == 0x10'0020'0000);
}

TEST_CASE("-Xloggc writes its header, and leaves the program's output on stdout") {
  const EmptyFolder folder;
  CHECK(run_serial(Jdk::v8, "-Xloggc:gc-%p-%t.log").out == "nearly done\n");
  const Lines log = lines_of(read_file("gc-pid4242-2024-01-01_00-00-00.log"));
  REQUIRE(log.size() > 50);
  CHECK(log[0].starts_with("OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08), built on "));
  CHECK(log[1].starts_with("Memory: 4k page, physical 8388608k("));
  CHECK(has(log[2], "-XX:+PrintGC -XX:+PrintGCTimeStamps "));
  CHECK(has(log[3], ": [GC (Allocation Failure)  "));
}

TEST_CASE("JDK 8 rotates between collections, and marks both ends of each file") {
  const EmptyFolder folder;
  run_serial(Jdk::v8, "-Xloggc:gc.log -XX:+PrintHeapAtGC -XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=3");
  REQUIRE(folder.names().size() == 3);
  CHECK(std::ranges::count_if(folder.names(), [](const std::string& name) { return name.ends_with(".current"); }) == 1);
  for (const auto& [name, text] : folder.files()) {
    const Lines lines = lines_of(text);
    CHECK(lines[0].substr(19) == " GC log file created " + name.substr(0, 8));
    CHECK(lines[3].starts_with("CommandLine flags: "));
    CHECK(lines[4].starts_with("{Heap before GC"));
    if (name.ends_with(".current")) continue;
    CHECK(text.size() >= 8 * KB);
    CHECK(lines.back().substr(19) == " GC log file has reached the maximum size. Saved as " + name);
  }
}

TEST_CASE("the files of a unified rotation add up to the whole log") {
  const EmptyFolder folder;
  const std::string whole = run_serial(Jdk::v17, "-Xlog:gc*:stderr -Xlog:gc*:gc.log::filecount=100,filesize=4k").err;
  auto files = folder.files();
  const std::string live = files.extract("gc.log").mapped();
  CHECK(files.begin()->first == "gc.log.00");
  std::string joined;
  for (const auto& [name, text] : files) {
    CHECK(text.size() >= 4 * KB);
    CHECK(text.size() - lines_of(text).back().size() - 1 < 4 * KB);
    joined += text;
  }
  CHECK(joined + live == whole);
}

TEST_CASE("an earlier unified log is kept, unless rotation is off") {
  const EmptyFolder folder;
  std::ofstream{"gc.log"} << "earlier";
  std::ofstream{"gc.log.0"} << "earliest";
  run_serial(Jdk::v11, "-Xlog:gc:gc.log", one_collection);
  CHECK(read_file("gc.log.0") == "earliest");
  CHECK(read_file("gc.log.1") == "earlier");
  run_serial(Jdk::v11, "-Xlog:gc:gc.log::filecount=0", one_collection);
  CHECK(folder.names() == Lines{"gc.log", "gc.log.0", "gc.log.1"});
}

TEST_CASE("no file is touched until every output has been accepted") {
  const EmptyFolder folder;
  std::ofstream{"gc.log"} << "earlier";
  CHECK_THROWS_AS(run_serial(Jdk::v17, "-Xlog:gc:gc.log -Xlog:gc+hea"), JvmRefusal);
  CHECK_THROWS_AS(run_serial(Jdk::v17, "-Xlog:gc:gc.log -Xlog:gc:missing/gc.log"), JvmRefusal);
  CHECK_THROWS_AS(run_serial(Jdk::v17, "-Xlog:gc:gc.log -Xlog:safepoint:./gc.log"), UserError);
  CHECK_THROWS_AS(run_serial(Jdk::v8, "-Xloggc:gc.log", one_collection, {.events_file = "missing/events"}), UserError);
  CHECK_THROWS_AS(run_serial(Jdk::v8, "-Xloggc:missing/gc.log", one_collection, {.events_file = "gc.log"}), UserError);
  CHECK(folder.files() == std::map<std::string, std::string>{{"gc.log", "earlier"}});
}

TEST_CASE("a full disk is an error, however short the log" * doctest::skip(!std::filesystem::exists("/dev/full"))) {
  const doctest::Contains no_room{"No space left on device"};
  CHECK_THROWS_WITH_AS(run_serial(Jdk::v8, "-Xloggc:/dev/full", one_collection), no_room, UserError);
  CHECK_THROWS_WITH_AS(run_serial(Jdk::v21, "-Xlog:gc*:/dev/full::filecount=0"), no_room, UserError);
  CHECK_THROWS_WITH_AS(run_serial(Jdk::v8, "", one_collection, {.events_file = "/dev/full"}), no_room, UserError);
}

TEST_CASE("a log on /dev/stdout keeps its order with the program's output") {
  CHECK(run_serial(Jdk::v17, "-Xlog:gc:/dev/stdout").out == run_serial(Jdk::v17, "-Xlog:gc").out);
}

TEST_CASE("a closed pipe stops an endless run") {
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  close(ends[0]);
  std::FILE* file = fdopen(ends[1], "w");
  StreamOutput out{file, "stdout"};
  StringOutput err;
  const Scenario endless = parse_scenario("steps: [{repeat: forever, steps: [{new: 1M}]}]", "endless");
  CHECK(run_logged(set_up({}, endless, builtin_collectors()), endless, out, err).outcome == Outcome::stopped);
  CHECK(err.text.empty());
  std::fclose(file);
}

TEST_CASE("an uncaught error names its thread and the scenario's line") {
  CHECK(run_serial(Jdk::v8, "-Xmx20m", "steps:\n  - gc\n  - {new: 30M}").err ==
        "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n\tat Main.main(test.yaml:3)\n");
  CHECK(run_serial(Jdk::v8, "-Xmx20m", "steps: [{threads: 1, steps: [{new: 30M}]}]").err ==
        "Exception in thread \"Thread-0\" java.lang.OutOfMemoryError: Java heap space\n"
        "\tat Main$Worker.run(test.yaml:1)\n");
}

TEST_CASE("a selector that is not modelled says so") {
  const auto notices = [](const std::string& flags) { return run_serial(Jdk::v17, flags, one_collection).err; };
  CHECK(notices("-Xlog:gc*,gc+age*=trace,gc+heap=debug,gc+ref*=debug,safepoint,class*=off") == "");
  CHECK(notices("-Xlog:gc+tlab=trace") == "gcsim: -Xlog:gc+tlab=trace is not modelled, and writes nothing.\n");
  CHECK(has(notices("-Xlog:class+load"), "class+load=info is not modelled"));
  CHECK(has(notices("-Xlog:gc*=debug"), "gc*=debug is modelled in part. It writes only: gc+age=debug, "));
  CHECK(has(notices("-Xlog"), "all=info is modelled in part"));
}

TEST_CASE("a flag that needs another says so") {
  CHECK(has(run_serial(Jdk::v8, "-XX:+PrintGCTimeStamps", one_collection).err, "without -XX:+PrintGC or"));
  CHECK(run_serial(Jdk::v8, "-XX:+PrintGCTimeStamps -verbose:gc", one_collection).err == "");
}

TEST_CASE("-Xlog:help lists what is modelled, and runs nothing") {
  const EmptyFolder folder;
  const std::string help = run_serial(Jdk::v21, "-Xlog:gc:gc.log -Xlog:help").out;
  CHECK(has(help, "\n  gc+age=trace\n"));
  CHECK(!has(help, "nearly done"));
  CHECK(folder.names().empty());
}

TEST_CASE("reference processing is printed in each JDK's words") {
  const std::string_view dead_weak = "steps: [{new: 1K, as: a}, {weak: a, as: w}, {drop: a}, gc]";
  const auto log = [&](Jdk jdk) { return run_serial(jdk, "-Xlog:gc+ref*=debug::none", dead_weak).out; };
  CHECK(has(log(Jdk::v11), "GC(0) Skipped phase4 of Reference Processing due to unavailable references\n"));
  CHECK(has(log(Jdk::v17), "GC(0)   WeakReference:\nGC(0)     Discovered: 1\nGC(0)     Cleared: 0\n"));
  CHECK(has(log(Jdk::v21), "GC(0)   WeakReference Discovered: 1, Dropped: 0, Processed: 1\n"));
  CHECK(!has(log(Jdk::v21), "Reconsider"));
}

constexpr std::string_view endless_classes =
    "steps: [{list: all}, {repeat: forever, steps: [{load-classes: 50, size: 40K, into: all}]}]";

TEST_CASE("the report on a full Metaspace has no labels where there is no class space") {
  const auto report = [](Jdk jdk, const std::string& flags) {
    return run_serial(jdk, "-XX:MaxMetaspaceSize=48m -Xlog:gc+metaspace+freelist+oom::none " + flags, endless_classes)
        .out;
  };
  for (const Jdk jdk : {Jdk::v11, Jdk::v17, Jdk::v21}) {
    CHECK(has(report(jdk, ""), "Usage:\n  Non-class:     4"));
    CHECK(has(report(jdk, "-XX:-UseCompressedClassPointers"), "Usage:\n   4"));
    CHECK(has(report(jdk, "-XX:-UseCompressedClassPointers"), "MB\nNo class space\n"));
  }
  // One such class fills 40K of a 64K chunk. The real JVM shows 97%, since it counts the rest as used.
  CHECK(has(lines_of(report(Jdk::v11, "")).at(3), "( 97%) used"));
}

TEST_CASE("G1's marking thread wakes inside the full collection that follows for Metaspace") {
  const std::string log =
      run_with({.flags = {"-XX:+UseG1GC -XX:MaxMetaspaceSize=48m -XX:+PrintGC"}}, endless_classes).out;
  CHECK(has(log, "[Full GC (Metadata GC Threshold) [GC concurrent-root-region-scan-start]\n"));
}

TEST_CASE("each of ParNew's workers reports its failed promotion") {
  const std::string log =
      run_with({.flags = {"-XX:+UseParNewGC -XX:ParallelGCThreads=2 -Xmx16m -Xmn12m -XX:+PrintGCDetails "
                          "-XX:+PrintPromotionFailure"}},
               "steps: [{new: 1M, count: 12}, {list: all}, {new: 1000, count: 12000, into: all}]")
          .out;
  CHECK(has(log, "[ParNew (0: promotion failure size = 127)  (1: promotion failure size = 127)  (promotion failed)"));
}

TEST_CASE("a collector without writers gets the plain log") {
  const Scenario scenario = parse_scenario(one_collection, "test");
  Setup setup = set_up({.flags = {"-XX:+UseSerialGC"}}, scenario, builtin_collectors());
  const CollectorDescriptor bare{.choice = setup.collector->choice, .create = setup.collector->create};
  setup.collector = &bare;
  StringOutput out;
  run_logged(setup, scenario, out, out);
  const Lines lines = lines_of(out.text);
  CHECK(lines.front().starts_with("gcsim's serial collector"));
  CHECK(has(lines.at(1), "full, because of System.gc()"));
  CHECK(lines.at(2).starts_with("  mark live objects: "));
  CHECK(!has(out.text, "["));
}

}  // namespace
}  // namespace gcsim::testing
