#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {

/// The subcommand's own options, then the shared ones that it takes.
std::vector<Option> options_of(const Subcommand& command);

/// Removes the subcommand's name from the front of `words`. Without one, the command is a run.
const Subcommand& take_subcommand(std::vector<std::string>& words);

Invocation read_command_line(const Subcommand& command, std::span<const std::string> words);

std::string help_of(const Subcommand& command);

/// What may follow `words`, the last of which is still being typed; one to a line. For tools/completion.
std::string completions(std::vector<std::string> words, CollectorDescriptors collectors);

}  // namespace gcsim::cli
