#pragma once

#include <string_view>

#include "collectors/shared/ages.h"

namespace gcsim {

/// What one young collection moved to the old generation, and why.
class Promotions {
 public:
  /// Returns the reason, for `Vm::move`.
  std::string_view add(const Object& object, bool is_of_age) {
    Tally& tally = is_of_age ? by_age_ : by_overflow_;
    tally.bytes += object.size();
    if (object.size() > tally.largest) tally = {tally.bytes, object.size(), static_cast<SiteId>(object.site)};
    return is_of_age ? "promoted_for_age" : "promoted_for_room";
  }

  Bytes bytes() const { return by_age_.bytes + by_overflow_.bytes; }

  void report(Vm& vm, unsigned threshold, Bytes survived, Bytes survivor_capacity) const {
    if (by_age_.bytes > 0) {
      vm.note("promoted_for_age", {figures::bytes("promoted", by_age_.bytes), figures::count("threshold", threshold),
                                   figures::count("max_threshold", max_tenuring_threshold(vm.config)),
                                   figures::site("largest", by_age_.largest_site)});
    }
    if (by_overflow_.bytes > 0) {
      vm.note("survivors_overflowed",
              {figures::bytes("promoted", by_overflow_.bytes), figures::bytes("survived", survived),
               figures::bytes("capacity", survivor_capacity), figures::site("largest", by_overflow_.largest_site)});
    }
  }

 private:
  struct Tally {
    Bytes bytes = 0;
    Bytes largest = 0;
    SiteId largest_site = jvm_site;
  };

  Tally by_age_;
  Tally by_overflow_;
};

}  // namespace gcsim
