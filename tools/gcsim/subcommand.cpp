#include "tools/gcsim/subcommand.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <charconv>
#include <cstdio>
#include <memory>
#include <system_error>

#include "sim/base/spelling.h"
#include "sim/command/file_clashes.h"
#include "sim/command/output_file.h"
#include "sim/command/run.h"

namespace gcsim::cli {

std::span<const Subcommand* const> subcommands() {
  static constexpr const Subcommand* all[] = {
#define GCSIM_SUBCOMMAND(name) &name,
#include "tools/gcsim/subcommands.def"
#undef GCSIM_SUBCOMMAND
  };
  return all;
}

std::vector<std::string> Invocation::values(std::string_view option) const {
  const auto found = options.find(option);
  return found == options.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Invocation::value(std::string_view option) const {
  const std::vector<std::string> all = values(option);
  if (all.empty()) return {};
  return all.back();
}

std::vector<std::string> Invocation::listed(std::string_view option) const {
  std::vector<std::string> words;
  for (const std::string& list : values(option)) {
    for (const std::string_view word : split(list, ',')) {
      if (!trimmed(word).empty()) words.emplace_back(trimmed(word));
    }
  }
  if (words.empty() && has(option)) throw UserError{fmt::format("--{} needs a name.", option)};
  return words;
}

Scenario Invocation::scenario() const {
  if (operands.empty()) throw UserError{"Name a scenario: a file, or a built-in one such as testgc (see gcsim list)."};
  if (operands.size() > 1 && operands[0].starts_with('@')) {
    throw UserError{fmt::format("gcsim reads no files of flags: write $(cat {}) instead.", operands[0].substr(1))};
  }
  try {
    if (operands.size() > 1) {
      throw UserError{
          fmt::format("Both '{}' and '{}' stand where the one scenario belongs. JVM flags begin with a dash.",
                      operands[0], operands[1])};
    }
    Scenario loaded = load_scenario(operands[0]);
    if (operands[0] == "-") loaded.path = "/dev/stdin";  // It may be a file, which no output must replace.
    refuse_clashes({{loaded.path, "the scenario"}});
    return loaded;
  } catch (const UserError& error) {
    std::vector<std::string_view> names;
    for (const Subcommand* command : subcommands()) names.push_back(command->name);
    const std::optional<std::string_view> meant = nearest_name(operands[0], names);
    if (!meant || access(operands[0].c_str(), F_OK) == 0) throw;
    throw UserError{fmt::format("{} If you meant the command '{}', it comes first.", error.what(), *meant)};
  }
}

Setup Invocation::set_up_aloud(const Request& wanted, const Scenario& scenario) const {
  Setup setup = set_up(wanted, scenario, collectors);
  std::fputs(remarks(setup.config).c_str(), stderr);
  setup.config.warnings.clear();
  setup.config.notices.clear();
  return setup;
}

void say(std::string_view message) {
  spdlog::logger logger{"gcsim", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  logger.set_pattern("%n: %v");
  logger.info("{}", message);
}

void print(std::string_view text) { OutputFile{"-"}.write(text); }

std::int64_t parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && end == text.data() + text.size()) return value;
  throw UserError{fmt::format("'{}' is not a whole number of at most 18 digits.", text)};
}

}  // namespace gcsim::cli
