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
  const Paused paused{begun, narrator_.moment().line, !entries_.empty()};
  entries_.emplace(begun.depth == 0 ? entries_.begin() : entries_.end(), paused);
}

void Passage::end(const PauseRecord& outermost) { std::get<Paused>(entries_.front()).pause = outermost; }

std::string Passage::tell(bool in_depth) {
  in_depth_ = in_depth;
  std::string out;
  for (const auto& entry : entries_) out += std::visit([this](const auto& each) { return this->tell(each); }, entry);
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
  const PauseRecord& pause = paused.pause;
  const bool has_own_id = pause.id != std::get<Paused>(entries_.front()).pause.id;
  const Words words{words::number("id", pause.id), words::text("title", narrator_.title(pause)),
                    words::text("where", narrator_.where(paused.line)), words::number("own_id", has_own_id)};
  const char* heading = pause.depth == 0 ? "heading.pause" : "heading.nested";
  const std::string out = margin_.paragraph(narrator_.catalogue().say(heading, words), Style::heading) +
                          margin_.paragraph(once(narrator_.purpose(pause)));
  const bool has_unknown_cause = !narrator_.catalogue().has("cause." + std::string{pause.cause.name});
  if (pause.depth > 0 || (has_unknown_cause && pause.kind == PauseKind::marking)) return out;
  // Decisions say more than the cause's name does.
  const std::string cause = narrator_.cause(pause.cause);
  const bool is_new = !once(cause).empty();
  const bool begins_collection = std::exchange(last_id_, pause.id) != pause.id;
  const bool needs_reason = pause.kind == PauseKind::full || (begins_collection && is_explicit(pause.cause));
  return out + margin_.bullet(is_new || (needs_reason && !paused.has_reasons) ? cause : "");
}

std::string Passage::tell(const PhaseRecord& phase) {
  const Words words{words::number("id", phase.id), words::text("title", narrator_.title(phase)),
                    words::text("purpose", narrator_.purpose(phase))};
  if (!phase.concurrent) return margin_.bullet(narrator_.catalogue().say("heading.phase", words));
  return margin_.paragraph(narrator_.catalogue().say("heading.concurrent", words), Style::heading) +
         margin_.paragraph(narrator_.purpose(phase));
}

}  // namespace gcsim
