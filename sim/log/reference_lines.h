#pragma once

#include "sim/log/log_profile.h"
#include "sim/log/unified_log.h"

namespace gcsim {

/// What `-Xlog:gc+ref*=debug` says of one round of reference processing: `notes` is `gc,ref` and `table` is
/// `gc,phases,ref`.
void print_reference_processing(const ReferencesProcessed& references, const LogProfile& profile, GcId id,
                                const UnifiedLog::Channel& notes, const UnifiedLog::Channel& table);

}  // namespace gcsim
