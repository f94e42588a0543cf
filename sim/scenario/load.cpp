// Finds a scenario's text: in a file, on standard input or among the built-in ones.

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "sim/base/embedded.h"
#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/scenario/limits.h"
#include "sim/scenario/medley.h"
#include "sim/scenario/scenario.h"

namespace gcsim {
namespace {

[[noreturn]] void refuse_unreadable(std::string_view name) {
  throw UserError{fmt::format("Cannot read the scenario '{}': {}.", name, std::generic_category().message(errno))};
}

/// Stops just past the limit on size, so that an endless input is refused too.
Scenario read_from(std::FILE* file, const std::string& name) {
  std::string text;
  std::array<char, 16 * KB> block;
  while (text.size() <= scenario_limit::file_size) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file);
    if (count == 0) break;
    text.append(block.data(), count);
  }
  if (std::ferror(file) != 0) refuse_unreadable(name);
  return parse_scenario(text, name);
}

Scenario read_file(const std::string& path) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file{std::fopen(path.c_str(), "rb")};
  if (!file) refuse_unreadable(path);
  Scenario scenario = read_from(file.get(), path);
  scenario.path = path;
  return scenario;
}

bool is_file(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && !S_ISDIR(status.st_mode);
}

}  // namespace

std::vector<BuiltinScenario> builtin_scenarios() {
  constexpr std::string_view folder = "scenarios/";
  constexpr std::string_view suffix = ".yaml";
  std::vector<BuiltinScenario> all;
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with(folder) || !file.path.ends_with(suffix)) continue;
    std::string_view name = file.path.substr(folder.size(), file.path.size() - folder.size() - suffix.size());
    const std::size_t slash = name.rfind('/');
    const std::string_view group = slash == name.npos ? "" : name.substr(0, slash);
    name.remove_prefix(slash + 1);
    const std::size_t digits = name.find_first_not_of("0123456789");
    if (digits > 0 && digits != name.npos && name[digits] == '-') name.remove_prefix(digits + 1);
    all.push_back({name, group, file.text});
  }
  return all;
}

Scenario load_scenario(std::string_view file_or_builtin) {
  const std::string given{file_or_builtin};
  if (given == "-") return read_from(stdin, "<stdin>");
  if (is_file(given)) return read_file(given);
  std::vector<std::string_view> names;
  for (const BuiltinScenario& builtin : builtin_scenarios()) {
    if (builtin.name == lower_case(given)) return parse_scenario(builtin.text, std::string{builtin.name});
    names.push_back(builtin.name);
  }
  if (const std::optional<std::string> text = medley(given)) return parse_scenario(*text, given);
  const std::string suggestion = is_file(given + ".yaml") ? fmt::format(" Did you mean '{}.yaml'?", given)
                                                          : did_you_mean(given.substr(0, given.rfind(".yaml")), names);
  throw UserError{fmt::format("'{}' is neither a file nor a built-in scenario.{} 'gcsim list' shows the built-in ones.",
                              given, suggestion)};
}

}  // namespace gcsim
