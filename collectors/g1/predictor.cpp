#include "collectors/g1/predictor.h"

#include <algorithm>
#include <array>

#include "collectors/g1/flags.h"

namespace gcsim::g1 {
namespace {

// What the JVM assumes before it has measured anything: about a hundred times what today's machines need.
struct FirstGuess {
  std::uint64_t from_threads;
  double per_byte;
  double per_dirty_card;
  double per_remembered_card;
  double per_young_region;
  double per_old_region;
};
constexpr std::array<FirstGuess, 5> first_guesses{{{8, 0.000009, 0.0015, 0.005, 0.1, 0.3},
                                                   {6, 0.00001, 0.002, 0.0055, 0.12, 0.42},
                                                   {4, 0.000015, 0.003, 0.008, 0.15, 0.5},
                                                   {2, 0.00003, 0.005, 0.01, 0.2, 0.7},
                                                   {0, 0.00006, 0.01, 0.015, 0.3, 1.0}}};
constexpr double first_fixed_ms = 5;
constexpr double first_survival_rate = 0.4;

constexpr std::size_t cards_worth_timing = 10;
constexpr std::size_t cards_worth_timing_together = 1000;
constexpr std::uint64_t samples_for_second_price = 3;
constexpr double marking_slows_copying = 1.1;

double per(Nanos time, auto units) { return in_milliseconds(time) / static_cast<double>(units); }

}  // namespace

SurvivalRates::SurvivalRates(double confidence)
    : confidence_{confidence},
      rates_{Series{first_survival_rate}},
      sums_{first_survival_rate},
      beyond_{first_survival_rate} {}

double SurvivalRates::at(std::size_t position) const {
  return std::min(rates_[std::min(position, rates_.size() - 1)].predict(confidence_), 1.0);
}

double SurvivalRates::sum(std::size_t count) const {
  if (count > sums_.size()) return sums_.back() + static_cast<double>(count - sums_.size()) * beyond_;
  return count == 0 ? 0 : sums_[count - 1];
}

void SurvivalRates::learn(std::span<Region* const> regions, bool extrapolate) {
  rates_.resize(std::max(rates_.size(), regions.size()));
  sums_.resize(rates_.size());
  double sample = 0;
  double sum = 0;
  for (std::size_t position = 0; position < rates_.size(); ++position) {
    if (position < regions.size()) {
      const Region& region = *regions[regions.size() - 1 - position];
      sample = static_cast<double>(region.survived) / static_cast<double>(region.capacity());
    }
    if (position < regions.size() || (extrapolate && !regions.empty())) rates_[position].add(sample);
    sums_[position] = sum += at(position);
  }
  beyond_ = at(rates_.size() - 1);
}

Predictor::Predictor(const Config& config, Regions& regions, RememberedSets& remembered)
    : regions_{regions},
      remembered_{remembered},
      confidence_{config.flags.real(flags::G1ConfidencePercent) / 100},
      eden_rates_{confidence_},
      survivor_rates_{confidence_},
      fixed_{first_fixed_ms} {
  const std::uint64_t threads = config.flags.number(flags::ParallelGCThreads);
  const FirstGuess& guess =
      *std::ranges::find_if(first_guesses, [&](const FirstGuess& row) { return threads >= row.from_threads; });
  per_byte_.add(guess.per_byte);
  per_dirty_card_.add(regions.profile.prices_all_cards_alike ? guess.per_remembered_card : guess.per_dirty_card);
  per_remembered_card_.add(guess.per_remembered_card);
  per_young_region_.add(guess.per_young_region);
  per_old_region_.add(guess.per_old_region);
}

double Predictor::copy_ms(Bytes bytes) const {
  const auto amount = static_cast<double>(bytes);
  if (!uses_second_copy_price) return amount * predict(per_byte_);
  if (second_per_byte_.count() >= samples_for_second_price) return amount * predict(second_per_byte_);
  return amount * predict(per_byte_) * (regions_.profile.prices_mixed_copying_apart ? 1 : marking_slows_copying);
}

Bytes Predictor::surviving_from_eden(std::size_t regions) const {
  const double sum = eden_rates_.sum(regions + regions_.profile.extra_eden_position);
  return static_cast<Bytes>(sum * static_cast<double>(regions_.size));
}

Bytes Predictor::surviving_from_survivors() const {
  double bytes = 0;
  std::size_t position = regions_.survivors.size();
  for (const Region* region : regions_.survivors) {
    if (!survivor_rates_.knows(--position) && !regions_.profile.new_survivor_positions_borrow_a_rate) continue;
    bytes += static_cast<double>(region->used()) * survivor_rates_.at(position);
  }
  return static_cast<Bytes>(bytes);
}

double Predictor::base_ms() const {
  return predict(fixed_) + predict(dirty_cards_) * predict(per_dirty_card_) +
         predict(remembered_cards_) * predict(per_remembered_card_) + copy_ms(surviving_from_survivors()) +
         static_cast<double>(regions_.survivors.size()) * predict(per_young_region_);
}

double Predictor::eden_ms(std::size_t regions) const {
  if (regions == 0) return 0;
  return copy_ms(surviving_from_eden(regions)) + static_cast<double>(regions) * predict(per_young_region_);
}

double Predictor::old_ms(Region& region) const {
  return copy_ms(region.live()) + static_cast<double>(remembered_.count(region)) * predict(per_remembered_card_) +
         predict(per_old_region_);
}

std::size_t Predictor::dirty_cards_in(double ms) const {
  return static_cast<std::size_t>(std::min(ms / predict(per_dirty_card_), 1e12));
}

double Predictor::allocation_rate() const {
  return allocation_rate_.count() < regions_.profile.allocation_rate_samples ? 0 : predict(allocation_rate_);
}

void Predictor::learn_survival(const CollectionSet& set, bool extrapolate) {
  eden_rates_.learn(set.eden, extrapolate);
  survivor_rates_.learn(set.survivors, extrapolate);
}

void Predictor::learn_cards(const CollectionSet& set, const EvacuationTimes& times, std::size_t archive_cards) {
  const std::size_t dirty = times.dirty_card_count + archive_cards;
  const std::size_t remembered = times.remembered_card_count;
  if (set.old.empty()) {
    dirty_cards_.add(static_cast<double>(dirty));
    remembered_cards_.add(static_cast<double>(remembered));
  }

  if (!regions_.profile.prices_all_cards_alike) {
    if (dirty > 0) per_dirty_card_.add(per(times.dirty_cards, dirty));
    if (remembered > cards_worth_timing) per_remembered_card_.add(per(times.remembered_cards, remembered));
  } else if (dirty + remembered >= cards_worth_timing_together) {
    per_dirty_card_.add(per(times.dirty_cards + times.remembered_cards, dirty + remembered));
    per_remembered_card_ = per_dirty_card_;
  }
}

void Predictor::learn_costs(const CollectionSet& set, const EvacuationTimes& times, Bytes copied, Nanos mutator_time) {
  allocation_rate_.add(static_cast<double>(set.eden.size()) / in_milliseconds(std::max(mutator_time, microsecond)));
  if (copied > 0) (uses_second_copy_price ? second_per_byte_ : per_byte_).add(per(times.copy, copied));
  if (set.young() > 0) per_young_region_.add(per(times.free_regions, set.young() + set.old.size()));
  if (!set.old.empty()) per_old_region_.add(per(times.free_regions, set.young() + set.old.size()));
  fixed_.add(in_milliseconds(times.prepare + times.roots + times.references + times.clear_cards));
}

}  // namespace gcsim::g1
