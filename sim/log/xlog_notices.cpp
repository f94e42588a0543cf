#include "sim/log/xlog_notices.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "sim/log/tag_sets.h"

namespace gcsim {
namespace {

using Topic = UnifiedLog::Topic;

std::string_view name_of(Level level) { return level_names[static_cast<std::size_t>(level)]; }

std::string selector_for(const Topic& topic) {
  std::string tags{topic.tags};
  std::ranges::replace(tags, ',', '+');
  return topic.level == Level::info ? tags : fmt::format("{}={}", tags, name_of(topic.level));
}

// These are complete, at least for the figures that the model has.
bool is_covered(const Selector& selector, std::span<const Topic> modelled) {
  if (selector.level > Level::info) return true;
  if (std::ranges::none_of(modelled, [&](const Topic& topic) { return selector.matches(topic.tags); })) return false;
  const auto has = [&](std::string_view tag) { return std::ranges::count(selector.tags, tag) > 0; };
  if (has("gc") && selector.level == Level::info) return true;
  if (selector.tags == std::vector<std::string>{"safepoint"})
    return selector.level == Level::info && !selector.wildcard;
  if (!has("gc") || selector.tags.size() < 2) return false;
  return has("age") || (selector.level == Level::debug && (has("ref") || selector.name() == "gc+heap"));
}

std::string notice_for(const Selector& selector, std::span<const Topic> modelled) {
  std::set<std::string> written;
  for (const Topic& topic : modelled) {
    const bool is_usual = topic.level == Level::info && topic.tags.starts_with("gc");
    if (!selector.matches(topic.tags) || topic.level < selector.level) continue;
    written.insert(is_usual && selector.wildcard ? "the info lines of gc" : selector_for(topic));
  }
  const std::string asked = fmt::format("-Xlog:{}={}", selector.name(), name_of(selector.level));
  if (written.empty()) return fmt::format("{} is not modelled, and writes nothing.", asked);
  return fmt::format("{} is modelled in part. It writes only: {}.", asked, fmt::join(written, ", "));
}

}  // namespace

std::vector<std::string> unmodelled_selectors(const XlogSettings& settings, std::span<const Topic> modelled, Jdk jdk) {
  std::vector<std::string> notices;
  for (const OutputSettings& output : settings.outputs) {
    for (const Selector& selector : output.selectors) {
      if (is_covered(selector, modelled) || !TagSets{jdk}.any_matches(selector)) continue;
      std::string notice = notice_for(selector, modelled);
      if (std::ranges::count(notices, notice) == 0) notices.push_back(std::move(notice));
    }
  }
  return notices;
}

std::string xlog_help(std::span<const Topic> modelled) {
  std::set<std::string> selectors;
  for (const Topic& topic : modelled) selectors.insert(selector_for(topic));
  return fmt::format(
      "-Xlog Usage: -Xlog[:[selections][:[output][:[decorators][:output-options]]]]\n"
      "\n"
      "selections  tag[+tag...][*][=level], separated by commas. With *, lines may have further tags.\n"
      "levels      off, error, warning, info (the default), debug, trace\n"
      "output      stdout (the default), stderr, or file=NAME, where %p is the process id and %t the start time\n"
      "decorators  none, or any of time, utctime, uptime, timemillis, uptimemillis, timenanos, uptimenanos,\n"
      "            hostname, pid, tid, level, tags. The default is uptime,level,tags.\n"
      "options     filecount=N (5) and filesize=SIZE (20M) rotate a file.\n"
      "\n"
      "-Xlog:disable turns off all earlier options, and the warnings.\n"
      "\n"
      "With this JDK and collector, gcsim writes:\n  {}\n",
      fmt::join(selectors, "\n  "));
}

}  // namespace gcsim
