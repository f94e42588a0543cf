#include "sim/jvm/flag_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "sim/jvm/flag_syntax.h"
#include "sim/jvm/log_flags.h"
#include "sim/jvm/profile.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

constexpr std::string_view introduction = R"(# Flags

These are the `-XX` flags that gcsim models. Write `-XX:+Name` or `-XX:-Name` for a `bool`, and `-XX:Name=value` for
the rest. [The command line](command-line.md) covers `-Xmx` and the like, and what becomes of other flags.

A default is the value before ergonomics; `-XX:+PrintFlagsFinal` shows what a run uses. An experimental flag needs
`-XX:+UnlockExperimentalVMOptions` before it, and a diagnostic one `-XX:+UnlockDiagnosticVMOptions`. A JDK that a row
does not name refuses the flag.

`gcsim list flags > docs/flags.md` writes this page from the flags' declarations.
)";

std::string default_of(const Flag& flag, Jdk jdk) {
  const FlagValue value = flag.initial[jdk];
  if (flag.type == FlagType::boolean) return value.bits ? "on" : "off";
  if (flag.type == FlagType::real) return fmt::format("{}", value.real);
  if (flag.type != FlagType::intx && flag.type != FlagType::int32 && value.bits >= flags::unlimited - 1)
    return "no limit";
  const bool counts_bytes = flag.type == FlagType::size || flag.type == FlagType::uint64;
  return counts_bytes && !flag.name.ends_with("PLABSize") ? size_text(value.bits) : value_text(flag.type, value);
}

std::string status_of(const Flag& flag, Jdk jdk) {
  constexpr std::string_view words[] = {"", "experimental", "diagnostic", "deprecated", "ignored"};
  return std::string{words[flag.status[jdk].kind]};
}

struct Group {
  std::string text;
  std::vector<int> jdks;
};

/// The JDKs that know the flag, grouped by what `describe` says.
std::vector<Group> grouped(const Flag& flag, std::string (*describe)(const Flag&, Jdk)) {
  std::vector<Group> groups;
  for (const Jdk jdk : all_jdks) {
    if (flag.status[jdk].kind == FlagStatus::unknown) continue;
    const std::string text = describe(flag, jdk);
    if (groups.empty() || groups.back().text != text) groups.push_back({text});
    groups.back().jdks.push_back(profile_of(jdk).feature);
  }
  return groups;
}

std::string defaults_cell(const Flag& flag) {
  const std::vector<Group> groups = grouped(flag, default_of);
  if (groups.size() == 1) return groups[0].text;
  std::vector<std::string> parts;
  for (const Group& group : groups) parts.push_back(fmt::format("{} in {}", group.text, fmt::join(group.jdks, ", ")));
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string jdks_cell(const Flag& flag) {
  std::vector<std::string> parts;
  for (const Group& group : grouped(flag, status_of)) {
    const std::string jdks =
        group.jdks.size() == all_jdks.size() ? "all" : fmt::format("{}", fmt::join(group.jdks, ", "));
    parts.push_back(group.text.empty() ? jdks : fmt::format("{} in {}", group.text, jdks));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string section(std::string_view heading, FlagList flags) {
  std::string text =
      fmt::format("\n## {}\n\n| flag | type | default | JDKs | meaning |\n|---|---|---|---|---|\n", heading);
  for (const Flag* flag : flags) {
    const std::string successor = flag->instead.empty() ? "" : fmt::format(" Its successor is `{}`.", flag->instead);
    text += fmt::format("| `{}` | {} | {} | {} | {}{} |\n", flag->name, type_name(flag->type, all_jdks.back()),
                        defaults_cell(*flag), jdks_cell(*flag), flag->help, successor);
  }
  return text;
}

std::string collector_section(const CollectorChoice& choice) {
  std::vector<const Flag*> own;
  const auto add = [&](const Flag* flag) {
    if (flag && !lists(own, flag->name) && !lists(flags::shared, flag->name)) own.push_back(flag);
  };
  std::ranges::for_each(std::array{choice.selected_by, choice.also_selected_by, choice.combines_with}, add);
  std::ranges::for_each(choice.flags, add);
  if (own.empty()) return "";
  const std::string flag = choice.selected_by ? fmt::format("`-XX:+{}` or ", choice.selected_by->name) : "";
  return section(fmt::format("{0}\n\nChosen with {1}`--collector {0}`.", choice.name, flag), own);
}

}  // namespace

std::string flag_page(const FlagTable& table) {
  std::string page{introduction};
  page += section("All collectors", flags::shared);
  page += section("Logging", flags::logging);
  for (const CollectorChoice* choice : table.collectors()) page += collector_section(*choice);
  return page;
}

}  // namespace gcsim
