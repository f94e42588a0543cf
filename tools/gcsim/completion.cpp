#include <algorithm>

#include "sim/generate/catalogue.h"
#include "sim/generate/damage.h"
#include "tools/gcsim/options.h"

namespace gcsim::cli {
namespace {

using Candidates = std::vector<std::string>;

Candidates values_of(std::string_view option, std::string_view value_name, CollectorDescriptors collectors) {
  Candidates values;
  for (const CollectorDescriptor* collector : collectors) {
    if (option == "collector" || option == "collectors") values.emplace_back(collector->choice.name);
    if (option == "break")
      values.insert(values.end(), collector->choice.barriers.begin(), collector->choice.barriers.end());
  }
  if (option == "with") {
    const RareEvents events{collectors};
    for (const std::string_view name : events.names()) values.emplace_back(name);
  }
  if (option == "damage") {
    for (const DamageKind& kind : damage_kinds) values.emplace_back(kind.name);
  }
  if (value_name.find('|') == std::string_view::npos) return values;
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = value_name.find('|', start);
    values.emplace_back(value_name.substr(start, end - start));
  }
  return values;
}

Candidates jvm_flags(CollectorDescriptors collectors) {
  Candidates words{"-Xms", "-Xmx", "-Xmn", "-Xlog:gc", "-Xloggc:", "-verbose:gc", "-version"};
  const FlagTable table = flag_table_of(collectors);
  for (const Flag* flag : table.flags()) {
    if (flag->type != FlagType::boolean) {
      words.push_back(fmt::format("-XX:{}=", flag->name));
      continue;
    }
    words.push_back(fmt::format("-XX:+{}", flag->name));
    words.push_back(fmt::format("-XX:-{}", flag->name));
  }
  return words;
}

Candidates candidates(Candidates before, std::string_view typed, CollectorDescriptors collectors) {
  const bool is_first = before.empty();
  const Subcommand& command = take_subcommand(before);
  Candidates words;
  for (const Option& option : options_of(command)) {
    const std::string_view name = option.name.substr(0, option.name.find(','));
    words.push_back(fmt::format("--{}", name));
    const std::string short_form =
        fmt::format("-{}", option.name.substr(std::min(name.size() + 1, option.name.size())));
    const bool follows =
        !before.empty() && (before.back() == words.back() || (before.back() == short_form && short_form != "-"));
    if (follows && !option.value.empty()) return values_of(name, option.value, collectors);
  }
  if (typed.starts_with("--")) return words;
  if (typed.starts_with('-')) return command.simulates ? jvm_flags(collectors) : words;
  if (command.operand_names) {
    const std::vector<std::string_view> names = command.operand_names();
    return {names.begin(), names.end()};
  }
  words.clear();
  for (const BuiltinScenario& builtin : builtin_scenarios()) words.emplace_back(builtin.name);
  for (const Subcommand* each : subcommands()) {
    if (is_first) words.emplace_back(each->name);
  }
  return words;
}

}  // namespace

std::string completions(std::vector<std::string> words, CollectorDescriptors collectors) {
  const std::string typed = words.empty() ? "" : words.back();
  if (!words.empty()) words.pop_back();
  // Only the last value of `--collectors=serial,g` is open.
  std::size_t open = 0;
  if (typed.starts_with("--") && typed.find('=') != typed.npos) {
    open = typed.find('=') + 1;
    words.push_back(typed.substr(0, open - 1));
  }
  if (!words.empty() && words.back().starts_with("--")) open = std::max(open, typed.rfind(',') + 1);
  std::string lines;
  for (const std::string& word : candidates(words, typed.substr(open), collectors)) {
    if (word.starts_with(typed.substr(open))) lines += typed.substr(0, open) + word + '\n';
  }
  return lines;
}

}  // namespace gcsim::cli
