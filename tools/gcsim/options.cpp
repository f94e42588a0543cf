#include "tools/gcsim/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "sim/base/spelling.h"
#include "sim/jvm/known_flags.h"
#include "sim/jvm/pasted.h"
#include "sim/scenario/quantity.h"

namespace gcsim::cli {
namespace {

namespace po = boost::program_options;

constexpr Option run_options[] = {
    {"jdk", "8|11|17|21", "the JDK to simulate (default: the scenario's, or 8)"},
    {"collector", "NAME", "a collector by name; see gcsim list"},
    {"seed", "N", "replaces the scenario's seed"},
    {"until", "TIME", "run until this virtual time, such as 10m"},
    {"jitter", "on|off", "vary pause times by seed, as a real machine does (default: off)"},
    {"start-time", "TIME", "the JVM's start, for date stamps (default: 2024-01-01T00:00:00Z)"},
    {"startup-used", "SIZE", "eden in use when main begins"},
    {"startup-live", "SIZE", "how much of that stays alive"},
    {"break", "BARRIER", "switch a barrier off, to see an object get lost"},
};

constexpr Option general_options[] = {
    {"help,h", "", "show this help"},
    {"version", "", "show gcsim's version; -version shows the simulated JDK's"},
};

po::options_description describe(const Subcommand& command) {
  po::options_description description{"Options", 110};
  for (const Option& option : options_of(command)) {
    const std::string name{option.name};
    const std::string help{option.help};
    if (option.value.empty()) {
      description.add_options()(name.c_str(), help.c_str());
    } else {
      description.add_options()(name.c_str(), po::value<std::string>()->value_name(std::string{option.value}),
                                help.c_str());
    }
  }
  return description;
}

[[noreturn]] void refuse_option(const Subcommand& command, std::string_view typed) {
  std::vector<std::string> spelt;
  for (const Option& option : options_of(command))
    spelt.push_back(fmt::format("--{}", option.name.substr(0, option.name.find(','))));
  const std::vector<std::string_view> names{spelt.begin(), spelt.end()};
  throw UserError{fmt::format("There is no option {}.{} 'gcsim {} --help' lists them.", typed,
                              did_you_mean(typed, names), command.name)};
}

/// JVM flags look like options but follow rules of their own, so they are set apart before Boost reads the rest.
struct Words {
  std::vector<std::string> own;
  std::vector<std::string> jvm;
  std::vector<std::string> after_double_dash;
};

/// Editors turn "--jdk" into "—jdk", and Java's users write "-jdk".
std::string with_double_dash(const std::string& word, const po::options_description& description) {
  for (const std::string_view dash : {"—", "–", "－－", "-"}) {
    if (!word.starts_with(dash) || word == "-version") continue;
    const std::string rest = word.substr(dash.size());
    const std::string name = rest.substr(0, rest.find('='));
    if (name.size() > 1 && !name.starts_with('-') && description.find_nothrow(name, false)) return "--" + rest;
  }
  return word;
}

Words sort_words(const Subcommand& command, const po::options_description& description,
                 std::span<const std::string> words) {
  Words sorted;
  for (auto next = words.begin(); next != words.end();) {
    const std::string word = with_double_dash(*next++, description);
    if (word == "--") {
      sorted.after_double_dash.assign(next, words.end());
      break;
    }
    const bool is_long = word.starts_with("--") && !word.starts_with("--X") && !find_launcher_option(word);
    const bool is_short = word.size() == 2 && word.starts_with('-');
    const std::string name = word.substr(0, word.find('='));
    const auto* option =
        is_long || is_short ? description.find_nothrow(is_long ? name.substr(2) : name, false) : nullptr;
    if (is_long && !option) refuse_option(command, name);
    (option ? sorted.own : sorted.jvm).push_back(word);
    if (!option || option->semantic()->min_tokens() == 0 || name != word) continue;
    if (next == words.end() || next->empty()) throw UserError{fmt::format("{} needs a value.", name)};
    sorted.own.back() = fmt::format("--{}={}", option->long_name(), *next++);
  }
  return sorted;
}

bool parse_switch(std::string_view text) {
  const std::string word = lower_case(text);
  if (word != "on" && word != "off") throw UserError{fmt::format("Write on or off, not '{}'.", text)};
  return word == "on";
}

void read_run_options(Invocation& invocation) {
  Request& request = invocation.request;
  request.jdk = invocation.parsed("jdk", parse_jdk);
  request.collector = invocation.value("collector").value_or("");
  request.seed = invocation.parsed("seed", parse_integer);
  request.until = invocation.parsed("until", parse_duration).value_or(never);
  request.jitter = invocation.parsed("jitter", parse_switch).value_or(false);
  request.start_time = invocation.parsed("start-time", parse_start_time).value_or(StartTime{});
  request.startup_used = invocation.parsed("startup-used", parse_size);
  request.startup_live = invocation.parsed("startup-live", parse_size);
  if (request.startup_used && request.startup_live > request.startup_used) {
    throw UserError{"--startup-live is the part of --startup-used that stays alive, so it cannot be the larger."};
  }
  request.broken_barrier = invocation.value("break").value_or("");
}

}  // namespace

std::vector<Option> options_of(const Subcommand& command) {
  std::vector<Option> options{command.options.begin(), command.options.end()};
  for (const Option& shared : run_options) {
    const bool replaced = std::ranges::find(command.options, shared.name, &Option::name) != command.options.end();
    if (command.simulates && !replaced) options.push_back(shared);
  }
  options.insert(options.end(), std::begin(general_options), std::end(general_options));
  return options;
}

const Subcommand& take_subcommand(std::vector<std::string>& words) {
  if (!words.empty() && (words[0] == "help" || words[0] == "-help")) {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  for (const Subcommand* command : subcommands()) {
    if (words.empty() || words[0] != command->name) continue;
    // In "gcsim java -Xmx20m testgc" the word was pasted along with the flags.
    const auto is_gc_flag = [](const std::string& flag) {
      return flag.starts_with("-X") || flag.starts_with("-verbose");
    };
    if (command->name == "java" && std::ranges::count(words, "--no-sleep") == 0) {
      const PastedFlags pasted = clean_flags(words);
      if (std::ranges::count(pasted.others, "java") == 0 && std::ranges::any_of(pasted.flags, is_gc_flag)) break;
    }
    words.erase(words.begin());
    return *command;
  }
  return *subcommands().front();
}

Invocation read_command_line(const Subcommand& command, std::span<const std::string> words) {
  const po::options_description description = describe(command);
  const Words sorted = sort_words(command, description, words);
  Invocation invocation;
  try {
    for (const po::option& option : po::command_line_parser{sorted.own}.options(description).run().options) {
      std::vector<std::string>& values = invocation.options[option.string_key];
      values.insert(values.end(), option.value.begin(), option.value.end());
    }
  } catch (const po::error& error) {
    throw UserError{error.what()};
  }

  PastedFlags pasted = clean_flags(sorted.jvm);
  if (std::ranges::count(pasted.flags, "-jar") > 0) {
    throw UserError{"gcsim runs a scenario, not a jar: name one in its place (see gcsim list)."};
  }
  if (!command.simulates && !pasted.flags.empty()) refuse_option(command, pasted.flags[0]);
  if (pasted.mended && !pasted.flags.empty()) say(fmt::format("Read the flags as: {}", fmt::join(pasted.flags, " ")));
  invocation.request.flags = std::move(pasted.flags);
  invocation.operands = std::move(pasted.others);
  invocation.operands.insert(invocation.operands.end(), sorted.after_double_dash.begin(),
                             sorted.after_double_dash.end());
  if (command.simulates) read_run_options(invocation);
  return invocation;
}

std::string help_of(const Subcommand& command) {
  const bool is_main = &command == subcommands().front();
  std::ostringstream help;
  if (is_main) {
    help << "gcsim runs a scenario on a simulated heap, and writes the GC log that HotSpot would write.\n\n";
  }
  for (const Subcommand* each : is_main ? subcommands() : std::span<const Subcommand* const>{}) {
    const std::string_view name = each == &command ? "" : each->name;
    help << fmt::format("  gcsim {:9}{:36} {}\n", name, each->operands, each->summary);
  }
  if (is_main) {
    help << "\nSCENARIO is a file, - for standard input, or a built-in one. JVM flags are written as for java.\n";
  } else {
    help << fmt::format("gcsim {} {}\n  {}\n", command.name, command.operands, command.summary);
  }
  help << '\n' << describe(command) << "\nExamples:\n";
  std::istringstream examples{std::string{command.examples}};
  for (std::string line; std::getline(examples, line);) help << "  " << line << '\n';
  if (is_main) help << "\n'gcsim COMMAND --help' shows each command's own options.\n";
  return help.str();
}

}  // namespace gcsim::cli
