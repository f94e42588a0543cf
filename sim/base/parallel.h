#pragma once

#include <cstddef>
#include <functional>

namespace gcsim {

/// Calls `job` with each index below `count`, on all CPUs. If any throws, so does this, with the lowest index's error.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace gcsim
