#pragma once

#include "sim/base/units.h"
#include "sim/jvm/jdk.h"

namespace gcsim {

/// How one JDK reads its flags and answers them.
struct Dialect {
  /// The flag system that JDK 9 brought: every range is checked, numbers may be hexadecimal, a real number needs no
  /// point, and the messages and `PrintFlagsFinal` have other words.
  bool checks_every_range = true;
  /// `-XX:+IgnoreUnrecognizedVMOptions` also skips a known flag that is malformed or locked.
  bool ignores_malformed_flags = false;
  /// Turning the default collector off falls back on the one for a single CPU, where later JDKs refuse to start.
  bool falls_back_on_simplest_collector = false;
  /// `AlwaysTenure` and `NeverTenure` stand for a `MaxTenuringThreshold` of 0 and 16, and the reverse.
  bool tenure_flags_set_threshold = true;
  bool class_pointers_need_compressed_oops = false;
  /// A default heap stays within the reach of compressed oops even when the user names its share of memory.
  bool compressed_oops_limit_given_ram = false;
  /// `ScavengeBeforeFullGC` is off unless the user or the collector turns it on.
  bool scavenge_first_is_opt_in = true;
  Bytes smallest_max_heap = 2 * MB;
  /// Under compressed class pointers, `MaxMetaspaceSize` must exceed this.
  Bytes boot_metaspace = 0;
  Bytes metaspace_grain = 64 * KB;
};

inline constexpr PerJdk<Dialect> dialects{
    {.checks_every_range = false,
     .ignores_malformed_flags = true,
     .falls_back_on_simplest_collector = true,
     .tenure_flags_set_threshold = false,
     .class_pointers_need_compressed_oops = true,
     .compressed_oops_limit_given_ram = true,
     .scavenge_first_is_opt_in = false,
     .smallest_max_heap = 0,
     .boot_metaspace = 8 * MB,
     .metaspace_grain = 4 * KB},
    {.class_pointers_need_compressed_oops = true,
     .compressed_oops_limit_given_ram = true,
     .boot_metaspace = 8 * MB,
     .metaspace_grain = 4 * KB},
    {},
    {},
};

}  // namespace gcsim
