#pragma once

#include <optional>
#include <vector>

#include "collectors/zgc/colours.h"
#include "sim/run/vm.h"

namespace gcsim::zgc {

/// Where the objects of the last relocation set used to be. The tables lie outside the heap, so a page can be used
/// again at once, and they last until the next marking has healed every reference that still leads there.
class Forwarding {
 public:
  Forwarding(Vm& vm, const Colours& colours) : vm_{vm}, colours_{colours} {}

  void add(ObjectId id, Address from) {
    entries_.push_back({id, from});
    positions_[id] = static_cast<std::uint32_t>(entries_.size());
  }

  /// The address in a reference of that colour, if the object is no longer there.
  std::optional<Address> stale_address(ObjectId target, Colour colour) const {
    if (colour != colours_.of_last_marking() || positions_[target] == 0) return std::nullopt;
    return entries_[positions_[target] - 1].from;
  }

  /// Gives a bad slot its object's present address and the good colour. `why` names the healer.
  void heal(ObjectId holder, Colours::Slots colours, std::uint32_t slot, std::string_view why) const {
    if (vm_.events.watched()) [[unlikely]] {
      const ObjectId target = vm_.heap[holder].slots()[slot];
      if (const auto from = stale_address(target, colours[slot])) {
        vm_.act({.verb = ObjectAction::barrier,
                 .object = holder,
                 .other = target,
                 .slot = slot,
                 .from = *from,
                 .why = why});
      }
    }
    colours.set(slot, colours_.good());
  }

  void reset() {
    for (const Entry& entry : entries_) positions_[entry.id] = 0;
    entries_.clear();
  }

 private:
  struct Entry {
    ObjectId id;
    Address from;
  };

  Vm& vm_;
  const Colours& colours_;
  std::vector<Entry> entries_;
  SideArray<std::uint32_t> positions_;  ///< Counted from 1.
};

}  // namespace gcsim::zgc
