#include "sim/run/subtrees.h"

#include <array>

#include "sim/run/mutator.h"

namespace gcsim {
namespace {

// Their records stay in the host's first cache from being made to being linked.
constexpr std::uint64_t nodes_at_a_time = 1024;

// One level at a time, which leaves the host nothing to mispredict.
void link(ObjectTable& objects, std::span<const ObjectId> nodes, std::uint32_t branches) {
  std::array<std::uint32_t, nodes_at_a_time> parents;
  parents[0] = 0;
  std::size_t next = 0;
  std::size_t found = 1;
  for (auto each = static_cast<std::uint32_t>(nodes.size() - 1) / branches; each > 0; each = (each - 1) / branches) {
    for (const std::size_t level_end = found; next < level_end; ++next) {
      const std::uint32_t parent = parents[next];
      ObjectId* const slots = objects[nodes[parent]].slots().data();
      for (std::uint32_t slot = 0, child = parent + 1; slot < branches; ++slot, child += each) {
        slots[slot] = nodes[child];
        parents[found++] = child;
      }
    }
  }
}

void link_in_a_row(ObjectTable& objects, std::span<const ObjectId> nodes) {
  for (std::size_t i = 1; i < nodes.size(); ++i) objects[nodes[i - 1]].slots_in_record()[0] = nodes[i];
}

}  // namespace

ObjectId create_subtree(ObjectTable& objects, const Subtree& subtree) {
  const auto& [node, nodes, address, residents] = subtree;
  if (nodes <= nodes_at_a_time || node.slots == 1) {
    residents->resize(residents->size() + nodes);
    const std::span<ObjectId> ids = std::span{*residents}.last(nodes);
    objects.create_run(node, address, ids);
    node.slots == 1 ? link_in_a_row(objects, ids) : link(objects, ids, node.slots);
    return ids[0];
  }
  const ObjectId root = residents->emplace_back(objects.create(node, address));
  const std::uint64_t each = (nodes - 1) / node.slots;
  for (std::uint32_t slot = 0; slot < node.slots; ++slot) {
    const ObjectId child = create_subtree(objects, {node, each, address + (1 + slot * each) * node.size, residents});
    objects[root].slots()[slot] = child;
  }
  return root;
}

void FoldedSubtrees::fold(ObjectId parent, std::uint32_t slot, const Subtree& subtree) {
  folds_[{parent, slot}] = {subtree, tree_};
  mutator_.vm().heap.unrecorded.add(subtree.node.site, {subtree.nodes, subtree.nodes * subtree.node.size});
}

void FoldedSubtrees::end_tree() {
  for (const ObjectId node : growing_) {
    tree_of_[node] = tree_;
    if (mutator_.vm().heap.is_old(node)) partly_old_.insert(tree_);
  }
  growing_.clear();
  ++tree_;
}

void FoldedSubtrees::unfold(ObjectId parent, std::uint32_t slot) {
  if (const auto fold = folds_.extract({parent, slot})) unfold(fold.key(), fold.mapped().subtree);
}

void FoldedSubtrees::unfold_the_living() {
  if (tree_of_.empty() && folds_.empty()) return;
  // A young collection takes an old node for alive, whether it is or not.
  std::set<TreeNumber> living = std::exchange(partly_old_, {});
  living.insert(tree_);
  for (const ObjectId root : mutator_.vm().heap.roots.stack) {
    if (const auto found = tree_of_.find(root); found != tree_of_.end()) living.insert(found->second);
  }
  tree_of_.clear();
  for (const auto& [slot, fold] : std::exchange(folds_, {})) {
    if (living.contains(fold.tree)) unfold(slot, fold.subtree);
  }
}

void FoldedSubtrees::unfold(Slot slot, const Subtree& subtree) {
  mutator_.vm().heap.unrecorded.remove(subtree.node, subtree.nodes);
  const ObjectId root = create_subtree(mutator_.vm().heap.objects, subtree);
  mutator_.announce_built(std::span{*subtree.residents}.last(subtree.nodes));
  mutator_.store(slot.first, slot.second, root);
}

}  // namespace gcsim
