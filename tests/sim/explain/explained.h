#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "collectors/registry.h"
#include "sim/base/spelling.h"
#include "sim/explain/explain.h"
#include "sim/scenario/scenario.h"
#include "tests/support/run.h"

namespace gcsim::testing {

/// Explained text, in which no sentence is wrapped.
struct Explained {
  std::string text;

  bool says(std::string_view words) const { return text.find(words) != std::string::npos; }

  /// Whether one line has all of these, in order.
  bool has_line(std::initializer_list<std::string_view> pieces) const {
    for (std::string_view line : split(text, '\n')) {
      std::size_t at = 0;
      for (const std::string_view piece : pieces) at = line.find(piece, at);
      if (at != std::string_view::npos) return true;
    }
    return false;
  }

  /// From the first such words up to the next of the second.
  Explained between(std::string_view start, std::string_view end) const {
    const std::size_t from = text.find(start);
    if (from == std::string::npos) return {};
    return {text.substr(from, text.find(end, from + start.size()) - from)};
  }

  std::string log() const {
    std::string lines;
    for (const std::string_view line : split(text, '\n')) {
      if (!line.starts_with(Margin::mark)) lines += std::string{line} + '\n';
    }
    lines.pop_back();
    return lines;
  }
};

inline constexpr Margin unwrapped{.width = 100'000};

inline Scenario own_scenario(std::string_view name) {
  return load_scenario("tests/fixtures/explain/" + std::string{name} + ".yaml");
}
inline Scenario recorded_scenario(std::string_view name) {
  return load_scenario("tests/fixtures/cases/scenarios/" + std::string{name} + ".yaml");
}

inline Explained explain(const Request& request, const Scenario& scenario, ExplainOptions options = {}) {
  options.margin = unwrapped;
  StringOutput out;
  StringOutput err;
  explain_run(set_up(request, scenario, builtin_collectors()), scenario, options, out, err);
  return {out.text};
}

/// JDK 11's ZGC holds 36M in reserve, which is all of a lesson's heap.
inline Request roomy_request(const CollectorOnJdk& collector, const std::string& flags = "") {
  const bool needs_room = collector.collector->choice.name == "zgc" && collector.jdk == Jdk::v11;
  return collector.request(needs_room ? flags + " -Xmx128m" : flags);
}

/// On each JDK that has them.
inline std::vector<CollectorOnJdk> collectors_named(std::string_view names) {
  std::vector<CollectorOnJdk> chosen;
  for (const std::string_view name : split(names, ' ')) {
    const std::size_t before = chosen.size();
    for (const CollectorOnJdk& each : every_collector()) {
      if (each.collector->choice.name == name) chosen.push_back(each);
    }
    REQUIRE(chosen.size() > before);
  }
  return chosen;
}

}  // namespace gcsim::testing
