#include "sim/jvm/pasted.h"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "sim/base/random.h"

using namespace gcsim;

namespace {

using Words = std::vector<std::string>;

std::string joined(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : "|") + word;
  return text;
}

Words split_as_a_shell_would(const std::string& line) {
  Words words{""};
  for (const char c : line) c == ' ' ? words.emplace_back() : words.back() += c;
  return words;
}

void check_as_word_and_as_text(const std::string& text, const std::string& flags) {
  CAPTURE(text);
  for (const PastedFlags& read : {clean_flags(Words{text}), clean_flags(text)}) {
    CHECK(joined(read.flags) == flags);
    CHECK(joined(read.others) == "");
  }
}

}  // namespace

TEST_CASE("each pasted form gives the clean flags: as words, as one quoted word, and as a scenario's text") {
  for (const std::string line : {
           "–Xms20M —Xmx20M −XX:SurvivorRatio=8 －XX:+UseG1GC",
           "-Xms20M -Xmx20M -XX：SurvivorRatio＝８ -XX：＋UseG1GC",
           "export JAVA_OPTS=\"$JAVA_OPTS -Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC\"",
           "set CATALINA_OPTS=%CATALINA_OPTS% -Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC",
           "JAVA_TOOL_OPTIONS='${JAVA_OPTS} -Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC'",
           "-Xms20M、-Xmx20M、-XX:SurvivorRatio=8、-XX:+UseG1GC。",
           "-Xms20M,-Xmx20M, -XX:SurvivorRatio=8 , -XX:+UseG1GC,",
           "-Xms20M;-Xmx20M；-XX:SurvivorRatio=8，-XX:+UseG1GC;",
           "-Xms20M\u00a0-Xmx20M\u3000-XX:SurvivorRatio=8\t\u2003-XX:+UseG1GC\r\n",
           "\ufeff-Xms20M -Xmx\u200b20M -XX:SurvivorRatio=8 -XX:+Use\u00adG1GC",
           "- Xms20M - Xmx20M - XX:SurvivorRatio=8 - XX:+UseG1GC",
           "-Xms 20M -Xmx 20 M -XX: SurvivorRatio = 8 -XX: + UseG1GC",
           "-Xms20M -Xmx20M -XX :SurvivorRatio= 8 -XX: +UseG1GC",
           "-Xms20M-Xmx20M-XX:SurvivorRatio=8-XX:+UseG1GC",
           "-Xms20M–Xmx20M- XX:SurvivorRatio=8—XX：+UseG1GC",
           "--Xms20M --Xmx20M --XX:SurvivorRatio=8 --XX:+UseG1GC",
           "java -Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC",
           "VM Args: -Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC",
           "VM Args：-Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC",
           "VM参数：-Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC",
           "JAVA_OPTS=\"-Xms20M -Xmx20M \\\n -XX:SurvivorRatio=8 -XX:+UseG1GC\"",
           "$ java -Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC",
           "$JAVA_HOME/bin/java \\\n -Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC",
           "\"C:\\jdk\\bin\\java.exe\" -Xms20M ^\r\n -Xmx20M ^ -XX:SurvivorRatio=8 -XX:+UseG1GC",
           "set \"JAVA_OPTS=-Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC\"",
           "ENV JAVA_OPTS=\"-Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC\"",
           "Environment=\"JAVA_OPTS=-Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC\"",
           "JAVA_OPTS+=\"-Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC\"",
           "CommandLine flags: -Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC",
           "“-Xms20M -Xmx20M -XX:SurvivorRatio=8 -XX:+UseG1GC”",
       }) {
    CAPTURE(line);
    for (const PastedFlags& read :
         {clean_flags(split_as_a_shell_would(line)), clean_flags(Words{line}), clean_flags(line)}) {
      CHECK(joined(read.flags) == "-Xms20M|-Xmx20M|-XX:SurvivorRatio=8|-XX:+UseG1GC");
      CHECK(joined(read.others) == "");
      CHECK(read.mended);
    }
  }
}

