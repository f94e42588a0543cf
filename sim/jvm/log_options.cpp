#include "sim/jvm/log_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "sim/base/characters.h"
#include "sim/jvm/log_flags.h"
#include "sim/jvm/profile.h"

namespace gcsim {
namespace {

constexpr std::string_view xloggc = "-Xloggc:";

bool is_xlog(std::string_view argument) { return argument == "-Xlog" || argument.starts_with("-Xlog:"); }

struct XlogFields {
  std::string_view selectors;
  std::string_view output;
  std::string_view decorators;
};

XlogFields split_xlog(std::string_view argument) {
  argument.remove_prefix(std::min(argument.size(), std::string_view{"-Xlog:"}.size()));
  const auto next_field = [&] {
    std::size_t end = 0;
    for (bool quoted = false; end < argument.size() && (quoted || argument[end] != ':'); ++end) {
      quoted ^= argument[end] == '"';
    }
    const std::string_view field = argument.substr(0, end);
    argument.remove_prefix(std::min(end + 1, argument.size()));
    return field;
  };
  return {next_field(), next_field(), next_field()};
}

/// The old ways of asking for a log leave stdout with the decorators that it has.
void add_log_on_stdout(Config& config, std::string_view selector) {
  std::string decorators;
  for (const std::string& option : config.log_options) {
    const XlogFields fields = split_xlog(option);
    if (is_xlog(option) && (fields.output.empty() || fields.output == "stdout")) decorators = fields.decorators;
  }
  config.log_options.push_back(fmt::format("-Xlog:{}{}{}", selector, decorators.empty() ? "" : "::", decorators));
}

bool is_plain_file_name(std::string_view name) {
  std::string placeholders;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    if (c == '%') {
      const char letter = ++i < name.size() ? name[i] : '%';
      if ((letter != 'p' && letter != 't') || placeholders.find(letter) != std::string::npos) return false;
      placeholders += letter;
    } else if (!is_letter_or_digit(c) && !is_one_of(c, "-_.")) {
      return false;
    }
  }
  return true;
}

void read_xloggc(Config& config, std::string_view argument) {
  const std::string_view file = argument.substr(xloggc.size());
  std::erase_if(config.log_options, [](const std::string& option) { return option.starts_with(xloggc); });
  config.log_options.emplace_back(argument);
  if (profile_of(config.jdk).unified_logging) {
    config.logged_warnings.push_back({"gc", fmt::format("-Xloggc is deprecated. Will use -Xlog:gc:{} instead.", file)});
    return;
  }
  if (!is_plain_file_name(file.substr(file.rfind('/') + 1))) {
    const std::string words = fmt::format(
        "Invalid file name for use with -Xloggc: Filename can only contain the characters [A-Z][a-z][0-9]-_.%[p|t] but "
        "it has been {}\nNote %p or %t can only be used once\n",
        file);
    throw JvmRefusal{words, JvmRefusal::of_arguments("").err, ""};
  }
  config.flags.give(flags::PrintGC, true);
  config.flags.give(flags::PrintGCTimeStamps, true);
}

void settle_rotation(Config& config) {
  FlagValues& values = config.flags;
  if (!values.on(flags::UseGCLogFileRotation)) return;
  if (config.log_options.empty() || values.number(flags::NumberOfGCLogFiles) == 0) {
    config.printed.insert(config.printed.end(),
                          {"To enable GC log rotation, use -Xloggc:<filename> -XX:+UseGCLogFileRotation "
                           "-XX:NumberOfGCLogFiles=<num_of_files>",
                           "where num_of_file > 0", "GC log rotation is turned off"});
    values.give(flags::UseGCLogFileRotation, false);
  } else if (const Bytes size = values.number(flags::GCLogFileSize); size != 0 && size < 8 * KB) {
    config.printed.emplace_back("GCLogFileSize changed to minimum 8K");
    values.give(flags::GCLogFileSize, 8 * KB);
  }
}

void map_old_flags_to_xlog(Config& config) {
  bool wanted = false;
  for (const Flag* flag : {&flags::PrintGC, &flags::PrintGCDetails}) {
    if (!config.flags.on(*flag)) continue;
    wanted = true;
    config.logged_warnings.push_back(
        {"gc", fmt::format("-XX:+{} is deprecated. Will use {} instead.", flag->name, flag->instead)});
  }
  std::string file;
  std::erase_if(config.log_options, [&](const std::string& option) {
    if (!option.starts_with(xloggc)) return false;
    file = option.substr(xloggc.size());
    return wanted = true;
  });
  const std::string_view selector = config.flags.on(flags::PrintGCDetails) ? "gc*" : "gc";
  if (!file.empty()) {
    const std::string_view quote = file.find(':') == std::string::npos ? "" : "\"";
    config.log_options.push_back(fmt::format("-Xlog:{0}:{1}{2}{1}", selector, quote, file));
  } else if (wanted) {
    add_log_on_stdout(config, selector);
  }
}

void keep_logs_on_stdout(Config& config) {
  for (std::string& option : config.log_options) {
    const std::optional<std::string> file = log_file_of(option);
    if (!file) continue;
    config.notices.push_back(fmt::format("This command writes no log file, so {} is left alone.", *file));
    option = is_xlog(option) ? xlog_on_stdout(option) : "";
  }
  std::erase(config.log_options, "");
  if (config.flags.on(flags::UseGCLogFileRotation)) config.flags.give(flags::UseGCLogFileRotation, false);
}

}  // namespace

