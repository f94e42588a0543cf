// What happens around the pauses. The pauses and phases themselves are in commentary_pauses.cpp.
#include "sim/explain/commentary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/base/errors.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

// Each is a few milliseconds' work.
constexpr std::int64_t actions_watched = 20'000;
constexpr std::int64_t records_traced = 40'000;

constexpr unsigned most_repeats = 3;

}  // namespace

Commentary::Commentary(Narrator& narrator, Transcript& transcript, const ExplainOptions& options)
    : narrator_{narrator},
      transcript_{transcript},
      options_{options},
      margin_{options.margin},
      chosen_tag_{options.gc ? fmt::format("GC({}) ", *options.gc) : ""},
      history_{narrator},
      fates_in_pause_{narrator, margin_, options.gc || options.explains_all},
      fates_between_pauses_{narrator, margin_, options.gc || options.explains_all},
      pictures_{narrator, margin_},
      passage_{narrator, margin_},
      actions_left_{actions_watched},
      records_left_{records_traced} {}

// The question is asked when a pause ends, which may be before the chosen collection's next phase begins.
bool Commentary::watches_objects() const {
  return watches_pause_ || history() != nullptr || in_chosen_phase_ > 0 || is_chosen(next_id_ - 1);
}

void Commentary::pass_log_on(bool is_of_chosen_gc) {
  if (options_.gc && !is_of_chosen_gc) return transcript_.discard(chosen_tag_);
  transcript_.release();
}

void Commentary::tell_passage(bool has_heading) {
  if (!std::exchange(is_worth_telling_, false) || passage_.empty()) return passage_.clear();
  const bool names_line = !has_heading && passage_is_programs_;
  if (names_line) transcript_.begin_section(margin_.paragraph(narrator_.where(passage_line_), Style::heading));
  transcript_.explain(passage_.tell(options_.gc.has_value()));
}

// Decisions that no pause followed at once stand alone, above the text of the event that is now being heard.
void Commentary::catch_up() {
  const Moment& now = narrator_.moment();
  if (is_stopped_ || (now.clock.now() == passage_time_ && now.line == passage_line_)) return;
  if (now.line != passage_line_ && concurrent_phases_ == 0 && !fates_between_pauses_.empty()) {
    const std::string freed = fates_between_pauses_.report(Fates::Bystanders::none, history());
    if (!options_.gc && history() != nullptr && ++repeats_[{"freed", passage_line_}] == 1) {
      passage_.add(freed);
      is_worth_telling_ = true;
    }
  }
  tell_passage(false);
  passage_is_programs_ = true;
  passage_time_ = now.clock.now();
  passage_line_ = now.line;
}

void Commentary::on(const MainStarted& main) {
  catch_up();
  pass_log_on();
  if (options_.gc) return;
  transcript_.label_new_lines();
  const std::string& title = narrator_.scenario().title.in(options_.language == Language::chinese);
  std::string out = margin_.paragraph(title, Style::heading);
  out += margin_.paragraph(narrator_.scenario().about.in(options_.language == Language::chinese));
  for (const std::string& line : narrator_.introduction()) out += margin_.bullet(line);
  out += margin_.bullet(narrator_.tell(main));
  transcript_.begin_section(out + pictures_.now());
}

void Commentary::on(const Decision& decision) {
  catch_up();
  if (decision.rule == "main_ends") return tell_what_is_left(narrator_.tell(decision).sentence, false);
  Tally::Rule& rule = tally_.count(decision, open_pauses_.empty() ? next_id_ : open_pauses_.back());
  passage_.add(decision, rule);
  passage_is_programs_ = concurrent_phases_ == 0 || narrator_.moment().request > 0;
  if (options_.gc) {
    is_worth_telling_ |= in_chosen_phase_ > 0 && !is_stopped_;
    return;
  }
  // Early in a run, a rule is news again on each line that meets it.
  const std::uint32_t line = narrator_.moment().line;
  const bool is_new_here = !is_stopped_ && history() != nullptr && std::ranges::count(rule.lines_told, line) == 0;
  if (is_new_here) rule.lines_told.push_back(line);
  is_worth_telling_ |= rule.count == 1 || is_new_here || options_.explains_all;
}

void Commentary::on(const Printed& /*printed*/) {
  catch_up();
  if (options_.gc) {
    transcript_.discard();
  } else {
    transcript_.release_unread();
  }
}

void Commentary::on(const Detail& /*detail*/) {
  if (!open_pauses_.empty()) return;
  catch_up();
  pass_log_on();
}

