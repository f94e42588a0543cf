// Reference counting, after Collins (1960). Each object counts the references to it, and is freed when none is left.
// There is no pause and no trace. So objects that refer to each other in a cycle are never freed, and a soft or weak
// reference counts like any other.
#include "collectors/textbook/holes.h"
#include "sim/run/descriptor.h"
#include "sim/run/vm.h"

namespace gcsim {
namespace {

using figures::bytes;

class ReferenceCounting final : public Collector {
 public:
  explicit ReferenceCounting(Vm& vm) : vm_{vm}, holes_{vm.config.heap.max} {
    vm.barriers = {.every_store = true, .root_stores = true};
  }

  Placement allocate(Bytes size) override {
    const bool fails = vm_.notice("fits_no_hole", bytes("request", size) > bytes("largest", holes_.largest()),
                                  {bytes("free", holes_.total())});
    return fails ? Placement{} : Placement{holes_.take(size), size, &objects_};
  }

  void on_allocate(ObjectId id) override {
    entries_[id] = {.position = static_cast<std::uint32_t>(objects_.size() - 1)};
    suspect(id);
  }

  void on_store(ObjectId /*holder*/, std::uint32_t /*slot*/, ObjectId previous, ObjectId value) override {
    add_to_count(value, +1);
    add_to_count(previous, -1);
  }

  void collect(Cause /*cause*/) override { vm_.note("counting_cannot_collect"); }

  // Freeing an object drops its references, which may free more.
  void wake() override {
    while (!suspects_.empty()) {
      const ObjectId id = suspects_.back();
      suspects_.pop_back();
      entries_[id].is_suspect = false;
      if (entries_[id].count > 0) continue;
      for (const ObjectId child : vm_.heap[id].slots()) add_to_count(child, -1);
      free(id);
    }
  }

  std::vector<Area> areas() const override { return {area_with_holes(holes_, vm_.config.heap.max, objects_)}; }

 private:
  struct Entry {
    std::int32_t count = 0;
    std::uint32_t position = 0;  ///< In `objects_`.
    bool is_suspect = false;
  };

  void add_to_count(ObjectId id, int change) {
    if (id == null) return;
    const std::int32_t count = entries_[id].count += change;
    vm_.act({.verb = ObjectAction::counted, .object = id, .size = static_cast<Bytes>(count)});
    if (count == 0) suspect(id);
  }

  // The program may hold the object in a register, which is not counted. So it is freed when the present step is over.
  void suspect(ObjectId id) {
    if (!std::exchange(entries_[id].is_suspect, true)) suspects_.push_back(id);
    vm_.sleep_until(vm_.now());
  }

  void free(ObjectId id) {
    const Object& object = vm_.heap[id];
    holes_.add(object.address, object.size());
    if (object.kind == Kind::class_loader) vm_.heap.metaspace.unload_if([&](ObjectId loader) { return loader == id; });

    const std::uint32_t position = entries_[id].position;
    entries_[objects_.back()].position = position;
    objects_[position] = objects_.back();
    objects_.pop_back();
    vm_.free(id);
  }

  Vm& vm_;
  Holes holes_;
  ObjectList objects_;
  SideArray<Entry> entries_;
  ObjectList suspects_;  ///< Their count has been zero.
};

}  // namespace

extern const CollectorDescriptor reference_counting_collector{
    .choice = {.name = "reference-counting", .summary = "Textbook: free an object when nothing refers to it."},
    .create = create_collector<ReferenceCounting>,
    .leaks_cycles = true,
    .never_collects = true,
};

}  // namespace gcsim
