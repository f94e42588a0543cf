#pragma once

#include <map>
#include <vector>

#include "sim/heap/object.h"

namespace gcsim {

/// Counts the objects that have room in TLABs but no records, so that a collection can still say what it freed.
class UnrecordedObjects {
 public:
  struct Tally {
    std::uint64_t count = 0;
    Bytes size = 0;
  };
  using Tallies = std::map<SiteId, Tally>;

  void add(SiteId site, Tally more) {
    if (site == jvm_site || add_to_known(site, more)) return;
    if (site >= by_site_.size()) by_site_.resize(site + 1);
    sites_.push_back(site);
    by_site_[site] = more;
  }

  /// The same without a call, unless it is the site's first since a collection.
  bool add_to_known(SiteId site, Tally more) {
    if (site >= by_site_.size() || by_site_[site].count == 0) return false;
    by_site_[site].count += more.count;
    by_site_[site].size += more.size;
    return true;
  }

  /// They have got records after all.
  void remove(const Shape& shape, std::uint64_t count) {
    by_site_[shape.site].count -= count;
    by_site_[shape.site].size -= count * shape.size;
  }

  /// Of those that no collection has freed yet. They all lie in eden.
  std::uint64_t count() const {
    std::uint64_t all = 0;
    for (const SiteId site : sites_) all += by_site_[site].count;
    for (const auto& [site, tally] : condemned) all += tally.count;
    return all;
  }

  /// A collection begins that will free all so far.
  void condemn() {
    for (const SiteId site : sites_) {
      if (by_site_[site].count == 0) continue;
      condemned[site].count += by_site_[site].count;
      condemned[site].size += by_site_[site].size;
      by_site_[site] = {};
    }
    sites_.clear();
  }

  Tallies condemned;

 private:
  std::vector<Tally> by_site_;
  std::vector<SiteId> sites_;  ///< Those with a tally, so that a collection need not read the others.
};

}  // namespace gcsim
