#include "sim/run/jvm_objects.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace gcsim {
namespace {

constexpr Bytes tiny_object = 16;

void add_jvm_root(Vm& vm, ObjectId id) {
  vm.heap.roots.jvm.push_back(id);
  if (vm.barriers.root_stores) vm.collector->on_store(null, no_root, null, id);
}

/// Builds the live objects in layers, by their distance from the roots. One object holds each layer's pieces and the
/// layer below, so that a breadth-first copy meets them in the order that it does in the JVM.
class LiveObjects {
 public:
  LiveObjects(Mutator& mutator, const StartupObjects& startup, Bytes live)
      : mutator_{mutator}, startup_{startup}, live_{live}, below_{mutator.add_roots(1)} {}

  void build() {
    plan_segments();
    if (startup_.softly_live > 0 && has_all_kinds()) add_soft_objects();
    if (startup_.unused_table_entries > 0 && has_all_kinds()) add_table_entries();
    allocate_segments();
    for (std::size_t depth = startup_.depth_ends.size(); depth-- > 2;) hold_layer(depth);

    Vm& vm = mutator_.vm();
    for (const ObjectId piece : take_layer(1)) add_jvm_root(vm, piece);
    if (mutator_.root(below_) != null) add_jvm_root(vm, mutator_.root(below_));
    const ObjectList class_data = take_layer(0);
    for (const ObjectId piece : class_data) add_jvm_root(vm, piece);
    vm.heap.roots.class_data = class_data.size();
    mutator_.drop_roots_from(below_);
  }

 private:
  /// One large array, or the small objects between two of them.
  struct Segment {
    std::size_t depth;
    Bytes size;
    const StartupObjects::LargeArray* array;
    RootIndex chain;
  };

  // A JVM with a class-data archive, or one that --startup-live has shrunk, may have too little for them.
  bool has_all_kinds() const {
    Bytes fixed = startup_.softly_live + startup_.unused_table_entries;
    for (const auto& array : startup_.large_arrays) fixed += array.size;
    return fixed + 4 * KB < live_;
  }

  void plan_segments() {
    Bytes at = startup_.unused_table_entries;
    for (std::size_t depth = 0; depth < startup_.depth_ends.size(); ++depth) {
      const Bytes end = startup_.depth_ends[depth];
      for (const auto& array : startup_.large_arrays) {
        if (!has_all_kinds() || array.size == 0 || array.copied_after < at || array.copied_after >= end) continue;
        segments_.push_back({depth, array.copied_after - at, nullptr, mutator_.add_roots(1)});
        segments_.push_back({depth, array.size, &array, mutator_.add_roots(1)});
        at = array.copied_after + array.size;
      }
      segments_.push_back({depth, excess(end, at), nullptr, mutator_.add_roots(1)});
      at = end;
    }
  }

  void add_soft_objects() {
    add_small(startup_.softly_live, below_);
    mutator_.set_root(below_, mutator_.allocate_reference(Kind::soft_reference, jvm_site, mutator_.root(below_)));
    done_ += mutator_.layout().reference_object(Kind::soft_reference, jvm_site).size;
  }

  // The JVM's tables hold these as they hold a class loader: strongly, except in a trace of the whole heap.
  void add_table_entries() {
    mutator_.register_loader(mutator_.allocate({startup_.unused_table_entries, 0, Kind::class_loader}));
    done_ += startup_.unused_table_entries;
  }

  // The small objects share what is left of the live bytes, and the large arrays come between them when it is time.
  void allocate_segments() {
    Bytes planned = 0;
    Bytes left = excess(live_, done_ + (startup_.depth_ends.size() - 2) * small_object.size);
    std::vector<const Segment*> arrays;
    for (const Segment& segment : segments_) {
      if (segment.array != nullptr) arrays.push_back(&segment);
      segment.array != nullptr ? left -= segment.size : planned += segment.size;
    }
    std::ranges::sort(arrays, std::greater{}, [](const Segment* segment) { return segment->array->allocated_after; });

    for (const Segment& segment : segments_) {
      if (segment.array != nullptr || segment.size == 0) continue;
      Bytes size = align_down(left * segment.size / planned, word_size);
      left -= size;
      planned -= segment.size;
      for (; !arrays.empty() && (arrays.back()->array->allocated_after < done_ + size || planned == 0);
           arrays.pop_back()) {
        const Bytes before = std::min(size, excess(arrays.back()->array->allocated_after, done_));
        size -= add_small(align_down(before, small_object.size), segment.chain);
        add(arrays.back()->size, 1, arrays.back()->chain);
      }
      left += size - add_small(size, segment.chain);
    }
  }

