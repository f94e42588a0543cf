#include "sim/log/reference_lines.h"
namespace gcsim {
void print_reference_processing(const ReferencesProcessed&, const LogProfile&, GcId, const UnifiedLog::Channel&,
                                const UnifiedLog::Channel&) {}
}  // namespace gcsim
