// The steps that make objects.

#include <algorithm>
#include <array>
#include <utility>

#include "sim/run/program_places.h"

namespace gcsim {
namespace {

/// What defining classes takes in the heap, as fields and references. Measured on the exported program.
struct Footprint {
  Bytes primitive_bytes;
  std::uint32_t references;
};
constexpr PerJdk<Footprint> loader_tables{{180, 64}, {248, 100}, {248, 100}, {248, 100}};
constexpr PerJdk<Footprint> class_object{{52, 16}, {76, 23}, {76, 23}, {76, 23}};
constexpr Bytes garbage_per_loader = 520;
constexpr Bytes class_without_code = 800;
/// The class file is written to a buffer, from an array of code, and then copied.
constexpr std::uint64_t copies_of_code = 3;

std::uint64_t nodes_in(std::uint32_t levels, const Shape& node) {
  return levels == 0 ? 0 : 1 + node.slots * nodes_in(levels - 1, node);
}

}  // namespace

Shape ProgramData::array_shape(step::SiteIndex site, std::uint64_t length) const {
  const ValueType& element = scenario_.sites[site].element;
  return element.is_reference() ? heap_.layout.reference_array(length, site)
                                : heap_.layout.primitive_array(element.primitive_size, length, site);
}

Shape ProgramData::next_shape(const step::New& step) {
  if (scenario_.sites[step.site].kind != Site::Kind::array) return moulds_[step.site].shape;
  const auto [low, high] = step.length;
  const std::uint64_t length = low == high ? low : low + random_.below(high - low + 1);
  if (length > longest_array) {
    const OutOfMemoryError error{"Requested array size exceeds VM limit"};
    mutator_.vm().events.emit(OutOfMemoryThrown{error.message, mutator_.vm().usage()});
    throw error;
  }
  return array_shape(step.site, length);
}

[[gnu::noinline]] ObjectId ProgramData::make(const step::New& step) {
  const ObjectId object = mutator_.allocate(next_shape(step));
  if (step.finalizer_site) {
    mutator_.set_root(in_hand_, object);
    mutator_.register_finalizer(object, *step.finalizer_site, step.rescuer ? root_of(*step.rescuer) : no_root);
  }
  return object;
}

[[gnu::flatten]] void ProgramData::run(const step::New& step, std::uint64_t count) {
  if (step.target.kind == step::Target::Kind::garbage && !step.finalizer_site) return make_garbage(step, count);
  const Mould& mould = moulds_[step.site];
  for (; count > 0; --count) {
    deliver(step.target, [&] { return mould.is_plain ? mutator_.allocate(mould.shape) : make(step); });
  }
  if (step.finalizer_site) empty_hands();
}

// Each small object replaces the one before it in the sink. A collection finds just one there, so most need no record.
[[gnu::noinline]] void ProgramData::make_garbage(const step::New& step, std::uint64_t count) {
  constexpr Bytes between_records = 256 * KB;
  const Mould& mould = moulds_[step.site];
  if (!mould.is_plain) {
    for (Bytes unrecorded = 0; count > 0; --count) {
      const Shape shape = next_shape(step);
      unrecorded += shape.size;
      if (step.small && (count == 1 || unrecorded > between_records)) {
        mutator_.set_root(sink_, mutator_.allocate(shape));
        unrecorded = 0;
      } else {
        mutator_.allocate_garbage(shape);
      }
    }
    return;
  }
  if (!step.small) return mutator_.allocate_garbage(mould.shape, count);
  while (count > 0) {
    const std::uint64_t unrecorded = count == 1 ? 0 : std::min(count - 1, between_records / mould.shape.size);
    if (unrecorded > 0) mutator_.allocate_garbage(mould.shape, unrecorded);
    mutator_.set_root(sink_, mutator_.allocate(mould.shape));
    count -= unrecorded + 1;
  }
}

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
  mutator_.set_root(in_hand_, mutator_.allocate(shape));
  ObjectId last = mutator_.root(in_hand_);
  for (std::uint32_t depth = 0; depth < step.depth; ++depth) {
    const ObjectId next = mutator_.allocate(shape);
    mutator_.store(std::exchange(last, next), 0, next);
  }
  return mutator_.root(in_hand_);
}

// As on Java's stack, each unfinished node is a root, and its parent gets it only when it is complete. The reader's
// limit on leaves keeps the recursion shallow.
[[gnu::flatten]] ObjectId ProgramData::make_subtree(const Shape& shape, std::uint32_t depth, const Twig& twig) {
  const ObjectId node = mutator_.allocate(shape);
  mutator_.set_root(unfinished_nodes_ + depth, node);
  for (std::uint32_t slot = 0; slot < shape.slots; ++slot) {
    if (depth == twig.levels) {
      add_twig(node, slot, shape, twig.leaves);
    } else if (depth == 1) {
      mutator_.store(node, slot, mutator_.allocate(shape));
    } else {
      mutator_.store(node, slot, make_subtree(shape, depth - 1, twig));
      mutator_.set_root(unfinished_nodes_ + depth - 1, null);
    }
  }
  return node;
}

ObjectId ProgramData::make_tree(const step::Tree& step) {
  const Shape& shape = moulds_[step.site].shape;
  if (shape.slots < 2 || step.depth == 0) return make_chain(step);
  tree_depth_ = step.depth;
  return make_subtree(shape, step.depth, twig_of(step));
}

void ProgramData::run(const step::Tree& step, std::uint64_t count) {
  for (; count > 0; --count) {
    deliver(step.target, [&] { return make_tree(step); });
    empty_hands();
  }
}

void ProgramData::run(const step::NewReference& step, std::uint64_t count) {
  constexpr std::array kinds{Kind::soft_reference, Kind::weak_reference, Kind::phantom_reference};
  for (; count > 0; --count) {
    deliver(step.target, [&] {
      mutator_.set_root(in_hand_, load(step.referent));
      const ObjectId reference =
          mutator_.allocate_reference(kinds[static_cast<int>(step.strength)], step.site, mutator_.root(in_hand_));
      if (step.target.kind == step::Target::Kind::garbage) mutator_.set_root(sink_, reference);
      return reference;
    });
  }
  empty_hands();
}

ObjectId ProgramData::make_loader(const step::LoadClasses& step) {
  const Layout& layout = heap_.layout;
  constexpr std::uint32_t loader_fields = 16;
  const ObjectId loader =
      mutator_.allocate({layout.instance(0, loader_fields, 0).size, 1, Kind::class_loader, step.loader_site});
  mutator_.set_root(in_hand_, loader);
  mutator_.register_loader(loader);
  const auto keep = [&](const PerJdk<Footprint>& parts, SiteId site) {
    const Footprint& part = parts[mutator_.vm().config.jdk];
    mutator_.allocate_cohort(layout.instance(part.primitive_bytes, part.references, site), 1, its_part_);
    mutator_.store(loader, 0, mutator_.root(its_part_));
  };
  keep(loader_tables, step.part_site);
  mutator_.allocate_garbage({.size = garbage_per_loader, .site = step.part_site});
  mutator_.allocate_garbage(
      layout.primitive_array(1, excess(step.class_size, class_without_code) + 100, step.part_site), copies_of_code);
  for (std::uint32_t i = 0; i < step.classes; ++i) {
    mutator_.define_class(loader, step.class_size);
    keep(class_object, step.class_site);
  }
  return loader;
}

void ProgramData::run(const step::LoadClasses& step) {
  deliver(step.target, [&] { return make_loader(step); });
  empty_hands();
}

}  // namespace gcsim
