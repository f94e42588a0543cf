#include <doctest/doctest.h>

#include <string>

#include "sim/base/errors.h"
#include "sim/base/random.h"
#include "sim/scenario/java_export.h"
#include "sim/scenario/quantity.h"
#include "sim/scenario/scenario.h"

namespace gcsim {
namespace {

/// The Java program shows all that a scenario means.
std::string meaning(const std::string& text) { return java_program(parse_scenario(text, "s.yaml")); }

std::string refusal(const std::string& text) {
  try {
    parse_scenario(text, "s.yaml");
  } catch (const UserError& error) {
    return error.what();
  }
  return "accepted";
}

void check_refusal(const std::string& text, const std::string& position, const std::string& words) {
  const std::string message = refusal(text);
  INFO(text.substr(0, 300), "\n", message);
  CHECK(message.starts_with("s.yaml:" + position));
  CHECK(message.find(words) != std::string::npos);
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

const std::string clean =
    "steps:\n"
    "  - repeat: 3\n"
    "    steps:\n"
    "      - {new: \"byte[2M]\", as: a}\n"
    "      - sleep: 0ms..20ms\n"
    "  - gc\n";

TEST_CASE("sizes are read as people type them") {
  for (const char* text : {"2M", "2m", "2MB", "2 m", "2 MiB", "2048K", "2 * 1024 * 1024", "2*_1MB", "4M / 2", "1M + 1M",
                           "(3 - 1) * 1M", "2,097,152", "2_097_152", "2.0M"}) {
    CHECK_MESSAGE(parse_size(text) == 2 * MB, text);
  }
  CHECK(parse_size("1.5K") == 1536);
  CHECK(parse_size("7 / 2") == 3);
  for (const char* text : {"", "-1", "1M - 2M", "1.5", "1.000", "1,5M", "2X", "1 / 0", "(1", "1 2", "99999999T", "M"}) {
    CHECK_THROWS_AS_MESSAGE(parse_size(text), UserError, text);
  }
}

TEST_CASE("times, rates and shares") {
  CHECK(parse_duration("1h30m") == 5400 * second);
  CHECK(parse_duration("1.5 S") == 1500 * millisecond);
  CHECK(parse_duration("0") == 0);
  CHECK(parse_rate("200 MB/s") == 200 * MB);
  CHECK(parse_rate("60M/min") == MB);
  CHECK(parse_share("25%") == 0.25);
  CHECK(parse_share("0.1") == 0.1);
  CHECK_THROWS_AS(parse_duration("5"), UserError);
  CHECK_THROWS_AS(parse_duration("4000d"), UserError);
  CHECK_THROWS_AS(parse_rate("200M"), UserError);
  CHECK_THROWS_AS(parse_share("50"), UserError);
}

TEST_CASE("a file means the same however it was saved") {
  std::string crlf;
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : clean) crlf += c == '\n' ? "\r\n" : std::string{c};
  for (const char c : crlf) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& text :
       {crlf, little, big, "\xEF\xBB\xBF" + clean, "---\n" + clean + "---\n", "```yaml\n" + clean + "```"}) {
    CHECK(meaning(text) == meaning(clean));
  }
}

TEST_CASE("a file means the same however it was typed") {
  for (const char* text : {
           "steps:\n\t- repeat: 3\n\t  steps:\n\t\t- {new: \"byte[2M]\", as: a}\n\t\t- sleep:\t0ms..20ms\n\t- gc\n",
           "steps:\n\t- repeat: 3\n\t\tsteps:\n\t\t\t- {new: 2M, as: a}\n\t\t\t- sleep: 0ms..20ms\n\t- gc\n",
           "Steps:\n- REPEAT: 3\n  Steps:\n  - {New: 'Byte[2mb]', As: a}\n  - Sleep: 0..20 MS\n- GC\n",
           "steps：\n　－ repeat：３\n　  steps：\n　  - ｛new：“byte【2M】”，as：a｝\n　  - sleep：0ms..20ms\n　– "
           "gc\n",
           "steps:\n- repeat:3\n  steps: [{new:2 M,as:a},{sleep:0ms..20ms}]\n- gc:\n",
           R"({"steps":[{"repeat":3,"steps":[{"new":"2M","as":"a"},{"sleep":"0ms..20ms"}]},"gc"]})",
       }) {
    CHECK_MESSAGE(meaning(text) == meaning(clean), text);
  }
}

TEST_CASE("prose keeps its own punctuation") {
  const Scenario scenario = parse_scenario(
      "title：你好，世界：（一）\n"
      "about:\n  en: It's [so]\n  zh: >-\n    第一行，\n    “第二”：行\n"
      "flags: -XX：+UseG1GC -Xlog:gc\n"
      "steps:\n  - {say: 甲，\n     乙，丁。}\n  - say:\n      注意：丙\n  - {new: 1K, as: 数组}\n",
      "s");
  CHECK(scenario.title.english == "你好，世界：（一）");
  CHECK(scenario.about.english == "It's [so]");
  CHECK(scenario.about.in(true) == "第一行， “第二”：行");
  CHECK(scenario.flags == "-XX：+UseG1GC -Xlog:gc");
  CHECK(std::get<step::Say>(scenario.steps[0].action).text.english == "甲， 乙，丁。");
  CHECK(std::get<step::Say>(scenario.steps[1].action).text.english == "注意：丙");
  CHECK(scenario.variables[0].name == "数组");
}

TEST_CASE("a fault gives its line, its column, the cause and a fix") {
  check_refusal("steps:\n  - {new: byte[2M], as: a}\n", "2:11:", "Write \"byte[2M]\"");
  check_refusal("steps:\n  - {set: a.t[3].b, to: a}\n", "2:11:", "Write \"a.t[3].b\"");
  check_refusal("step:\n  - gc\n", "1:1:", "Did you mean 'steps'?");
  check_refusal("steps:\n  - {nwe: 2M, as: a}\n", "2:6:", "Did you mean 'new'?");
  check_refusal("steps:\n  - {new: 2M, cuont: 2}\n", "2:15:", "Did you mean 'count'?");
  check_refusal("steps:\n  - {new: 2M, as: 数组, depth: 2}\n", "2:23:", "not a key of a 'new' step");
  check_refusal("steps:\n  - new: 2M\n    NEW: 4M\n", "3:5:", "already stands in line 2");
  check_refusal("steps:\n  - new: 2M\n    sleep: 1ms\n", "3:5:", "one verb");
  check_refusal("steps:\n  - new: 2M\n  - as: a\n", "3:5:", "remove its dash");
  check_refusal("steps:\n  -new: 2M\n", "2:3:", "A space must follow the dash");
  check_refusal("steps:\n  - new: 2M\n      as: a\n", "3:", "Line up the keys");
  check_refusal("steps:\n  - {new: 2M\n", "2:5:", "is not closed");
  check_refusal("steps:\n  - say: \"Hello\n  - gc\n", "2:10:", "never closed");
  check_refusal("steps:\n  - {say: Hello, world}\n", "2:18:", "in quotes");
  check_refusal("steps:\n  - new: -2M\n", "2:10:", "negative");
  check_refusal("steps:\n  - new: 2G\n", "2:10:", "fewer than 2G");
  check_refusal("steps:\n  - new: 4K..1K\n", "2:10:", "backwards");
  check_refusal("steps:\n  - sleep: 5\n", "2:12:", "no unit");
  check_refusal("steps:\n  - new:\n  - gc\n", "2:5:", "no value");
  check_refusal("classes: {Node: {next: ref}}\nsteps:\n  - new: Nod\n", "3:10:", "Did you mean 'Node'?");
  check_refusal("steps:\n  - {new: 1K, as: kept}\n  - drop: kpet\n", "3:11:", "Did you mean 'kept'?");
  check_refusal("steps:\n  - {new: 1K, into: all}\n", "2:21:", "'list: all'");
  check_refusal("steps:\n  - scope: [{new: 1K, as: a}]\n  - {weak: a, as: w}\n", "3:12:", "inside a scope");
  check_refusal("steps:\n  - {rate: 1M/s, for: 1s, lifetimes: {1ms: 90%, 1s: 9%}}\n", "2:27:", "add up to 99%");
  check_refusal("steps: [gc]\n---\nsteps: [gc]\n", "3:1:", "second YAML document");
  check_refusal("title: \xD6\xD0\xCE\xC4\nsteps: [gc]\n", "1:8:", "Save the scenario as UTF-8");
  check_refusal("", "1:1:", "needs 'steps:'");
}

TEST_CASE("tabs are refused where their width would change the meaning") {
  check_refusal("steps:\n  - repeat: 2\n    steps:\n    - gc\n\t- gc\n", "5:1:", "ambiguous");
}

TEST_CASE("a store that must fail is refused before the run") {
  const std::string start = "classes: {A: {x: ref}, B: {y: ref}}\nsteps:\n  - {new: A, as: a}\n";
  check_refusal(start + "  - drop: a\n  - {new: 1K, as: a.x}\n", "5:19:", "'a' is null");
  check_refusal(start + "  - {new: 1K, as: a.y}\n", "4:19:", "no ref field 'y'");
  check_refusal(start + "  - {new: 'Object[2]', as: a}\n  - drop: a[2]\n", "5:11:", "has 2 slots");
  CHECK(refusal(start + "  - {chance: 0.5, then: [{new: B, as: a}]}\n  - {new: 1K, as: a.y}\n") == "accepted");
}

TEST_CASE("past a limit, a scenario is refused") {
  check_refusal("steps: " + repeated("[", 100'000), "1:", "Nesting is limited");
  check_refusal("steps:\n" + repeated("- ", 100'000) + "gc", "2:", "Nesting is limited");
  check_refusal(repeated("# comment\n", 900'000), " ", "limited to 8 MB");
  check_refusal("steps: &a [{scope: *a}]", "1:20:", "its own anchor");
  check_refusal("steps: [{threads: 5000, steps: [gc]}]", "1:19:", "at most 4096");
  std::string bomb = "steps:\n- scope: &a0 [gc]\n";
  for (int i = 1; i < 12; ++i)
    bomb += fmt::format("- scope: &a{} [{}]\n", i, repeated(fmt::format("{{scope: *a{}}},", i - 1), 9));
  check_refusal(bomb, "8:", "Aliases may stand for");
}

TEST_CASE("damaged scenarios are read or refused, and never crash") {
  const std::string marks = "{}[]:,-&*\"'# \n\t.|>?!%9";
  Random random{1};
  int refused = 0;
  for (const BuiltinScenario& builtin : builtin_scenarios()) {
    for (int round = 0; round < 30; ++round) {
      std::string text{builtin.text};
      for (int i = 0; i < 2; ++i) text[random.below(text.size())] = marks[random.below(marks.size())];
      const std::string message = refusal(text);
      CHECK((message == "accepted" || message.starts_with("s.yaml:")));
      refused += message == "accepted" ? 0 : 1;
    }
  }
  CHECK(refused > 0);
}

TEST_CASE("each built-in scenario loads by its own name") {
  for (const BuiltinScenario& builtin : builtin_scenarios()) {
    CHECK_MESSAGE(!load_scenario(builtin.name).title.english.empty(), builtin.name);
    int namesakes = 0;
    for (const BuiltinScenario& other : builtin_scenarios()) namesakes += other.name == builtin.name ? 1 : 0;
    CHECK_MESSAGE(namesakes == 1, builtin.name);
  }
  CHECK_THROWS_WITH(load_scenario("tsetgc"), doctest::Contains("Did you mean 'testgc'?"));
}

}  // namespace
}  // namespace gcsim