TEST_CASE("a comment ends with its line") {
  for (const std::string text : {"-Xmx20m # heap\n-Xloggc:gc.log # the log\n-ea", "-Xmx20m\n-Xloggc:gc.log\n#old\n-ea",
                                 "# JVM flags\r\n-Xmx20m\r\n#-Xmx10m\r\n-Xloggc:gc.log\r\n-ea"}) {
    check_as_word_and_as_text(text, "-Xmx20m|-Xloggc:gc.log|-ea");
  }
}

TEST_CASE("a value takes in no flag that follows it, and gives up none that it holds") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"@echo off\nset JAVA_OPTS=-Xmx64m -Dx=1\nREM set JAVA_OPTS=-Xmx2g\n:: -Xmx3g", "-Xmx64m|-Dx=1"},
      {"-Dfile.encoding=UTF-8-Xmx64m", "-Dfile.encoding=UTF-8|-Xmx64m"},
      {"-Dx=\"unclosed -Xmx64m", "-Dx=\"unclosed|-Xmx64m"},
      {"JAVA_OPTS=\"-Xloggc:gc.log \" -Xmx64m", "-Xloggc:gc.log|-Xmx64m"},
      {"-XX:HeapDumpPath= -Xmx64m", "-XX:HeapDumpPath=|-Xmx64m"},
      {"-Xss1m -Dchild.opts=-XX:+UseG1GC -Xmx64m", "-Xss1m|-Dchild.opts=-XX:+UseG1GC|-Xmx64m"},
      {"-Dchild.opts=\"-Xms1g -Xmx1g\" -Xmx64m", "-Dchild.opts=\"-Xms1g -Xmx1g\"|-Xmx64m"},
      {"JAVA_OPTS=\"-Dx='a # b' -Xmx64m\"", "-Dx='a # b'|-Xmx64m"},
      {"-XX:OnOutOfMemoryError=kill -9 %p -Xmx64m", "-XX:OnOutOfMemoryError=kill -9 %p|-Xmx64m"},
      {"-XX:OnError=\"kill -9 %p\" -Dname=\"My App\"", "-XX:OnError=\"kill -9 %p\"|-Dname=\"My App\""},
  };
  for (const auto& each : cases) check_as_word_and_as_text(each.first, each.second);
  CHECK(joined(clean_flags(Words{"-cp", "", "-Xmx64m", "testgc"}).flags) == "-cp |-Xmx64m");
  CHECK(joined(clean_flags(Words{"-Dx=1\n8:-Xmx64m"}).others) == "8:-Xmx64m");
  CHECK(joined(clean_flags(Words{"-Dx=1 XX:+UseG1GC"}).others) == "XX:+UseG1GC");
}

TEST_CASE("no quote ends up in a log file's name") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"“-Xlog:gc*”", "-Xlog:gc*"},
      {"‘-Xmx20m -Xlog:gc:file=q.log’ -ea", "-Xmx20m|-Xlog:gc:file=q.log|-ea"},
      {"JAVA_OPTS='-Xloggc:gc.log' # the log", "-Xloggc:gc.log"},
      {"-Xlog:gc:file=“gc.log”:time", "-Xlog:gc:file=\"gc.log\":time"},
      {"“-Xloggc:“gc.log””", "-Xloggc:gc.log"},
  };
  for (const auto& each : cases) check_as_word_and_as_text(each.first, each.second);
}

TEST_CASE("a minus sign stays with its flag") {
  CHECK(joined(clean_flags("-XX: -UseTLAB -XX：–ResizeTLAB -XX:ActiveProcessorCount=-1").flags) ==
        "-XX:-UseTLAB|-XX:-ResizeTLAB|-XX:ActiveProcessorCount=-1");
}