void Commentary::on(const Said& said) {
  catch_up();
  if (options_.gc || (++repeats_[{"said", passage_line_}] > most_repeats && !options_.explains_all)) return;
  transcript_.begin_section(margin_.paragraph(narrator_.tell(said), Style::narration, "» "));
}

void Commentary::on(const OutOfMemoryThrown& error) {
  catch_up();
  tell_passage(false);
  if (options_.gc || ++repeats_[{"out of memory", passage_line_}] > 1) return;
  transcript_.begin_section(margin_.paragraph(narrator_.where(passage_line_), Style::heading));
  tell_what_is_left(narrator_.tell(error), true);
}

// With its path from a root, for each line's objects.
void Commentary::tell_what_is_left(std::string_view sentence, bool is_error) {
  if (options_.gc) return;
  tell_passage(false);
  std::string out = is_error ? margin_.paragraph(sentence, Style::warning)
                             : margin_.paragraph(say("heading.end"), Style::heading) + margin_.paragraph(sentence);
  const bool was_just_told = !is_error && pauses_at_error_ == pauses_;
  if (is_error) pauses_at_error_ = pauses_;
  if (!was_just_told && (is_error || narrator_.heap().objects.count() < records_traced)) {
    out += Fates{narrator_, margin_, false}.report(Fates::Bystanders::all, history());
  }
  if (!was_just_told) out += pictures_.now();
  if (is_error) {
    transcript_.explain(out);
  } else {
    transcript_.begin_section(out);
  }
}

void Commentary::on(const ObjectAction& action) {
  if (!open_pauses_.empty()) {
    if (action.verb == ObjectAction::split) history_.add(action);
    if (Fates* fates = fates_in_use()) fates->add(action, history());
    if (!watches_pause_) --actions_left_;
    return;
  }
  catch_up();
  if (Fates* fates = fates_in_use()) fates->add(action, history());
  if (history() == nullptr) return;
  --actions_left_;
  history_.add(action);
  if (action.verb == ObjectAction::allocated && !options_.gc) notice_allocation(action.object);
}

void Commentary::on(const GarbageFreed& garbage) {
  if (Fates* fates = fates_in_use()) fates->add(garbage);
}

Fates* Commentary::fates_in_use() {
  if (!open_pauses_.empty()) return watches_pause_ ? &fates_in_pause_ : nullptr;
  return history() != nullptr || in_chosen_phase_ > 0 ? &fates_between_pauses_ : nullptr;
}

// No collector decides anything about an object that a TLAB takes, so only a watcher can see it slip by.
void Commentary::notice_allocation(ObjectId id) {
  const Object& object = narrator_.heap()[id];
  const Bytes threshold = narrator_.config().flags.number(flags::PretenureSizeThreshold);
  if (threshold == 0 || object.unit() < threshold || narrator_.heap().is_old(id) || object.site == jvm_site) return;
  if (!narrator_.catalogue().has("pretenure_missed") || !sites_noticed_.insert(object.site).second) return;
  passage_.add(margin_.bullet(
      say("pretenure_missed", {words::text("object", narrator_.names().full(object.site)),
                               words::size("size", object.unit()), words::size("threshold", threshold)})));
  is_worth_telling_ = true;
}

void Commentary::on(const RunEnded& end) {
  catch_up();
  tell_passage(false);
  farewell_ = narrator_.tell(end);
}

void Commentary::conclude(const RunEnded& /*end*/) {
  constexpr std::size_t most_ids = 30;
  pass_log_on();
  transcript_.label_new_lines();
  if (options_.gc && told_ids_.empty()) {
    throw UserError{next_id_ == 0 ? "--gc: This run has no collection."
                                  : fmt::format("--gc: This run's collections are numbered 0 to {}.", next_id_ - 1)};
  }
  if (options_.gc) return transcript_.flush();
  transcript_.begin_section(margin_.paragraph(say("heading.summary"), Style::heading));
  transcript_.explain(
      margin_.paragraph(narrator_.catalogue().join(farewell_, say(pauses_ == 0 ? "summary.no_pause" : ""))));
  if (has_skipped_) {
    told_ids_.erase(std::unique(told_ids_.begin(), told_ids_.end()), told_ids_.end());
    const std::string ids =
        fmt::format("{}{}", fmt::join(std::span{told_ids_}.first(std::min(told_ids_.size(), most_ids)), ", "),
                    told_ids_.size() > most_ids ? ", …" : "");
    transcript_.explain(tally_.summary(narrator_, margin_) +
                        margin_.paragraph(say("summary.told", {words::text("ids", ids)}), Style::faint));
  }
  transcript_.finish();
}

void Commentary::break_off() {
  pass_log_on();
  if (!options_.gc) transcript_.finish();
}

}  // namespace gcsim
