#include "collectors/g1/young_sizing.h"

#include <algorithm>
#include <cmath>

namespace gcsim::g1 {
namespace {

using namespace figures;

constexpr double plab_waste = 1.1;

}  // namespace

YoungSizing::YoungSizing(Vm& vm, const Regions& regions, const Predictor& predictor, const PauseGoal& goal)
    : vm_{vm},
      regions_{regions},
      predictor_{predictor},
      goal_{goal},
      percent_{vm.config.flags.number(flags::G1NewSizePercent), vm.config.flags.number(flags::G1MaxNewSizePercent)},
      reserve_percent_{vm.config.flags.number(flags::G1ReservePercent)},
      overrun_percent_{vm.config.flags.number(flags::GCLockerEdenExpansionPercent)} {
  const FlagValues& values = vm.config.flags;
  const auto given = [&](const Flag& flag) -> std::size_t {
    return values.given(flag) ? std::clamp<Bytes>(values.number(flag) / regions.size, 1, UINT32_MAX) : 0;
  };
  given_ = {given(flags::NewSize), given(flags::MaxNewSize)};
  if (given_.least + given_.most == 0 && values.given(flags::NewRatio)) ratio_ = values.number(flags::NewRatio) + 1;
  is_fixed_ = ratio_ != 0 || (given_.least != 0 && given_.least == given_.most);
}

YoungSizing::Bounds YoungSizing::bounds() const {
  const std::size_t heap = regions_.sized_for();
  if (ratio_ != 0) return {heap / ratio_, heap / ratio_};
  const auto share = [&](std::size_t percent) { return std::max<std::size_t>(heap * percent / 100, 1); };
  const std::size_t most = given_.most != 0 ? given_.most : std::max(share(percent_.most), given_.least);
  return {given_.least != 0 ? given_.least : std::min(share(percent_.least), most), most};
}

// A smaller eden would be full before the goal allows another pause.
std::size_t YoungSizing::eden_until_next_pause_is_allowed() const {
  if (is_fixed_) return 0;
  const double wait_ms = in_milliseconds(goal_.wait_for(goal_.length(), vm_.now()));
  return static_cast<std::size_t>(std::min(std::ceil(predictor_.allocation_rate() * wait_ms), 1e9));
}

bool YoungSizing::has_room_for(std::size_t eden, std::size_t room) const {
  const double confidence = predictor_.confidence();
  const double margin =
      regions_.profile.keeps_room_for_twice_the_survivors ? plab_waste / std::max(confidence, 0.01) : 2 * confidence;
  return eden < room && margin * static_cast<double>(predictor_.surviving_from_eden(eden)) <=
                            static_cast<double>((room - eden) * regions_.size);
}

// The longest young generation within the bounds whose survivors can be copied in time, and have somewhere to go.
YoungSizing::Choice YoungSizing::largest_fitting(Bounds young, std::size_t room, double base_ms) const {
  const std::size_t survivors = regions_.survivors.size();
  const auto fits = [&](std::size_t length) {
    return has_room_for(length - survivors, room) && base_ms + predictor_.eden_ms(length - survivors) <= goal_.ms();
  };
  if (young.most <= young.least || !fits(young.least)) return {young.least, "g1_young_at_minimum"};
  if (fits(young.most)) return {young.most, "g1_young_at_maximum"};
  while (young.most - young.least > 1) {
    const std::size_t middle = (young.least + young.most) / 2;
    (fits(middle) ? young.least : young.most) = middle;
  }
  return {young.least, has_room_for(young.most - survivors, room) ? "g1_young_for_goal" : "g1_young_for_room"};
}

YoungSizing::Choice YoungSizing::choose_outside_reserve(bool before_mixed) {
  const Bounds young = bounds();
  const std::size_t survivors = regions_.survivors.size();
  const std::size_t room = excess(regions_.free(), reserve());

  Choice least{std::max(young.least, survivors + 1), before_mixed ? "g1_young_before_mixed" : "g1_young_at_minimum"};
  least.raise_to({survivors + eden_until_next_pause_is_allowed(), "g1_young_for_rate"});
  Choice choice = least;
  if (!is_fixed_ && !before_mixed) {
    choice.raise_to(largest_fitting({least.length, std::min(young.most, room)}, room, predictor_.base_ms()));
    if (choice.length == room && room < young.most) choice.rule = "g1_young_for_room";
  }
  wish_ = choice.length;
  return choice;
}

YoungSizing::Choice YoungSizing::choose_borrowing_from_reserve(double old_ms) {
  const Bounds given = bounds();
  const std::size_t survivors = regions_.survivors.size();
  const std::size_t least = std::max(given.least, survivors + 1);
  const Bounds young{least, std::max(given.most, least)};

  Choice choice = largest_fitting(young, regions_.free(), predictor_.base_ms() + old_ms);
  choice.raise_to({survivors + eden_until_next_pause_is_allowed(), "g1_young_for_rate"});
  choice.lower_to({young.most, "g1_young_at_maximum"});
  wish_ = choice.length;

  const std::size_t loan = std::min(given.least, divide_up(reserve(), 2));
  const std::size_t room = std::min(excess(regions_.free(), reserve()) + loan, regions_.free());
  choice.lower_to({survivors + std::max<std::size_t>(room, 1), "g1_young_for_room"});
  return choice;
}

void YoungSizing::choose(bool before_mixed, double old_ms) {
  const Choice choice = regions_.profile.eden_borrows_from_reserve ? choose_borrowing_from_reserve(old_ms)
                                                                   : choose_outside_reserve(before_mixed);
  target_ = choice.length;
  // The first choice is made before anybody listens.
  if (vm_.now() == 0) return;
  const std::size_t eden = target_ - regions_.survivors.size();
  vm_.note(is_fixed_ && target_ == wish_ ? "g1_young_is_fixed" : choice.rule,
           {count("eden_regions", eden), count("free_regions", regions_.free()),
            duration("predicted", (predictor_.base_ms() + predictor_.eden_ms(eden)) * millisecond),
            duration("goal", goal_.length())});
}

}  // namespace gcsim::g1
