#pragma once

#include <string>

#include "sim/jvm/config.h"
#include "sim/jvm/flag_table.h"

namespace gcsim {

/// Completes a config as a JVM does while it starts. `config` brings the JDK, the arguments in their clean form and,
/// if one was named without a flag, the collector. Throws `JvmRefusal` or `UserError`.
Config start_jvm(Config config, const FlagTable& table);

/// The JVM's warnings, as it writes them to stderr.
std::string warning_lines(const Config& config);

}  // namespace gcsim
