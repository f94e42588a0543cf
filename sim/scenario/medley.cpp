#include "sim/scenario/medley.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>

#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/scenario/quantity.h"
#include "sim/scenario/scenario.h"

namespace gcsim {
namespace {

constexpr std::size_t most_parts = 100;

std::uint32_t parse_percent(std::string_view text) {
  std::uint32_t percent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), percent);
  if (error == std::errc{} && percent > 0 && text.substr(end - text.data()) == "%") return percent;
  throw UserError{fmt::format("After @ comes a whole percentage, such as 400%, not '{}'.", text)};
}

void scale_rates(YAML::Node node, std::uint32_t percent) {
  const YAML::Node& keys = node;
  if (node.IsMap() && keys["rate"]) {
    for (const char* key : {"rate", "to"}) {
      if (keys[key]) node[key] = fmt::format("{}/s", parse_rate(keys[key].Scalar()) * percent / 100);
    }
  }
  for (const auto& child : node) scale_rates(node.IsMap() ? child.second : YAML::Node{child}, percent);
}

/// A part that could go on for ever would leave the others no turn.
void end_loops(YAML::Node node) {
  if (node.IsMap()) node.remove("extendable");
  for (const auto& child : node) end_loops(node.IsMap() ? child.second : YAML::Node{child});
}

/// The first part's defaults hold for all.
YAML::Node in_turn(const std::vector<YAML::Node>& parts, std::string_view title) {
  YAML::Node whole;
  whole["title"] = std::string{title};
  for (const char* key : {"jdk", "flags", "seed"}) {
    if (parts[0][key]) whole[key] = parts[0][key];
  }
  YAML::Node loop;
  loop["repeat"] = 1;
  loop["extendable"] = true;
  for (const YAML::Node& part : parts) {
    for (const auto& type : part["classes"]) whole["classes"][type.first.Scalar()] = type.second;
    YAML::Node frame;
    frame["scope"] = part["steps"];
    end_loops(frame);
    loop["steps"].push_back(frame);
  }
  whole["steps"].push_back(loop);
  return whole;
}

}  // namespace

std::optional<std::string> medley(std::string_view names) {
  const std::size_t at = names.find('@');
  const std::vector<BuiltinScenario> builtins = builtin_scenarios();
  std::vector<YAML::Node> parts;
  for (const std::string_view name : split(names.substr(0, at), '+')) {
    const auto builtin = std::ranges::find(builtins, lower_case(name), &BuiltinScenario::name);
    if (builtin == builtins.end()) return std::nullopt;
    if (parts.size() == most_parts) throw UserError{fmt::format("At most {} scenarios can be joined.", most_parts)};
    parts.push_back(YAML::Load(std::string{builtin->text}));
  }
  const YAML::Node whole = parts.size() == 1 ? parts[0] : in_turn(parts, names);
  if (at != std::string_view::npos) scale_rates(whole["steps"], parse_percent(names.substr(at + 1)));
  return YAML::Dump(whole) + '\n';
}

}  // namespace gcsim
