#include "sim/jvm/hints.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "sim/base/spelling.h"
#include "sim/jvm/dialect.h"
#include "sim/jvm/known_flags.h"
#include "sim/jvm/profile.h"

namespace gcsim {
namespace {

struct Advice {
  std::string_view flag;
  std::string_view text;
};

// Flags that books still show.
constexpr Advice retired[] = {
    {"PermSize", "Metaspace took the permanent generation's place in JDK 8: use -XX:MetaspaceSize."},
    {"MaxPermSize", "Metaspace took the permanent generation's place in JDK 8: use -XX:MaxMetaspaceSize."},
    {"HandlePromotionFailure",
     "Since JDK 6u24 the JVM always acts as if HandlePromotionFailure were on: leave it out."},
    {"PrintAdaptiveSizePolicy", "Use -Xlog:gc+ergo*=debug instead of PrintAdaptiveSizePolicy."},
    {"PrintTLAB", "Use -Xlog:gc+tlab=trace instead of PrintTLAB."},
    {"PrintPLAB", "Use -Xlog:gc+plab=trace instead of PrintPLAB."},
};

bool works(FlagStatus::Kind status) { return status != FlagStatus::unknown && status != FlagStatus::ignored; }

/// The number that the writer of "20MB", "1.5g", "200ms", "70%" or "=20m" meant.
std::optional<std::string> meant_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("=:"), text.size()));
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
  const std::string unit = lower_case(text.substr(digits.size()));
  double number = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc{}) return {};
  if (unit.empty() || unit == "ms" || unit == "%" || unit == "b") return fmt::format("{:.0f}", number);
  const std::size_t power = std::string_view{"kmgt"}.find(unit[0]);
  if (power == std::string_view::npos || number > 1e6) return {};
  if (digits.find('.') == std::string_view::npos) return std::string{text.substr(0, digits.size() + 1)};
  return size_text(align_up(static_cast<Bytes>(number * static_cast<double>(KB << (10 * power))), KB));
}

std::string well_formed(const XxOption& option, std::string_view name, FlagType type) {
  if (type == FlagType::boolean) {
    const bool off = option.sign == '-' || option.value == "false" || option.value == "0";
    return flag_text(name, type, !off);
  }
  std::string value{option.value.value_or("<value>")};
  if (type == FlagType::real && value.find('.') == std::string::npos) {
    value = meant_number(value).value_or("<number>") + ".0";
  } else if (type != FlagType::real && type != FlagType::text) {
    value = meant_number(value).value_or("<number>");
  }
  return fmt::format("-XX:{}={}", name, value);
}

std::string suggest(std::string_view text) { return fmt::format("Did you mean {}?", text); }

std::string other_jdks(const KnownFlag& flag, Jdk jdk) {
  std::optional<Jdk> nearest;
  for (const Jdk other : all_jdks) {
    if (works(flag.status(other)) && (other < jdk || !nearest)) nearest = other;
  }
  if (!nearest) return {};
  return fmt::format("JDK {} has no {}, but --jdk {} does.", profile_of(jdk).feature, flag.name,
                     profile_of(*nearest).feature);
}

std::string nearest_flag(XxOption option, const FlagTable& table) {
  // In "SurvivorRatio8" and "SurvivorRatio:8" the "=" is what went wrong.
  const std::size_t digits = option.name.find_first_of(":0123456789");
  if (!option.value && digits != std::string_view::npos && table.find(option.name.substr(0, digits))) {
    option.value = option.name.substr(digits);
    option.name = option.name.substr(0, digits);
  }
  std::vector<std::string_view> names;
  for (const Flag* flag : table.flags()) names.push_back(flag->name);
  for (const KnownFlag& flag : known_flags()) names.push_back(flag.name);
  const std::optional<std::string_view> name = nearest_name(option.name, names);
  if (!name) return {};
  const Flag* modelled = table.find(*name);
  return suggest(well_formed(option, *name, modelled ? modelled->type : find_known_flag(*name)->type));
}

}  // namespace

