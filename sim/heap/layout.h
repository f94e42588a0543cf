#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/heap/object.h"

namespace gcsim {

/// HotSpot's object sizes on a 64-bit machine.
struct Layout {
  Bytes header = 12;
  Bytes array_header = 16;
  Bytes reference = 4;

  static constexpr Layout of(bool compressed_oops, bool compressed_class_pointers) {
    return {.header = compressed_class_pointers ? 12U : 16U,
            .array_header = compressed_class_pointers ? 16U : 24U,
            .reference = compressed_oops ? 4U : 8U};
  }

  /// HotSpot orders fields by size and fills the gap after the header, so only their total matters.
  constexpr Shape instance(Bytes primitive_bytes, std::uint32_t references, SiteId site) const {
    return {align_up(header + primitive_bytes + references * reference, word_size), references, Kind::instance, site};
  }

  constexpr Shape primitive_array(Bytes element_size, std::uint64_t length, SiteId site) const {
    return {align_up(array_header + element_size * length, word_size), 0, Kind::primitive_array, site};
  }

  constexpr Shape reference_array(std::uint32_t length, SiteId site) const {
    return {align_up(array_header + reference * length, word_size), length, Kind::reference_array, site};
  }

  /// `java.lang.ref.Reference` has four reference fields. A soft one adds a timestamp, and a finalizer two links.
  constexpr Shape reference_object(Kind kind, SiteId site) const {
    const Bytes size = instance(kind == Kind::soft_reference ? 8 : 0, kind == Kind::finalizer ? 6 : 4, site).size;
    return {size, 1, kind, site};
  }

  /// The address that a store into the slot dirties: the element's for an array, the header's for any other object.
  constexpr Address store_address(const Object& holder, std::uint32_t slot) const {
    return holder.address + (holder.kind == Kind::reference_array ? array_header + slot * reference : 0);
  }
};

}  // namespace gcsim
