#pragma once

#include <string>

#include "sim/heap/metaspace.h"
#include "sim/jvm/config.h"

namespace gcsim {

/// What JDK 11 and later log before `OutOfMemoryError: Metaspace`. `request` is the size of the class that failed.
std::string metaspace_report(const Config& config, const Metaspace& metaspace, Bytes request);

}  // namespace gcsim
