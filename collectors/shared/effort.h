#pragma once

#include <cstdint>

#include "collectors/shared/references.h"

namespace gcsim {

/// How hard a full collection tries.
enum class Effort : std::uint8_t {
  usual,
  clearing_soft_references,
  last_attempt,  ///< That too, and it leaves no garbage in place to save time.
};

constexpr SoftReferences soft_references_for(Effort effort) {
  return effort == Effort::usual ? SoftReferences::by_age : SoftReferences::clear_all;
}

}  // namespace gcsim
