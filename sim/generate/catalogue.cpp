#include "sim/generate/catalogue.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>

#include "sim/base/embedded.h"
#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/jvm/profile.h"

namespace gcsim {
namespace {

std::vector<std::string> list_of(const YAML::Node& node) {
  return node ? node.as<std::vector<std::string>>() : std::vector<std::string>{};
}

std::string text_for(const YAML::Node& node, Jdk jdk) {
  if (!node) return {};
  std::string text = node.Scalar();
  for (const auto& since : node) {
    if (since.first.as<int>() <= profile_of(jdk).feature) text = since.second.Scalar();
  }
  return text;
}

void add_entry(const YAML::Node& entry, CollectorDescriptors collectors, std::vector<RareEvent>& all) {
  const std::vector<std::string> jdks = list_of(entry["jdks"]);
  for (const std::string& name : list_of(entry["collectors"])) {
    const auto collector = std::ranges::find(collectors, name, [](const auto* one) { return one->choice.name; });
    for (const Jdk jdk : all_jdks) {
      if (collector == collectors.end() || !(*collector)->choice.exists[jdk]) continue;
      if (!jdks.empty() && std::ranges::count(jdks, std::to_string(profile_of(jdk).feature)) == 0) continue;
      const auto text = [&](const char* key) { return text_for(entry[key], jdk); };
      all.push_back({text("name"), text("about"), name, jdk, list_of(entry["workloads"]), text("flags"),
                     list_of(entry["when"]), text("text"), text("shown_by")});
    }
  }
}

}  // namespace

RareEvents::RareEvents(CollectorDescriptors collectors) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.ends_with("/rare_events.yaml")) continue;
    for (const auto& entry : YAML::Load(std::string{file.text})) add_entry(entry, collectors, all_);
  }
  // The entry that describes an event is its most typical.
  std::ranges::stable_sort(all_, {}, [](const RareEvent& event) { return std::pair{event.name, event.about.empty()}; });
}

std::vector<std::string_view> RareEvents::names() const {
  std::vector<std::string_view> names;
  for (const RareEvent& event : all_) {
    if (names.empty() || names.back() != event.name) names.emplace_back(event.name);
  }
  return names;
}

std::string RareEvents::known_name(std::string_view typed) const {
  std::string name = lower_case(trimmed(typed));
  std::ranges::replace_if(
      name, [](char c) { return c == '_' || c == ' '; }, '-');
  if (std::ranges::count(all_, name, &RareEvent::name) > 0) return name;
  throw UserError{
      fmt::format("There is no event '{}'.{} 'gcsim list events' shows them.", typed, did_you_mean(name, names()))};
}

std::string_view RareEvents::about(std::string_view name) const {
  return std::ranges::find(all_, name, &RareEvent::name)->about;
}

std::string RareEvents::whereabouts(std::string_view name) const {
  std::map<std::string_view, std::vector<int>> jdks_of;
  for (const RareEvent& event : all_) {
    if (event.name == name) jdks_of[event.collector].push_back(profile_of(event.jdk).feature);
  }
  std::map<std::vector<int>, std::vector<std::string_view>> groups;
  for (const auto& [collector, jdks] : jdks_of) groups[jdks].push_back(collector);
  std::vector<std::string> parts;
  parts.reserve(groups.size());
  for (const auto& [jdks, collectors] : groups) {
    parts.push_back(fmt::format("{} on JDK {}", fmt::join(collectors, ", "), fmt::join(jdks, " ")));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

const RareEvent* RareEvents::find(std::string_view name, std::string_view collector, Jdk jdk) const {
  const auto found = std::ranges::find_if(all_, [&](const RareEvent& event) {
    return event.name == name && event.collector == collector && event.jdk == jdk;
  });
  return found == all_.end() ? nullptr : &*found;
}

}  // namespace gcsim
