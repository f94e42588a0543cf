#include "tools/gcsim/cli.h"

#include <cstdio>
#include <exception>
#include <new>

#include "collectors/registry.h"
#include "sim/base/large_vector.h"
#include "sim/command/output_file.h"
#include "sim/heap/verifier.h"
#include "tools/gcsim/options.h"
#include "tools/gcsim/signals.h"

namespace gcsim::cli {
namespace {

constexpr int jvm_failure = 1;
constexpr int user_error = 2;
constexpr int internal_error = 3;

int dispatch(std::vector<std::string> words, CollectorDescriptors collectors) {
  if (words.empty()) {
    std::fputs(help_of(*subcommands().front()).c_str(), stderr);
    return user_error;
  }
  if (words[0] == "--complete") {
    print(completions({words.begin() + 1, words.end()}, collectors));
    return 0;
  }
  // From a script with Windows line ends.
  if (words.back().ends_with('\r')) words.back().pop_back();
  const Subcommand& command = take_subcommand(words);
  Invocation invocation = read_command_line(command, words);
  invocation.collectors = collectors;
  if (!invocation.has("help") && !invocation.has("version")) return command.run(invocation);
  print(invocation.has("help") ? help_of(command) : "gcsim " GCSIM_VERSION "\n");
  return 0;
}

int fail(int status, std::string_view message) {
  std::fflush(stdout);
  if (pipe_was_closed()) return 0;  // The reader has all that it wants.
  if (!message.empty()) say(message);
  return status;
}

int report(std::vector<std::string> words, CollectorDescriptors collectors) {
  try {
    const int status = dispatch(std::move(words), collectors);
    OutputFile{"-"}.commit();
    return status;
  } catch (const JvmRefusal& refusal) {
    std::fputs(refusal.out.c_str(), stdout);
    std::fflush(stdout);
    std::fputs(refusal.err.c_str(), stderr);
    return fail(jvm_failure, refusal.hint);
  } catch (const UserError& error) {
    return fail(user_error, error.what());
  } catch (const LostObject& lost) {
    return fail(jvm_failure, lost.what());
  } catch (const std::bad_alloc&) {
    return fail(user_error, "This machine has too little memory for the run. Keep fewer objects alive.");
  } catch (const std::exception& error) {
    return fail(internal_error, fmt::format("Internal error: {}", error.what()));
  }
}

}  // namespace

int main(int count, char** words, CollectorDescriptors more_collectors) {
  const CollectorDescriptors builtin = builtin_collectors();
  std::vector<const CollectorDescriptor*> collectors{builtin.begin(), builtin.end()};
  collectors.insert(collectors.end(), more_collectors.begin(), more_collectors.end());

  keep_freed_memory();
  survive_failed_writes();
  const int status = report({words + 1, words + count}, collectors);
  obey_interrupt();
  return status;
}

}  // namespace gcsim::cli
