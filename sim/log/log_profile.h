#pragma once

#include <string_view>

#include "sim/base/units.h"
#include "sim/jvm/jdk.h"

namespace gcsim {

/// How one JDK's log differs from the others', in the lines that all collectors share.
struct LogProfile {
  bool class_space_follows_heap = false;
  bool has_init_block = false;           ///< `gc,init`, and `Heap address` only at debug.
  bool names_card_size = false;          ///< "CardTable entry size: 512"
  bool generations_show_spaces = false;  ///< "DefNew: 6964K(9216K)->449K(9216K) Eden: …"
  bool heap_title_ends_line = true;      ///< After "Heap before GC invocations=0 (full 0):".
  bool metaspace_shows_capacity = true;
  bool promotion_failure_has_id = false;
  bool safepoint_is_one_line = false;
  bool safepoint_shows_leaving = false;
  bool references_name_their_queues = false;
  bool references_have_named_phases = false;  ///< "SoftWeakFinalRefsPhase" instead of "phase2".
  bool warns_of_excess_fields = false;
  bool has_async_option = false;
  bool streams_take_options = false;  ///< `foldmultilines`, for stdout and stderr.
  Bytes class_archive_size = 0;       ///< 0 for a build with no class-data archive.
};

inline constexpr PerJdk<LogProfile> log_profiles{
    {.class_space_follows_heap = true},
    {.heap_title_ends_line = false},
    {.has_init_block = true,
     .generations_show_spaces = true,
     .metaspace_shows_capacity = false,
     .promotion_failure_has_id = true,
     .safepoint_is_one_line = true,
     .references_name_their_queues = true,
     .warns_of_excess_fields = true,
     .has_async_option = true,
     .class_archive_size = 12'349'440},
    {.has_init_block = true,
     .names_card_size = true,
     .generations_show_spaces = true,
     .metaspace_shows_capacity = false,
     .promotion_failure_has_id = true,
     .safepoint_is_one_line = true,
     .safepoint_shows_leaving = true,
     .references_name_their_queues = true,
     .references_have_named_phases = true,
     .warns_of_excess_fields = true,
     .has_async_option = true,
     .streams_take_options = true,
     .class_archive_size = 13'221'888},
};

/// The simulated process. These are fixed, so that a command gives the same bytes on every machine.
namespace process {
inline constexpr int id = 4242;
inline constexpr std::string_view host = "gcsim";
/// How long the machine has been up, which is where the monotonic clock counts from.
inline constexpr Nanos machine_uptime = 86'400 * second;
inline constexpr Nanos heap_is_ready = 3 * millisecond;
}  // namespace process

}  // namespace gcsim
