#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/errors.h"
#include "sim/command/setup.h"
#include "sim/scenario/scenario.h"

/// A subcommand is one file that defines a `Subcommand`, and one line in subcommands.def.
namespace gcsim::cli {

struct Option {
  std::string_view name;   ///< "output", or "output,o" with a short form.
  std::string_view value;  ///< Its name in the help, such as "FILE". A switch has none.
  std::string_view help;
};

/// One command line, read.
struct Invocation {
  Request request;                    ///< The JVM flags, and the options that all runs share.
  std::vector<std::string> operands;  ///< The words that are neither: usually just the scenario.
  std::map<std::string, std::vector<std::string>, std::less<>> options;
  CollectorDescriptors collectors;  ///< The built-in ones, and those of the project that made this program.

  bool has(std::string_view option) const { return options.contains(option); }
  /// The last, where the option was given several times.
  std::optional<std::string> value(std::string_view option) const;
  std::vector<std::string> values(std::string_view option) const;
  /// The same, with each value split at its commas.
  std::vector<std::string> listed(std::string_view option) const;

  /// `parse(value)`, with the option's name before any `UserError`: `parsed("until", parse_duration)`.
  template <class Parse>
  auto parsed(std::string_view option, Parse parse) const -> std::optional<decltype(parse(std::string_view{}))> {
    const std::optional<std::string> text = value(option);
    if (!text) return {};
    try {
      return parse(*text);
    } catch (const UserError& error) {
      throw UserError{fmt::format("--{}: {}", option, error.what())};
    }
  }

  /// Loads the scenario that the one operand names.
  Scenario scenario() const;

  /// `set_up`, which also moves the JVM's warnings and gcsim's notices to stderr, and refuses a log file that is the
  /// scenario.
  Setup set_up_aloud(const Request& wanted, const Scenario& scenario) const;
};

struct Subcommand {
  std::string_view name;
  std::string_view operands;  ///< For the usage line: "[JVM flags] SCENARIO -o FILE".
  std::string_view summary;   ///< One short line.
  std::span<const Option> options;
  std::string_view examples;  ///< Command lines, one to a line.
  bool simulates = true;      ///< It takes JVM flags, `--jdk`, `--seed` and the other options of a run.
  /// What completion offers for an operand, if that is no scenario.
  std::vector<std::string_view> (*operand_names)() = nullptr;
  /// Returns the exit status. `main` reports `UserError` and `JvmRefusal`.
  int (*run)(const Invocation&) = nullptr;
};

#define GCSIM_SUBCOMMAND(name) extern const Subcommand name;
#include "tools/gcsim/subcommands.def"
#undef GCSIM_SUBCOMMAND

std::span<const Subcommand* const> subcommands();

/// "gcsim: message", on stderr.
void say(std::string_view message);
/// On stdout. A failed write is a `UserError`.
void print(std::string_view text);

/// From this call on, Ctrl-C makes the listener ask the run to stop, as a closed pipe always does. Several threads
/// may share it. `main` sets the exit status.
Listener& stop_on_signal();
bool was_signalled();

std::int64_t parse_integer(std::string_view text);

}  // namespace gcsim::cli
