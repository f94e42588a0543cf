#include "sim/log/xlog.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>

#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/log/log_profile.h"
#include "sim/log/tag_sets.h"

namespace gcsim {
namespace {

using DecoratorNames = std::array<std::string_view, decorator_count>;
constexpr DecoratorNames decorator_names{"time",        "utctime",  "uptime", "timemillis", "uptimemillis", "timenanos",
                                         "uptimenanos", "hostname", "pid",    "tid",        "level",        "tags"};
constexpr DecoratorNames short_decorator_names{"t", "utc", "u", "tm", "um", "tn", "un", "hn", "p", "ti", "l", "tg"};

constexpr std::size_t most_tags = 5;
constexpr std::uint64_t most_files = 1000;
constexpr std::string_view syntax_hint =
    "The form is -Xlog:SELECTORS:OUTPUT:DECORATORS:OPTIONS, as in -Xlog:gc*:file=gc.log:time,uptime:filecount=3. See "
    "-Xlog:help.";

JvmRefusal refusal(std::string_view argument, std::span<const std::string> errors, std::string hint) {
  JvmRefusal refused = JvmRefusal::of_arguments(
      fmt::format("Invalid -Xlog option '{}', see error log for details.", argument), std::move(hint));
  for (const std::string& error : errors) refused.out += fmt::format("[0.000s][error][logging] {}\n", error);
  return refused;
}

std::optional<std::size_t> index_in(std::span<const std::string_view> names, std::string_view word) {
  const auto found = std::ranges::find(names, lower_case(word));
  if (found == names.end()) return {};
  return static_cast<std::size_t>(found - names.begin());
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
  const auto score = [&](std::string_view name) { return similarity(name, typed); };
  const std::string_view best = std::ranges::max(names, {}, score);
  return score(best) < 0.5 ? "" : fmt::format(" Did you mean '{}'?", best);
}

std::optional<std::uint64_t> read_number(std::string_view text, bool with_unit) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  constexpr std::array<std::string_view, 5> units{"", "k", "m", "g", "t"};
  const auto unit = index_in(std::span{units}.first(with_unit ? units.size() : 1), {end, text.data() + text.size()});
  if (error != std::errc{} || !unit || number > (UINT64_MAX >> (10 * *unit))) return {};
  return number << (10 * *unit);
}

class XlogReader {
 public:
  explicit XlogReader(Jdk jdk) : profile_{log_profiles[jdk]}, known_{jdk} {
    settings.outputs = {{"stdout", {{.level = Level::warning}}}, {"stderr"}};
  }

  void read(std::string_view argument) {
    argument_ = argument;
    if (argument == "-Xlog:help") {
      settings.help = true;
    } else if (argument == "-Xlog:disable") {
      settings.outputs = {{"stdout"}, {"stderr"}};
    } else if (argument != "-Xlog:async" || !profile_.has_async_option) {
      configure(argument.substr(std::min(argument.size(), std::string_view{"-Xlog:"}.size())));
    }
  }

  XlogSettings settings;

 private:
  [[noreturn]] void refuse(std::string error) const { throw refusal(argument_, {&error, 1}, std::string{syntax_hint}); }
  void warn(std::string text) { settings.warnings.push_back(std::move(text)); }

  void configure(std::string_view rest) {
    const std::string_view whole = rest;
    const std::string_view selector_field = take_field(rest, whole);
    const std::string_view output_field = take_field(rest, whole);
    const std::string_view decorator_field = take_field(rest, whole);
    const std::string_view options = take_field(rest, whole);
    if (!rest.empty() && profile_.warns_of_excess_fields)
      warn(fmt::format("Ignoring excess -Xlog options: \"{}\"", rest));

    std::vector<Selector> selectors;
    for (const std::string_view text : split(selector_field.empty() ? "all" : selector_field, ',')) {
      selectors.push_back(read_selector(text));
    }
    const Decorators decorators = read_decorators(decorator_field);
    const std::size_t outputs = settings.outputs.size();
    OutputSettings& output = find_or_add(output_field);
    output.selectors.insert(output.selectors.end(), selectors.begin(), selectors.end());
    output.decorators = decorators;
    apply_options(output, options, settings.outputs.size() > outputs);
    for (const Selector& selector : selectors) warn_if_useless(selector);
  }

  std::string_view take_field(std::string_view& rest, std::string_view whole) const {
    std::size_t end = 0;
    bool quoted = false;
    for (; end < rest.size() && (quoted || rest[end] != ':'); ++end) quoted ^= rest[end] == '"';
    if (quoted)
      refuse(fmt::format("Missing terminating quote in -Xlog option '{}'", whole.substr(whole.size() - rest.size())));
    const std::string_view field = rest.substr(0, end);
    rest.remove_prefix(std::min(end + 1, rest.size()));
    return field;
  }

  Selector read_selector(std::string_view text) const {
    Selector selector;
    if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
      const std::string_view level = text.substr(equals + 1);
      const auto index = index_in(level_names, level);
      if (!index) refuse(fmt::format("Invalid level '{}' in log selection.{}", level, suggestion(level, level_names)));
      selector.level = static_cast<Level>(*index);
      text = text.substr(0, equals);
    }
    if (text == "all") return selector;
    selector.wildcard = text.ends_with('*') && !text.ends_with("**");
    if (selector.wildcard) text.remove_suffix(1);
    for (const std::string_view tag : split(text, '+')) add_tag(selector, tag);
    return selector;
  }

