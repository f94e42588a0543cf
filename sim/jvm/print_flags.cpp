#include "sim/jvm/print_flags.h"

#include <fmt/core.h>

#include <map>

#include "sim/jvm/dialect.h"
#include "sim/jvm/flag_syntax.h"
#include "sim/jvm/flag_table.h"
#include "sim/jvm/profile.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

bool is_listed(const Flag& flag, const FlagValues& values, Jdk jdk) {
  switch (flag.status[jdk].kind) {
    case FlagStatus::experimental: return values.on(flags::UnlockExperimentalVMOptions);
    case FlagStatus::diagnostic: return values.on(flags::UnlockDiagnosticVMOptions);
    case FlagStatus::ignored:
    case FlagStatus::unknown: return false;
    default: return true;
  }
}

std::string category_of(const Flag& flag, Jdk jdk) {
  if (flag.status[jdk].kind == FlagStatus::experimental) return "{experimental}";
  if (flag.status[jdk].kind == FlagStatus::diagnostic) return "{diagnostic}";
  return fmt::format("{{{}}}", flag.category[jdk]);
}

std::string_view origin_of(const FlagValues::Setting* setting) {
  if (setting && setting->given) return setting->ergonomic ? "command line, ergonomic" : "command line";
  return setting && setting->ergonomic ? "ergonomic" : "default";
}

std::string listing_line(const Flag& flag, const FlagValues& values, Jdk jdk) {
  const std::string value =
      flag.type == FlagType::text ? std::string{values.text(flag)} : value_text(flag.type, values.value(flag));
  const std::string_view type = type_name(flag.type, jdk);
  const std::string_view origin = origin_of(values.find(flag));
  if (dialects[jdk].checks_every_range) {
    return fmt::format("{:>9} {:40} = {:30} {:>20} {{{}}}\n", type, flag.name, value, category_of(flag, jdk), origin);
  }
  return fmt::format("{:>9} {:40} {}= {:16}{:20}{}\n", type, flag.name, origin == "default" ? ' ' : ':', value, "",
                     category_of(flag, jdk));
}

}  // namespace

std::string command_line_flags(const Config& config) {
  std::map<std::string_view, std::string> by_name;
  for (const std::string& other : config.other_flags) by_name[split_xx_option(other)->name] = other;
  for (const FlagValues::Setting& setting : config.flags.settings()) {
    const Flag& flag = *setting.flag;
    if (!setting.listed || !is_listed(flag, config.flags, config.jdk)) continue;
    by_name[flag.name] = flag_text(flag.name, flag.type, *setting.listed) + setting.text;
  }
  std::string line;
  for (const auto& [name, text] : by_name) line += text + ' ';
  return line;
}

std::string flag_listing(const FlagValues& values, const FlagTable& table, Jdk jdk) {
  std::string listing = "[Global flags]\n";
  for (const Flag* flag : table.flags()) {
    if (is_listed(*flag, values, jdk)) listing += listing_line(*flag, values, jdk);
  }
  return listing;
}

std::string version_lines(Jdk jdk) {
  const Profile& profile = profile_of(jdk);
  return fmt::format(
      "openjdk version \"{}\"\nOpenJDK Runtime Environment (simulated by gcsim) (build {})\n"
      "OpenJDK 64-Bit Server VM (simulated by gcsim) (build {}, mixed mode)\n",
      profile.version, profile.runtime_version, profile.vm_version);
}

}  // namespace gcsim
