#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/explain/catalogue.h"
#include "sim/heap/reachability.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

/// Names objects, roots and references as the scenario spells them.
class ObjectNames {
 public:
  ObjectNames(const Catalogue& catalogue, const Scenario& scenario) : catalogue_{catalogue}, scenario_{scenario} {}

  /// "a (byte[], line 4)", for a sentence.
  std::string full(SiteId site) const;
  /// "a", or the type if no variable holds it: for a picture or a table.
  std::string brief(SiteId site) const;
  /// Null for the JVM's own objects.
  const Site* site(SiteId id) const { return id < scenario_.sites.size() ? &scenario_.sites[id] : nullptr; }

  bool is_variable(RootIndex index) const { return index < scenario_.variables.size(); }
  /// A variable's name, or in brackets what else the root is.
  std::string root(RootIndex index) const;
  /// ".payload" or "[3]"; nothing for the link between two cohorts.
  std::string slot(const Object& holder, std::uint32_t index) const;
  /// "records.elementData[3].table"
  std::string path(const Heap& heap, std::span<const Reachability::Link> links) const;

  /// The text of a line of the scenario, without its indentation and dash.
  std::string_view source_line(std::uint32_t line) const;

 private:
  const Catalogue& catalogue_;
  const Scenario& scenario_;
};

/// A root and its slots in a row, with the middle of a long path left out.
std::string joined_path(std::string root, std::vector<std::string> steps);

}  // namespace gcsim
