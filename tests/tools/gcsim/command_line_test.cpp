#include <doctest/doctest.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include "sim/base/errors.h"
#include "sim/command/output_file.h"
#include "tests/support/shell.h"

using gcsim::testing::Shell;

namespace {

const std::string endless = "flags: -Xmx20m -XX:+UseSerialGC\nsteps: [{repeat: forever, steps: [{new: 1M}]}]\n";

}  // namespace

TEST_CASE("the log goes to stdout and nothing to stderr, wherever the options stand") {
  const Shell shell;
  const Shell::Result result = shell.run("gcsim --jdk 8 -XX:+UseSerialGC eden-overflow");
  CHECK(result.status == 0);
  CHECK(result.printed("[DefNew: "));
  CHECK(result.err == "");
  CHECK(shell.run("gcsim run eden-overflow -XX:+UseSerialGC --jdk=8").out == result.out);
  CHECK(shell.run("gcsim —jdk 8 -seed=0 -XX:+UseSerialGC -- eden-overflow").out == result.out);
  CHECK(shell.run("gcsim copy eden-overflow -o - | gcsim -XX:+UseSerialGC -").out == result.out);
}

TEST_CASE("the Java's first lines give a command that runs the scenario's collector") {
  const Shell shell;
  shell.write("z.yaml", "jdk: 11\ncollector: ZGC\nflags: 'VM Args: –Xmx64M # heap'\nsteps: [gc]");
  CHECK(shell.run("gcsim java z.yaml").printed("java -Xmx64M -XX:+UnlockExperimentalVMOptions -XX:+UseZGC Twin\n"));
  CHECK(shell.run("gcsim java z.yaml -Xmx1g").said("There is no option -Xmx1g"));
  CHECK(shell.run("gcsim java --no-sleep -Xmx1g z.yaml").said("There is no option -Xmx1g"));
}

TEST_CASE("a command that cannot be carried out names the cause") {
  const Shell shell;
  CHECK(shell.run("gcsim view --course -o -").said("cannot go to stdout"));
  CHECK(shell.run("gcsim generate --corpus d --jdk 17 --with system-gc --damage torn-stamps").said("Only JDK 8 tears"));
  CHECK(shell.run("gcsim compare --collectors serial,parnew --break cards cards").said("serial: lost object"));
  CHECK(shell.run("ls").out == "");
}

TEST_CASE("a line from a script with Windows line ends runs as it stands") {
  const Shell shell;
  CHECK(shell.run("gcsim 'eden-overflow\r'").printed("[DefNew: "));
  CHECK(shell.run("gcsim view eden-overflow -o 'page.html\r' >&2; ls").out == "page.html\n");
}

TEST_CASE("pasted flags give the same log, and one line shows their clean form") {
  const Shell shell;
  const Shell::Result clean = shell.run("gcsim -Xmx30M -Xmn10M -XX:+UseSerialGC testgc");
  for (const std::string flags :
       {"java –Xmx30M、-Xmn 10M - XX：+UseSerialGC", "'VM Args: -Xmx30M-Xmn10M -XX:+UseSerialGC'"}) {
    const Shell::Result pasted = shell.run("gcsim " + flags + " testgc");
    CHECK(pasted.out == clean.out);
    CHECK(pasted.err == "gcsim: Read the flags as: -Xmx30M -Xmn10M -XX:+UseSerialGC\n" + clean.err);
  }
}

