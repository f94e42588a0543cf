#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/jvm/config.h"

/// Turns the many ways of asking for a log into the one that each JDK's writer reads: flags and one `-Xloggc` in
/// JDK 8, and `-Xlog` options later.
namespace gcsim {

/// Reads `-verbose:gc`, `-Xloggc:…` or `-Xlog…`. False for any other argument.
bool read_log_option(Config& config, std::string_view argument);

/// Runs once all arguments are read, since the old logging flags act together.
void settle_log_options(Config& config);

bool has_logging_flag(const Config& config);

/// Turns on what `-XX:+PrintGCDetails` prints in JDK 8, and `-Xlog:gc*` later.
void add_default_log(Config& config);

/// The file that `-Xloggc:…` or `-Xlog:…` names, before `%p` and `%t` are filled in.
std::optional<std::string> log_file_of(std::string_view argument);

/// The same log on stdout, for an `-Xlog:…` that names a file.
std::string xlog_on_stdout(std::string_view argument);

}  // namespace gcsim
