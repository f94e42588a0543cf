#include "sim/jvm/arguments.h"

#include <fmt/format.h>

#include <array>
#include <string>
#include <utility>

#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/jvm/dialect.h"
#include "sim/jvm/flag_syntax.h"
#include "sim/jvm/hints.h"
#include "sim/jvm/known_flags.h"
#include "sim/jvm/log_options.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

struct SizeOption {
  std::string_view prefix;
  std::string_view what;
  std::array<const Flag*, 2> sets;
  Bytes smallest;
};

constexpr SizeOption size_options[] = {
    {"-Xms", "initial heap size", {&flags::InitialHeapSize, &flags::MinHeapSize}, 0},
    {"-Xmx", "maximum heap size", {&flags::MaxHeapSize}, 1},
    {"-XX:MaxHeapSize=", "maximum heap size", {&flags::MaxHeapSize}, 1},
    {"-Xmn", "initial young generation size", {&flags::NewSize, &flags::MaxNewSize}, 1},
    {"-Xss", "thread stack size", {}, 0},
};

const SizeOption* find_size_option(std::string_view argument) {
  for (const SizeOption& option : size_options) {
    if (argument.starts_with(option.prefix)) return &option;
  }
  return nullptr;
}

/// `-Xminf0.4` and `-Xmaxf0.7`.
const Flag* free_ratio_set_by(std::string_view argument) {
  if (argument.starts_with("-Xminf")) return &flags::MinHeapFreeRatio;
  return argument.starts_with("-Xmaxf") ? &flags::MaxHeapFreeRatio : nullptr;
}

/// A modelled flag, or another that a real JDK knows, as one JDK sees it.
struct Description {
  FlagStatus::Kind status = FlagStatus::unknown;
  FlagType type = FlagType::boolean;
  std::string_view since;
  std::string_view warning;
  const Flag* modelled = nullptr;
  Bearing bearing = Bearing::gc;
  bool needs_debug_build = false;
};

class Reader {
 public:
  Reader(Config& config, const FlagTable& table)
      : config_{config}, table_{table}, jdk_{config.jdk}, dialect_{dialects[jdk_]} {
    for (const std::string& argument : config.arguments) {
      const std::optional<XxOption> option = split_xx_option(argument);
      if (option && option->name == flags::IgnoreUnrecognizedVMOptions.name) lenient_ = option->sign == '+';
    }
  }

  void read(std::string_view argument) {
    if (const SizeOption* size = find_size_option(argument)) return read_size(argument, *size);
    if (const std::optional<XxOption> option = split_xx_option(argument)) return read_xx(argument, *option);
    if (const Flag* ratio = free_ratio_set_by(argument)) return read_free_ratio(argument, *ratio);
    if (read_log_option(config_, argument) || read_shorthand(argument)) return;
    const LauncherOption* option = find_launcher_option(argument);
    if (option && option->exists[jdk_]) return report_not_modelled(argument, option->bearing);
    refuse_or_skip(lenient_, argument, fmt::format("Unrecognized option: {}", argument),
                   hint_for_option(argument, table_, jdk_));
  }

 private:
  bool read_shorthand(std::string_view argument) {
    const Shorthand* shorthand = table_.shorthand(argument);
    if (!shorthand || !shorthand->exists[jdk_]) return false;
    for (const std::string_view flag : split(shorthand->flags, ' ')) read(flag);
    return true;
  }

  void read_size(std::string_view argument, const SizeOption& option) {
    const std::string_view text = argument.substr(option.prefix.size());
    const std::optional<Bytes> size = parse_jvm_size(text, jdk_);
    if (!size || *size < option.smallest) {
      throw JvmRefusal::of_arguments(fmt::format("Invalid {}: {}", option.what, argument),
                                     hint_for_size(option.prefix, text));
    }
    if (!option.sets[0]) config_.other_flags.push_back(fmt::format("-XX:ThreadStackSize={}", divide_up(*size, KB)));
    for (const Flag* flag : option.sets) {
      if (flag) config_.flags.give(*flag, *size);
    }
  }

  void read_free_ratio(std::string_view argument, const Flag& flag) {
    const std::optional<FlagValue> share = parse_flag_value(argument.substr(6), FlagType::real, all_jdks.back());
    if (!share || share->real < 0 || share->real > 1) {
      const std::string_view end = &flag == &flags::MinHeapFreeRatio ? "min" : "max";
      throw JvmRefusal::of_arguments(fmt::format("Bad {} heap free percentage size: {}", end, argument),
                                     "The value is a fraction from 0 to 1.");
    }
    config_.flags.give(flag, static_cast<int>(share->real * 100));
  }

