#pragma once

#include <memory>

#include "sim/run/descriptor.h"

namespace gcsim {

std::unique_ptr<Listener> serial_legacy_log(LegacyLog& log);
std::unique_ptr<Listener> serial_unified_log(UnifiedLog& log);

}  // namespace gcsim
