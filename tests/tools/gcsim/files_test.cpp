// No command may cost the user a file.
#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "tests/support/shell.h"

using namespace gcsim::testing;

namespace {

const std::string collects = "steps: [{new: 1M, count: 200}]\n";

}  // namespace

TEST_CASE("a file with two uses is refused, under whatever name a log reaches it") {
  const std::string ring = " -XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=2 -XX:GCLogFileSize=8K ";
  for (const auto& [file, command] : std::initializer_list<std::pair<std::string, std::string>>{
           {"gc-pid4242.log", "gcsim -Xloggc:gc-%p.log gc-pid4242.log"},
           {"s.0", "gcsim --jdk 17 -Xlog:gc:file=s s.0"},
           {"s.1.current", "gcsim -Xloggc:s" + ring + "s.1.current"},
           {"r.0", "gcsim generate --jdk 17 -Xlog:gc:file=r::filecount=3,filesize=2K --events r.0 --size 20K"},
           {"o", "gcsim generate --size 10K --events o >> o"},
           {"o", "gcsim --events o testgc >> o"},
           {"o", "gcsim -Xloggc:o testgc >> o"},
           {"o", "gcsim explain --log o >> o"},
           {"o", "gcsim java o >> o"},
       }) {
    const std::string line = command;
    CAPTURE(line);
    const Shell shell;
    shell.write(file, collects);
    const Shell::Result result = shell.run(command);
    CHECK(result.status == 2);
    CHECK(result.said("a file of its own"));
    CHECK(shell.read(file) == collects);
  }
}

TEST_CASE("generate does not empty -o when the log goes to stderr") {
  const Shell shell;
  shell.write("kept", "earlier");
  CHECK(shell.run("gcsim generate --size 1K --jdk 17 -Xlog:gc:stderr -o kept").status == 2);
  CHECK(shell.read("kept") == "earlier");
}

TEST_CASE("an interrupted command leaves the earlier file, and no draft") {
  for (const std::string command : {"compare s.yaml", "generate --size 100G"}) {
    for (const std::string signal : {"TERM", "HUP"}) {
      const Shell shell;
      shell.write("s.yaml", "steps: [{repeat: forever, steps: [{new: 1K..4K, as: a}]}]");
      shell.write("k.csv", "earlier");
      shell.run("timeout -k 20 -s " + signal + " 0.5 gcsim " + command + " -o k.csv");
      CHECK(shell.read("k.csv") == "earlier");
      CHECK(!shell.run("ls").printed(".part"));
    }
  }
}

TEST_CASE("a corpus keeps the manifest's lines for the logs that it does not replace") {
  const Shell shell;
  const auto lines_after = [&](const std::string& options) {
    shell.run("gcsim generate --corpus c --collector serial --with system-gc " + options);
    return std::ranges::count(shell.read("c/manifest.jsonl"), '\n');
  };
  CHECK(lines_after("--jdk 8") == 3);
  CHECK(lines_after("--jdk 8 --collections 1") == 3);
  CHECK(lines_after("--jdk 17") == 6);
  CHECK(lines_after("--jdk 8") == 6);
}

TEST_CASE("a workload that dies only as it reaches the limit has done its job") {
  const Shell shell;
  shell.write("s.yaml", "steps: [{new: 30M, as: a}]");
  const std::string flags = "-Xmx20m -XX:+UseSerialGC s.yaml";
  const Shell::Result made = shell.run("gcsim generate --collections 1 " + flags);
  CHECK(made.status == 0);
  CHECK(shell.run(made.err.substr(made.err.rfind("\ngcsim "))).out == made.out);
  CHECK(shell.run("gcsim generate --collections 9 " + flags).status == 1);
  CHECK(shell.run("gcsim explain " + flags + " | tr -s '\\n ' ' '").printed("Raise -Xmx, or make"));
}

TEST_CASE("mistaken operands and options are named") {
  const Shell shell;
  CHECK(shell.run("gcsim testgc > gc.log; gcsim explain gc.log").said("gcsim explain --log gc.log"));
  CHECK(shell.run("gcsim compare --vary Xmn=2m --vary -Xmn=4m testgc").said("Xmn stands twice"));
  CHECK(shell.run("gcsim compare --jdks 8,17 --jdk 11 testgc").said("either --jdk or --jdks"));
  CHECK(shell.run("gcsim compare -o sizes.xlsx testgc").said(".csv"));
  CHECK(shell.run("gcsim '-Xmx20m # the heap' eden-overflow").status == 0);
  CHECK(shell.run("gcsim --jdk 17 -Xincgc testgc").said("JDK 17 has no such option"));
}
