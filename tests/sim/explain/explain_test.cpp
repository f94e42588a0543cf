#include <algorithm>

#include "sim/base/errors.h"
#include "sim/explain/narrator.h"
#include "tests/sim/explain/explained.h"
#include "tests/support/shell.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

const Request serial{.collector = "serial"};

std::size_t occurrences(const Explained& told, std::string_view words) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = told.text.find(words, at)) != std::string::npos; ++at) ++count;
  return count;
}

}  // namespace

TEST_CASE("a sentence takes words, counts with their nouns, and parts that depend on figures") {
  CollectorDescriptor own{.choice = {.name = "own"}};
  own.sentences = {"a = {n|page|pages} of {s} ({s:exact}).{@b if n>1} {x}\nb = \" Many.\"\nc = Only English.",
                   "b = 很多。"};
  const Catalogue english{Language::english, &own};
  CHECK(english.say("a", {words::number("n", 1), words::size("s", 2048)}) == "1 page of 2K (2048). {x}");
  CHECK(english.say("a", {words::number("n", 2), words::size("s", 100)}) == "2 pages of 100B (100). Many. {x}");
  const Catalogue chinese{Language::chinese, &own};
  CHECK(chinese.say("b") == "很多。");
  CHECK(chinese.say("c") == "Only English.");
  CHECK(parse_language("zh_CN.UTF-8") == Language::chinese);
  CHECK_THROWS_AS(parse_language("fr"), UserError);
}

TEST_CASE("a rule without a sentence is told by its figures, and a close one says so") {
  using namespace figures;
  const Scenario scenario = own_scenario("overflow");
  const Setup setup = set_up(serial, scenario, builtin_collectors());
  CollectorDescriptor own{.choice = {.name = "own"}};
  const Narrator bare{Language::english, setup.config, own, scenario};
  const Reasoning wide = bare.tell(Decision{"nursery_is_full", bytes("wanted", MB) > bytes("room", 4 * MB)});
  CHECK(wide.sentence == "Rule: nursery is full? No. [wanted 1024K <= room 4096K]");
  CHECK(wide.close.empty());

  own.sentences.english = "nursery_is_full.yes = {wanted} do not fit in {room}.\nnursery_is_full.flag = Try -Xmn.";
  const Narrator worded{Language::english, setup.config, own, scenario};
  const Reasoning near = worded.tell(Decision{"nursery_is_full", bytes("wanted", MB + 16) > bytes("room", MB)});
  CHECK(near.sentence == "1048592B do not fit in 1048576B.");
  CHECK(Explained{near.close}.says("only 16B apart"));
  CHECK(near.flag == "Try -Xmn.");
}

TEST_CASE("a pause is told under its line, with the step that caused it and the heap before and after") {
  const Explained told = explain(serial, recorded_scenario("eden-overflow"));
  CHECK(told.says("secs] \n│ GC 0: young collection, at line 11: new: byte[4M]\n"));
  CHECK(told.has_line({"│   old ", "░", " 0K/10240K", "█", "6144K/10240K"}));
  CHECK(told.text.find("» Eden has no room") < told.text.find("[GC ("));
  CHECK(explain({.jdk = Jdk::v11}, recorded_scenario("humongous")).has_line({"│   after ", "HH"}));
}

TEST_CASE("a long run explains what is new, and sums up the rest") {
  const Scenario scenario = recorded_scenario("steady-service");
  const std::size_t pauses = run_unverified(serial, scenario.path).count(PauseKind::young);
  const Explained told = explain(serial, scenario);
  CHECK(occurrences(told, "stood still for") < 10);
  CHECK(told.between("In all", "\n\n").has_line({"×  young collection (Allocation Failure)", "the longest"}));
  CHECK(told.says("Then, in the same pause: full collection"));
  CHECK(occurrences(explain(serial, scenario, {.explains_all = true}), "stood still for") == pauses);
}

TEST_CASE("--gc tells one collection with its phases and objects") {
  for (const CollectorOnJdk& collector : collectors_named("serial parallel cms g1")) {
    const Explained told = explain(collector.request(), own_scenario("crowded-survivors"), {.gc = 1});
    INFO(collector.name(), "\n", told.text);
    CHECK(occurrences(told, "│ GC ") == 1);
    CHECK(told.says("│ GC 1: young collection"));
    CHECK(told.says("`kept[]`"));
    CHECK_FALSE(told.log().empty());
    CHECK_FALSE(told.says("GC(0)"));
  }
  const Explained cycle = explain({.jdk = Jdk::v17, .collector = "zgc"}, own_scenario("two-holders"), {.gc = 1});
  CHECK(cycle.has_line({"GC(1) Garbage Collection (System.gc())", "%)->"}));
  CHECK(cycle.says("GC 1: Concurrent Mark, while the program runs"));
  CHECK_FALSE(cycle.says("GC(0)"));
  CHECK_THROWS_WITH(explain(serial, recorded_scenario("old-to-young"), {.gc = 9}), doctest::Contains("0 to 3"));
}

