#pragma once

#include <memory>

#include "sim/run/descriptor.h"

namespace gcsim::g1 {

std::unique_ptr<Listener> write_legacy_log(LegacyLog& log);
std::unique_ptr<Listener> write_unified_log(UnifiedLog& log);

}  // namespace gcsim::g1
