#pragma once

#include <memory>

#include "sim/run/descriptor.h"

namespace gcsim {

class HeapText;
struct HeapUsage;

std::unique_ptr<Listener> cms_legacy_log(LegacyLog& log);
std::unique_ptr<Listener> cms_unified_log(UnifiedLog& log);

void describe_cms_heap(HeapText& out, const HeapUsage& usage);

}  // namespace gcsim
