#include "sim/run/jvm_objects.h"

#include <algorithm>

namespace gcsim {
namespace {

void add_jvm_root(Vm& vm, ObjectId id) {
  vm.heap.roots.jvm.push_back(id);
  if (vm.barriers.root_stores) vm.collector->on_store(null, no_root, null, id);
}

/// Builds the live objects in layers, from the deepest up. An array holds each layer's pieces and the layer below.
class LiveObjects {
 public:
  LiveObjects(Mutator& mutator, const StartupObjects& startup, Bytes live)
      : mutator_{mutator}, startup_{startup}, live_{live}, chain_{mutator.add_roots(1)}, below_{mutator.add_roots(1)} {}

  void build() {
    Vm& vm = mutator_.vm();
    if (startup_.softly_live > 0 && startup_.softly_live < live_ / 2) add_soft_objects();
    if (startup_.unused_table_entries > 0 && startup_.unused_table_entries < live_ / 2) add_table_entries();

    const Bytes start = done_;
    unsigned percent = 0;
    for (std::size_t depth = startup_.depths.size(); depth-- > 0;) {
      percent += startup_.depths[depth];
      fill_layer(start + (live_ - start) * percent / 100);
      if (depth >= 2) {
        hold_layer();
        continue;
      }
      const ObjectList pieces = take_pieces();
      for (const ObjectId piece : pieces) add_jvm_root(vm, piece);
      if (depth == 1 && mutator_.root(below_) != null) add_jvm_root(vm, mutator_.root(below_));
      vm.heap.roots.class_data = pieces.size();
    }
    mutator_.drop_roots_from(chain_);
  }

 private:
  void add_soft_objects() {
    fill_to(startup_.softly_live);
    mutator_.set_root(below_, mutator_.allocate_reference(Kind::soft_reference, jvm_site, mutator_.root(chain_)));
    mutator_.set_root(chain_, null);
    done_ += mutator_.layout().reference_object(Kind::soft_reference, jvm_site).size;
  }

  // The JVM's tables hold these as they hold a class loader: strongly, except in a trace of the whole heap.
  void add_table_entries() {
    mutator_.register_loader(mutator_.allocate({startup_.unused_table_entries, 0, Kind::class_loader}));
    done_ += startup_.unused_table_entries;
  }

  void fill_layer(Bytes end) {
    for (; large_ < startup_.large_arrays.size(); ++large_) {
      const auto [after, size] = startup_.large_arrays[large_];
      if (size == 0 || after >= end) break;
      if (std::max(done_, after) + size > live_) continue;
      fill_to(after);
      add(size, 1);
    }
    fill_to(end);
  }

  // To the word, since a full collection sizes the heap by what is live.
  void fill_to(Bytes end) {
    const Bytes missing = align_down(excess(end, done_), word_size);
    if (missing < small_object.size) return;
    add(small_object.size, missing / small_object.size - 1);
    add(small_object.size + missing % small_object.size, 1);
  }

  void add(Bytes size, std::uint64_t count) {
    mutator_.allocate_cohort({.size = size}, count, chain_);
    done_ += size * count;
  }

  void hold_layer() {
    std::uint32_t slots = 1;
    for (ObjectId piece = mutator_.root(chain_); piece != null; piece = mutator_.load(piece, 0)) ++slots;
    if (slots == 1) return;
    const Shape shape = mutator_.layout().reference_array(slots, jvm_site);
    const ObjectId holder = mutator_.allocate(shape);
    done_ += shape.size;
    mutator_.store(holder, 0, mutator_.root(below_));
    mutator_.set_root(below_, holder);
    for (const ObjectId piece : take_pieces(slots - 1)) mutator_.store(holder, --slots, piece);
  }

  // The chain would put each piece one step further from the roots than the one before.
  ObjectList take_pieces(std::size_t most = SIZE_MAX) {
    ObjectList pieces;
    for (ObjectId piece = mutator_.root(chain_); piece != null && pieces.size() < most;
         piece = mutator_.load(piece, 0)) {
      if (!pieces.empty()) mutator_.store(pieces.back(), 0, null);
      pieces.push_back(piece);
    }
    mutator_.set_root(chain_, null);
    return pieces;
  }

  Mutator& mutator_;
  const StartupObjects& startup_;
  Bytes live_;
  RootIndex chain_;
  RootIndex below_;
  Bytes done_ = 0;
  std::size_t large_ = 0;
};

}  // namespace

Bytes map_archive(Vm& vm, const StartupObjects& startup) {
  // The archive holds compressed references.
  if (startup.archived == 0 || !vm.config.compressed_oops) return 0;
  Bytes mapped = 0;
  for (const Placement& part : vm.collector->place_archive(startup.archived)) {
    const Bytes garbage = mapped == 0 ? startup.archived_garbage : 0;
    const ObjectId id = vm.heap.objects.create({part.size - garbage, 1, Kind::cohort}, part.address);
    vm.heap[id].member_size() = small_object.size;
    vm.heap[id].old = part.old;
    part.residents->push_back(id);
    add_jvm_root(vm, id);
    vm.heap.pages.touch(part.address, part.size);
    vm.act({ObjectAction::allocated, id});
    mapped += part.size;
  }
  return mapped;
}

void allocate_live_objects(Mutator& mutator, const StartupObjects& startup, Bytes live) {
  LiveObjects{mutator, startup, live}.build();
}

}  // namespace gcsim