TEST_CASE("logging options are mended too") {
  CHECK(joined(clean_flags("-verbose: gc、-Xloggc：gc.log-XX:+PrintGCDetails").flags) ==
        "-verbose:gc|-Xloggc:gc.log|-XX:+PrintGCDetails");
  CHECK(joined(clean_flags("–Xlog：gc＊，safepoint：file＝gc.log，-Xmx20m").flags) ==
        "-Xlog:gc*,safepoint:file=gc.log|-Xmx20m");
  CHECK(joined(clean_flags("-Xlog: gc*, gc+age=trace: stdout: uptime -Xmx20m").flags) ==
        "-Xlog:gc*,gc+age=trace:stdout:uptime|-Xmx20m");
  CHECK(joined(clean_flags(Words{"-Xloggc:my logs/gc.log -Xmx20m"}).flags) == "-Xloggc:my logs/gc.log|-Xmx20m");
}

TEST_CASE("what a real JVM accepts is left as it is") {
  for (const std::string flag :
       {"-Xloggc:gc-Xmx20m.log", "-Xloggc:/tmp/my logs/日志（1）、a，b.log",
        "-Xlog:gc*,safepoint:file=\"a:b.log\":time,tags", "-Xlog:gc:日志，一.log",
        "-Xloggc:Ann’s #1/students' logs/gc.log", "-XX:OnOutOfMemoryError=kill -9 %p; echo done", "-Dlist=a,b;c -d",
        "-Dchild.opts=-Xms1g -XX:+UseG1GC", "-XX:HeapDumpPath=2024/a,b", "-agentlib:jdwp=transport=dt_socket,server=y",
        "-XX:MaxRAMPercentage=75.0", "-Xlog", "-version"}) {
    const PastedFlags read = clean_flags(Words{flag, "testgc"});
    CHECK(joined(read.flags) == flag);
    CHECK(joined(read.others) == "testgc");
    CHECK_FALSE(read.mended);
  }
  const PastedFlags read =
      clean_flags(Words{"-cp", "a.jar;b.jar", "--add-opens", "java.base/java.lang=ALL-UNNAMED", "testgc"});
  CHECK(read.flags.size() == 2);
  CHECK(joined(read.others) == "testgc");
  CHECK_FALSE(read.mended);
}

TEST_CASE("a scenario's name is never mended") {
  for (const std::string name : {"-", "课程、第一课 -Xmx20m.yaml", "20m.yaml", "java", "vm.yaml", "m.yaml",
                                 "a,b;c.yaml", "=.yaml", "#1.yaml", "^a.yaml", "bin/java"}) {
    for (const std::string flag : {"-Xmx20m", "-XX:+UseG1GC", "-XX:SurvivorRatio=8", "-Xlog:gc"}) {
      const PastedFlags read = clean_flags(Words{flag, name});
      CHECK(joined(read.flags) == flag);
      CHECK(joined(read.others) == name);
    }
  }
  CHECK(joined(clean_flags(Words{"-", "-Xmx20m"}).others) == "-");
  CHECK(joined(clean_flags(Words{"java -Xmx20m testgc"}).others) == "testgc");
}

TEST_CASE("any text gives flags that begin with a dash") {
  const Words pieces{"-",       "–",  "XX",    ":",       "：", "=",  "+",    " ",  "Xmx",  "20",
                     "m",       "、", "Xlog:", "Xloggc:", "D",  "cp", "java", "\"", "\xff", "\xe2\x80",
                     "VM Args", "\\", "#",     "\n",      "'",  "“",  "rem ", "=-X"};
  Random random{1};
  for (int round = 0; round < 3000; ++round) {
    Words words(1 + random.below(3));
    for (int i = 0; i < 10; ++i) words[random.below(words.size())] += pieces[random.below(pieces.size())];
    for (const std::string& flag : clean_flags(words).flags) REQUIRE(flag.starts_with('-'));
  }
}
