#include "sim/generate/command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/base/characters.h"
#include "sim/jvm/profile.h"
#include "sim/log/text.h"

namespace gcsim {
namespace {

std::string for_shell(const std::string& word) {
  const auto is_plain = [](char c) { return is_letter_or_digit(c) || is_one_of(c, "+-_.,:/=@%"); };
  if (std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string{"'\\''"} : std::string{c};
  return quoted + '\'';
}

/// To the nanosecond, for which a decimal fraction has too few digits in a long run.
std::string exactly(Nanos time) {
  return time % second == 0 ? fmt::format("{}s", time / second) : fmt::format("{}s{}ns", time / second, time % second);
}

}  // namespace

std::string command_line(const Plan& plan, Nanos until) {
  const Request& request = plan.request;
  const bool is_plain = !plan.damages.any();
  std::vector<std::string> words{"gcsim"};
  const auto add = [&](std::string_view option, const auto& value) {
    words.insert(words.end(), {fmt::format("--{}", option), fmt::format("{}", value)});
  };

  if (!is_plain) words.emplace_back("generate");
  add("jdk", profile_of(request.jdk.value_or(Jdk::v8)).feature);
  if (!request.collector.empty()) add("collector", request.collector);
  words.insert(words.end(), request.flags.begin(), request.flags.end());
  if (request.seed) add("seed", *request.seed);
  if (request.jitter == is_plain) add("jitter", request.jitter ? "on" : "off");
  const std::string start = text::date(request.start_time, 0);
  if (start != text::date({}, 0)) add("start-time", start);
  if (request.startup_used) add("startup-used", *request.startup_used);
  if (request.startup_live) add("startup-live", *request.startup_live);
  if (!request.broken_barrier.empty()) add("break", request.broken_barrier);

  const Extent goal = is_plain ? Extent{.time = until} : plan.goal;
  if (goal.size != Extent::unlimited) add("size", goal.size);
  if (goal.collections != Extent::unlimited) add("collections", goal.collections);
  if (goal.time != never) add("until", exactly(goal.time));
  if (!is_plain) {
    for (const RareEvent& event : plan.events) add("with", event.name);
    add("damage", fmt::format("{}", fmt::join(plan.damages.names(), ",")));
  }
  if (plan.scenario.name.starts_with('-')) words.emplace_back("--");
  words.push_back(plan.scenario.path == "/dev/stdin" ? "-" : plan.scenario.name);

  std::ranges::transform(words, words.begin(), for_shell);
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace gcsim