  // To the word, since a full collection sizes the heap by what is live.
  Bytes add_small(Bytes size, RootIndex chain) {
    if (size < small_object.size) return 0;
    const Bytes tiny = std::min(tiny_left_, align_down(size / 2, small_object.size));
    tiny_left_ -= tiny;
    add(tiny_object, tiny / tiny_object, chain);
    add(small_object.size, (size - tiny) / small_object.size - 1, chain);
    add(small_object.size + size % small_object.size, 1, chain);
    return size;
  }

  void add(Bytes size, std::uint64_t count, RootIndex chain) {
    mutator_.allocate_cohort({.size = size}, count, chain);
    done_ += size * count;
  }

  ObjectList pieces_of(std::size_t depth) {
    ObjectList pieces;
    for (const Segment& segment : segments_) {
      if (segment.depth != depth) continue;
      for (ObjectId id = mutator_.root(segment.chain); id != null; id = mutator_.load(id, 0)) pieces.push_back(id);
    }
    return pieces;
  }

  // A chain would put each piece one step further from the roots than the one before.
  ObjectList take_layer(std::size_t depth) {
    ObjectList pieces = pieces_of(depth);
    for (const ObjectId piece : pieces) mutator_.store(piece, 0, null);
    return pieces;
  }

  void hold_layer(std::size_t depth) {
    if (pieces_of(depth).empty()) return;
    // Allocating the holder may collect, which splits a piece in two at the end of a space.
    const auto slots = static_cast<std::uint32_t>(pieces_of(depth).size() + 1);
    const ObjectId holder = mutator_.allocate({small_object.size, slots, Kind::instance});
    mutator_.store(holder, slots - 1, mutator_.root(below_));
    mutator_.set_root(below_, holder);
    const ObjectList pieces = take_layer(depth);
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
      i + 1 < slots ? mutator_.store(holder, i, pieces[i]) : mutator_.store(pieces[i - 1], 0, pieces[i]);
    }
  }

  Mutator& mutator_;
  const StartupObjects& startup_;
  Bytes live_;
  RootIndex below_;
  std::vector<Segment> segments_;
  Bytes done_ = 0;
  Bytes tiny_left_ = startup_.in_tiny_objects;
};

}  // namespace

Bytes map_archive(Vm& vm, const StartupObjects& startup) {
  // The archive holds compressed references.
  if (startup.archived == 0 || !vm.config.compressed_oops) return 0;
  Bytes mapped = 0;
  for (const Placement& part : vm.collector->place_archive(startup.archived)) {
    const Bytes garbage = mapped == 0 ? startup.archived_garbage : 0;
    const ObjectId id = vm.heap.objects.create({part.size - garbage, 1, Kind::cohort}, part.address + garbage);
    vm.heap[id].member_size() = small_object.size;
    vm.heap.objects.set_old(id, part.old);
    part.residents->push_back(id);
    add_jvm_root(vm, id);
    vm.heap.pages.touch(part.address, part.size);
    vm.act({ObjectAction::allocated, id});
    mapped += part.size;
  }
  return mapped;
}

void allocate_live_objects(Mutator& mutator, const StartupObjects& startup, Bytes live) {
  if (live > 0) LiveObjects{mutator, startup, live}.build();
}

void link_on_first_use(Mutator& mutator, FirstUses::Objects& unlinked) {
  const auto [kept, garbage] = std::exchange(unlinked, {});
  if (kept > 0) keep_for_jvm(mutator, kept);
  if (garbage > 0) mutator.allocate_garbage(small_object, garbage / small_object.size);
}

void keep_for_jvm(Mutator& mutator, Bytes size) {
  Roots& roots = mutator.vm().heap.roots;
  if (roots.jvm.empty()) return;
  add_jvm_root(mutator.vm(), mutator.allocate({.size = size}));
  ++roots.class_data;
}

}  // namespace gcsim
