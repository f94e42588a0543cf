#include "collectors/zgc/marking.h"

#include <algorithm>
#include <utility>

namespace gcsim::zgc {
namespace {

constexpr std::uint32_t slots_at_a_time = 512;
// An object that lies this near to the last one is already in the processor's cache.
constexpr Bytes prefetched = 2 * KB;
constexpr std::string_view healed_by_marking = "zgc_healed_by_marking";

}  // namespace

void Marking::begin(SoftReferences policy) {
  references_.emplace(vm_, policy, References::Timing::concurrent);
  encountered_ = {};
  live_ = 0;
}

void Marking::grey(ObjectId id, ObjectId holder) {
  if (is_live(id)) return;
  marks_[id] = 1;
  colours_.track(id);
  grey_.push_back({id, 0});
  vm_.act({ObjectAction::greyed, id, holder});
}

[[gnu::flatten]] Work Marking::scan(std::uint64_t steps) {
  Work work;
  for (std::uint64_t done = 0; has_work() && done < steps;) {
    vm_.heap.objects.prefetch_below(grey_, &Task::id);
    const auto [id, first] = grey_.back();
    grey_.pop_back();
    const Object& object = vm_.heap[id];
    if (first == 0) count_as_live(object, work);

    const auto slots = static_cast<std::uint32_t>(object.slots().size());
    const std::uint32_t end = first + std::min(slots - first, slots_at_a_time);
    if (end < slots) grey_.push_back({id, end});
    if (slots > 0 && !(object.is_reference() && leaves_referent(id))) follow(id, first, end);
    work.slots += end - first;
    done += 1 + end - first;
    if (end == slots) vm_.act({ObjectAction::blackened, id});
  }
  return work;
}

void Marking::count_as_live(const Object& object, Work& work) {
  Page& page = pages_.at(object.address);
  const Bytes size = page.room_for(object.size());
  const std::uint64_t members = object.members();
  page.live += size;
  page.live_objects += members;
  live_ += size;
  work.objects += members;
  // In Java, each member of a cohort is reached through a slot of its own.
  work.slots += members - 1;
  const Address address = object.address;
  const Address last = std::exchange(last_visited_, address);
  if (std::max(address, last) - std::min(address, last) > prefetched) ++work.cards;
}

// A good slot needs no visit: whoever made it good has seen to it that its object is marked, or new.
void Marking::follow(ObjectId id, std::uint32_t first, std::uint32_t end) {
  const std::span<const ObjectId> slots = vm_.heap[id].slots();
  for (std::uint32_t slot = end; slot-- > first;) {
    if (slot >= ObjectTable::look_ahead) vm_.heap.objects.prefetch(slots[slot - ObjectTable::look_ahead]);
    if (slots[slot] == null) continue;
    const Colours::Slots colours = colours_.of(id);
    if (colours[slot] == colours_.good()) continue;
    forwarding_.heal(id, colours, slot, healed_by_marking);
    grey(slots[slot], id);
  }
}

[[gnu::noinline]] bool Marking::leaves_referent(ObjectId reference) {
  const Object& object = vm_.heap[reference];
  ++encountered_[static_cast<std::size_t>(object.kind) - static_cast<std::size_t>(Kind::soft_reference)];
  if (!references_->discover_if_in_doubt(reference, *this)) return false;
  discovered_.push_back(reference);
  return true;
}

void Marking::keep_alive(ObjectId id) {
  grey(id, null);
  reviving_ += scan(UINT64_MAX);
}

Work Marking::process_references() {
  references_->process(*this);
  for (const ObjectId reference : discovered_) {
    if (vm_.heap[reference].referent() != null) {
      forwarding_.heal(reference, colours_.of(reference), 0, healed_by_marking);
    }
  }
  reviving_.objects += discovered_.size();
  discovered_.clear();
  return std::exchange(reviving_, {});
}

void Marking::forget_garbage(Page& page) {
  if (page.live > 0) {
    for (const ObjectId id : page.objects) vm_.heap.objects.set_mark(id, std::exchange(marks_[id], 0) != 0);
  }
  vm_.sweep(page.objects);
}

}  // namespace gcsim::zgc
