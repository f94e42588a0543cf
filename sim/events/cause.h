#pragma once

#include <string_view>

namespace gcsim {

/// Why a collection began, by HotSpot's name. A collector declares those that only it has.
struct Cause {
  std::string_view name;

  bool operator==(const Cause&) const = default;
};

namespace causes {
inline constexpr Cause allocation_failure{"Allocation Failure"};
inline constexpr Cause system_gc{"System.gc()"};
inline constexpr Cause metadata_threshold{"Metadata GC Threshold"};
inline constexpr Cause last_ditch{"Last ditch collection"};
inline constexpr Cause metadata_clear_soft{"Metadata GC Clear Soft References"};
inline constexpr Cause gc_locker{"GCLocker Initiated GC"};
inline constexpr Cause heap_inspection{"Heap Inspection Initiated GC"};
inline constexpr Cause heap_dump{"Heap Dump Initiated GC"};
inline constexpr Cause diagnostic_command{"Diagnostic Command"};
inline constexpr Cause jvmti{"JvmtiEnv ForceGarbageCollection"};
}  // namespace causes

/// Whether the program or `jcmd GC.run` asked, as `ExplicitGCInvokesConcurrent` means it.
constexpr bool is_explicit(Cause cause) { return cause == causes::system_gc || cause == causes::diagnostic_command; }

/// Whether this is the last attempt to find room in Metaspace, which clears soft references.
constexpr bool is_last_for_metaspace(Cause cause) {
  return cause == causes::last_ditch || cause == causes::metadata_clear_soft;
}

}  // namespace gcsim
