#include "sim/explain/tally.h"

#include <fmt/core.h>

#include <algorithm>

namespace gcsim {
namespace {

bool begin_alike(const PauseRecord& a, const PauseRecord& b) {
  return a.kind == b.kind && a.name == b.name && a.cause == b.cause;
}

}  // namespace

Tally::Rule& Tally::count(const Decision& decision, GcId id) {
  const std::pair key{decision.rule, decision.comparison && decision.comparison->holds};
  auto found = rules_.find(key);
  if (found == rules_.end()) found = rules_.emplace(key, Rule{KeptDecision{decision}, id}).first;
  ++found->second.count;
  return found->second;
}

bool Tally::has_seen(const PauseRecord& begun) const {
  return std::ranges::any_of(pauses_, [&](const Pauses& kind) { return begin_alike(kind.first, begun); });
}

bool Tally::count(const PauseRecord& ended) {
  const auto found = std::ranges::find_if(pauses_, [&](const Pauses& kind) {
    return begin_alike(kind.first, ended) && kind.first.failed == ended.failed &&
           kind.first.encloses_full == ended.encloses_full;
  });
  Pauses& kind = found == pauses_.end() ? pauses_.emplace_back(Pauses{ended}) : *found;
  kind.total += ended.duration;
  if (ended.duration > kind.longest) {
    kind.longest = ended.duration;
    kind.longest_id = ended.id;
  }
  return ++kind.count == 1;
}

std::string Tally::summary(const Narrator& narrator, const Margin& margin) const {
  constexpr std::size_t most_rules = 6;
  const Catalogue& catalogue = narrator.catalogue();
  std::vector<Margin::Row> rows;
  for (const Pauses& kind : pauses_) {
    const PauseRecord& first = kind.first;
    const Words words{words::text("title", narrator.title(first)), words::text("cause", first.cause.name),
                      words::number("failed", first.failed),       words::number("full", first.encloses_full),
                      words::duration("total", kind.total),        words::duration("longest", kind.longest),
                      words::number("id", kind.longest_id),        words::number("first", first.id)};
    rows.push_back({fmt::format("{:>6} ×", kind.count), catalogue.say("summary.pauses", words)});
  }

  // The decisions that a flag can change, the most frequent first.
  std::vector<const Rule*> rules;
  for (const auto& [key, rule] : rules_) {
    if (rule.count > 1 && !narrator.tell(rule.first.decision()).flag.empty()) rules.push_back(&rule);
  }
  std::ranges::stable_sort(rules, std::greater{}, &Rule::count);
  std::vector<Margin::Row> reasons;
  for (const Rule* rule : std::span{rules}.first(std::min(rules.size(), most_rules))) {
    const Words words{words::number("first", rule->first_id),
                      words::text("sentence", narrator.tell(rule->first.decision()).sentence)};
    reasons.push_back({fmt::format("{:>6} ×", rule->count), catalogue.say("summary.rule", words)});
  }
  return margin.table(rows, 0) + margin.paragraph(reasons.empty() ? "" : catalogue.say("summary.rules")) +
         margin.table(reasons, 0);
}

}  // namespace gcsim
