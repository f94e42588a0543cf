#include <doctest/doctest.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "sim/scenario/step_reader.h"

namespace gcsim {
namespace {

using Keys = std::set<std::string>;

nlohmann::json schema() { return nlohmann::json::parse(std::ifstream{"docs/scenario.schema.json"}); }

Keys keys_of(const nlohmann::json& object) {
  Keys keys;
  for (const auto& item : object["properties"].items()) keys.insert(item.key());
  return keys;
}

/// The reader lists what it takes when it meets something else.
Keys offered_for(const std::string& scenario) {
  std::string message;
  try {
    parse_scenario(scenario, "s");
  } catch (const UserError& error) {
    message = error.what();
  }
  message = message.substr(message.find("takes ") + 6);
  message = message.substr(0, std::min(message.find(", not"), message.find('.'))) + " ";
  Keys words;
  for (std::size_t start = 0, end; (end = message.find_first_of(", ", start)) != message.npos; start = end + 1) {
    words.insert(message.substr(start, end - start));
  }
  words.erase("");
  words.erase("or");
  return words;
}

TEST_CASE("the schema has the reader's keys, verbs and keywords") {
  const nlohmann::json published = schema();
  CHECK(keys_of(published) == offered_for("unknown: 1"));

  std::map<std::string, Keys> described;
  for (const nlohmann::json& step : published["$defs"]["step"]["anyOf"]) {
    if (!step.contains("required")) continue;
    const std::string verb = step["required"][0];
    described[verb] = keys_of(step);
    for (const auto& [key, value] : step["properties"].items()) {
      if (!value.contains("enum")) continue;
      Keys words;
      for (const nlohmann::json& word : value["enum"]) {
        if (word.is_string()) words.insert(word.get<std::string>());
      }
      CHECK(words == offered_for(fmt::format("steps: [{{{}{}: unknown}}]", key == verb ? "" : verb + ": a, ", key)));
    }
  }
  std::map<std::string, Keys> read;
  for (const StepReader::Verb& verb : StepReader::verbs()) {
    for (const std::string_view key : verb.keys) read[std::string{verb.keys.front()}].emplace(key);
  }
  CHECK(described == read);
}

}  // namespace
}  // namespace gcsim
