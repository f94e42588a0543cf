// How objects enter CMS's old generation, and how it grows.
#include <algorithm>
#include <utility>

#include "collectors/cms/cms.h"
#include "collectors/cms/flags.h"
#include "collectors/cms/promotion.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

using namespace figures;

constexpr std::uint64_t largest_batch = 1024;

}  // namespace

void Cms::on_allocate(ObjectId id) {
  return_to_duty_if_due();
  if (!vm_.heap.is_old(id)) return;
  marker_.on_arrival(id);
  trigger_.on_direct_allocation(vm_.heap[id].size());
}

std::unique_ptr<CopyTarget> Cms::promotion_target() {
  const std::uint64_t batch = std::clamp<std::uint64_t>(vm_.config.flags.number(flags::OldPLABSize), 1, largest_batch);
  const unsigned workers = copying_ == Copying::parallel ? std::min(threads_, vm_.config.cpus) : 0;
  keep_reserve();
  first_promoted_ = old_.objects().size();
  return std::make_unique<FreeListTarget>(
      vm_, old_, [this](Bytes size) { return expand(size); }, static_cast<unsigned>(batch) * workers);
}

// HotSpot keeps a block from which one thread cuts tiny objects. No sweep joins the free blocks on either side of it.
void Cms::keep_reserve() { old_.keep_reserve(128 * KB); }

bool Cms::scavenges_before_full() const { return !vm_.config.flags.on(flags::UseCMSCompactAtFullCollection); }

void Cms::after_scavenge(const PauseRecord& pause) {
  if (pause.kind == PauseKind::young) trigger_.on_scavenge(pause.start, pause.promoted);
  schedule_.on_scavenge();
  if (!scavenge_would_fail_) pace();
  if (!first_promoted_) return;
  for (const ObjectId id : old_.objects().subspan(*first_promoted_)) marker_.on_arrival(id);
  first_promoted_.reset();

  // No safepoint stops the CMS thread. If it wakes now, it takes the half-filled survivor space for trouble.
  if (stage_ == Stage::waiting_to_remark && is_asleep_ && !was_woken_ && vm_.wake_time() <= vm_.now()) {
    vm_.note("cms_woke_in_scavenge");
    ask_for_remark();
  }
}

bool Cms::grow_old(Bytes size) {
  const bool grew = expand(size);
  trigger_.old_grew_for_request |= grew;
  return grew;
}

bool Cms::expand(Bytes size) {
  const Bytes capacity = old_.capacity();
  old_.resize(sizing_.grown_for(size, capacity));
  return old_.capacity() > capacity;
}

// A sweep can leave objects anywhere, so nothing is given back.
void Cms::grow_after_sweep() {
  const Bytes capacity = old_.capacity();
  const Bytes least = capacity_for(old_.used(), vm_.config.flags.number(flags::MinHeapFreeRatio));
  if (capacity >= least || !expand(std::min(least, sizes_.old.max) - capacity)) return;
  vm_.decide("old_too_full", bytes("capacity", capacity) < bytes("least", least),
             {bytes("used", old_.used()), bytes("to", old_.capacity())});
}

void Cms::resize_old() {
  if (wants_whole_heap_) {
    if (old_.capacity() < sizes_.old.max) vm_.note("cms_grew_to_limit", {bytes("to", sizes_.old.max)});
    return old_.resize(sizes_.old.max);
  }
  const Bytes wanted = sizing_.after_collection(old_.used(), old_.capacity(), old_capacity_at_start_);
  if (has_compacted_ || wanted > old_.capacity()) old_.resize(wanted);
}

std::vector<Area> Cms::areas() const { return young_.areas_with(old_.area()); }

void Cms::verify() {
  const Area old = old_.area();
  ObjectList scanned{old.objects.begin(), old.objects.end()};
  std::vector<bool> is_doomed(vm_.heap.objects.id_limit());
  for (const ObjectId id : old_.unswept()) is_doomed[id] = !marker_.is_marked(id);
  std::erase_if(scanned, [&](ObjectId id) { return is_doomed[id]; });
  old_to_young_.verify(scanned);
}

}  // namespace gcsim
