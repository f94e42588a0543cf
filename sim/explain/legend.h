#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "sim/explain/catalogue.h"
#include "sim/explain/line_reader.h"
#include "sim/explain/margin.h"

namespace gcsim {

/// Labels each field of a line, the first time that a line has such a field.
class Legend {
 public:
  explicit Legend(const Catalogue& catalogue) : catalogue_{catalogue} {}

  void add(std::span<const Fragment> line);
  /// The labels since the last call.
  std::string take(const Margin& margin);
  std::size_t size() const { return rows_.size(); }
  /// The next lines are labelled as if they were the first.
  void forget() { labelled_.clear(); }

 private:
  using Key = std::pair<std::string_view, std::string_view>;

  std::string label(const Fragment& fragment) const;

  const Catalogue& catalogue_;
  std::set<Key> labelled_;
  std::set<Key> in_rows_;
  std::vector<Margin::Row> rows_;
};

}  // namespace gcsim
