#include "sim/heap/reachability.h"

#include <algorithm>

namespace gcsim {

Reachability::Reachability(const Heap& heap, const std::vector<bool>* valid)
    : links_(heap.objects.id_limit()), is_weakly_held_(heap.objects.id_limit()) {
  for (RootIndex index = 0; index < heap.roots.stack.size(); ++index) reach({null, index, heap.roots.stack[index]});
  heap.roots.for_each([&](ObjectId id) { reach({null, no_root, id}); });

  const auto look_into = [&](ObjectId holder) {
    const auto slots = heap[holder].slots();
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) reach({holder, slot, slots[slot]});
  };
  const auto is_valid = [&](ObjectId id) { return valid == nullptr || (*valid)[id]; };
  ObjectList references;
  std::size_t next = 0;
  for (; next < reached_.size(); ++next) {
    heap.objects.prefetch_ahead(next, reached_.size(),
                                [&](std::size_t at) { return is_valid(reached_[at]) ? reached_[at] : null; });
    const ObjectId id = reached_[next];
    if (is_valid(id)) heap[id].is_reference() ? references.push_back(id) : look_into(id);
  }
  std::ranges::for_each(references, look_into);
  for (; next < reached_.size(); ++next) {
    is_weakly_held_[reached_[next]] = true;
    if (is_valid(reached_[next])) look_into(reached_[next]);
  }
}

inline void Reachability::reach(const Link& link) {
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
