#include "sim/heap/reachability.h"

#include <algorithm>

namespace gcsim {

Reachability::Reachability(const Heap& heap, Through through, const std::vector<bool>* valid)
    : links_(heap.objects.id_limit()) {
  for (RootIndex index = 0; index < heap.roots.stack.size(); ++index) reach({null, index, heap.roots.stack[index]});
  heap.roots.for_each([&](ObjectId id) { reach({null, no_root, id}); });

  for (std::size_t next = 0; next < reached_.size(); ++next) {
    const ObjectId holder = reached_[next];
    if (valid != nullptr && !(*valid)[holder]) continue;
    if (through == Through::strong_references && heap[holder].is_reference()) continue;
    const auto slots = heap[holder].slots();
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) reach({holder, slot, slots[slot]});
  }
}

void Reachability::reach(const Link& link) {
  if (link.object == null || reaches(link.object)) return;
  links_[link.object] = link;
  reached_.push_back(link.object);
}

std::vector<Reachability::Link> Reachability::path_to(ObjectId id) const {
  std::vector<Link> path;
  for (; reaches(id); id = links_[id].holder) path.push_back(links_[id]);
  std::ranges::reverse(path);
  return path;
}

}  // namespace gcsim
