// The steps that make objects.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/run/program_places.h"
#include "sim/scenario/walk.h"

namespace gcsim {
namespace {

/// What defining classes takes in the heap, as fields and references. Measured on the exported program.
struct Footprint {
  Bytes primitive_bytes;
  std::uint32_t references;
};
constexpr PerJdk<Footprint> loader_tables{{180, 64}, {248, 100}, {248, 100}, {248, 100}};
constexpr PerJdk<Footprint> class_object{{48, 15}, {72, 22}, {72, 22}, {72, 22}};
constexpr Bytes garbage_per_loader = 520;
constexpr Bytes class_without_code = 800;
/// The class file is written to a buffer, from an array of code, and then copied.
constexpr std::uint64_t copies_of_code = 3;

}  // namespace

// Reaching the limit would take the host gigabytes, so a step that is sure to is refused before it begins.
void ProgramData::refuse_too_many(std::uint64_t kept, const Shape& shape) const {
  const Config& config = mutator_.vm().config;
  if (std::min(kept, config.heap.max / shape.size) <= ObjectTable::limit || config.until != never) return;
  throw ProgramFault{fmt::format(
      "This step keeps over {} million objects alive, which is gcsim's limit. Use larger objects, or 'rate'.",
      ObjectTable::limit / 1'000'000)};
}

std::uint64_t ProgramData::objects_in(const Steps& steps) const {
  std::uint64_t objects = 0;
  const auto bounded = [](std::uint64_t count) { return std::min<std::uint64_t>(count, ObjectTable::limit); };
  for_each_action(steps, [&](const auto& action) {
    if constexpr (requires { action.depth; }) {
      objects += bounded(nodes_in(action));
    } else if constexpr (requires { action.small; }) {
      objects += bounded(action.count);
    }
  });
  return objects;
}

[[gnu::noinline]] ObjectId ProgramData::make_finalizable(const step::New& step) {
  const ObjectId object = mutator_.allocate(next_shape(step));
  mutator_.set_root(in_hand_, object);
  mutator_.register_finalizer(object, *step.finalizer_site, step.rescuer ? root_of(*step.rescuer) : no_root);
  return object;
}

// As many as need neither a new TLAB nor another array, and leave a cache short of its end. Returns how many.
[[gnu::noinline, gnu::flatten]] std::uint64_t ProgramData::fill_side_by_side(const step::New& step,
                                                                             std::uint64_t most) {
  const step::VariableIndex variable = step.target.place.variable;
  const ObjectId array = array_of(variable);
  std::uint32_t& next = cursors_[root_of(variable)];
  const std::uint64_t free_slots = excess(heap_[array].slots().size(), next + 1);
  const std::uint64_t count = std::min({most, free_slots, heap_.tlabs.current.room() / largest_size(step)});
  if (count == 0) return 0;
  const Shape& shape = moulds_[step.site].shape;
  const auto draw_size = [length = drawn_length(step), layout = heap_.layout](Random& random) {
    return length.size_of(layout, length.draw(random));
  };
  mutator_.store_all(array, next,
                     step.length.fixed() ? mutator_.allocate_side_by_side(shape, count)
                                         : mutator_.allocate_side_by_side(shape, count, draw_size));
  next += count;
  return count;
}

// The same for a cache that draws each slot, which comes before the draw of an array's length.
[[gnu::noinline, gnu::flatten]] std::uint64_t ProgramData::scatter_side_by_side(const step::New& step,
                                                                                std::uint64_t most) {
  std::array<std::uint32_t, 128> slots;
  const ObjectId array = array_of(step.target.place.variable);
  const std::uint64_t count =
      std::min({most, std::uint64_t{slots.size()}, heap_.tlabs.current.room() / largest_size(step)});
  if (count == 0) return 0;
  const Shape& shape = moulds_[step.site].shape;
  const Random::Bound cache_size{static_cast<std::uint32_t>(heap_[array].slots().size())};
  const auto draw_both = [&, slot = slots.data(), length = drawn_length(step)](Random& random) mutable {
    *slot++ = random.below(cache_size);
    return length.size_of(heap_.layout, length.draw(random));
  };
  if (step.length.fixed()) std::generate_n(slots.begin(), count, [&] { return random_.below(cache_size); });
  const std::span objects = step.length.fixed() ? mutator_.allocate_side_by_side(shape, count)
                                                : mutator_.allocate_side_by_side(shape, count, draw_both);
  for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(&heap_[array].slots()[slots[i]]);
  for (std::size_t i = 0; i < count; ++i) mutator_.store(array, slots[i], objects[i]);
  return count;
}

[[gnu::flatten]] void ProgramData::run(const step::New& step, std::uint64_t count) {
  if (step.target.kind == step::Target::Kind::garbage && !step.finalizer_site) return make_garbage(step, count);
  const Mould& mould = moulds_[step.site];
  if (count > ObjectTable::limit && mould.is_plain && step.target.kind == step::Target::Kind::collection &&
      bindings_[step.target.place.variable].kind == Variable::Kind::list) [[unlikely]] {
    refuse_too_many(count, mould.shape);
  }
  constexpr std::uint64_t many = 8;
  const bool is_simple =
      mould.is_plain || (mould.shape.kind == Kind::primitive_array && step.length.high <= longest_array);
  const bool fills = is_simple && step.target.kind == step::Target::Kind::collection;
  const bool scatters = fills && bindings_[step.target.place.variable].kind == Variable::Kind::random_cache;
  for (; count > 0; --count) {
    if (fills && count > many && !mutator_.is_closely_observed()) {
      count -= scatters ? scatter_side_by_side(step, count - 1) : fill_side_by_side(step, count - 1);
    }
    deliver(step.target, [&] {
      if (mould.is_plain) return mutator_.allocate(mould.shape);
      return step.finalizer_site ? make_finalizable(step) : mutator_.allocate(next_shape(step));
    });
  }
  if (step.finalizer_site) empty_hands();
}

// Each small object replaces the one before it in the sink. A collection finds just one there, so most need no record.
[[gnu::noinline]] void ProgramData::make_garbage(const step::New& step, std::uint64_t count) {
  constexpr Bytes between_records = 256 * KB;
  const Mould& mould = moulds_[step.site];
  if (!mould.is_plain) {
    const Bytes largest = largest_size(step);
    for (Bytes unrecorded = 0; count > 0; --count) {
      const Bytes room = std::min(heap_.tlabs.current.room(), step.small ? between_records - unrecorded : UINT64_MAX);
      if (const std::uint64_t many = std::min(count - 1, room / largest); many > 1) {
        const Bytes size = drawn_length(step).draw_total(heap_.layout, random_, many);
        mutator_.waste_in_tlab(step.site, {many, size});
        unrecorded += size;
        count -= many;
      }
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

void ProgramData::run(const step::NewReference& step, std::uint64_t count) {
  for (; count > 0; --count) {
    deliver(step.target, [&] {
      mutator_.set_root(in_hand_, load(step.referent));
      const ObjectId reference =
          mutator_.allocate_reference(moulds_[step.site].shape.kind, step.site, mutator_.root(in_hand_));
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
  const auto keep = [&](const Footprint& part, SiteId site) {
    mutator_.allocate_cohort(layout.instance(part.primitive_bytes, part.references, site), 1, its_part_);
    mutator_.store(loader, 0, mutator_.root(its_part_));
  };
  const Jdk jdk = mutator_.vm().config.jdk;
  // The tables list its classes, with room to grow.
  keep({loader_tables[jdk].primitive_bytes, loader_tables[jdk].references + step.classes * 5 / 4}, step.part_site);
  mutator_.allocate_garbage({.size = garbage_per_loader, .site = step.part_site});
  const Shape file = layout.primitive_array(1, excess(step.class_size, class_without_code) + 100, step.part_site);
  mutator_.allocate_garbage(file, copies_of_code - 1);
  mutator_.set_root(class_file_, mutator_.allocate(file));
  for (std::uint32_t i = 0; i < step.classes; ++i) {
    mutator_.define_class(loader, step.class_size);
    keep(class_object[jdk], step.class_site);
  }
  return loader;
}

void ProgramData::run(const step::LoadClasses& step) {
  deliver(step.target, [&] { return make_loader(step); });
  empty_hands();
}

}  // namespace gcsim
