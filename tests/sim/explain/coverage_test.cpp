// What holds for every scenario under every collector.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/embedded.h"
#include "sim/explain/line_reader.h"
#include "sim/explain/narrator.h"
#include "sim/run/simulation.h"
#include "tests/sim/explain/explained.h"

using namespace gcsim;
using namespace gcsim::testing;

namespace {

std::vector<Scenario> many_scenarios() {
  std::vector<Scenario> scenarios;
  for (const auto* name : {"large-array", "crowded-survivors", "overflow", "tlab-pretenure", "two-holders", "no-piece",
                           "classes", "half-full", "finalizer", "old-holder"}) {
    scenarios.push_back(own_scenario(name));
  }
  for (const auto* name : {"class-loading", "default-sizing", "dynamic-age", "eden-overflow", "fragmentation",
                           "grow-and-shrink", "humongous", "larger-than-eden", "leak", "old-to-young", "pretenure",
                           "promotion-guarantee", "random-cache", "reference-strengths", "slow-leak", "steady-service",
                           "tenuring-threshold", "thirty-three-arrays", "unreachable-cycle"}) {
    scenarios.push_back(recorded_scenario(name));
  }
  return scenarios;
}

Request brief_request(const CollectorOnJdk& collector, const std::string& flags = "") {
  Request request = roomy_request(collector, flags);
  request.until = 400 * millisecond;
  return request;
}

bool has_chinese(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0xE4 && byte <= 0xE9; });
}

/// Has each kind of event told once in both languages, and keeps the keys whose sentences are missing or unfinished.
class Proofreader : public Listener {
 public:
  Proofreader(const Setup& setup, const Scenario& scenario, std::set<std::string>& faults)
      : english_{Language::english, setup.config, *setup.collector, scenario},
        chinese_{Language::chinese, setup.config, *setup.collector, scenario},
        faults_{faults} {}

  using Listener::on;
  bool watches_objects() const override { return actions_ < 30'000; }
  void on(const RunStarted& run) override {
    english_.begin(run);
    chinese_.begin(run);
  }
  void on(const Decision& decision) override {
    read({sentence_key(decision)}, [&](const Narrator& narrator) {
      const Reasoning told = narrator.tell(decision);
      return told.sentence + told.close + told.flag;
    });
  }
  void on(const PauseBegan& begun) override {
    const PauseRecord& pause = begun.pause;
    if (!pause.name.empty())
      read({fmt::format("pause.{}", pause.name)}, [&](const Narrator& each) { return each.purpose(pause); });
    if (pause.cause.name.empty()) return;
    read({fmt::format("cause.{}", pause.cause.name)}, [&](const Narrator& each) { return each.cause(pause.cause); });
  }
  void on(const PhaseBegan& begun) override {
    read({fmt::format("phase.{}", begun.phase.name)}, [&](const Narrator& each) { return each.purpose(begun.phase); });
  }
  void on(const OutOfMemoryThrown& error) override {
    read({"oom.asked"}, [&](const Narrator& each) { return each.tell(error); });
  }
  void on(const ObjectAction& action) override {
    ++actions_;
    if (action.why.empty() || !reasons_.insert(action.why).second) return;
    read({fmt::format("why.{}", action.why), std::string{action.why}},
         [&](const Narrator& each) { return each.tell(action); });
  }

 private:
  template <class Tell>
  void read(const std::vector<std::string>& keys, Tell tell) {
    if (!seen_.insert(keys[0]).second) return;
    const auto key =
        std::ranges::find_if(keys, [&](const std::string& each) { return english_.catalogue().has(each); });
    const bool is_whole = key != keys.end() && has_chinese(chinese_.catalogue().say(*key)) &&
                          (tell(english_) + tell(chinese_)).find('{') == std::string::npos;
    if (!is_whole) faults_.insert(keys[0]);
  }

  Narrator english_;
  Narrator chinese_;
  std::set<std::string>& faults_;
  std::set<std::string> seen_;
  std::set<std::string_view> reasons_;
  std::uint64_t actions_ = 0;
};

std::set<std::string_view> placeholders(std::string_view text) {
  std::set<std::string_view> names;
  for (const std::string_view piece : split(text, '{')) {
    if (piece.data() != text.data() && !piece.starts_with('@'))
      names.insert(piece.substr(0, piece.find_first_of("}|:")));
  }
  return names;
}

std::map<std::string_view, std::string_view> entries_of(std::string_view file) {
  std::map<std::string_view, std::string_view> entries;
  for (const std::string_view line : data_lines(file)) {
    INFO(std::string{line});
    CHECK(entries.emplace(trimmed(line.substr(0, line.find('='))), line.substr(line.find('='))).second);
  }
  return entries;
}

}  // namespace

