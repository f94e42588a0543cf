#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/jvm/jdk.h"
#include "sim/log/xlog.h"

namespace gcsim {

/// The tags that a real JDK knows, and the combinations of them under which it writes anything.
class TagSets {
 public:
  explicit TagSets(Jdk jdk) : jdk_{jdk} {}

  std::vector<std::string_view> tags() const;
  bool has_tag(std::string_view tag) const;
  bool any_matches(const Selector& selector) const;
  /// Up to five selectors like this one that do match, each after a space.
  std::string suggestions_for(const Selector& selector) const;

 private:
  std::vector<std::string_view> entries(std::string_view kind) const;

  Jdk jdk_;
};

}  // namespace gcsim
