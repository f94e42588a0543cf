#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/log/xlog.h"

namespace gcsim {

/// One sentence for each selector under which a real JVM would write lines that gcsim does not. `modelled` are the
/// topics of the collector's writer.
std::vector<std::string> unmodelled_selectors(const XlogSettings& settings, std::span<const UnifiedLog::Topic> modelled,
                                              Jdk jdk);

/// The answer to `-Xlog:help`.
std::string xlog_help(std::span<const UnifiedLog::Topic> modelled);

}  // namespace gcsim