TEST_CASE("removing the explanations leaves exactly the plain run's log") {
  for (const Scenario& scenario : many_scenarios()) {
    for (const CollectorOnJdk& collector : every_collector()) {
      INFO(scenario.name, " under ", collector.name());
      const Request request = brief_request(collector);
      const Explained told = explain(request, scenario);
      CHECK((told.log() == run_captured(request, scenario, builtin_collectors()).out));
      for (const std::string_view line : split(told.text, '\n')) {
        const bool quotes_scenario = line.find("line ") != std::string_view::npos;
        if (line.starts_with(Margin::mark) && !quotes_scenario && line.find('{') != std::string_view::npos)
          FAIL_CHECK(std::string{line});
      }
    }
  }
}

TEST_CASE("so it does where JDK 8 writes one line in pieces") {
  const std::string flags =
      "-XX:+PrintGCDetails -XX:+PrintTenuringDistribution -XX:+PrintHeapAtGC -XX:+PrintReferenceGC "
      "-XX:+PrintGCApplicationStoppedTime -XX:+PrintGCApplicationConcurrentTime -XX:+PrintGCDateStamps";
  for (const Scenario& scenario :
       {recorded_scenario("leak"), recorded_scenario("fragmentation"), own_scenario("finalizer")}) {
    for (const CollectorOnJdk& collector : collectors_named("serial parnew parallel cms g1")) {
      if (collector.jdk != Jdk::v8) continue;
      INFO(scenario.name, " under ", collector.name());
      const Request request = brief_request(collector, flags);
      const Explained told = explain(request, scenario, {.language = Language::chinese, .explains_all = true});
      CHECK((told.log() == run_captured(request, scenario, builtin_collectors()).out));
    }
  }
}

TEST_CASE("every event has a finished sentence in both languages") {
  std::set<std::string> faults;
  for (const Scenario& scenario : many_scenarios()) {
    for (const CollectorOnJdk& collector : every_collector()) {
      const Setup setup = set_up(brief_request(collector), scenario, builtin_collectors());
      Proofreader reader{setup, scenario, faults};
      simulate(setup.config, *setup.collector, scenario, std::array<Listener*, 1>{&reader});
    }
  }
  for (const std::string& key : faults) FAIL_CHECK("missing or unfinished: ", key);
}

TEST_CASE("each English text has a Chinese one with the same figures") {
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.ends_with(".en.txt")) continue;
    const std::string twin = std::string{file.path.substr(0, file.path.size() - 7)} + ".zh.txt";
    REQUIRE(embedded_text(twin));
    const auto chinese = entries_of(*embedded_text(twin));
    for (const auto& [key, text] : entries_of(file.text)) {
      const std::string entry{key};
      INFO(twin, ": ", entry);
      CHECK((chinese.contains(key) && placeholders(chinese.at(key)) == placeholders(text)));
    }
  }
}

TEST_CASE("every collector, barrier and pattern of a log line has its words") {
  for (const CollectorDescriptor* collector : builtin_collectors()) {
    const Catalogue catalogue{Language::chinese, collector};
    INFO(std::string{collector->choice.name});
    CHECK(has_chinese(catalogue.say(fmt::format("collector.{}", collector->choice.name))));
    for (const std::string_view barrier : collector->choice.barriers)
      CHECK(has_chinese(catalogue.say(fmt::format("break.{}", barrier))));
  }
  const Catalogue catalogue{Language::chinese};
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.ends_with("/lines.txt")) continue;
    for (const std::string_view line : data_lines(file.text)) {
      INFO(std::string{line});
      CHECK(has_chinese(catalogue.say(fmt::format("label.{}", split(line.substr(line.find(" => ") + 4), ' ')[0]))));
    }
  }
}
