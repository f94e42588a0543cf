#pragma once

#include <map>
#include <set>
#include <span>

#include "sim/view/cast.h"

namespace gcsim::view {

/// Makes a `Scene` of the heap as it is now.
class Painter {
 public:
  Painter(const Narrators& narrators, Census& census, Labels& labels)
      : cast{narrators, census, labels}, narrators_{narrators}, census_{census}, labels_{labels} {}

  void begin(const RunStarted& run);
  void add(const TenuringChosen& chosen);
  /// For a collector that keeps no table of ages, after a pause.
  void count_ages();

  Scene paint(Level level, const Cast::Occasion& occasion);

  Cast cast;

 private:
  std::int64_t name_of(const Area& area);
  std::int64_t name_of(SiteId site);
  Row row_of_area(const Area& area, std::int64_t remembered);
  void paint_objects(Scene& scene, std::span<const Area> areas, const Cast::Occasion& occasion);
  std::vector<Row> blocks(std::span<const Area> areas, const Reachability& trace, ObjectId newborn);
  std::vector<Row> roots();
  /// Returns the size of each area's remembered set, by its bottom.
  std::map<Address, std::int64_t> paint_cards(Scene& scene) const;

  const Narrators& narrators_;
  Census& census_;
  Labels& labels_;
  bool has_regions_ = false;
  Row ages_;
  bool collector_counts_ages_ = false;
  std::set<RootIndex> variables_seen_;
  std::map<std::string_view, std::int64_t> area_names_;
  std::map<SiteId, std::int64_t> site_names_;
};

}  // namespace gcsim::view
