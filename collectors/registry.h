#pragma once

#include "sim/run/descriptor.h"

namespace gcsim {

/// The collectors that come with gcsim.
CollectorDescriptors builtin_collectors();

}  // namespace gcsim
