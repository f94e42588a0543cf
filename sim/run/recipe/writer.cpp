// The paths through a loop's body: where they fork, join and end.
#include "sim/run/recipe/writer.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace gcsim {
namespace {

// Of all paths together. Without optimisation, each action of a pass takes room on the host's stack.
constexpr std::size_t most_steps = 1024;
constexpr std::size_t most_actions = 4096;
constexpr Bytes largest_bundle = 2 * KB;

}  // namespace

std::optional<Recipe> Recipe::of(const step::Loop& loop, ProgramData& data) {
  std::optional<Recipe> recipe = of(loop, data, {});
  if (recipe) recipe->plan_overwritten_passes(loop);
  return recipe;
}

std::optional<Recipe> Recipe::of(const step::Loop& loop, ProgramData& data, Findings findings) {
  for (;;) {
    const Findings before = findings;
    std::optional<Recipe> recipe = Writer{loop, data, findings}.write();
    if (findings == before) return recipe;
  }
}

std::optional<Recipe> Recipe::Writer::write() && {
  pass_.frames = {Frame::of(loop_.body)};
  follow_to_end();
  findings_.joins_paths |= is_too_long();
  if (is_too_long() || paths_ == recipe_.exits_.size() - 1) return std::nullopt;
  for (const auto& [root, paths] : paths_that_assign_) {
    if (paths < paths_) findings_.lasting.insert(root);
  }
  if (findings_.joins_paths || findings_.hands_back) recipe_.sure_additions_.clear();
  recipe_.index_actions();
  return std::move(recipe_);
}

bool Recipe::Writer::is_too_long() const { return steps_ > most_steps || recipe_.actions_.size() > most_actions; }

void Recipe::Writer::follow_to_end() {
  if (!follow_until(0)) return;
  pass_.tick();
  note_path();
  recipe_.keeps_every_pass_ &= !pass_.touches_older_objects() && (extends_list_ || pass_.extends_chain());
  if (is_regular_ && !pass_.touches_older_objects() && loop_.bundle_site)
    recipe_.bundle_ = as_bundle(*loop_.bundle_site);
  pass_.end();
}

bool Recipe::Writer::follow_until(std::size_t frames) {
  while (pass_.frames.size() > frames) {
    ++steps_;
    if (is_too_long()) return false;
    ++needs_.steps;
    Frame& frame = pass_.frames.back();
    if (frame.next == frame.end) {
      finish_frame(frame);
    } else if (!follow(*frame.next++)) {
      return false;
    }
  }
  return true;
}

bool Recipe::Writer::follow(const Step& step) {
  pass_.begin(*(step_ = &step));
  if (const auto* chance = std::get_if<step::Chance>(&step.action)) return follow_both(*chance);
  if (!std::visit([this](const auto& verb) { return add(verb); }, step.action)) {
    hand_back();
    return false;
  }
  if (!std::holds_alternative<step::New>(step.action)) pass_.tick();
  return true;
}

bool Recipe::Writer::follow_both(const step::Chance& chance) {
  is_regular_ = false;
  pass_.tick();
  if (findings_.joins_paths) pass_.settle();
  const std::size_t fork = recipe_.actions_.size();
  recipe_.actions_.push_back({.verb = Verb::chance, .step = step_, .odds = Random::Odds::of(chance.probability)});
  const std::tuple before{pass_, needs_, extends_list_};

  const std::optional<std::size_t> first_jump = follow_branch(chance.then);
  const Pass after_first = pass_;
  lead_here(fork);
  if (first_jump) {
    pass_ = std::get<Pass>(before);  // The needs of both branches add up to a bound on either.
  } else {
    std::tie(pass_, needs_, extends_list_) = before;
  }
  const std::optional<std::size_t> second_jump = follow_branch(chance.otherwise);

  if (first_jump) lead_here(*first_jump);
  if (second_jump) lead_here(*second_jump);
  if (!second_jump) pass_ = after_first;
  return first_jump || second_jump;
}

std::optional<std::size_t> Recipe::Writer::follow_branch(const Steps& steps) {
  pass_.frames.push_back(Frame::of(steps));
  if (!findings_.joins_paths) {
    follow_to_end();
  } else if (follow_until(pass_.frames.size() - 1)) {
    pass_.settle();
    return pass_.jump();
  }
  return std::nullopt;
}

void Recipe::Writer::lead_here(std::size_t action) {
  recipe_.actions_[action].index = static_cast<std::uint32_t>(recipe_.actions_.size());
}

void Recipe::Writer::finish_frame(Frame& frame) {
  if (const auto* inner = frame.owned_by<step::Loop>(); inner && --frame.passes_left > 0) {
    frame.next = inner->body.data();
    return pass_.tick();
  }
  if (const auto* scope = frame.owned_by<step::Scope>()) {
    for (const step::VariableIndex variable : scope->variables) pass_.assign(data_.root_of(variable), null);
  }
  pass_.frames.pop_back();
}

void Recipe::Writer::hand_back() {
  --pass_.frames.back().next;
  findings_.hands_back = true;
  recipe_.keeps_every_pass_ = false;
  note_path();
  pass_.hand_back();
}

void Recipe::Writer::note_path() {
  ++paths_;
  for (const RootIndex root : pass_.assigned()) ++paths_that_assign_[root];
  if (paths_ == 1) recipe_.sure_additions_ = needs_.cache_slots;
  for (auto& [cache, slots] : recipe_.sure_additions_)
    slots = needs_.bytes == 0 ? 0 : std::min(slots, needs_.cache_slots[cache]);
  Needs& most = recipe_.most_;
  most.steps = std::max(most.steps, needs_.steps);
  most.bytes = std::max(most.bytes, needs_.bytes);
  most.bytes_with_records = std::max(most.bytes_with_records, needs_.bytes_with_records);
  for (const auto& [list, slots] : needs_.list_slots) most.list_slots[list] = std::max(most.list_slots[list], slots);
}

std::optional<Recipe::Bundle> Recipe::Writer::as_bundle(SiteId site) const {
  const std::vector<Action>& actions = recipe_.actions_;
  if (std::ranges::count(actions, Verb::add, &Action::verb) != 1 || !findings_.overwritten.empty()) return {};
  const Action& delivery = *std::ranges::find(actions, Verb::add, &Action::verb);
  if (data_.bindings_[delivery.index].is_read) return {};

  const std::set<Name> kept = pass_.reachable_from({delivery.value});
  Bundle bundle{delivery.index, delivery.step->position.line, {.site = site}};
  for (Name name = 1; name < recipe_.shapes_.size(); ++name) {
    const Shape& shape = recipe_.shapes_[name];
    if (kept.contains(name)) {
      bundle.kept += shape.size;
    } else if (shape.size > 0) {
      bundle.garbage.push_back(shape);
    }
  }
  if (kept.size() <= 1 || bundle.kept > largest_bundle) return {};
  bundle.member.size = align_down(bundle.kept / kept.size(), word_size);
  return bundle;
}

}  // namespace gcsim
