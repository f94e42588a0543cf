#pragma once

#include "sim/events/cause.h"

namespace gcsim {

/// Whether the program or a tool wanted the collection, which then says nothing about the heap.
constexpr bool is_asked_for(Cause cause) {
  return is_explicit(cause) || cause == causes::heap_inspection || cause == causes::heap_dump || cause == causes::jvmti;
}

constexpr bool is_for_metaspace(Cause cause) {
  return cause == causes::metadata_threshold || is_last_for_metaspace(cause);
}

}  // namespace gcsim
