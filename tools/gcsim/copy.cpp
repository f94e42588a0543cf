#include <unistd.h>

#include "sim/command/output_file.h"
#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {
namespace {

constexpr Option copy_options[] = {
    {"output,o", "FILE", "where to put it (default: NAME.yaml); - for stdout"},
};

int copy(const Invocation& invocation) {
  const Scenario scenario = invocation.scenario();
  const std::string path = invocation.value("output").value_or(scenario.name + ".yaml");
  if (!scenario.path.empty()) throw UserError{fmt::format("'{}' is a file already: edit it.", scenario.path)};
  if (path != "-" && access(path.c_str(), F_OK) == 0) {
    throw UserError{fmt::format("'{}' exists. Remove it, or name another file with -o.", path)};
  }
  write_file(path, scenario.source);
  if (path != "-") say(fmt::format("Wrote {0}. Edit it, then run: gcsim {0}", path));
  return 0;
}

}  // namespace

const Subcommand copy_command{
    .name = "copy",
    .operands = "NAME [-o FILE]",
    .summary = "copy a built-in scenario out, to edit it",
    .options = copy_options,
    .examples = "gcsim copy eden-overflow\ngcsim copy testgc -o mine.yaml",
    .simulates = false,
    .run = copy,
};

}  // namespace gcsim::cli