bool read_log_option(Config& config, std::string_view argument) {
  const bool unified = profile_of(config.jdk).unified_logging;
  if (argument == "-verbose:gc" || argument == "-verbosegc") {
    if (unified) {
      add_log_on_stdout(config, "gc");
    } else {
      config.flags.give(flags::PrintGC, true);
    }
  } else if (argument.starts_with(xloggc)) {
    read_xloggc(config, argument);
  } else if (unified && is_xlog(argument)) {
    config.log_options.emplace_back(argument);
  } else {
    return false;
  }
  return true;
}

void settle_log_options(Config& config) {
  if (profile_of(config.jdk).unified_logging) {
    map_old_flags_to_xlog(config);
  } else {
    settle_rotation(config);
    if (config.flags.on(flags::PrintGCDetails) && !config.flags.on(flags::PrintGC)) {
      config.flags.given(flags::PrintGC) ? config.flags.give(flags::PrintGC, true)
                                         : config.flags.set_default(flags::PrintGC, true);
    }
  }
  if (config.logs_to_stdout_only) keep_logs_on_stdout(config);
}

bool has_logging_flag(const Config& config) {
  const auto is_logging = [](const FlagValues::Setting& setting) {
    const std::string_view name = setting.flag->name;
    return setting.given && name.starts_with("Print") && name.find("Flags") == std::string_view::npos;
  };
  const auto& settings = config.flags.settings();
  return !config.log_options.empty() || std::any_of(settings.begin(), settings.end(), is_logging);
}

void add_default_log(Config& config) {
  if (profile_of(config.jdk).unified_logging) {
    config.log_options.emplace_back("-Xlog:gc*");
  } else {
    config.flags.set_default(flags::PrintGC, true);
    config.flags.set_default(flags::PrintGCDetails, true);
  }
}

std::optional<std::string> log_file_of(std::string_view argument) {
  if (argument.starts_with(xloggc)) return std::string{argument.substr(xloggc.size())};
  if (!is_xlog(argument)) return {};
  std::string_view output = split_xlog(argument).output;
  if (output.empty() || output == "stdout" || output == "stderr" || output == "#0" || output == "#1") return {};
  if (output.starts_with("file=")) output.remove_prefix(5);
  std::string file{output};
  std::erase(file, '"');
  return file;
}

std::string xlog_on_stdout(std::string_view argument) {
  const XlogFields fields = split_xlog(argument);
  return fmt::format("-Xlog:{}:stdout{}{}", fields.selectors, fields.decorators.empty() ? "" : ":", fields.decorators);
}

}  // namespace gcsim
