#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace gcsim {

/// Asks for large pages wherever one fits. Page faults would otherwise be the larger part of building a big graph.
void prefer_large_pages(void* memory, std::size_t size);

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
