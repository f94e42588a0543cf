#include "sim/explain/biography.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/scenario/walk.h"

namespace gcsim {
namespace {

constexpr std::uint64_t most_stores = 20;
constexpr std::uint64_t most_records = 5'000'000;
constexpr std::size_t most_decisions = 8;

[[noreturn]] void refuse_name(const Scenario& scenario, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Variable& variable : scenario.variables) names.emplace_back(variable.name);
  for (const Site& site : scenario.sites) names.emplace_back(site.variable);
  throw UserError{
      fmt::format("--follow: The scenario puts no object in '{}'.{} Name a variable, a place as it stands after 'as', "
                  "or LIST[] for an element.",
                  name, did_you_mean(name, names))};
}

}  // namespace

Biography::Biography(Narrator& narrator, Transcript& transcript, const ExplainOptions& options)
    : narrator_{narrator}, transcript_{transcript}, margin_{options.margin}, name_{options.follow}, history_{narrator} {
  const Scenario& scenario = narrator.scenario();
  const auto is_element_of = [&](step::VariableIndex variable) {
    return name_ == scenario.variables[variable].name + "[]";
  };
  for (SiteId site = 0; site < scenario.sites.size(); ++site) {
    if (scenario.sites[site].variable == name_) unborn_sites_.insert(site);
  }
  for_each_step(scenario.steps, [&](const Step& step) {
    if (const auto* list = std::get_if<step::NewList>(&step.action)) {
      list_arrays_.insert(list->array_site);
      if (is_element_of(list->variable)) element_holders_.insert(list->array_site);
    } else if (const auto* cache = std::get_if<step::NewCache>(&step.action)) {
      if (is_element_of(cache->variable)) element_holders_.insert(cache->site);
    } else if (const auto* copy = std::get_if<step::Copy>(&step.action)) {
      const bool adds = copy->target.kind == step::Target::Kind::collection;
      if (adds && is_element_of(copy->target.place.variable)) adding_lines_.insert(step.position.line);
    }
  });
  if (is_waiting()) return;
  const auto variable = std::ranges::find(scenario.variables, name_, &Variable::name);
  if (variable == scenario.variables.end()) refuse_name(scenario, name_);
  variable_ = static_cast<RootIndex>(variable - scenario.variables.begin());
}

Biography::Subject* Biography::find(ObjectId id) {
  const auto found = std::ranges::find(subjects_, id, &Subject::id);
  return found == subjects_.end() ? nullptr : &*found;
}

void Biography::tell(const std::string& sentence) {
  std::string heading = pause_heading_.empty() ? narrator_.where(narrator_.moment().line) : pause_heading_;
  if (heading != last_heading_) untold_ += margin_.paragraph(heading, Style::heading);
  last_heading_ = std::move(heading);
  untold_ += margin_.bullet(sentence);
  if (pause_heading_.empty()) flush();
}

void Biography::flush() { transcript_.explain(std::exchange(untold_, {})); }

void Biography::adopt(ObjectId id, bool is_newborn) {
  subjects_.push_back({id});
  has_adopted_ = true;
  if (!is_newborn) return;
  tell(narrator_.tell(ObjectAction{ObjectAction::allocated, id}));
  if (!narrator_.heap().is_old(id)) return;
  for (const KeptDecision& decision : recent_decisions_) tell(narrator_.tell(decision.decision()).sentence);
}

// Of a `set` or an `add` that was being waited for, and no longer is.
bool Biography::takes_first_object(const ObjectAction& store) {
  if (store.object == null) return store.slot == variable_ && std::exchange(variable_, no_root) != no_root;
  return store.object != unfinished_array_ && element_holders_.contains(narrator_.heap()[store.object].site) &&
         adding_lines_.erase(narrator_.moment().line) > 0;
}

void Biography::on(const ObjectAction& action) {
  if (main_has_ended_) return;
  const bool is_store = action.verb == ObjectAction::stored;
  if (is_store && action.other == unfinished_array_) unfinished_array_ = null;
  if (is_store && action.other != null && takes_first_object(action) && !find(action.other)) adopt(action.other, false);
  history_.add(action, is_store && find(action.other) != nullptr);
  switch (action.verb) {
    case ObjectAction::allocated:
      if (list_arrays_.contains(narrator_.heap()[action.object].site)) unfinished_array_ = action.object;
      if (unborn_sites_.erase(narrator_.heap()[action.object].site) > 0) adopt(action.object, true);
      [[fallthrough]];
    case ObjectAction::garbage_allocated: return recent_decisions_.clear();
    case ObjectAction::stored: return tell_store(action);
    case ObjectAction::moved:
    case ObjectAction::stayed:
    case ObjectAction::cleared:
    case ObjectAction::counted:
    case ObjectAction::freed: return tell_fate(action);
    default: return;
  }
}

// An object can die far from any store of it: the heap is traced again whenever a link of its path is overwritten.
bool Biography::has_lost_path(Subject& subject, const ObjectAction& store) {
  const bool cuts_path = std::ranges::any_of(subject.path, [&](const Reachability::Link& link) {
    return link.holder == store.object && link.slot == store.slot;
  });
  if (!cuts_path && !(subject.path.empty() && store.other == subject.id)) return false;
  records_traced_ += narrator_.heap().objects.count();
  subject.path.clear();
  if (records_traced_ > most_records) return false;
  const Reachability trace{narrator_.heap()};
  if (trace.reaches_strongly(subject.id)) subject.path = trace.path_to(subject.id);
  return cuts_path && subject.path.empty();
}

