#pragma once

#include <string_view>
#include <vector>

#include "sim/jvm/config.h"
#include "sim/jvm/flag_table.h"

namespace gcsim {

/// Reads `config.arguments` in order, as the JDK would, into the config's flags, log options, warnings and notices.
/// Throws `JvmRefusal` where the JVM would refuse one, and `UserError` for a collector that is not modelled.
void read_arguments(Config& config, const FlagTable& table);

/// The names of the flags that an argument sets: `-Xmn10m` sets NewSize and MaxNewSize.
std::vector<std::string_view> flags_set_by(std::string_view argument);

}  // namespace gcsim
