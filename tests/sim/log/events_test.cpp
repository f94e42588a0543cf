#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "sim/log/json_line.h"
#include "sim/log/text.h"
#include "sim/log/totals.h"
#include "tests/sim/log/support.h"
#include "tests/support/run.h"

namespace gcsim::testing {
namespace {

using Json = nlohmann::json;

std::vector<Json> read_events() {
  std::vector<Json> events;
  for (const std::string& line : lines_of(read_file("events"))) events.push_back(Json::parse(line));
  return events;
}

bool has_type(const Json& value, const Json& type) {
  if (type.is_array()) return std::ranges::any_of(type, [&](const Json& one) { return has_type(value, one); });
  return type == "integer" ? value.is_number_integer() : type == value.type_name();
}

/// Knows as much of JSON Schema as docs/events.schema.json uses.
bool conforms(const Json& value, const Json& rule, const Json& schema) {
  if (rule.is_boolean()) return rule;
  if (rule.contains("$ref"))
    return conforms(value, schema.at(Json::json_pointer{rule["$ref"].get<std::string>().substr(1)}), schema);
  if (rule.contains("const")) return value == rule["const"];
  if (rule.contains("enum")) return std::ranges::count(rule["enum"], value) > 0;
  if (!has_type(value, rule["type"]) || (rule.contains("minimum") && value < rule["minimum"])) return false;
  if (value.is_array())
    return std::ranges::all_of(value, [&](const Json& item) { return conforms(item, rule["items"], schema); });
  if (!value.is_object()) return true;
  for (const Json& name : rule.value("required", Json::array())) {
    if (!value.contains(name)) return false;
  }
  for (const auto& [name, field] : value.items()) {
    const bool is_named = rule.contains("properties") && rule["properties"].contains(name);
    if (!conforms(field, is_named ? rule["properties"][name] : rule.value("additionalProperties", Json(true)), schema))
      return false;
  }
  return true;
}

std::string text_of(const Json& span, const Lines& log) {
  REQUIRE(span.is_object());
  std::string text;
  for (std::size_t line = span["first_line"]; line <= span["last_line"]; ++line) text += log.at(line - 1) + '\n';
  return text;
}

TEST_CASE("every collector's events follow the schema, point at their lines and add up") {
  const Json schema = Json::parse(read_file("docs/events.schema.json"));
  for (const CollectorOnJdk& each : every_collector()) {
    INFO(each.name());
    const EmptyFolder folder;
    const Lines log = lines_of(run_with(each.request("-Xmx64m -Xms64m"), busy_scenario, {.events_file = "events"}).out);
    const std::vector<Json> events = read_events();
    std::vector<Nanos> pauses;
    for (const Json& event : events) {
      INFO(event);
      REQUIRE(conforms(event, schema["$defs"].at(event["type"].get<std::string>()), schema));
      if (event["type"] != "pause" || event.contains("inside")) continue;
      const Nanos duration = pauses.emplace_back(event["duration_ns"]);
      const std::string text = text_of(event["log"], log);
      REQUIRE((has(text, text::seconds(duration) + " secs") || has(text, text::millis(duration) + "ms") ||
               has(text, text::millis(duration) + " ms")));
    }
    const Json& totals = events.back();
    CHECK(events.front()["type"] == "run");
    CHECK(totals["pauses"]["count"] == pauses.size());
    CHECK(totals["pauses"]["total_ns"] == std::accumulate(pauses.begin(), pauses.end(), Nanos{0}));
    CHECK(totals["log_lines"] == log.size());
  }
}

TEST_CASE("a young pause that encloses a full one counts once, as full") {
  const std::string scenario = read_file("tests/fixtures/log_layouts/scenario.yaml");
  const EmptyFolder folder;
  run_serial(Jdk::v11, "", scenario, {.events_file = "events"});
  const Json totals = read_events().back();
  CHECK(totals["young"]["count"] == 1);
  CHECK(totals["full"]["count"] == 2);
  CHECK(totals["nested_pauses"] == 2);
}

TEST_CASE("line numbers follow a log through its rotation") {
  const EmptyFolder folder;
  run_serial(Jdk::v21, "-Xlog:gc*:gc.log::filecount=3,filesize=2k", busy_scenario, {.events_file = "events"});
  const std::vector<Json> events = read_events();
  std::map<int, Lines> parts;
  for (const Json& file : events.back()["log_files"]) parts[file["part"]] = lines_of(read_file(file["file"]));
  CHECK(parts.size() == 4);
  int found = 0;
  for (const Json& event : events) {
    if (event["type"] != "pause" || !parts.contains(event["log"]["first_part"])) continue;
    const auto line = [&](const std::string& end) {
      return parts.at(event["log"][end + "_part"]).at(event["log"][end + "_line"].get<std::size_t>() - 1);
    };
    CHECK(has(line("first"), "GC(" + event["id"].dump() + ") Pause "));
    CHECK(has(line("last"), "GC(" + event["id"].dump() + ") User="));
    ++found;
  }
  CHECK(found > 3);
}

TEST_CASE("a concurrent phase runs from its first line to its last") {
  const EmptyFolder folder;
  const std::string_view scenario = "steps: [gc, {sleep: 10s}]";
  const Request request{.flags = {"-XX:+UseConcMarkSweepGC -XX:+ExplicitGCInvokesConcurrent"}};
  const Lines log = lines_of(run_with(request, scenario, {.events_file = "events"}).out);
  const std::vector<Json> events = read_events();
  const auto sweep = std::ranges::find_if(events, [](const Json& event) {
    return event["type"] == "concurrent_phase" && has(event["name"].get<std::string>(), "sweep");
  });
  REQUIRE(sweep != events.end());
  CHECK(text_of((*sweep)["log"], log).starts_with("[CMS-concurrent-sweep-start]\n[CMS-concurrent-sweep: "));
  CHECK((*sweep)["cause"] == "CMS Initial Mark");
}

TEST_CASE("lines are counted after a filter has changed them") {
  struct Headless final : LogFilter {
    void write(std::string_view text, Output& out) override {
      if (++pieces > 40) out.write(text);
    }
    void annotate(Fields& record, Bytes /*from*/) const override { record.number("pieces", pieces); }
    int pieces = 0;
  } headless;
  const EmptyFolder folder;
  const Lines log =
      lines_of(run_serial(Jdk::v17, "-Xlog:gc", busy_scenario, {.events_file = "events", .filter = &headless}).out);
  for (const Json& event : read_events()) {
    if (event["type"] != "pause") continue;
    CHECK(event["log"].is_null() == (event["pieces"] <= 40));
    if (event["pieces"] > 40) CHECK(has(text_of(event["log"], log), "GC(" + event["id"].dump() + ")"));
  }
}

TEST_CASE("events on stdout have it to themselves") {
  const CapturedRun run =
      run_serial(Jdk::v8, "-XX:+PrintCommandLineFlags -XX:+PrintPromotionFailure -XX:+PrintGC -XX:PermSize=8m",
                 busy_scenario, {.events_file = "-"});
  const Lines log = lines_of(run.err);
  for (const std::string& line : lines_of(run.out)) {
    const Json event = Json::parse(line);
    if (event["type"] == "pause" && !event.contains("inside")) CHECK(has(text_of(event["log"], log), "GC ("));
    if (event["type"] == "totals") CHECK(event["log_lines"] == log.size());
  }
  CHECK(has(run.err, "nearly done"));
}

TEST_CASE("any text and number stay valid JSON") {
  JsonLine line;
  line.begin("test");
  line.text("name", "a\"b\\\n垃圾\xff");
  line.number("ratio", 0.1);
  line.number("infinite", std::numeric_limits<double>::infinity());
  CHECK(Json::parse(line.finish()) ==
        Json{{"type", "test"}, {"name", "a\"b\\\n垃圾\uFFFD"}, {"ratio", 0.1}, {"infinite", nullptr}});
}

TEST_CASE("a percentile is within 0.1% of the true one") {
  Durations durations;
  for (Nanos i = 1; i <= 100'000; ++i) durations.add(i * 997);
  CHECK(durations.percentile(99) >= 99'000 * 997);
  CHECK(durations.percentile(99) <= 99'099 * 997);
  CHECK(durations.percentile(100) == durations.longest);
}

}  // namespace
}  // namespace gcsim::testing