  void add_tag(Selector& selector, std::string_view written) const {
    std::string tag = lower_case(written);
    if (!known_.has_tag(tag)) {
      refuse(fmt::format("Invalid tag '{}' in log selection.{}", written, suggestion(written, known_.tags())));
    }
    if (selector.tags.size() == most_tags) {
      refuse(fmt::format("Too many tags in log selection '{}' (can only have up to {} tags).", selector.tags.front(),
                         most_tags));
    }
    if (std::ranges::count(selector.tags, tag) > 0)
      refuse(fmt::format("Log selection contains duplicates of tag {}.", tag));
    selector.tags.push_back(std::move(tag));
  }

  Decorators read_decorators(std::string_view field) const {
    if (field.empty()) return default_decorators;
    Decorators decorators;
    if (lower_case(field) == "none") return decorators;
    for (const std::string_view name : split(field, ',')) {
      auto index = index_in(decorator_names, name);
      if (!index) index = index_in(short_decorator_names, name);
      if (!index) refuse(fmt::format("Invalid decorator '{}'.", name));
      decorators.set(*index);
    }
    return decorators;
  }

  OutputSettings& find_or_add(std::string_view field) {
    std::vector<OutputSettings>& outputs = settings.outputs;
    if (field.starts_with('#')) {
      const auto index = read_number(field.substr(1), false);
      if (!index || *index >= outputs.size()) refuse(fmt::format("Invalid output index '{}'", field));
      return outputs[*index];
    }
    const std::string name = output_name(field);
    const auto found = std::ranges::find(outputs, name, &OutputSettings::name);
    if (found != outputs.end()) return *found;
    if (outputs.size() == UnifiedLog::most_outputs) {
      throw UserError{fmt::format("-Xlog names too many outputs: the limit is {}.", UnifiedLog::most_outputs)};
    }
    return outputs.emplace_back(OutputSettings{.name = name, .argument = std::string{argument_}});
  }

  std::string output_name(std::string_view field) const {
    if (field.empty()) return "stdout";
    if (field == "stdout" || field == "stderr") return std::string{field};
    const std::size_t equals = field.find('=');
    const bool has_type = equals < field.find('"');
    std::string_view file = has_type ? field.substr(equals + 1) : field;
    if (has_type && !field.starts_with("file=")) refuse(fmt::format("Unsupported log output type: {}", field));
    if (file.find('"') != std::string_view::npos) {
      if (!file.starts_with('"') || file.find('"', 1) + 1 != file.size()) {
        refuse(
            "Output name can not be partially quoted. Either surround the whole name with quotation marks, or do not "
            "use "
            "quotation marks at all.");
      }
      file = file.substr(1, file.size() - 2);
    }
    return fmt::format("file={}", file);
  }

  void apply_options(OutputSettings& output, std::string_view options, bool is_new) {
    if (options.empty()) return;
    if (!is_new && (output.is_file() || !profile_.streams_take_options)) {
      return warn("Output options for existing outputs are ignored.");
    }
    output.options = options;
    for (const std::string_view option : split(options, ',')) {
      const std::string error = apply_option(output, option);
      if (error.empty()) continue;
      if (!is_new) refuse(error);
      throw refusal_of_output(output, error, "A file's options are filecount=N and filesize=SIZE, such as 20M.");
    }
  }

  /// Returns the JVM's complaint, if it has one.
  std::string apply_option(OutputSettings& output, std::string_view option) const {
    const std::string_view key = option.substr(0, option.find('='));
    const bool has_value = key.size() < option.size();
    const std::string_view value = option.substr(has_value ? key.size() + 1 : 0);
    if (has_value && key == "filecount" && output.is_file()) {
      output.file_count = read_number(value, false).value_or(UINT64_MAX);
      if (output.file_count <= most_files) return {};
      return fmt::format("Invalid option: filecount must be in range [0, {}]", most_files);
    }
    if (has_value && key == "filesize" && output.is_file()) {
      const auto size = read_number(value, true);
      output.file_size = size.value_or(0);
      return size ? "" : fmt::format("Invalid option: filesize must be in range [0, {}]", UINT64_MAX);
    }
    if (has_value && key == "foldmultilines" && profile_.has_async_option &&
        (output.is_file() || profile_.streams_take_options)) {
      return value == "true" || value == "false" ? "" : "Invalid option: foldmultilines must be 'true' or 'false'.";
    }
    if (profile_.streams_take_options) return fmt::format("Invalid option '{}' for log output ({}).", key, output.name);
    return fmt::format("Invalid option '{}' for log file output.", key);
  }

  void warn_if_useless(const Selector& selector) {
    if (selector.name() == "gc*" || known_.any_matches(selector)) return;
    const std::string similar = known_.suggestions_for(selector);
    warn(fmt::format("No tag set matches selection: {}.{}{}", selector.name(),
                     similar.empty() ? "" : " Did you mean any of the following?", similar));
  }

  const LogProfile& profile_;
  TagSets known_;
  std::string_view argument_;
};

}  // namespace

XlogSettings read_xlog_options(const Config& config) {
  XlogReader reader{config.jdk};
  for (const std::string& option : config.log_options) {
    if (!reader.settings.help) reader.read(option);
  }
  return std::move(reader.settings);
}

JvmRefusal refusal_of_output(const OutputSettings& output, std::string_view reason, std::string hint) {
  const std::array errors{std::string{reason},
                          fmt::format("Initialization of output '{}' using options '{}' failed.", output.name,
                                      output.options.empty() ? "(null)" : output.options)};
  return refusal(output.argument, errors, std::move(hint));
}

}  // namespace gcsim
