#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/steps.h"

namespace gcsim {

struct YamlNode {
  enum class Kind : std::uint8_t { nothing, text, list, mapping };
  Kind kind = Kind::nothing;
  Position position;
  std::string text;
  std::vector<const YamlNode*> children;  ///< A mapping's keys and values alternate. Aliases share nodes.
};

/// YAML as a tree that keeps positions and repeated keys, within the limits on nesting and aliases.
class Document {
 public:
  /// Throws a `Fault`.
  explicit Document(const std::string& text);

  const YamlNode& root() const { return nodes_.front(); }

  /// The same values in the same structure, wherever they stand.
  bool means_the_same_as(const Document& other) const;

 private:
  std::deque<YamlNode> nodes_;
};

}  // namespace gcsim
