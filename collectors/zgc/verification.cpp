// The checks of -XX:+VerifyAfterGC, and what becomes of a program without its load barrier.
#include <fmt/core.h>

#include <string>
#include <utility>

#include "collectors/zgc/zgc.h"
#include "sim/base/errors.h"
#include "sim/heap/verifier.h"

namespace gcsim::zgc {
namespace {

class StaleReference final : public LostObject {
 public:
  StaleReference(std::vector<Step> steps, Address from, Address to)
      : LostObject{std::move(steps)},
        message_{fmt::format("stale reference: the program read the address {:#x}, but its object of {} bytes had "
                             "moved to {:#x}",
                             from, path.back().size, to)} {}

  const char* what() const noexcept override { return message_.c_str(); }

 private:
  std::string message_;
};

}  // namespace

void Zgc::notice_stale_read(ObjectId holder, std::uint32_t slot) {
  const ObjectId target = vm_.heap[holder].slots()[slot];
  const std::optional<Address> from = forwarding_.stale_address(target, colours_.of(holder)[slot]);
  if (!from) return;
  std::vector<Reachability::Link> links = Reachability{vm_.heap}.path_to(holder);
  links.push_back({holder, slot, target});
  std::vector<LostObject::Step> steps;
  steps.reserve(links.size());
  for (const Reachability::Link& link : links) {
    steps.push_back({link, static_cast<SiteId>(vm_.heap[link.object].site), vm_.heap[link.object].size()});
  }
  throw StaleReference{std::move(steps), *from, vm_.heap[target].address};
}

void Zgc::verify() {
  Bytes used = 0;
  pages_.for_each([&](const Page& page) { used += page.capacity(); });
  const Memory& memory = pages_.memory;
  ensure(used == memory.used() && used <= memory.capacity() && memory.capacity() <= settings_.heap.max,
         "the pages take {} bytes, but {} of {} count as used", used, memory.used(), memory.capacity());

  vm_.heap.roots.for_each([&](ObjectId root) { check_good_reference(root); });
  const Reachability trace{vm_.heap};
  for (const ObjectId id : trace.reached()) check_slots(id);
}

void Zgc::check_slots(ObjectId id) {
  const std::span<const ObjectId> slots = vm_.heap[id].slots();
  // An object that marking has yet to reach may have no colours on record. They are all bad.
  if (stage_ == Stage::marking && !marking_.is_live(id)) return;
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
    if (slots[slot] == null) continue;
    if (colours_.is_good(id, slot)) {
      check_good_reference(slots[slot]);
      continue;
    }
    ensure(stage_ != Stage::marked, "marking left slot {} of object {} unhealed", slot, id);
    const Colour colour = colours_.of(id)[slot];
    ensure(colour == Colour::remapped || colour == colours_.of_last_marking(),
           "slot {} of object {} is older than the forwarding tables", slot, id);
  }
}

void Zgc::check_good_reference(ObjectId target) {
  ensure(stage_ != Stage::marking || marking_.is_live(target), "a good reference leads to unmarked object {}", target);
  ensure(stage_ != Stage::remapping || !relocation_.must_move(target),
         "a good reference leads to object {}, which is about to move", target);
}

}  // namespace gcsim::zgc
