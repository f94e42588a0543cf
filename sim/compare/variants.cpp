#include "sim/compare/variants.h"

#include <algorithm>
#include <functional>

#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/jvm/profile.h"

namespace gcsim {
namespace {

struct Choice {
  std::string label;
  std::function<void(Request&)> apply;
};
using Axis = std::vector<Choice>;

std::string jvm_flag(std::string_view name, std::string_view value) {
  const std::string word = lower_case(value);
  if (name == "Xms" || name == "Xmx" || name == "Xmn") return fmt::format("-{}{}", name, value);
  if (word == "on" || word == "true" || word == "+") return fmt::format("-XX:+{}", name);
  if (word == "off" || word == "false" || word == "-") return fmt::format("-XX:-{}", name);
  return fmt::format("-XX:{}={}", name, value);
}

std::string_view flag_named_in(std::string_view text) {
  std::string_view name = trimmed(text.substr(0, text.find('=')));
  for (const std::string_view prefix : {"-", "XX:"}) name.remove_prefix(name.starts_with(prefix) ? prefix.size() : 0);
  return name;
}

Axis axis_of_flag(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw UserError{
        fmt::format("--vary: '{}' has no values. Write NewRatio=1,2,3 or Xmx=64m,128m or UseTLAB=on,off.", text)};
  }
  const std::string_view name = flag_named_in(text);
  Axis axis;
  for (const std::string_view part : split(text.substr(equals + 1), ',')) {
    const std::string_view value = trimmed(part);
    if (value.empty()) throw UserError{fmt::format("--vary: '{}' has an empty value. Remove the spare comma.", text)};
    axis.push_back({fmt::format("{}={}", name, value),
                    [flag = jvm_flag(name, value)](Request& request) { request.flags.push_back(flag); }});
  }
  return axis;
}

Axis axis_of_jdks(const std::vector<std::string>& names) {
  Axis axis;
  for (const std::string& name : names) {
    const Jdk jdk = parse_jdk(name);
    axis.push_back({fmt::format("JDK {}", profile_of(jdk).feature), [jdk](Request& request) { request.jdk = jdk; }});
  }
  return axis;
}

Axis axis_of_collectors(const std::vector<std::string>& names) {
  Axis axis;
  for (const std::string& name : names) axis.push_back({name, [name](Request& request) { request.collector = name; }});
  return axis;
}

std::vector<std::string> hotspot_collectors(Jdk jdk, CollectorDescriptors collectors) {
  std::vector<std::string> names;
  for (const CollectorDescriptor* collector : collectors) {
    if (collector->is_hotspots() && collector->choice.exists[jdk]) names.emplace_back(collector->choice.name);
  }
  return names;
}

bool chooses_collector(const Request& request, CollectorDescriptors collectors) {
  const auto is_given = [&](const CollectorDescriptor* collector) {
    return collector->is_hotspots() && std::ranges::any_of(request.flags, [&](const std::string& flag) {
             return flag.find(fmt::format("+{}", collector->choice.selected_by->name)) != std::string::npos;
           });
  };
  return !request.collector.empty() || std::ranges::any_of(collectors, is_given);
}

std::vector<Variant> crossed(const std::vector<Variant>& variants, const Axis& axis) {
  if (variants.size() * axis.size() > most_variants) {
    throw UserError{
        fmt::format("That is over {} variants, which is the limit. Vary fewer things at once.", most_variants)};
  }
  std::vector<Variant> result;
  for (const Variant& variant : variants) {
    for (const Choice& choice : axis) {
      result.push_back({variant.label + (variant.label.empty() ? "" : ", ") + choice.label, variant.request});
      choice.apply(result.back().request);
    }
  }
  return result;
}

}  // namespace

std::vector<Variant> variants_of(const Request& request, const Axes& axes, const Scenario& scenario,
                                 CollectorDescriptors collectors) {
  const bool varies_nothing = axes.jdks.empty() && axes.collectors.empty() && axes.varied_flags.empty();
  if ((varies_nothing || !axes.collectors.empty()) && chooses_collector(request, collectors)) {
    throw UserError{
        "A collector is chosen, so the collectors cannot be compared. Leave it out, or compare something "
        "else with --jdks 8,17 or --vary NewRatio=1,2."};
  }
  if (!axes.jdks.empty() && request.jdk) throw UserError{"Give either --jdk or --jdks."};
  const std::vector<std::string> names =
      varies_nothing ? hotspot_collectors(jdk_of(request, scenario), collectors) : axes.collectors;

  std::vector<Axis> all{axis_of_jdks(axes.jdks), axis_of_collectors(names)};
  for (const std::string& flag : axes.varied_flags) {
    if (std::ranges::count(axes.varied_flags, flag_named_in(flag), flag_named_in) > 1) {
      throw UserError{
          fmt::format("--vary: {} stands twice. List its values in one, with commas.", flag_named_in(flag))};
    }
    all.push_back(axis_of_flag(flag));
  }
  std::vector<Variant> variants{{"", request}};
  for (const Axis& axis : all) {
    if (!axis.empty()) variants = crossed(variants, axis);
  }
  return variants;
}

}  // namespace gcsim