std::string jvm_suggestion(std::string_view name, Jdk jdk) {
  double best = 0.7 - 1e-9;
  std::string line;
  for (const KnownFlag& flag : known_flags()) {
    const double score = similarity(flag.name, name);
    if (score <= best || !(works(flag.status(jdk)) || flag.needs_debug_build())) continue;
    best = score;
    const bool boolean = flag.type == FlagType::boolean;
    line = fmt::format("\nDid you mean '{}{}{}'?{}", boolean ? "(+/-)" : "", flag.name, boolean ? "" : "=<value>",
                       dialects[jdk].checks_every_range ? " " : "");
  }
  return line;
}

std::string hint_for_retired(std::string_view name, const FlagTable& table) {
  if (const Flag* flag = table.find(name); flag && !flag->instead.empty()) {
    return fmt::format("Use {} instead of {}.", flag->instead, name);
  }
  for (const Advice& advice : retired) {
    if (advice.flag == name) return std::string{advice.text};
  }
  return {};
}

std::string hint_for_unknown(const XxOption& option, const FlagTable& table, Jdk jdk) {
  const std::optional<KnownFlag> known = find_known_flag(option.name);
  const std::string elsewhere = known ? other_jdks(*known, jdk) : "";
  const std::string successor = hint_for_retired(option.name, table);
  if (!known && lower_case(option.name).starts_with("xm")) return hint_for_option(option.unsigned_text, table, jdk);
  if (!known && successor.empty()) return nearest_flag(option, table);
  return fmt::format("{}{}{}", elsewhere, elsewhere.empty() || successor.empty() ? "" : " ", successor);
}

std::string hint_for_malformed(const XxOption& option, FlagType type) {
  const std::string meant = well_formed(option, option.name, type);
  if (!option.sign && meant.ends_with(option.unsigned_text) && type != FlagType::boolean)
    return "The number is too large.";
  return suggest(meant);
}

std::string hint_for_size(std::string_view option, std::string_view value) {
  const std::optional<std::string> meant = meant_number(value);
  if (meant && *meant != value) return suggest(fmt::format("{}{}", option, *meant));
  return fmt::format("A size is a whole number above 0 with k, m or g, as in {}20m.", option);
}

std::string hint_for_option(std::string_view argument, const FlagTable& table, Jdk jdk) {
  if (argument.starts_with("-Xlog") && !profile_of(jdk).unified_logging) {
    return "JDK 8 has no -Xlog: use -XX:+PrintGCDetails or -Xloggc:FILE, or add --jdk 11, 17 or 21.";
  }
  if (find_launcher_option(argument) || table.shorthand(argument)) {
    return fmt::format("JDK {} has no such option.", profile_of(jdk).feature);
  }
  const std::string_view text = argument.substr(std::min(argument.find_first_not_of('-'), argument.size()));
  const std::string lower = lower_case(text);
  for (const std::string_view name : {"Xms", "Xmx", "Xmn", "Xss"}) {
    const std::size_t at = lower.find(lower_case(name.substr(1)));
    const std::optional<std::string> size = at <= 2 ? meant_number(text.substr(at + 2)) : std::nullopt;
    if (size) return suggest(fmt::format("-{}{}", name, *size));
  }
  for (const std::string_view name : {"Xloggc:", "Xlog:", "verbose:gc"}) {
    if (lower.starts_with(lower_case(name))) return suggest(fmt::format("-{}{}", name, text.substr(name.size())));
  }
  for (const std::string_view name : {"jdk", "seed", "until", "collector", "help"}) {
    if (lower.starts_with(name)) return suggest(fmt::format("--{}", text));
  }
  const std::string_view rest = text.substr(std::min(text.find_first_not_of("Xx:"), text.size()));
  return nearest_flag(*split_xx_option(fmt::format("-XX:{}", rest)), table);
}

}  // namespace gcsim
