#include "sim/explain/passage.h"

#include <algorithm>
#include <utility>

namespace gcsim {

void Passage::add(const Decision& decision, Tally::Rule& rule) {
  constexpr int most_of_one_rule = 2;
  const auto is_same = [&](const auto& entry) {
    const Decided* decided = std::get_if<Decided>(&entry);
    return decided != nullptr && decided->rule == &rule;
  };
  if (std::ranges::count_if(entries_, is_same) >= most_of_one_rule) return;
  entries_.emplace_back(Decided{KeptDecision{decision}, &rule});
}

void Passage::add(const PauseRecord& begun) {
  const Paused paused{begun.id, begun.kind, begun.name, begun.cause, narrator_.moment().line, begun.depth};
  entries_.emplace(begun.depth == 0 ? entries_.begin() : entries_.end(), paused);
}

std::string Passage::tell(bool in_depth) {
  in_depth_ = in_depth;
  std::string out;
  for (const auto& entry : entries_) out += std::visit([this](const auto& each) { return tell(each); }, entry);
  clear();
  return out;
}

std::string Passage::once(std::string sentence) { return said_.insert(sentence).second ? std::move(sentence) : ""; }

std::string Passage::tell(const Decided& decided) {
  const Reasoning told = narrator_.tell(decided.decision.decision());
  const bool names_flag = !std::exchange(decided.rule->flag_was_told, true) || !told.close.empty() || in_depth_;
  return margin_.bullet(told.sentence) + margin_.aside(told.close, Style::warning) +
         margin_.aside(names_flag ? told.flag : "", Style::faint);
}

std::string Passage::tell(const Paused& paused) {
  const PauseRecord pause{paused.id, paused.kind, paused.name, paused.cause};
  const Words words{words::number("id", pause.id), words::text("title", narrator_.title(pause)),
                    words::text("where", narrator_.where(paused.line))};
  const Catalogue& catalogue = narrator_.catalogue();
  std::string out =
      margin_.paragraph(catalogue.say(paused.depth == 0 ? "heading.pause" : "heading.nested", words), Style::heading);
  out += margin_.paragraph(once(narrator_.purpose(pause)));
  if (paused.depth > 0) return out;
  // The decisions say more about a failed allocation than its name does.
  const std::string cause = narrator_.cause(pause.cause);
  const bool is_routine = pause.cause == causes::allocation_failure || pause.kind != PauseKind::full;
  return out + margin_.bullet(is_routine ? once(cause) : cause);
}

std::string Passage::tell(const PhaseRecord& phase) {
  const Words words{words::number("id", phase.id), words::text("title", narrator_.title(phase)),
                    words::text("purpose", narrator_.purpose(phase))};
  if (!phase.concurrent) return margin_.bullet(narrator_.catalogue().say("heading.phase", words));
  return margin_.paragraph(narrator_.catalogue().say("heading.concurrent", words), Style::heading) +
         margin_.paragraph(narrator_.purpose(phase));
}

}  // namespace gcsim