TEST_CASE("the exit status tells the JVM's failures from the user's") {
  const Shell shell;
  shell.write("big.yaml", "steps: [{new: 100M}]");
  CHECK(shell.run("gcsim -Xmx20m big.yaml").status == 1);

  const Shell::Result refused = shell.run("gcsim -XX:+UserSerialGC testgc");
  CHECK(refused.status == 1);
  CHECK(refused.out == "");
  CHECK(
      refused.err.starts_with("Unrecognized VM option 'UserSerialGC'\nDid you mean '(+/-)UseSerialGC'?\nError: Could"));
  CHECK(refused.err.ends_with("gcsim: Did you mean -XX:+UseSerialGC?\n"));

  const std::pair<std::string, std::string> faults[] = {
      {"", "Examples:"},
      {"-Xmx20m", "Name a scenario"},
      {"tesgc", "'testgc'"},
      {"lst", "'list'"},
      {"Xmx20m testgc", "begin with a dash"},
      {"--sed 1 testgc", "'--seed'"},
      {"testgc --seed", "--seed needs a value"},
      {"--seed x testgc", "--seed: 'x'"},
      {"--until soon testgc", "--until: "},
      {"--jdk 7 testgc", "8, 11, 17 or 21"},
      {"--break nothing testgc", "--break: "},
      {"--startup-used 1M --startup-live 2M testgc", "cannot be the larger"},
      {"@flags testgc", "$(cat flags)"},
      {"-jar app.jar", "not a jar"},
      {"list nothing", "scenarios, collectors"},
  };
  for (const auto& fault : faults) {
    const Shell::Result result = shell.run("gcsim " + fault.first);
    CAPTURE(result.err);
    CHECK(result.status == 2);
    CHECK(result.said(fault.second));
  }
}

TEST_CASE("questions about the JVM and the program need no scenario") {
  const Shell shell;
  const Shell::Result flags = shell.run("gcsim -XX:+UseSerialGC -XX:+PrintCommandLineFlags -version");
  CHECK(flags.out ==
        "-XX:InitialHeapSize=134217728 -XX:MaxHeapSize=2147483648 -XX:+PrintCommandLineFlags "
        "-XX:+UseCompressedClassPointers -XX:+UseCompressedOops -XX:+UseSerialGC \n");
  CHECK(flags.said("openjdk version \"1.8.0_"));
  CHECK(shell.run("gcsim -XX:+PrintGCDetails -version").out.starts_with("Heap\n"));
  CHECK(shell.run("gcsim -Xmx21m -XX:+PrintFlagsFinal").printed(":= 23068672 "));
  CHECK(shell.run("gcsim --jdk 21 -Xmx21m -XX:+PrintFlagsInitial").printed("= 130862280 "));
  CHECK(shell.run("gcsim --version").out.starts_with("gcsim 0."));
  CHECK(shell.run("gcsim --help").printed("--startup-used"));
  CHECK(shell.run("gcsim help copy").out == shell.run("gcsim copy -h").out);
  CHECK(shell.run("gcsim list").printed("-XX:+UseSerialGC"));
}

TEST_CASE("copy writes a scenario that runs as the built-in does, and overwrites nothing") {
  const Shell shell;
  CHECK(shell.run("gcsim copy eden-overflow && gcsim eden-overflow.yaml").out == shell.run("gcsim eden-overflow").out);
  shell.write("eden-overflow.yaml", "mine");
  CHECK(shell.run("gcsim copy eden-overflow").status == 2);
  CHECK(shell.read("eden-overflow.yaml") == "mine");
}

TEST_CASE("no file is touched until the flags and the scenario are accepted") {
  const Shell shell;
  shell.write("gc.log", "old");
  shell.write("bad.yaml", "steps: [{neww: 1K}]");
  for (const std::string rest :
       {"-Xloggc:gc.log bad.yaml", "-Xloggc:gc.log -XX:+Nonsense testgc", "--events gc.log -Xms2g -Xmx1g testgc",
        "--jdk 17 -Xlog:gc:gc.log -Xlog:nonsense testgc", "-Xloggc:gc.log --events gc.log testgc"}) {
    CAPTURE(rest);
    CHECK(shell.run("gcsim " + rest).status != 0);
    CHECK(shell.run("ls").out == "bad.yaml\ngc.log\n");
    CHECK(shell.read("gc.log") == "old");
  }
}

TEST_CASE("an output that is the scenario is refused") {
  const Shell shell;
  const std::string text = "steps: [{new: 1K}]";
  shell.write("s.yaml", text);
  shell.run("ln -s s.yaml link");
  for (const std::string rest : {"-Xloggc:./s.yaml s.yaml", "--jdk 17 -Xlog:gc:file=link s.yaml",
                                 "--events link s.yaml", "-Xloggc:s.yaml - < s.yaml"}) {
    CAPTURE(rest);
    CHECK(shell.run("gcsim " + rest).status == 2);
    CHECK(shell.read("s.yaml") == text);
  }
}

