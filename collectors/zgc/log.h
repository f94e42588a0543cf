#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "collectors/zgc/events.h"
#include "sim/events/listener.h"
#include "sim/log/unified_log.h"

namespace gcsim::zgc {

std::unique_ptr<Listener> make_writer(UnifiedLog& log);

/// "Pause Mark Start" or "Allocation Stall", for one of `names`.
std::string_view title_of_step(std::string_view name);

/// The table at the end of a cycle.
void print_heap_table(const UnifiedLog::Channel& out, const Settings& settings, const CycleEnded& cycle);
/// The table of `gc+stats`.
void print_statistics(const UnifiedLog::Channel& out, const Profile& profile, const Statistics& statistics);

/// "42M(16%)", of the largest heap.
std::string share_of_heap(Bytes size, const Settings& settings, std::string_view gap = "");

}  // namespace gcsim::zgc
