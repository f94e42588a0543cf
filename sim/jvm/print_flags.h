#pragma once

#include <string>

#include "sim/jvm/config.h"

namespace gcsim {

class FlagTable;

/// The flags that were given or that ergonomics set, each followed by a space, as `PrintCommandLineFlags` and the
/// header of a JDK 8 log file show them.
std::string command_line_flags(const Config& config);

/// The table of `PrintFlagsFinal` for the modelled flags. With fresh values it is that of `PrintFlagsInitial`.
std::string flag_listing(const FlagValues& values, const FlagTable& table, Jdk jdk);

/// What `-version` writes to stderr.
std::string version_lines(Jdk jdk);

}  // namespace gcsim
