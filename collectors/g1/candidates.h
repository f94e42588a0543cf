#pragma once

#include <optional>
#include <span>
#include <vector>

#include "collectors/g1/predictor.h"

namespace gcsim::g1 {

/// The old regions that mixed pauses will collect, garbage first: by the space that each frees for its cost.
class Candidates {
 public:
  Candidates(Vm& vm, Regions& regions, const Predictor& predictor);

  /// When marking has counted the live bytes. Returns whether any region now needs its remembered set rebuilt.
  bool track_likely_regions();
  /// At cleanup.
  void choose();
  void drop();

  bool empty() const { return waiting().empty(); }
  /// Whether the next pause should be mixed.
  bool are_worth_a_pause();
  /// The regions that the next mixed pause will take, however long that needs.
  std::span<const Verdict> due() const { return waiting().first(std::min(least_, waiting().size())); }
  Region& region_of(const Verdict& candidate) const { return regions_.all()[candidate.region]; }

  /// The next candidates, for a pause with that much of its goal left. Without a time, only those that are due.
  RegionList take(std::optional<double> ms_left, CollectionSetChosen& report);

 private:
  std::span<const Verdict> waiting() const { return std::span{ranking_}.subspan(taken_); }
  Bytes reclaimable(const Verdict& candidate) const { return regions_.size - candidate.live; }
  Bytes allowed_waste() const { return regions_.capacity() * waste_percent_ / 100; }
  bool is_sparse(const Region& region) const { return region.live() < live_limit_; }
  std::size_t share_of_one_pause() const { return (ranking_.size() + pause_count_ - 1) / pause_count_; }
  void prune(std::vector<Verdict>& rejected);
  void let_go(Region& region) const;
  std::string_view reason_to_stop(std::size_t taken, std::optional<double> ms_left) const;

  Vm& vm_;
  Regions& regions_;
  const Predictor& predictor_;
  Bytes live_limit_;
  std::uint64_t waste_percent_;
  std::uint64_t pause_count_;
  std::uint64_t most_percent_;

  std::vector<Verdict> ranking_;
  std::size_t taken_ = 0;
  Bytes reclaimable_ = 0;  ///< In those that are waiting.
  std::size_t least_ = 0;
};

}  // namespace gcsim::g1
