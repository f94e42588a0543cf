#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace gcsim {

/// Asks for large pages wherever one fits. Page faults would otherwise be the larger part of building a big graph.
void prefer_large_pages(void* memory, std::size_t size);

/// Each pause makes and frees long lists. This has the whole process keep their memory, in large pages, where glibc
/// would return it and fault it in again.
void keep_freed_memory();

template <class T>
struct LargePageAllocator : std::allocator<T> {
  T* allocate(std::size_t count) {
    T* const memory = std::allocator<T>::allocate(count);
    prefer_large_pages(memory, count * sizeof(T));
    return memory;
  }
};

/// For a list that may have an entry for every object.
template <class T>
using LargeVector = std::vector<T, LargePageAllocator<T>>;

}  // namespace gcsim
