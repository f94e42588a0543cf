#include "sim/view/budget.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/errors.h"

namespace gcsim::view {
namespace {

// A lesson stays within these, and is shown whole.
constexpr std::int64_t lesson_actions = 1000;
constexpr std::int64_t lesson_program_steps = 400;
constexpr std::uint64_t lesson_work = 400'000;
constexpr std::uint64_t program_actions_followed = 50'000;

constexpr unsigned first_of_each_kind = 2;
constexpr unsigned repeats_of_a_line = 10;
constexpr unsigned repeats_for_garbage = 3;
constexpr std::int64_t program_steps_in_a_special_phase = 20;

struct Allowance {
  std::int64_t actions;
  std::uint64_t work;
};
constexpr Allowance usual{150, 200'000};
constexpr Allowance when_named{2000, 40'000'000};
constexpr std::int64_t fewest_actions = 4;

constexpr std::uint64_t work_for_objects = 4'000'000;
constexpr std::size_t most_records_unless_named = 250'000;
constexpr Bytes size_for_objects = 1 * MB;
constexpr Bytes size_for_regions = 2 * MB;
constexpr Bytes largest_page = 64 * MB;

}  // namespace

Budget::Grant Budget::grant(std::string_view kind, GcId id, std::size_t records) {
  next_id_ = std::max(next_id_, id + 1);
  repeats_.clear();
  const bool is_named = named_.contains(id);
  const bool may_have_actions = named_.empty() && records <= most_records_unless_named;
  const bool is_first = ++kinds_[kind] <= first_of_each_kind;
  const bool is_lesson = actions_ < lesson_actions && work_ < lesson_work && page_size_ < size_for_objects;
  if (!is_named && !(may_have_actions && (is_first || is_lesson))) {
    left_out_actions_ = true;
    // A marking cycle begins in the pause before it.
    return {.is_followed = named_.contains(id + 1)};
  }
  if (is_named || is_first) extra_program_steps_ = program_steps_in_a_special_phase;
  const Allowance allowance = is_named ? when_named : usual;
  const auto affordable = static_cast<std::int64_t>(allowance.work / (records + 1));
  return {is_named || is_first, true, std::clamp(affordable, fewest_actions, allowance.actions)};
}

bool Budget::spend_action(Grant& grant, ObjectAction::Verb verb, SiteId site) {
  if (grant.actions == 0 || (verb == ObjectAction::freed && ++grant.freed[site] > repeats_for_garbage)) {
    ++grant.actions_left_out;
    left_out_actions_ = true;
    return false;
  }
  --grant.actions;
  ++actions_;
  return true;
}

bool Budget::spend_program_step(std::uint32_t line, int verb, bool is_garbage) {
  const unsigned most = is_garbage ? repeats_for_garbage : repeats_of_a_line;
  const bool is_lesson = program_steps_ < lesson_program_steps && work_ < lesson_work;
  const bool is_shown = (is_lesson || extra_program_steps_ > 0) && ++repeats_[{line, verb}] <= most;
  left_out_program_ |= !is_shown;
  if (!is_shown) return false;
  ++program_steps_;
  --extra_program_steps_;
  return true;
}

bool Budget::spend_narration(std::uint32_t line) {
  const bool is_shown = ++narrations_[line] <= repeats_of_a_line;
  left_out_program_ |= !is_shown;
  return is_shown;
}

bool Budget::follows_program() const {
  return program_actions_heard_ < program_actions_followed && program_steps_ < lesson_program_steps;
}

Level Budget::spend_scene(bool is_special, std::size_t records) {
  const bool is_affordable =
      work_ < work_for_objects && page_size_ < size_for_objects && records <= most_records_unless_named;
  if (is_special || is_affordable) {
    work_ += records;
    return Level::objects;
  }
  const Level level = page_size_ < size_for_regions ? Level::areas : Level::totals;
  first_at_level_.try_emplace(level, excess(next_id_, 1));
  return level;
}

bool Budget::shows_phases() const { return page_size_ < size_for_regions; }

bool Budget::is_exhausted() const { return page_size_ >= largest_page; }

void Budget::check_named() const {
  if (named_.empty() || *named_.rbegin() < next_id_) return;
  throw UserError{next_id_ == 0 ? "--gc: This run has no collection."
                                : fmt::format("--gc: This run's collections are numbered 0 to {}.", next_id_ - 1)};
}

std::vector<Text> Budget::omissions(const Narrators& narrators) const {
  std::vector<Text> texts;
  if (left_out_actions_)
    texts.push_back(narrators.say(named_.empty() ? "page.omitted.actions" : "page.omitted.unnamed"));
  if (left_out_program_ || !follows_program()) texts.push_back(narrators.say("page.omitted.program"));
  for (const auto& [level, id] : first_at_level_) {
    const char* key = level == Level::areas ? "page.omitted.objects" : "page.omitted.regions";
    texts.push_back(narrators.say(key, {words::number("id", id)}));
  }
  if (is_exhausted()) texts.push_back(narrators.say("page.omitted.end", {words::number("size", largest_page / MB)}));
  return texts;
}

}  // namespace gcsim::view
