#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/generate/catalogue.h"
#include "sim/generate/damage.h"
#include "sim/jvm/flag_page.h"
#include "sim/jvm/profile.h"
#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {
namespace {

void list_scenarios(CollectorDescriptors /*collectors*/) {
  std::vector<BuiltinScenario> builtins = builtin_scenarios();
  std::ranges::stable_sort(builtins, {}, &BuiltinScenario::group);
  std::optional<std::string_view> group;
  for (const BuiltinScenario& builtin : builtins) {
    if (builtin.group != group) {
      print(fmt::format("{}Scenarios{}{}\n", group ? "\n" : "", builtin.group.empty() ? "" : ": ", builtin.group));
    }
    group = builtin.group;
    print(fmt::format("  {:26} {}\n", builtin.name,
                      parse_scenario(builtin.text, std::string{builtin.name}).title.english));
  }
}

void list_collectors(CollectorDescriptors collectors) {
  print("Collectors (* marks the JDK's default)\n");
  for (const CollectorDescriptor* collector : collectors) {
    const CollectorChoice& choice = collector->choice;
    std::vector<std::string> jdks;
    for (const Jdk jdk : all_jdks) {
      if (choice.exists[jdk])
        jdks.push_back(fmt::format("{}{}", profile_of(jdk).feature, choice.is_default[jdk] ? "*" : ""));
    }
    const std::string how = choice.selected_by ? fmt::format("-XX:+{}", choice.selected_by->name) : "--collector";
    const std::string where = choice.selected_by ? fmt::format("JDK {}", fmt::join(jdks, " ")) : "textbook";
    print(fmt::format("  {:18} {:24} {:18} {}\n", choice.name, how, where, choice.summary));
  }
}

void list_events(CollectorDescriptors collectors) {
  print("Events, for gcsim generate --with\n");
  const RareEvents events{collectors};
  for (const std::string_view name : events.names()) {
    print(fmt::format("  {:31} {}\n  {:31} {}\n", name, events.whereabouts(name), "", events.about(name)));
  }
}

void list_damage(CollectorDescriptors /*collectors*/) {
  print("Damage, for gcsim generate --damage\n");
  for (const DamageKind& kind : damage_kinds) print(fmt::format("  {:18} {}\n", kind.name, kind.about));
}

void list_flags(CollectorDescriptors collectors) { print(flag_page(flag_table_of(collectors))); }

struct Section {
  std::string_view name;
  void (*print)(CollectorDescriptors);
  bool only_by_name = false;
};

constexpr Section sections[] = {
    {"scenarios", list_scenarios}, {"collectors", list_collectors}, {"events", list_events},
    {"damage", list_damage},       {"flags", list_flags, true},
};

std::vector<std::string_view> section_names() {
  std::vector<std::string_view> names;
  for (const Section& section : sections) names.push_back(section.name);
  return names;
}

int list(const Invocation& invocation) {
  const std::vector<std::string_view> names = section_names();
  std::vector<std::string_view> wanted{invocation.operands.begin(), invocation.operands.end()};
  for (const std::string_view name : wanted) {
    if (std::ranges::count(names, name) > 0) continue;
    throw UserError{fmt::format("There is no list of '{}'. The lists are {}.", name, fmt::join(names, ", "))};
  }
  for (const Section& section : sections) {
    if (invocation.operands.empty() && !section.only_by_name) wanted.push_back(section.name);
  }
  for (const std::string_view& name : wanted) {
    if (&name != wanted.data()) print("\n");
    std::ranges::find(sections, name, &Section::name)->print(invocation.collectors);
  }
  return 0;
}

}  // namespace

const Subcommand list_command{
    .name = "list",
    .operands = "[WHAT]",
    .summary = "the built-in scenarios, collectors and events",
    .examples = "gcsim list\ngcsim list collectors\ngcsim list flags",
    .simulates = false,
    .operand_names = section_names,
    .run = list,
};

}  // namespace gcsim::cli