void Biography::tell_store(const ObjectAction& action) {
  for (Subject& subject : subjects_) {
    const bool is_visible =
        action.object == null ? narrator_.names().is_variable(action.slot) : action.object != unfinished_array_;
    const bool arrives = action.other == subject.id && is_visible;
    const bool leaves = history_.has_just_left(subject.id);
    const bool is_cut_off = has_lost_path(subject, action);
    if (!is_cut_off && (!(arrives || leaves) || stores_told_ > most_stores)) continue;

    const SiteId site = narrator_.heap()[subject.id].site;
    Words words = narrator_.words_for(action);
    words.push_back(words::text("subject", narrator_.names().full(site)));
    const Catalogue& catalogue = narrator_.catalogue();
    if (++stores_told_ == most_stores + 1 && !is_cut_off) return tell(catalogue.say("follow.many_stores"));
    if (!arrives) {
      tell(catalogue.join(catalogue.say(leaves ? "follow.left" : "follow.cut_off", words),
                          narrator_.why_alive(subject.id)));
    } else if (narrator_.names().site(site) == nullptr ||
               narrator_.names().site(site)->line != narrator_.moment().line) {
      tell(catalogue.say("follow.stored", words));
    }
  }
}

void Biography::tell_fate(const ObjectAction& action) {
  Subject* subject = find(action.verb == ObjectAction::cleared ? action.other : action.object);
  if (subject == nullptr) return;
  const Catalogue& catalogue = narrator_.catalogue();
  const Object& object = narrator_.heap()[subject->id];
  std::string sentence = narrator_.tell(action);
  if (action.verb == ObjectAction::moved && !narrator_.heap().is_old(action.object) && object.age > 0) {
    sentence = catalogue.join(sentence, catalogue.say("follow.age", {words::number("age", object.age)}));
  }
  if (action.verb == ObjectAction::freed) sentence = catalogue.join(sentence, history_.how_lost(subject->id));
  if (pause_heading_.empty() && !concurrent_phases_.empty()) {
    const PhaseRecord& phase = concurrent_phases_.back();
    const Words words{words::number("id", phase.id), words::text("title", narrator_.title(phase))};
    last_heading_ = catalogue.say("heading.concurrent", words);
    transcript_.explain(margin_.paragraph(last_heading_, Style::heading) + margin_.bullet(sentence));
  } else {
    tell(sentence);
  }
  subject->was_touched = true;
  if (action.verb == ObjectAction::freed) subjects_.erase(subjects_.begin() + (subject - subjects_.data()));
}

// Tracing the heap at every pause would be slow, and would say the same again and again.
void Biography::tell_state(Subject& subject) {
  const std::string place = narrator_.place_of(subject.id);
  const std::string state = fmt::format("{} {} {} {}", place, stores_told_, subject.was_touched, pause_kind_);
  if (!subject.states_told.insert(state).second) return;
  const Words words{words::text("place", place),
                    words::text("subject", narrator_.names().full(narrator_.heap()[subject.id].site))};
  const Catalogue& catalogue = narrator_.catalogue();
  const std::string why = narrator_.why_alive(subject.id);
  if (!subject.was_touched) return tell(catalogue.join(catalogue.say("follow.untouched", words), why));
  tell(why == catalogue.say("alive.not") ? catalogue.say("follow.kept_dead", words) : why);
}

void Biography::on(const PauseBegan& begun) {
  const PauseRecord& pause = begun.pause;
  recent_decisions_.clear();
  if (subjects_.empty()) return;
  pause_kind_ = narrator_.title(pause);
  pause_heading_ =
      narrator_.catalogue().say("heading.pause", {words::number("id", pause.id), words::text("title", pause_kind_),
                                                  words::text("where", narrator_.where(narrator_.moment().line))});
  for (Subject& subject : subjects_) subject.was_touched &= pause.depth > 0;
}

void Biography::on(const PauseEnded& ended) {
  if (ended.pause.depth > 0) return;
  if (ended.pause.kind != PauseKind::marking) {
    for (Subject& subject : subjects_) tell_state(subject);
  }
  pause_heading_.clear();
  if (untold_.empty()) return transcript_.discard();
  transcript_.release();
  flush();
}

void Biography::on(const PhaseBegan& begun) {
  if (begun.phase.concurrent) concurrent_phases_.push_back(begun.phase);
}

void Biography::on(const PhaseEnded& ended) {
  if (!ended.phase.concurrent) return;
  std::erase_if(concurrent_phases_, [&](const PhaseRecord& phase) { return phase.name == ended.phase.name; });
  if (pause_heading_.empty()) transcript_.discard();
}

void Biography::on(const Decision& decision) {
  if (decision.rule != "main_ends") {
    if (pause_heading_.empty() && recent_decisions_.size() < most_decisions) recent_decisions_.emplace_back(decision);
    return;
  }
  const Catalogue& catalogue = narrator_.catalogue();
  if (!subjects_.empty()) untold_ += margin_.paragraph(catalogue.say("heading.end"), Style::heading);
  for (const Subject& subject : std::exchange(subjects_, {})) {
    const Words words{words::text("place", narrator_.place_of(subject.id)),
                      words::text("subject", narrator_.names().full(narrator_.heap()[subject.id].site))};
    untold_ += margin_.bullet(catalogue.join(catalogue.say("follow.remains", words), narrator_.why_alive(subject.id)));
  }
  flush();
  main_has_ended_ = true;
}

void Biography::conclude(const RunEnded& /*end*/) {
  if (!has_adopted_)
    untold_ = margin_.paragraph(narrator_.catalogue().say("follow.never", {words::text("name", name_)}));
  flush();
  transcript_.flush();
}

}  // namespace gcsim
