#include "sim/log/tag_sets.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "sim/base/embedded.h"
#include "sim/base/spelling.h"
#include "sim/jvm/profile.h"

namespace gcsim {

std::vector<std::string_view> TagSets::entries(std::string_view kind) const {
  const std::string_view text = embedded_text("sim/log/tag_sets.txt").value_or("");
  const std::string heading = fmt::format("\n{} {}: ", profile_of(jdk_).feature, kind);
  const std::string_view rest = text.substr(text.find(heading) + heading.size());
  return split(rest.substr(0, rest.find('\n')), ' ');
}

std::vector<std::string_view> TagSets::tags() const { return entries("tags"); }

bool TagSets::has_tag(std::string_view tag) const { return std::ranges::count(tags(), tag) > 0; }

bool TagSets::any_matches(const Selector& selector) const {
  return std::ranges::any_of(entries("sets"), [&](std::string_view set) { return selector.matches(set); });
}

// Those that share the largest part of their tags come first, and of these, the ones that match the most.
std::string TagSets::suggestions_for(const Selector& selector) const {
  const std::vector<std::string_view> sets = entries("sets");
  std::vector<std::tuple<double, std::ptrdiff_t, std::string>> ranked;
  for (const std::string_view set : sets) {
    const std::vector<std::string_view> tags = split(set, ',');
    const auto shared =
        std::ranges::count_if(tags, [&](auto tag) { return std::ranges::count(selector.tags, tag) > 0; });
    if (shared == 0) continue;
    Selector similar{{tags.begin(), tags.end()}};
    const auto matched = std::ranges::count_if(sets, [&](std::string_view other) { return similar.matches(other); });
    similar.wildcard = matched > 1;
    const double likeness = static_cast<double>(shared) / static_cast<double>(tags.size() + selector.tags.size());
    ranked.emplace_back(-likeness, -matched, similar.name());
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min<std::size_t>(ranked.size(), 5));
  std::string names;
  for (const auto& suggestion : ranked) names += " " + std::get<std::string>(suggestion);
  return names;
}

}  // namespace gcsim
