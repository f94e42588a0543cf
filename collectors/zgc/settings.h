#pragma once

#include <algorithm>
#include <string_view>

#include "collectors/zgc/profile.h"
#include "sim/jvm/config.h"

namespace gcsim::zgc {

/// The size of a small page. Every page is a multiple of it.
inline constexpr Bytes granule = 2 * MB;

enum class PageType : std::uint8_t { small, medium, large };

/// The name by which `--break` switches the load barrier off.
inline constexpr std::string_view load_barrier = "load";

/// What follows from the flags and the JDK.
struct Settings {
  explicit Settings(const Config& config);

  /// For a cycle that somebody waits for.
  unsigned most_workers() const {
    return dynamic_workers ? concurrent_workers : std::max(concurrent_workers, parallel_workers);
  }

  const Profile& profile;
  HeapSizes heap;
  Bytes soft_max;
  unsigned parallel_workers;
  unsigned concurrent_workers;
  bool dynamic_workers;
  Bytes medium_page;  ///< 0 if there are none.
  unsigned open_small_pages;
  Bytes reserve;   ///< Kept from the program.
  Bytes headroom;  ///< What the director expects relocation to need.
  Bytes initial_pages;
  Nanos uncommit_delay;  ///< Or `never`.
};

/// ZGC's ergonomics.
void tune(Config& config);

}  // namespace gcsim::zgc
