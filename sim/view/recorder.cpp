// The steps of the run, its pauses and its phases. Those of single actions are in recorder_actions.cpp.
#include "sim/view/recorder.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/base/errors.h"
#include "sim/log/totals.h"

namespace gcsim::view {
namespace {

using enum Note::Style;

// For the budget of a line, which knows actions by their verbs.
constexpr int printing = -1;

constexpr Bytes longest_log_of_a_step = 64 * KB;

// Of each rule, the latest.
void keep(std::vector<KeptDecision>& decisions, const Decision& decision) {
  std::erase_if(decisions, [&](const KeptDecision& kept) { return kept.rule == decision.rule; });
  decisions.emplace_back(decision);
}

}  // namespace

Recorder::Recorder(const Setup& setup, const Scenario& scenario, std::set<GcId> named)
    : narrators_{setup, scenario},
      painter_{narrators_, census_, labels_},
      timeline_{narrators_, labels_},
      budget_{std::move(named)} {}

bool Recorder::watches_objects() const {
  const auto is_followed = [](const Episode& each) { return each.grant.is_followed; };
  const bool watches = budget_.follows_program() || census_.is_marking() || std::ranges::any_of(pauses_, is_followed) ||
                       std::ranges::any_of(concurrent_, is_followed);
  census_.follow(watches, !concurrent_.empty());
  return watches;
}

Recorder::Episode* Recorder::episode() {
  return !pauses_.empty() ? &pauses_.back() : !concurrent_.empty() ? &concurrent_.back() : nullptr;
}

Text Recorder::heading(GcId id, const Text& title) const {
  const auto in = [&](const Narrator& narrator, std::string_view text) {
    return narrator.catalogue().say("page.heading", {words::number("id", id), words::text("title", text)});
  };
  return {in(narrators_.english, title.english), in(narrators_.chinese, title.chinese)};
}

void Recorder::paint(Step& step, std::size_t index, const ObjectAction* action) {
  const bool is_special = action != nullptr || (episode() != nullptr && episode()->grant.is_special);
  const Cast::Occasion occasion{.step = index,
                                .subject = action != nullptr ? action->object : null,
                                .other = action != nullptr ? action->other : null,
                                .newborn = pauses_.empty() && newborn_line_ == moment().line ? newborn_ : null,
                                .follows_pause = last_scene_was_in_pause_};
  const std::int64_t former_serial = painter_.cast.serial_of(occasion.subject);
  step.scene = painter_.paint(budget_.spend_scene(is_special, records()), occasion);
  if (action == nullptr) return;

  const bool has_record = action->object != null;
  const Object& object = narrators_.english.heap()[action->object];
  const std::int64_t serial =
      action->verb == ObjectAction::freed ? former_serial : painter_.cast.serial_of(action->object);
  step.action = row_of(action->verb, serial, painter_.cast.serial_of(action->other),
                       has_record ? Address{object.address} : action->from, has_record ? object.size() : action->size);
}

void Recorder::add(Step step, const ObjectAction* action) {
  if (step.state == Step::State::running && episode() != nullptr) {
    step.state = pauses_.empty() ? Step::State::concurrent : Step::State::stopped;
  }
  if (step.heap.capacity == 0)
    step.heap = pauses_.empty() ? narrators_.english.map().usage().total : heap_before_pause_;
  if (pauses_.empty()) timeline_.sample(step.heap);
  step.time = moment().clock.now();
  step.line = moment().line;
  step.log += std::exchange(log_, {});
  step.notes.insert(step.notes.end(), asides_.begin(), asides_.end());
  asides_.clear();
  tell(step.notes, std::exchange(decisions_, {}));
  paint(step, film_.size(), action);
  last_scene_was_in_pause_ = !pauses_.empty();
  film_.add(std::move(step));
  budget_.set_page_size(film_.packed_size());
}

void Recorder::tell(std::vector<Note>& notes, std::span<const KeptDecision> decisions) const {
  for (const KeptDecision& kept : decisions) {
    const Reasoning english = narrators_.english.tell(kept.decision());
    const Reasoning chinese = narrators_.chinese.tell(kept.decision());
    notes.push_back({{english.sentence, chinese.sentence}, reason});
    if (!budget_.shows_phases()) continue;
    notes.push_back({{english.close, chinese.close}, warning});
    notes.push_back({{english.flag, chinese.flag}, faint});
  }
}

void Recorder::tell_left_out(std::vector<Note>& notes, const Budget::Grant& grant) const {
  if (grant.actions_left_out == 0) return;
  notes.push_back({narrators_.say("page.actions_left_out", {words::number("count", grant.actions_left_out)}), faint});
}

void Recorder::on(const RunStarted& run) {
  narrators_.english.begin(run);
  narrators_.chinese.begin(run);
  census_.begin(run);
  painter_.begin(run);
  timeline_.on(run);
}

void Recorder::on(const MainStarted& main) {
  Step step{.title = narrators_.say("page.step.start"), .notes = {{text_of(narrators_.english.scenario().about)}}};
  const std::vector<std::string> english = narrators_.english.introduction();
  const std::vector<std::string> chinese = narrators_.chinese.introduction();
  for (std::size_t i = 0; i < english.size(); ++i) step.notes.push_back({{english[i], chinese[i]}, reason});
  step.notes.push_back({narrators_.both([&](const Narrator& each) { return each.tell(main); }), faint});
  add(std::move(step));
}

void Recorder::on(const RunEnded& end) {
  add({.title = narrators_.say("page.step.end"),
       .notes = {{narrators_.both([&](const Narrator& each) { return each.tell(end); })}},
       .state = Step::State::ended,
       .heap = end.usage.total});
  timeline_.on(end);
}

// The log's last words on a pause come when the threads go on.
void Recorder::on(const SafepointEnded& /*safepoint*/) {
  if (film_.size() > 0 && film_.last().state == Step::State::stopped) film_.last().log += std::exchange(log_, {});
}

void Recorder::on(const PauseBegan& begun) {
  const PauseRecord& pause = begun.pause;
  timeline_.on(begun);
  const std::string_view name =
      pause.name.empty() ? pause_kind_names[static_cast<std::size_t>(pause.kind)] : pause.name;
  const Text title = heading(pause.id, narrators_.both([&](const Narrator& each) { return each.title(pause); }));
  Step step{.title = title, .context = pauses_.empty() ? Text{} : pauses_.back().title, .heap = pause.before.total};
  pauses_.push_back({name, title, budget_.grant(name, pause.id, records()), film_.size()});
  heap_before_pause_ = pause.before.total;
  if (pause.kind == PauseKind::full) census_.set_in_full_collection(true);

  tell(step.notes, std::exchange(decisions_, {}));
  const bool is_only_marking = pause.kind == PauseKind::marking;
  if (pause.depth == 0 && !is_only_marking && (step.notes.empty() || pause.kind == PauseKind::full)) {
    step.notes.push_back({narrators_.both([&](const Narrator& each) { return each.cause(pause.cause); }), reason});
  }
  step.notes.insert(step.notes.begin(), {narrators_.both([&](const Narrator& each) { return each.purpose(pause); })});
  add(std::move(step));
}

void Recorder::on(const PauseEnded& ended) {
  const PauseRecord& pause = ended.pause;
  timeline_.on(ended);
  if (pause.kind == PauseKind::full) census_.set_in_full_collection(false);
  if (concurrent_.empty() || pause.kind != PauseKind::marking) census_.forget_forwards();
  painter_.count_ages();

  const Episode& ending = pauses_.back();
  Step step{.depth = pause.depth == 0 ? Depth::collection : Depth::phase,
            .title = narrators_.say("page.step.result"),
            .notes = {{narrators_.both([&](const Narrator& each) { return each.result(pause); })}},
            .context = ending.title,
            .heap = pause.after.total};
  decisions_.clear();
  tell(step.notes, ending.decisions);
  tell_left_out(step.notes, ending.grant);
  add(std::move(step));
  if (pause.depth == 0) timeline_.tie_last_pause(ending.first_step, film_.size() - 1);
  pauses_.pop_back();
  last_scene_was_in_pause_ = !pauses_.empty();
}

void Recorder::on(const PhaseBegan& begun) {
  const PhaseRecord& phase = begun.phase;
  Episode entered{phase.name, narrators_.both([&](const Narrator& each) { return each.title(phase); })};
  entered.first_step = film_.size();
  Step step{.depth = phase.concurrent ? Depth::phase : Depth::action,
            .notes = {{narrators_.both([&](const Narrator& each) { return each.purpose(phase); })}}};
  if (phase.concurrent) {
    step.title = entered.title = heading(phase.id, entered.title);
    entered.grant = budget_.grant(phase.name, phase.id, records());
    const bool is_shown = entered.grant.is_special || budget_.shows_phases();
    concurrent_.push_back(std::move(entered));
    // Inside a pause, only a census that follows can be trusted.
    if (is_shown && (pauses_.empty() || census_.follows())) add(std::move(step));
    return;
  }
  step.title = entered.title;
  phases_.push_back(std::move(entered));
  if (pauses_.empty() || !pauses_.back().grant.is_followed) return;
  step.context = pauses_.back().title;
  add(std::move(step));
}

void Recorder::on(const PhaseEnded& ended) {
  const PhaseRecord& phase = ended.phase;
  timeline_.on(ended);
  std::vector<Episode>& open = phase.concurrent ? concurrent_ : phases_;
  const auto ending = std::ranges::find(open, phase.name, &Episode::name);
  if (ending == open.end()) return;

  const bool is_in_pause = !pauses_.empty();
  const bool is_shown = phase.concurrent ? !is_in_pause && (ending->grant.is_special || budget_.shows_phases())
                                         : is_in_pause && pauses_.back().grant.is_followed;
  Step step{.depth = Depth::phase, .title = narrators_.say("page.step.done")};
  step.context = ending->title;
  step.notes.push_back({narrators_.both([&](const Narrator& each) { return each.purpose(phase); })});
  tell_left_out(step.notes, ending->grant);
  if (!phase.concurrent && is_in_pause)
    std::tie(step.title, step.context) = std::pair{ending->title, pauses_.back().title};

  if (is_shown && ending->first_step + 1 == film_.size()) {
    // Nothing came between its beginning and its end, so one step shows both.
    Step& only = film_.last();
    only.depth = Depth::phase;
    only.log += std::exchange(log_, {});
    tell(only.notes, std::exchange(decisions_, {}));
    paint(only, ending->first_step, nullptr);
    if (!is_in_pause) only.heap = narrators_.english.map().usage().total;
  } else if (is_shown) {
    add(std::move(step));
  }
  if (phase.concurrent && !is_in_pause) census_.forget_forwards();
  open.erase(ending);
}

void Recorder::on(const Decision& decision) {
  if (decision.rule == "main_ends") {
    return add({.title = narrators_.say("heading.end"),
                .notes = {{narrators_.both([&](const Narrator& each) { return each.tell(decision).sentence; })}}});
  }
  keep(decisions_, decision);
  if (!pauses_.empty()) keep(pauses_.back().decisions, decision);
}

void Recorder::on(const Printed& /*printed*/) {
  if (log_.size() < longest_log_of_a_step && !budget_.spend_program_step(moment().line, printing)) return;
  add({.depth = Depth::action,
       .title = narrators_.say("page.step.program"),
       .notes = {{narrators_.say("page.printed")}}});
}

void Recorder::on(const Said& said) {
  if (!budget_.spend_narration(moment().line)) return;
  add({.depth = Depth::phase,
       .title = narrators_.say("page.step.program"),
       .notes = {{narrators_.both([&](const Narrator& each) { return each.tell(said); }), narration}}});
}

void Recorder::on(const OutOfMemoryThrown& error) {
  if (!budget_.spend_narration(moment().line)) return;
  add({.title = narrators_.say("page.step.out_of_memory"),
       .notes = {{narrators_.both([&](const Narrator& each) { return each.tell(error); }), warning}}});
}

void Recorder::break_off(std::span<const Text> story) {
  Step step = film_.last();
  step.depth = Depth::collection;
  step.state = Step::State::ended;
  step.title = story.front();
  step.context = {};
  step.action.clear();
  step.log = std::exchange(log_, {});
  step.notes.clear();
  for (const Text& paragraph : story.subspan(1)) step.notes.push_back({paragraph, reason});
  film_.add(std::move(step));
}

std::vector<std::string> Recorder::finish(Fields& index) {
  if (film_.size() == 0)
    throw UserError{"These flags end the JVM before it runs anything, so there is nothing to view."};
  budget_.check_named();
  film_.last().log += std::exchange(log_, {});
  index.begin_list("omissions");
  if (painter_.cast.has_grouped()) view::write(index, "", narrators_.say("page.omitted.grouped"));
  for (const Text& omission : budget_.omissions(narrators_)) view::write(index, "", omission);
  index.end();
  timeline_.write(index);
  painter_.cast.write_lives(index);
  labels_.write(index);
  return film_.finish(index);
}

}  // namespace gcsim::view
