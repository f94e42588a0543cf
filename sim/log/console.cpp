#include "sim/log/console.h"

#include <fmt/core.h>

namespace gcsim {

bool names_stdout(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

void Console::AfterStdout::write(std::string_view text) {
  out_.flush();
  err_.write(text);
}

Console::Console(Output& out, Output& err, std::string_view scenario, bool stdout_is_taken)
    : after_stdout_{out, err},
      out_{&out, "stdout"},
      err_{&after_stdout_, "stderr"},
      stdout_is_taken_{stdout_is_taken},
      source_file_{scenario.empty() ? "Main.java" : scenario.substr(scenario.rfind('/') + 1)} {}

void Console::on(const Printed& printed) { out().print(std::string{printed.text} + '\n'); }

void Console::on(const OutOfMemoryThrown& /*thrown*/) {
  if (moment->line == 0) return;
  throwing_line_ = moment->line;
  throwing_thread_ = moment->thread;
}

void Console::on(const RunEnded& end) {
  if (end.outcome != Outcome::out_of_memory) return;
  const bool is_main = throwing_thread_ == 0;
  err_.print(fmt::format("Exception in thread \"{}\" java.lang.OutOfMemoryError: {}\n\tat {}({}:{})\n",
                         is_main ? "main" : fmt::format("Thread-{}", throwing_thread_ - 1), end.error,
                         is_main ? "Main.main" : "Main$Worker.run", source_file_, throwing_line_));
}

LogStream* Console::stream_named(std::string_view path) {
  if (names_stdout(path)) return &out();
  if (path == "/dev/stderr" || path == "/dev/fd/2" || path == "/proc/self/fd/2") return &err_;
  return nullptr;
}

}  // namespace gcsim
