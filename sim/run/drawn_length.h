#pragma once

#include "sim/base/random.h"
#include "sim/heap/layout.h"

namespace gcsim {

/// The length of an array that a step draws anew each time, and that fits a TLAB.
struct DrawnLength {
  std::uint32_t least = 0;
  Random::Bound choices;
  Bytes element_size = 0;

  std::uint32_t draw(Random& random) const { return least + random.below(choices); }
  Bytes size_of(const Layout& layout, std::uint32_t length) const {
    return layout.primitive_array(element_size, length, 0).size;
  }

  Bytes draw_total(const Layout& layout, Random& random, std::uint64_t arrays) const {
    Random in_registers = random;
    Bytes total = 0;
    for (; arrays > 0; --arrays) total += size_of(layout, draw(in_registers));
    random = in_registers;
    return total;
  }
};

}  // namespace gcsim
