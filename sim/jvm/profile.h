#pragma once

#include <string_view>

#include "sim/jvm/jdk.h"

namespace gcsim {

/// The release that stands for one JDK.
struct Profile {
  Jdk jdk;
  int feature;                       ///< 8, 11, 17 or 21.
  std::string_view version;          ///< "1.8.0_472"
  std::string_view runtime_version;  ///< "1.8.0_472-b08"
  std::string_view vm_version;       ///< "25.472-b08"
  bool unified_logging;              ///< `-Xlog` instead of the `Print…` flags.
};

inline constexpr PerJdk<Profile> profiles{
    {Jdk::v8, 8, "1.8.0_472", "1.8.0_472-b08", "25.472-b08", false},
    {Jdk::v11, 11, "11.0.30", "11.0.30+7", "11.0.30+7", true},
    {Jdk::v17, 17, "17.0.18", "17.0.18+8", "17.0.18+8", true},
    {Jdk::v21, 21, "21.0.10", "21.0.10+7", "21.0.10+7", true},
};

constexpr const Profile& profile_of(Jdk jdk) { return profiles[jdk]; }

}  // namespace gcsim
