// The `tree` step.

#include <algorithm>
#include <array>
#include <utility>

#include "sim/run/program_places.h"

namespace gcsim {
namespace {

// Their records stay in the host's first cache from being made to being linked.
constexpr std::uint64_t nodes_at_a_time = 1024;

std::uint64_t nodes_in(std::uint32_t levels, const Shape& node) {
  return levels == 0 ? 0 : 1 + node.slots * nodes_in(levels - 1, node);
}

/// `nodes` are in the order of birth: a parent, and then each of its subtrees. One level is linked at a time, which
/// leaves the host nothing to mispredict.
void link_subtree(ObjectTable& objects, std::span<const ObjectId> nodes, std::uint32_t branches) {
  std::array<std::uint32_t, nodes_at_a_time> parents;
  parents[0] = 0;
  std::size_t next = 0;
  std::size_t found = 1;
  for (auto each = static_cast<std::uint32_t>(nodes.size()) / branches; each > 0; each = (each - 1) / branches) {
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

}  // namespace

// Where no step can reach into a tree, the nodes of a small subtree die together, which lets cohorts stand for them.
// Only large trees are built of such twigs: in a small one, a lesson shows each node.
ProgramData::Twig ProgramData::twig_of(const step::Tree& step) const {
  constexpr std::uint64_t largest_small_tree = 4096;
  constexpr Bytes largest_twig = 4 * KB;
  const Mould& node = moulds_[step.site];
  const auto is_used = [this](std::uint32_t field) { return scenario_.field_is_used[field]; };
  if (nodes_in(step.depth + 1, node.shape) <= largest_small_tree || std::ranges::any_of(node.fields, is_used))
    return {};
  std::uint32_t levels = 1;
  while (nodes_in(levels + 1, node.shape) * node.shape.size <= largest_twig) ++levels;
  return levels > 1 ? Twig{levels, nodes_in(levels, node.shape) - nodes_in(levels - 1, node.shape)} : Twig{};
}

// One cohort for each level keeps the order of a breadth-first copy, which decides who overflows a survivor space.
[[gnu::noinline]] void ProgramData::add_twig(ObjectId parent, std::uint32_t slot, const Shape& node,
                                             std::uint64_t leaves) {
  for (std::uint64_t nodes = leaves; nodes > 0; nodes /= node.slots) mutator_.allocate_cohort(node, nodes, its_part_);
  mutator_.store(parent, slot, mutator_.root(its_part_));
  mutator_.set_root(its_part_, null);
}

// A tree with one branch may be millions deep, so its Java is a loop too.
ObjectId ProgramData::make_chain(const step::Tree& step) {
  const Shape& shape = moulds_[step.site].shape;
  refuse_too_many(std::uint64_t{step.depth} + 1, shape);
  mutator_.set_root(in_hand_, mutator_.allocate(shape));
  ObjectId last = mutator_.root(in_hand_);
  for (std::uint32_t depth = 0; depth < step.depth; ++depth) {
    const ObjectId next = mutator_.allocate(shape);
    mutator_.store(std::exchange(last, next), 0, next);
  }
  return mutator_.root(in_hand_);
}

// No collection can come meanwhile, so its nodes need no roots.
ObjectId ProgramData::make_subtree_in_tlab(const Shape& shape, std::uint32_t depth, std::uint64_t nodes) {
  const Tlab& tlab = heap_.tlabs.current;
  tlab.residents->resize(tlab.residents->size() + nodes);
  const std::span<ObjectId> ids = std::span{*tlab.residents}.last(nodes);
  heap_.objects.create_run(shape, tlab.top, ids);
  link_subtree(heap_.objects, ids, shape.slots);
  mutator_.waste_in_tlab(shape, nodes);
  mutator_.set_root(unfinished_nodes_ + depth, ids[0]);
  return ids[0];
}

// As on Java's stack, each unfinished node is a root, and its parent gets it only when it is complete. The reader's
// limit on leaves keeps the recursion shallow.
[[gnu::flatten]] ObjectId ProgramData::make_subtree(const Shape& shape, std::uint32_t depth, std::uint64_t nodes,
                                                    const Twig& twig) {
  const Vm& vm = mutator_.vm();
  const Tlab& tlab = heap_.tlabs.current;
  const bool unobserved = !vm.events.watched() && !vm.barriers.every_store && !vm.barriers.tlab_allocations;
  if (unobserved && twig.levels == 0 && nodes <= nodes_at_a_time && nodes * shape.size <= tlab.room()) {
    return make_subtree_in_tlab(shape, depth, nodes);
  }
  const ObjectId node = mutator_.allocate(shape);
  mutator_.set_root(unfinished_nodes_ + depth, node);
  for (std::uint32_t slot = 0; slot < shape.slots; ++slot) {
    if (depth == twig.levels) {
      add_twig(node, slot, shape, twig.leaves);
    } else if (depth == 1) {
      mutator_.store(node, slot, mutator_.allocate(shape));
    } else {
      mutator_.store(node, slot, make_subtree(shape, depth - 1, (nodes - 1) / shape.slots, twig));
      mutator_.set_root(unfinished_nodes_ + depth - 1, null);
    }
  }
  return node;
}

ObjectId ProgramData::make_tree(const step::Tree& step) {
  const Shape& shape = moulds_[step.site].shape;
  if (shape.slots < 2 || step.depth == 0) return make_chain(step);
  const std::uint64_t nodes = nodes_in(step.depth + 1, shape);
  const Twig twig = twig_of(step);
  if (twig.levels == 0) refuse_too_many(nodes, shape);
  tree_depth_ = step.depth;
  return make_subtree(shape, step.depth, nodes, twig);
}

void ProgramData::run(const step::Tree& step, std::uint64_t count) {
  for (; count > 0; --count) {
    deliver(step.target, [&] { return make_tree(step); });
    empty_hands();
  }
}

}  // namespace gcsim
