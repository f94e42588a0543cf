#include "sim/explain/explain.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "sim/command/file_clashes.h"
#include "sim/command/run.h"
#include "sim/explain/log_explainer.h"
#include "sim/heap/verifier.h"
#include "sim/scenario/fault.h"
#include "sim/scenario/typed_text.h"
#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {
namespace {

constexpr Option explain_options[] = {
    {"gc", "N", "only collection N, in depth"},
    {"follow", "NAME", "only the life of the object in this variable"},
    {"all", "", "explain every collection of a long run"},
    {"log", "FILE", "label a real JVM's log instead of running a scenario; - for stdin"},
    {"lang", "en|zh", "the language (default: en)"},
    {"color", "auto|always|never", "colour (default: on a terminal, unless NO_COLOR is set)"},
};

bool wants_colour(std::string_view when) {
  if (when == "always" || when == "never") return when == "always";
  if (when != "auto") throw UserError{fmt::format("--color: '{}' is not auto, always or never.", when)};
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == 0) &&
         (terminal == nullptr || std::string_view{terminal} != "dumb");
}

Margin margin_of_stdout(std::string_view colour) {
  Margin margin{.colour = wants_colour(colour)};
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    margin.width = std::clamp<int>(size.ws_col, 60, 120);
  return margin;
}

GcId parse_gc_id(std::string_view text) {
  const std::int64_t id = parse_integer(text);
  if (id < 0) throw UserError{"Collections are numbered from 0."};
  return static_cast<GcId>(id);
}

// Whatever has arrived, so that a log which is still being written is explained as it grows.
std::string read_some(int file, const std::string& path) {
  std::string piece(64 * KB, 0);
  const ssize_t size = read(file, piece.data(), piece.size());
  if (size < 0) throw UserError{fmt::format("Cannot read '{}': {}.", path, std::strerror(errno))};
  piece.resize(static_cast<std::size_t>(size));
  return piece;
}

// PowerShell's > writes UTF-16.
std::string first_piece(int file, const std::string& path) try {
  std::string text = read_some(file, path);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    for (std::string piece; !(piece = read_some(file, path)).empty();) text += piece;
    return decoded(text);
  }
  if (text.starts_with("\x1F\x8B"))
    throw UserError{fmt::format("'{0}' is compressed. Try: zcat {0} | gcsim explain --log -", path)};
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
} catch (const Fault& fault) {
  throw UserError{fmt::format("{}: {}", path, fault.message)};
}

int explain_log(const std::string& path, const ExplainOptions& chosen, CollectorDescriptors collectors, Output& out) {
  refuse_clashes({{path == "-" ? "/dev/stdin" : path, "the log"}});
  const int file = path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY);
  if (file < 0) throw UserError{fmt::format("Cannot read '{}': {}.", path, std::strerror(errno))};
  LogExplainer explainer{chosen, collectors, out};
  for (std::string piece = first_piece(file, path); !piece.empty() && !out.is_closed(); piece = read_some(file, path)) {
    explainer.write(piece);
    out.flush();
  }
  explainer.finish();
  return 0;
}

int explain(const Invocation& invocation) {
  const ExplainOptions chosen{.language = invocation.parsed("lang", parse_language).value_or(Language::english),
                              .margin = margin_of_stdout(invocation.value("color").value_or("auto")),
                              .explains_all = invocation.has("all"),
                              .gc = invocation.parsed("gc", parse_gc_id),
                              .follow = invocation.value("follow").value_or("")};
  if (std::ranges::count_if(std::array{"gc", "follow", "log"}, [&](auto name) { return invocation.has(name); }) > 1) {
    throw UserError{"--gc, --follow and --log each choose what is explained. Give one of them."};
  }
  StreamOutput out{stdout, "stdout"};
  if (const std::optional<std::string> log = invocation.value("log")) {
    if (invocation.operands.empty() && invocation.request.flags.empty())
      return explain_log(*log, chosen, invocation.collectors, out);
    throw UserError{"--log reads one file and runs nothing, so it takes no scenario and no JVM flags."};
  }

  const Scenario scenario = invocation.scenario();
  Request request = invocation.request;
  request.logs_to_stdout_only = true;
  const Setup setup = invocation.set_up_aloud(request, scenario);
  StreamOutput err{stderr, "stderr"};
  try {
    return exit_status(explain_run(setup, scenario, chosen, out, err, &stop_on_signal()));
  } catch (const LostObject&) {
    out.write(story_of_lost_object(setup, scenario, chosen));
    throw;
  }
}

}  // namespace

const Subcommand explain_command{
    .name = "explain",
    .operands = "[JVM flags] SCENARIO | --log FILE",
    .summary = "the log, with the reason for each decision",
    .options = explain_options,
    .examples =
        "gcsim explain -XX:+UseSerialGC eden-overflow\n"
        "gcsim explain --lang zh --follow a eden-overflow\n"
        "gcsim explain --gc 3 testgc\n"
        "gcsim testgc | gcsim explain --log -",
    .run = explain,
};

}  // namespace gcsim::cli
