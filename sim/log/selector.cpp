#include <algorithm>

#include "sim/base/spelling.h"
#include "sim/log/xlog.h"

namespace gcsim {

bool Selector::matches(std::string_view tag_set) const {
  const std::vector<std::string_view> given = split(tag_set, ',');
  return (wildcard || given.size() == tags.size()) &&
         std::ranges::all_of(tags, [&](std::string_view tag) { return std::ranges::count(given, tag) > 0; });
}

std::string Selector::name() const {
  if (tags.empty()) return "all";
  std::string joined;
  for (const std::string& tag : tags) joined += (joined.empty() ? "" : "+") + tag;
  return wildcard ? joined + '*' : joined;
}

bool OutputSettings::wants(const UnifiedLog::Topic& topic) const {
  const auto last =
      std::find_if(selectors.rbegin(), selectors.rend(), [&](const Selector& one) { return one.matches(topic.tags); });
  return last != selectors.rend() && topic.level >= last->level;
}

}  // namespace gcsim