TEST_CASE("--follow tells one life") {
  const Scenario scenario = recorded_scenario("tenuring-threshold");
  const Explained told = explain(serial, scenario, {.follow = "kept"});
  CHECK(told.says("Allocated in eden: `kept`"));
  CHECK(told.between("GC 2:", "GC 3:").says("Its age is now 3"));
  CHECK(told.between("GC 3:", "GC 4:").says("Moved into old"));
  CHECK_FALSE(told.says("GC 5:"));
  CHECK_THROWS_WITH(explain(serial, scenario, {.follow = "kpet"}), doctest::Contains("Did you mean 'kept'?"));
}

TEST_CASE("--follow finds what each 'add' puts in a list or cache, and keeps quiet while a list grows") {
  for (const std::string collection : {"{list: all}", "{cache: all, slots: 900}"}) {
    const Scenario scenario = parse_scenario("steps:\n- " + collection + R"(
- {new: 8, as: first}
- {new: 8, as: later}
- {add: first, into: all}
- {repeat: 9, steps: [{add: first, into: all}]}
- {repeat: 1, steps: [{add: later, into: all}]}
- {new: 8, count: 500, into: all}
)",
                                             "s.yaml");
    const Explained told = explain(serial, scenario, {.follow = "all[]"});
    CHECK(told.has_line({"[0]` now refers to `first`"}));
    CHECK(told.has_line({"[10]` now refers to `later`"}));
    CHECK_FALSE(told.between("line 7:", "The end of main").says("refers to `first`"));
  }
}

TEST_CASE("in Chinese, the scenario's own words are too") {
  const Explained told = explain(serial, own_scenario("finalizer"), {.language = Language::chinese});
  CHECK(told.says("对象活过了第一次收集"));
  CHECK(told.says("» 现在没有东西持有它们了。"));
  CHECK(told.says("GC 0：整堆收集，位于第 12 行：gc"));
  CHECK_FALSE(told.says(" and "));
}

TEST_CASE("lines keep to the width, and a scenario's text stays inside the margin") {
  const Margin narrow{.width = 40};
  std::string long_text;
  for (int i = 0; i < 9; ++i) long_text += "新生代收集会暂停程序，some words. ";
  const std::string wrapped = narrow.bullet(long_text + "\x1b[2J\n[GC fake]");
  for (const std::string_view line : split(trimmed(wrapped), '\n')) {
    CHECK((line.empty() || line.starts_with(Margin::mark)));
    CHECK(display_width(line) <= 40);
  }
  CHECK(wrapped.find('\x1b') == std::string::npos);
}

TEST_CASE("the command colours only when asked or on a terminal, and writes no file") {
  const Shell shell;
  CHECK_FALSE(shell.run("gcsim explain eden-overflow").printed("\x1b["));
  CHECK(shell.run("gcsim explain --color always eden-overflow").printed("\x1b["));
  CHECK(shell.run("gcsim explain -XX:+UseSerialGC -Xloggc:gc.log eden-overflow").printed("[GC (Allocation Failure)"));
  CHECK(shell.run("ls").out.empty());
  CHECK(shell.run("gcsim explain -Xmx8m eden-overflow").status == 1);
  CHECK(shell.run("gcsim explain --gc 0 --follow a eden-overflow").status == 2);
}

TEST_CASE("a broken barrier ends in the story of the lost object, in a plain run too") {
  const Shell shell;
  shell.write("lost.yaml", own_scenario("old-holder").source);
  for (const std::string collector : {"serial", "parallel", "cms", "g1"}) {
    const Shell::Result plain = shell.run("gcsim --break cards --collector " + collector + " lost.yaml");
    INFO(collector, plain.err);
    CHECK(plain.status == 1);
    CHECK(plain.said("A live object was lost: `box.item` (byte[], line 8)"));
    CHECK(plain.said("stored it in `box.item`, at line 8"));
    CHECK(plain.said("The cards barrier was switched off"));
  }
  const Shell::Result told = shell.run("gcsim explain --lang zh --break cards lost.yaml");
  CHECK(told.status == 1);
  CHECK(told.printed("一个存活的对象丢失了"));
}

TEST_CASE("the story tells an object that marking missed from one that has moved") {
  const auto story = [](const Request& request, const std::string& steps) {
    const Scenario scenario =
        parse_scenario("classes: {Box: {item: ref}}\nsteps:\n- {new: Box, as: box}\n" + steps, "lost");
    return Explained{
        story_of_lost_object(set_up(request, scenario, builtin_collectors()), scenario, {.margin = unwrapped})};
  };
  const Explained hidden = story(
      {.flags = {"-XX:+UseG1GC -Xms64m -Xmx64m -XX:InitiatingHeapOccupancyPercent=1"}, .broken_barrier = "satb"},
      "- {new: Box, as: box.item}\n- gc\n- new: 20M\n- {set: hidden, to: box.item}\n- drop: box.item\n- sleep: 50ms");
  CHECK(hidden.says("stored it in `hidden`, at line 7"));
  CHECK(hidden.says("never found the object, and freed it"));
  const Explained stale = story({.jdk = Jdk::v17, .flags = {"-XX:+UseZGC -Xmx64m"}, .broken_barrier = "load"},
                                "- {new: 100, as: box.item}\n- {new: 1K, count: 3000}\n- gc\n- {set: a, to: box.item}");
  CHECK(stale.says("has moved, and `box.item` still gave the program its old address"));
  CHECK_FALSE(stale.says("freed"));
}
