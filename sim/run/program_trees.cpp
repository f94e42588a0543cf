// The `tree` step.

#include <algorithm>
#include <utility>

#include "sim/run/program_places.h"

namespace gcsim {
namespace {

constexpr std::uint64_t nodes_worth_folding = 100;

std::uint64_t nodes_in_levels(std::uint32_t levels, const Shape& node) {
  return levels == 0 ? 0 : 1 + node.slots * nodes_in_levels(levels - 1, node);
}

}  // namespace

std::uint64_t ProgramData::nodes_in(const step::Tree& step) const {
  const Shape& node = moulds_[step.site].shape;
  return node.slots < 2 ? std::uint64_t{step.depth} + 1 : nodes_in_levels(step.depth + 1, node);
}

// Where no step can reach into a tree, the nodes of a small subtree die together, which lets cohorts stand for them.
ProgramData::Twig ProgramData::twig_of(const step::Tree& step) const {
  constexpr Bytes largest_twig = 4 * KB;
  const Mould& node = moulds_[step.site];
  const auto is_used = [this](std::uint32_t field) { return scenario_.field_is_used[field]; };
  if (nodes_in(step) <= step::Tree::most_small_nodes || std::ranges::any_of(node.fields, is_used)) return {};
  std::uint32_t levels = 1;
  while (nodes_in_levels(levels + 1, node.shape) * node.shape.size <= largest_twig) ++levels;
  return levels > 1 ? Twig{levels, nodes_in_levels(levels, node.shape) - nodes_in_levels(levels - 1, node.shape)}
                    : Twig{};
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
  refuse_too_many(nodes_in(step), shape);
  mutator_.set_root(in_hand_, mutator_.allocate(shape));
  ObjectId last = mutator_.root(in_hand_);
  for (std::uint64_t left = step.depth; left > 0;) {
    const std::uint64_t fitting = mutator_.is_observed() ? 0 : std::min(left, heap_.tlabs.current.room() / shape.size);
    const ObjectId next = fitting > 0 ? mutator_.allocate_subtree(shape, fitting) : mutator_.allocate(shape);
    mutator_.store(last, 0, next);
    last = fitting > 0 ? heap_.tlabs.current.residents->back() : next;
    left -= std::max<std::uint64_t>(fitting, 1);
  }
  return mutator_.root(in_hand_);
}

// No collection can come while a subtree fits in the TLAB, so its nodes need no roots.
bool ProgramData::add_subtree_in_tlab(ObjectId parent, std::uint32_t slot, const TreePlan& plan, std::uint64_t nodes) {
  const Tlab& tlab = heap_.tlabs.current;
  if (plan.twig.levels > 0 || nodes > tlab.room() / plan.node.size) return false;
  if (plan.folds && nodes >= nodes_worth_folding) {
    mutator_.folded.fold(parent, slot, {plan.node, nodes, tlab.top, tlab.residents});
    mutator_.take_from_tlab(nodes * plan.node.size, nodes);
    return true;
  }
  if (mutator_.is_observed()) return false;
  mutator_.store(parent, slot, mutator_.allocate_subtree(plan.node, nodes));
  return true;
}

// As on Java's stack, each unfinished node is a root, and its parent gets it only when it is complete. The reader's
// limit on leaves keeps the recursion shallow.
[[gnu::flatten]] ObjectId ProgramData::make_subtree(const TreePlan& plan, std::uint32_t depth, std::uint64_t nodes) {
  const ObjectId node = mutator_.allocate(plan.node);
  mutator_.set_root(unfinished_nodes_ + depth, node);
  if (plan.folds && nodes > nodes_worth_folding) mutator_.folded.add_node(node);
  const std::uint64_t each = nodes / plan.node.slots;
  for (std::uint32_t slot = 0; slot < plan.node.slots; ++slot) {
    if (depth == plan.twig.levels) {
      add_twig(node, slot, plan.node, plan.twig.leaves);
    } else if (depth == 1) {
      mutator_.store(node, slot, mutator_.allocate(plan.node));
    } else if (!add_subtree_in_tlab(node, slot, plan, each)) {
      mutator_.store(node, slot, make_subtree(plan, depth - 1, each));
      mutator_.set_root(unfinished_nodes_ + depth - 1, null);
    }
  }
  return node;
}

ObjectId ProgramData::make_tree(const step::Tree& step) {
  const Mould& mould = moulds_[step.site];
  if (mould.shape.slots < 2 || step.depth == 0) return make_chain(step);
  const std::uint64_t nodes = nodes_in(step);
  const Twig twig = twig_of(step);
  if (twig.levels == 0) refuse_too_many(nodes, mould.shape);
  tree_depth_ = step.depth;
  const bool folds = mould.only_roots_hold_it && twig.levels == 0 && nodes > step::Tree::most_small_nodes;
  return make_subtree({mould.shape, twig, folds}, step.depth, nodes);
}

void ProgramData::run(const step::Tree& step, std::uint64_t count) {
  for (; count > 0; --count) {
    deliver(step.target, [&] { return make_tree(step); });
    empty_hands();
  }
}

}  // namespace gcsim
