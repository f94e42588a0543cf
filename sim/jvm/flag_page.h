#pragma once

#include <string>

#include "sim/jvm/flag_table.h"

namespace gcsim {

/// The reference page docs/flags.md, in Markdown.
std::string flag_page(const FlagTable& table);

}  // namespace gcsim