  void read_xx(std::string_view argument, const XxOption& option) {
    if (option.name == "Flags" || option.name == "VMOptionsFile") {
      throw UserError{fmt::format("gcsim reads no files of flags ({}): give the flags themselves.", argument)};
    }
    const Description flag = describe(option.name);
    if (flag.status == FlagStatus::ignored) return warn_ignored(option, flag);
    if (flag.status == FlagStatus::unknown) return refuse_unknown(argument, option, flag);
    if (flag.status == FlagStatus::deprecated) warn_deprecated(option, flag);
    if (!unlocked(argument, option, flag.status)) return;
    const std::optional<FlagValue> value = value_of(argument, option, flag.type);
    if (!value) return;
    if (flag.modelled) return give(*flag.modelled, option, *value);
    config_.other_flags.push_back(flag.type == FlagType::text ? std::string{argument}
                                                              : flag_text(option.name, flag.type, *value));
    const bool turns_collector_off = flag.bearing == Bearing::collector && option.sign == '-';
    if (!turns_collector_off) report_not_modelled(argument, flag.bearing);
  }

  Description describe(std::string_view name) const {
    if (const Flag* flag = table_.find(name)) {
      const FlagStatus& status = flag->status[jdk_];
      return {status.kind, flag->type, status.since ? status.since : "", status.warning ? status.warning : "", flag};
    }
    const std::optional<KnownFlag> known = find_known_flag(name);
    if (!known) return {};
    return {.status = known->status(jdk_),
            .type = known->type,
            .since = known->since(jdk_),
            .bearing = known->bearing,
            .needs_debug_build = known->needs_debug_build()};
  }

  void warn_ignored(const XxOption& option, const Description& flag) {
    config_.warnings.push_back(
        dialect_.checks_every_range
            ? fmt::format("Ignoring option {}; support was removed in {}", option.name, flag.since)
            : fmt::format("ignoring option {}; support was removed in {}", option.unsigned_text, flag.since));
    notice(hint_for_retired(option.name, table_));
  }

  void warn_deprecated(const XxOption& option, const Description& flag) {
    config_.warnings.push_back(
        flag.warning.empty()
            ? fmt::format("Option {} was deprecated in version {} and will likely be removed in a future release.",
                          option.name, flag.since)
            : std::string{flag.warning});
    notice(hint_for_retired(option.name, table_));
  }

  void refuse_unknown(std::string_view argument, const XxOption& option, const Description& flag) {
    const std::string words =
        flag.needs_debug_build
            ? fmt::format("Error: VM option '{}' is notproduct and is available only in debug version of VM.",
                          option.name)
            : fmt::format("Unrecognized VM option '{}'{}", option.unsigned_text, jvm_suggestion(option.name, jdk_));
    refuse_or_skip(lenient_, argument, words, hint_for_unknown(option, table_, jdk_));
  }

  bool unlocked(std::string_view argument, const XxOption& option, FlagStatus::Kind status) {
    if (status != FlagStatus::experimental && status != FlagStatus::diagnostic) return true;
    const bool experimental = status == FlagStatus::experimental;
    const Flag& key = experimental ? flags::UnlockExperimentalVMOptions : flags::UnlockDiagnosticVMOptions;
    if (config_.flags.on(key) || option.name == key.name) return true;
    std::string words = fmt::format("Error: VM option '{}' is {} and must be enabled via -XX:+{}.", option.name,
                                    experimental ? "experimental" : "diagnostic", key.name);
    if (dialect_.checks_every_range) words += fmt::format("\nError: The unlock option must precede '{}'.", option.name);
    refuse_or_skip(skips_malformed(), argument, words, fmt::format("Write -XX:+{} {}", key.name, argument));
    return false;
  }

  std::optional<FlagValue> value_of(std::string_view argument, const XxOption& option, FlagType type) {
    std::string_view fault = "Improperly specified";
    if (type == FlagType::boolean) {
      if (option.sign && !option.value) return option.sign == '+';
      if (!option.sign) fault = "Missing +/- setting for";
    } else if (option.sign) {
      fault = "Unexpected +/- setting in";
    } else if (option.value) {
      if (const std::optional<FlagValue> value = parse_flag_value(*option.value, type, jdk_)) return value;
    }
    refuse_or_skip(skips_malformed(), argument, fmt::format("{} VM option '{}'", fault, option.unsigned_text),
                   hint_for_malformed(option, type));
    return {};
  }

