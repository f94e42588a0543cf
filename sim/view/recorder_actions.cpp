// The steps of single actions, the program's and the collector's.
#include <utility>

#include "sim/view/recorder.h"

namespace gcsim::view {
namespace {

bool is_programs(ObjectAction::Verb verb) {
  return verb == ObjectAction::allocated || verb == ObjectAction::garbage_allocated || verb == ObjectAction::stored;
}

}  // namespace

SiteId Recorder::site_of(const ObjectAction& action) const {
  if (action.verb == ObjectAction::garbage_allocated) return action.slot;
  return action.object == null ? 0 : static_cast<SiteId>(narrators_.english.heap()[action.object].site);
}

Note Recorder::sentence(const ObjectAction& action) const {
  return {narrators_.both([&](const Narrator& each) { return each.tell(action); })};
}

void Recorder::on(const ObjectAction& action) {
  census_.add(action);
  painter_.cast.add(action);
  if (action.verb == ObjectAction::split || film_.size() == 0) return;
  const bool by_program = episode() == nullptr || is_programs(action.verb) ||
                          (pauses_.empty() && action.verb == ObjectAction::barrier && action.from == 0);
  by_program&& pauses_.empty() ? hear_program(action) : hear_collector(action, *episode());
}

void Recorder::hear_collector(const ObjectAction& action, Episode& episode) {
  if (site_of(action) == jvm_site) {
    if (action.verb != ObjectAction::moved || episode.grant.actions == 0 || std::exchange(episode.told_of_jvm, true))
      return;
    return asides_.push_back({narrators_.say("page.jvm_moves"), Note::Style::faint});
  }
  if (!budget_.spend_action(episode.grant, action.verb, site_of(action))) return;
  Step step{.depth = Depth::action, .title = episode.title, .notes = {sentence(action)}};
  if (!phases_.empty()) step.context = std::exchange(step.title, phases_.back().title);
  add(std::move(step), &action);
}

void Recorder::hear_program(const ObjectAction& action) {
  if (moment().line == 0 || site_of(action) == jvm_site) return;
  budget_.hear_program();
  const bool is_store = action.verb == ObjectAction::stored;
  if (is_store && action.object == null && !narrators_.english.names().is_variable(action.slot)) return;
  const bool is_of_cohort = action.object != null && narrators_.english.heap()[action.object].kind == Kind::cohort;
  if (is_store && is_of_cohort) return;

  // `a = new Node()` is one step.
  if (is_store && action.other == newborn_ && std::exchange(newborn_, null) != null &&
      newborn_step_ == film_.size() - 1) {
    Step& birth = film_.last();
    birth.notes.insert(birth.notes.begin() + 1, sentence(action));
    const Row allocation = birth.action;
    paint(birth, *newborn_step_, &action);
    birth.action = allocation;
    return;
  }
  if (action.verb == ObjectAction::allocated) {
    newborn_ = action.object;
    newborn_line_ = moment().line;
    newborn_step_.reset();
  }
  const bool is_birth = action.verb == ObjectAction::allocated || action.verb == ObjectAction::garbage_allocated;
  const bool is_garbage = is_birth && narrators_.english.names().site(site_of(action))->variable.empty();
  if (!budget_.spend_program_step(moment().line, action.verb, is_garbage)) return;
  if (action.verb == ObjectAction::allocated) newborn_step_ = film_.size();
  add({.depth = Depth::action,
       .title = narrators_.say("page.step.program"),
       .notes = {sentence(action)},
       .context = concurrent_.empty() ? Text{} : concurrent_.back().title},
      &action);
}

}  // namespace gcsim::view
