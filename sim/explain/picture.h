#pragma once

#include <string>
#include <vector>

#include "sim/explain/margin.h"
#include "sim/explain/narrator.h"

namespace gcsim {

/// One state of the heap. Only the areas' figures are read, so they may be kept while the heap changes.
struct Snapshot {
  std::string title;
  std::vector<Area> areas;
};

/// States of the heap: bars side by side for a few spaces, and a map with one letter each for many regions or pages.
std::string draw_heap(const std::vector<Snapshot>& states, const Narrator& narrator, const Margin& margin);

/// The spaces that the log's figures tell of, for a moment at which nobody looked at the areas.
std::vector<Area> areas_of(const HeapUsage& usage);

}  // namespace gcsim
