#include <utility>

#include "sim/explain/commentary.h"

namespace gcsim {
namespace {

// A lesson is told whole, even one that counts to age 15. A large program's first pauses are enough.
constexpr std::uint64_t pauses_always_told = 3;
constexpr std::uint64_t pauses_of_a_lesson = 20;

constexpr std::size_t few_areas = 128;

}  // namespace

void Commentary::on(const SafepointBegan& /*safepoint*/) {
  catch_up();
  is_stopped_ = true;
  told_last_pause_ = false;
}

void Commentary::on(const SafepointEnded& /*safepoint*/) {
  is_worth_telling_ |= told_last_pause_;
  tell_passage(told_last_pause_);
  pass_log_on(told_last_pause_);
  if (concurrent_phases_ == 0 || told_last_pause_) transcript_.label_new_lines();
  is_stopped_ = false;
}

void Commentary::begin_outer_pause(const PauseRecord& pause) {
  const auto records = static_cast<std::int64_t>(narrator_.heap().objects.count());
  const bool is_lesson = history() != nullptr && pauses_ < pauses_of_a_lesson;
  if (options_.gc) {
    is_worth_telling_ = watches_pause_ = is_chosen(pause.id);
  } else {
    is_worth_telling_ |= options_.explains_all || pauses_ < pauses_always_told || is_lesson || !tally_.has_seen(pause);
    watches_pause_ = is_worth_telling_ && records <= records_left_;
    if (watches_pause_) records_left_ -= records;
  }
  // A pause may turn out to be worth telling, and a few areas are quickly copied.
  areas_before_ = is_worth_telling_ || area_count_ <= few_areas ? narrator_.map().areas() : std::vector<Area>{};
  area_count_ = std::max(area_count_, areas_before_.size());
  ++pauses_;
}

void Commentary::on(const PauseBegan& begun) {
  const PauseRecord& pause = begun.pause;
  if (pause.depth == 0) {
    begin_outer_pause(pause);
  } else {
    passage_.add(report_fates(Fates::Bystanders::none));
    if (is_chosen(pause.id)) is_worth_telling_ = watches_pause_ = true;
  }
  if (watches_pause_) fates_in_pause_.begin(narrator_.map().areas());
  passage_.add(pause);
  open_pauses_.push_back(pause.id);
  next_id_ = std::max(next_id_, pause.id + 1);
}

std::string Commentary::report_fates(Fates::Bystanders bystanders) {
  return watches_pause_ ? fates_in_pause_.report(bystanders, history()) : "";
}

void Commentary::on(const PauseEnded& ended) {
  using enum Fates::Bystanders;
  const PauseRecord& pause = ended.pause;
  open_pauses_.pop_back();
  const bool shows_garbage = pause.kind != PauseKind::marking && !pause.encloses_full;
  if (watches_pause_) passage_.add(report_fates(pause.kind == PauseKind::full ? all : shows_garbage ? garbage : none));
  if (pause.depth > 0) return;

  watches_pause_ = false;
  is_worth_telling_ |= tally_.count(pause) && !options_.gc;
  told_last_pause_ = is_worth_telling_;
  if (!told_last_pause_ && !options_.gc && !std::exchange(has_skipped_, true)) {
    transcript_.begin_section(margin_.paragraph(say("summary.from_here"), Style::faint));
  }
  pass_log_on(told_last_pause_);
  if (!told_last_pause_) return passage_.clear();
  if (told_ids_.size() < 1000) told_ids_.push_back(pause.id);
  passage_.end(pause);
  passage_.add(margin_.paragraph(narrator_.result(pause)));
  if (pause.kind != PauseKind::marking || pause.before.total.used != pause.after.total.used) {
    passage_.add(pictures_.since(areas_before_));
  }
  transcript_.begin_section("");
  tell_passage(true);
}

void Commentary::on(const PhaseBegan& begun) {
  const PhaseRecord& phase = begun.phase;
  if (!phase.concurrent) {
    if (options_.gc && watches_pause_) passage_.add(phase);
    return;
  }
  catch_up();
  ++concurrent_phases_;
  in_chosen_phase_ += is_chosen(phase.id) ? 1 : 0;
  next_id_ = std::max(next_id_, phase.id + 1);
  const bool is_told =
      options_.gc ? is_chosen(phase.id) : phases_told_.insert(phase.name).second || options_.explains_all;
  if (is_told && told_ids_.size() < 1000) told_ids_.push_back(phase.id);
  if (!open_pauses_.empty()) {
    if (is_told) passage_.add(phase);
    is_worth_telling_ |= is_told;
    return;
  }
  if (!is_told) return pass_log_on();
  is_worth_telling_ = true;
  tell_passage(narrator_.moment().request == 0 || is_stopped_);
  pass_log_on(true);
  passage_.add(phase);
  is_worth_telling_ = true;
  transcript_.begin_section("");
  tell_passage(true);
}

void Commentary::on(const PhaseEnded& ended) {
  const PhaseRecord& phase = ended.phase;
  if (!phase.concurrent) return;
  catch_up();
  --concurrent_phases_;
  const bool is_watched = options_.gc ? is_chosen(phase.id) : history() != nullptr && pauses_ < pauses_of_a_lesson;
  in_chosen_phase_ -= is_chosen(phase.id) ? 1 : 0;
  if (!open_pauses_.empty()) return;
  if (!is_stopped_) tell_passage(false);
  is_worth_telling_ |= is_chosen(phase.id);
  pass_log_on(is_chosen(phase.id));
  if (fates_between_pauses_.empty()) return;
  if (!is_watched) return fates_between_pauses_.begin();
  const bool changed_heap = fates_between_pauses_.changed_heap();
  const std::string fates =
      fates_between_pauses_.report(changed_heap ? Fates::Bystanders::garbage : Fates::Bystanders::none, history());
  if (fates.empty()) return;
  const Words words{words::number("id", phase.id), words::text("title", narrator_.title(phase))};
  transcript_.begin_section(margin_.paragraph(say("heading.concurrent_end", words), Style::heading) + fates);
  if (changed_heap) transcript_.explain(pictures_.now());
}

}  // namespace gcsim
