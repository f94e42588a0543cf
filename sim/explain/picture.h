#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/explain/margin.h"
#include "sim/explain/narrator.h"

namespace gcsim {

/// Draws the heap: as bars for a few spaces, and as a map with one letter each for many regions or pages.
class Pictures {
 public:
  /// Only the areas' figures are read, so they may be kept while the heap changes.
  struct State {
    std::string title;
    std::vector<Area> areas;
  };

  Pictures(const Narrator& narrator, const Margin& margin) : narrator_{narrator}, margin_{margin} {}

  std::string now() { return draw({{"", narrator_.map().areas()}}); }
  /// `before` may be empty, if nobody looked.
  std::string since(std::vector<Area> before);

 private:
  std::string draw(const std::vector<State>& states);
  std::string draw_bars(const std::vector<State>& states) const;
  std::string draw_map(const std::vector<State>& states);

  const Narrator& narrator_;
  const Margin& margin_;
  /// What the last key to a map said.
  std::map<char, std::string> letters_;
  Bytes cell_size_ = 0;
};

}  // namespace gcsim
