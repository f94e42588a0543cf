#pragma once

#include <span>
#include <vector>

#include "collectors/g1/events.h"
#include "collectors/g1/remembered_sets.h"
#include "collectors/g1/series.h"

namespace gcsim::g1 {

/// The share of a young region that survives, by its position. 0 is the region that was filled last.
class SurvivalRates {
 public:
  explicit SurvivalRates(double confidence);

  bool knows(std::size_t position) const { return position < rates_.size(); }
  /// A position that it does not know gets the rate of the last one that it does.
  double at(std::size_t position) const;
  /// Of the positions below `count`.
  double sum(std::size_t count) const;

  /// With `extrapolate`, known positions beyond these regions are taken to fare like the oldest of them.
  void learn(std::span<Region* const> regions, bool extrapolate);

 private:
  double confidence_;
  std::vector<Series> rates_;
  std::vector<double> sums_;
  double beyond_;  ///< For positions that no eden has reached yet.
};

/// The regions that one pause evacuates.
struct CollectionSet {
  RegionList eden;
  RegionList survivors;
  RegionList old;

  std::size_t young() const { return eden.size() + survivors.size(); }
  template <class Visit>
  void for_each(Visit visit) const {
    for (const RegionList* list : {&eden, &survivors, &old}) {
      for (Region* region : *list) visit(*region);
    }
  }
};

/// What a pause will take, in milliseconds, from what earlier pauses took for each byte, card and region.
class Predictor {
 public:
  Predictor(const Config& config, Regions& regions, RememberedSets& remembered);

  /// Copying has a second price for pauses during marking or, from JDK 21, for mixed ones.
  bool uses_second_copy_price = false;

  double predict(const Series& series) const { return series.predict(confidence_); }
  double confidence() const { return confidence_; }

  /// All of the next pause but eden and old regions: the fixed part, the cards, and the present survivor regions.
  double base_ms() const;
  double eden_ms(std::size_t regions) const;
  double old_ms(Region& region) const;
  /// How many dirty cards a pause can refine in that time.
  std::size_t dirty_cards_in(double ms) const;

  Bytes surviving_from_eden(std::size_t regions) const;
  Bytes surviving_from_survivors() const;
  /// Eden regions for each millisecond of the mutator, or 0 while too little is known.
  double allocation_rate() const;

  void learn_survival(const CollectionSet& set, bool extrapolate);
  /// `archive_cards` are dirty too, but only counted.
  void learn_cards(const CollectionSet& set, const EvacuationTimes& times, std::size_t archive_cards);
  void learn_costs(const CollectionSet& set, const EvacuationTimes& times, Bytes copied, Nanos mutator_time);
  void forget_survivors() { survivor_rates_ = SurvivalRates{confidence_}; }

 private:
  double copy_ms(Bytes bytes) const;

  Regions& regions_;
  RememberedSets& remembered_;
  double confidence_;
  SurvivalRates eden_rates_;
  SurvivalRates survivor_rates_;
  Series allocation_rate_;
  Series dirty_cards_;
  Series remembered_cards_;

  // Milliseconds.
  Series fixed_;
  Series per_byte_;
  Series second_per_byte_;
  Series per_dirty_card_;
  Series per_remembered_card_;
  Series per_young_region_;
  Series per_old_region_;
};

}  // namespace gcsim::g1
