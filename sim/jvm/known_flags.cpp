#include "sim/jvm/known_flags.h"

#include <algorithm>

#include "sim/base/embedded.h"

namespace gcsim {
namespace {

constexpr PerJdk<bool> only_8{true, false, false, false};
constexpr PerJdk<bool> from_11{false, true, true, true};

using enum LauncherOption::Form;

// clang-format off
constexpr LauncherOption launcher_options[] = {
    {"-server"}, {"-client"}, {"-Xint"}, {"-Xcomp"}, {"-Xmixed"}, {"-Xbatch"}, {"-Xrs"}, {"-Xdebug"}, {"-Xdiag"},
    {"-Xfuture"}, {"-Xnoagent"}, {"-noverify"}, {"-esa"}, {"-dsa"}, {"-ea"}, {"-da"}, {"-verbose"},
    {"-version"}, {"-showversion"}, {"-d64", exact, Bearing::none, only_8},
    {"-D", prefix}, {"-ea:", prefix}, {"-da:", prefix}, {"-enableassertions", prefix}, {"-disableassertions", prefix},
    {"-enablesystemassertions"}, {"-disablesystemassertions"}, {"-verbose:", prefix}, {"-splash:", prefix},
    {"-javaagent:", prefix}, {"-agentlib:", prefix}, {"-agentpath:", prefix}, {"-Xrun", prefix}, {"-Xverify", prefix},
    {"-Xbootclasspath", prefix}, {"-Xcheck:", prefix}, {"-XshowSettings", prefix},
    {"-cp", with_value}, {"-classpath", with_value},
    {"--class-path", with_value, Bearing::none, from_11}, {"--module-path", with_value, Bearing::none, from_11},
    {"--add-modules", with_value, Bearing::none, from_11}, {"--add-opens", with_value, Bearing::none, from_11},
    {"--add-exports", with_value, Bearing::none, from_11}, {"--add-reads", with_value, Bearing::none, from_11},
    {"--illegal-access=", prefix, Bearing::none, from_11}, {"--enable-preview", exact, Bearing::none, from_11},
    {"-Xshare:", prefix, Bearing::gc}, {"-Xnoclassgc", exact, Bearing::gc},
};
// clang-format on

std::string_view take(std::string_view& text, char delimiter) {
  text.remove_prefix(std::min(text.find_first_not_of(delimiter), text.size()));
  const std::string_view taken = text.substr(0, text.find(delimiter));
  text.remove_prefix(taken.size());
  return taken;
}

KnownFlag read_heading(std::string_view line) {
  KnownFlag flag;
  const std::string_view bearing = take(line, ' ');
  flag.bearing = bearing == "gc" ? Bearing::gc : bearing == "collector" ? Bearing::collector : Bearing::none;
  const std::string_view type = take(line, ' ');
  if (type == "signed") flag.type = FlagType::intx;
  if (type == "unsigned") flag.type = FlagType::uintx;
  if (type == "real") flag.type = FlagType::real;
  if (type == "text") flag.type = FlagType::text;
  for (std::string_view& status : flag.statuses) status = take(line, ' ');
  return flag;
}

template <class Visit>
void for_each_known_flag(Visit visit) {
  std::string_view text = *embedded_text("sim/jvm/jdk_flags.txt");
  KnownFlag flag;
  for (std::string_view line; !(line = take(text, '\n')).empty();) {
    if (line.starts_with('#')) continue;
    if (!line.starts_with(' ')) {
      flag = read_heading(line);
      continue;
    }
    while (!(flag.name = take(line, ' ')).empty()) visit(flag);
  }
}

}  // namespace

FlagStatus::Kind KnownFlag::status(Jdk jdk) const {
  const std::string_view word = statuses[static_cast<std::size_t>(jdk)];
  if (word == "ok") return FlagStatus::ok;
  if (word == "experimental") return FlagStatus::experimental;
  if (word == "diagnostic") return FlagStatus::diagnostic;
  if (word.starts_with("deprecated")) return FlagStatus::deprecated;
  return word.starts_with("ignored") ? FlagStatus::ignored : FlagStatus::unknown;
}

std::string_view KnownFlag::since(Jdk jdk) const {
  const std::string_view word = statuses[static_cast<std::size_t>(jdk)];
  return word.substr(word.find(':') + 1);
}

std::vector<KnownFlag> known_flags() {
  std::vector<KnownFlag> all;
  for_each_known_flag([&](const KnownFlag& flag) { all.push_back(flag); });
  return all;
}

std::optional<KnownFlag> find_known_flag(std::string_view name) {
  std::optional<KnownFlag> found;
  for_each_known_flag([&](const KnownFlag& flag) {
    if (flag.name == name) found = flag;
  });
  return found;
}

const LauncherOption* find_launcher_option(std::string_view argument) {
  for (const LauncherOption& option : launcher_options) {
    if (!argument.starts_with(option.name)) continue;
    const std::string_view rest = argument.substr(option.name.size());
    if (rest.empty() || option.form == prefix) return &option;
    if (option.form == with_value && (rest[0] == ' ' || rest[0] == '=')) return &option;
  }
  return nullptr;
}

}  // namespace gcsim
