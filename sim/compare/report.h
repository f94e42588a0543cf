#pragma once

#include <span>
#include <string>

#include "sim/compare/comparison.h"

namespace gcsim {

std::string comparison_table(std::span<const VariantResult> results);

/// Both have the same columns, in bytes and milliseconds.
std::string comparison_csv(std::span<const VariantResult> results);
std::string comparison_json(std::span<const VariantResult> results);

}  // namespace gcsim