TEST_CASE("an endless run stops quietly when its reader goes") {
  const Shell shell;
  shell.write("s.yaml", endless);
  const Shell::Result result = shell.run("timeout -s KILL 20 gcsim --events events s.yaml | head -1");
  CHECK(result.status == 0);
  CHECK(result.err == "");
  CHECK(shell.read("events").ends_with("}\n"));
}

TEST_CASE("Ctrl-C ends an endless run with its heap summary") {
  const Shell shell;
  shell.write("s.yaml", endless);
  const Shell::Result result = shell.run(
      "set -m; timeout -s KILL 20 gcsim -XX:+PrintGCDetails -Xloggc:gc.log s.yaml & "
      "until grep -qs DefNew gc.log || ! kill -0 $!; do sleep 0.01; done; kill -INT $!; wait $!; echo $?; tail -n 12 "
      "gc.log");
  CHECK(result.out.starts_with("130\n"));
  CHECK(result.printed("\nHeap\n"));
}

TEST_CASE("a full disk is an error") {
  if (access("/dev/full", W_OK) != 0) return;
  const Shell shell;
  for (const std::string rest : {"eden-overflow > /dev/full", "list > /dev/full", "--help > /dev/full",
                                 "-Xloggc:/dev/full eden-overflow", "--events /dev/full eden-overflow"}) {
    const Shell::Result result = shell.run("gcsim " + rest);
    CAPTURE(rest);
    CHECK(result.status == 2);
    CHECK(result.said("No space left on device"));
  }
}

TEST_CASE("an output file replaces the old one only when it is complete") {
  const Shell shell;
  shell.run("echo old > page; chmod 600 page; ln -s page link");
  gcsim::OutputFile{shell.path("link")}.write("half");
  CHECK(shell.run("cat page; ls").out == "old\nlink\npage\n");
  gcsim::write_file(shell.path("link"), "new\n");
  CHECK(shell.run("cat page; ls; test -L link && ls -l page | cut -c1-10").out == "new\nlink\npage\n-rw-------\n");
  CHECK_THROWS_AS(gcsim::write_file(shell.path("no/such/folder"), ""), gcsim::UserError);
  CHECK_THROWS_AS(gcsim::write_file(shell.path("."), ""), gcsim::UserError);
}

TEST_CASE("bash completes commands, scenarios, options and flags") {
  const Shell shell;
  shell.write("edit.yaml", "");
  const std::string script = std::filesystem::absolute("tools/completion/gcsim");
  const auto completed = [&](const std::string& line, const std::string& last_part) {
    return shell
        .run("source '" + script + "'; COMP_LINE='" + line + "'; COMP_POINT=${#COMP_LINE}; _gcsim gcsim '" + last_part +
             "'; echo \"${COMPREPLY[@]}\"")
        .out;
  };
  CHECK(completed("gcsim lis", "lis") == "list\n");
  CHECK(completed("gcsim -Xmx20m eden-o", "eden-o") == "eden-overflow\n");
  CHECK(completed("gcsim edi", "edi") == "edit.yaml\n");
  CHECK(completed("gcsim --startup-l", "--startup-l") == "--startup-live\n");
  CHECK(completed("gcsim list fl", "fl") == "flags\n");
  CHECK(completed("gcsim --jdk=2", "2") == "21\n");
  CHECK(completed("gcsim compare --collectors serial,g", "serial,g") == "serial,g1\n");
  CHECK(completed("gcsim --jdk ", "") == "8 11 17 21\n");
  CHECK(completed("gcsim --collector seri", "seri") == "serial\n");
  CHECK(completed("gcsim -XX:+UseSeri", "+UseSeri") == "+UseSerialGC\n");
  CHECK(completed("gcsim -XX:SurvivorR", "SurvivorR") == "SurvivorRatio=\n");
}
