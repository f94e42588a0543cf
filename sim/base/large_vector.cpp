#include "sim/base/large_vector.h"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "sim/base/units.h"

namespace gcsim {

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  if (size < 2 * MB) return;
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(memory) % (4 * KB);
  madvise(static_cast<char*>(memory) - offset, offset + size, MADV_HUGEPAGE);
#endif
}

void keep_freed_memory() {
#ifdef __GLIBC__
  constexpr std::size_t kept = 31 * MB;
  mallopt(M_MMAP_THRESHOLD, kept + MB);
  mallopt(M_TRIM_THRESHOLD, 2 * kept);
  // A short run stays in the first megabyte, and has no large page to clear.
  void* const room = std::malloc(kept);
  if (room != nullptr) prefer_large_pages(static_cast<char*>(room) + MB, kept - MB);
  std::free(room);
#endif
}

}  // namespace gcsim
