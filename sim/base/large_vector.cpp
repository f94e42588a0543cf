#include "sim/base/large_vector.h"

#include <sys/mman.h>

#include <cstdint>

#include "sim/base/units.h"

namespace gcsim {

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  if (size < 2 * MB) return;
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(memory) % (4 * KB);
  madvise(static_cast<char*>(memory) - offset, offset + size, MADV_HUGEPAGE);
#endif
}

}  // namespace gcsim