  void give(const Flag& flag, const XxOption& option, FlagValue value) {
    check_range(flag, option, value);
    config_.flags.give(flag, value, std::string{flag.type == FlagType::text ? *option.value : ""});
    tie_tenuring_flags(flag, value);
    if (option.value) notice_misplaced_unit(flag, option, value);
  }

  void notice_misplaced_unit(const Flag& flag, const XxOption& option, FlagValue value) {
    if (flag.type == FlagType::size || flag.type == FlagType::uint64 || flag.type == FlagType::text) return;
    if (option.value->find_first_of("kKmMgGtT") == std::string_view::npos || option.value->starts_with('-')) return;
    notice(fmt::format("-XX:{} means {} {}to the JVM, which reads k, m and g as powers of 1024.", option.unsigned_text,
                       fmt::group_digits(value.bits), flag.name.ends_with("Millis") ? "ms " : ""));
  }

  void check_range(const Flag& flag, const XxOption& option, FlagValue value) const {
    const FlagRange& range = flag.range[jdk_];
    if (!dialect_.checks_every_range || !range.limited) return;
    if (!less(flag.type, value, range.min) && !less(flag.type, range.max, value)) return;
    std::string words =
        fmt::format("{} {}={} is outside the allowed range [ {} ... {} ]", type_name(flag.type, jdk_), flag.name,
                    value_text(flag.type, value), value_text(flag.type, range.min), value_text(flag.type, range.max));
    if (&flag != &flags::MaxTenuringThreshold) {
      words += fmt::format("\nImproperly specified VM option '{}'", option.unsigned_text);
    }
    throw JvmRefusal::of_arguments(words);
  }

  void tie_tenuring_flags(const Flag& flag, FlagValue value) {
    FlagValues& values = config_.flags;
    const bool always = &flag == &flags::AlwaysTenure;
    if ((always || &flag == &flags::NeverTenure) && value.bits) {
      values.give(always ? flags::NeverTenure : flags::AlwaysTenure, false);
      if (dialect_.tenure_flags_set_threshold) values.give(flags::MaxTenuringThreshold, always ? 0 : 16);
    } else if (&flag == &flags::MaxTenuringThreshold && dialect_.tenure_flags_set_threshold) {
      values.give(flags::AlwaysTenure, value.bits == 0);
      values.give(flags::NeverTenure, false);
    }
  }

  void report_not_modelled(std::string_view argument, Bearing bearing) {
    if (bearing == Bearing::collector) {
      throw UserError{
          fmt::format("{} chooses a collector that is not modelled. gcsim list shows those that are.", argument)};
    }
    if (bearing == Bearing::gc) notice(fmt::format("{} is not modelled, and changes nothing here.", argument));
  }

  bool skips_malformed() const { return lenient_ && dialect_.ignores_malformed_flags; }

  void refuse_or_skip(bool skip, std::string_view argument, std::string_view words, const std::string& hint) {
    if (!skip) throw JvmRefusal::of_arguments(words, hint);
    notice(fmt::format("-XX:+IgnoreUnrecognizedVMOptions skips {}.{}{}", argument, hint.empty() ? "" : " ", hint));
  }

  void notice(std::string text) {
    if (!text.empty()) config_.notices.push_back(std::move(text));
  }

  Config& config_;
  const FlagTable& table_;
  Jdk jdk_;
  const Dialect& dialect_;
  bool lenient_ = false;
};

}  // namespace

void read_arguments(Config& config, const FlagTable& table) {
  config.flags = FlagValues{config.jdk};
  Reader reader{config, table};
  for (const std::string& argument : config.arguments) reader.read(argument);
}

std::vector<std::string_view> flags_set_by(std::string_view argument) {
  if (const std::optional<XxOption> option = split_xx_option(argument)) return {option->name};
  if (const Flag* ratio = free_ratio_set_by(argument)) return {ratio->name};
  std::vector<std::string_view> names;
  if (const SizeOption* size = find_size_option(argument)) {
    for (const Flag* flag : size->sets) {
      if (flag) names.push_back(flag->name);
    }
  }
  return names;
}

}  // namespace gcsim
