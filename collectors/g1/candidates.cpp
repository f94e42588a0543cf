#include "collectors/g1/candidates.h"

#include <algorithm>

#include "collectors/g1/flags.h"

namespace gcsim::g1 {

using namespace figures;

Candidates::Candidates(Vm& vm, Regions& regions, const Predictor& predictor)
    : vm_{vm},
      regions_{regions},
      predictor_{predictor},
      live_limit_{regions.size * vm.config.flags.number(flags::G1MixedGCLiveThresholdPercent) / 100},
      waste_percent_{vm.config.flags.number(flags::G1HeapWastePercent)},
      pause_count_{std::clamp<std::uint64_t>(vm.config.flags.number(flags::G1MixedGCCountTarget), 1, UINT32_MAX)},
      most_percent_{vm.config.flags.number(flags::G1OldCSetRegionThresholdPercent)} {}

bool Candidates::track_likely_regions() {
  bool found = false;
  for (Region& region : regions_.all()) {
    if (region.role == Role::old && !region.is_tracked && is_sparse(region)) found = region.is_tracked = true;
  }
  return found;
}

void Candidates::choose() {
  ranking_.clear();
  taken_ = reclaimable_ = 0;
  std::vector<Verdict> rejected;
  for (Region& region : regions_.all()) {
    if (region.role != Role::old) continue;
    Verdict verdict{regions_.number_of(region), region.live(), 0, "candidate"};
    if (&region == regions_.being_filled || !is_sparse(region) || !region.is_tracked) {
      verdict.outcome = is_sparse(region) ? "being_filled" : "too_live";
      rejected.push_back(verdict);
    } else {
      verdict.predicted_ms = predictor_.old_ms(region);
      ranking_.push_back(verdict);
      reclaimable_ += reclaimable(verdict);
    }
  }
  std::ranges::stable_sort(ranking_, std::greater{}, [&](const Verdict& candidate) {
    return static_cast<double>(reclaimable(candidate)) / candidate.predicted_ms;
  });
  if (regions_.profile.prunes_candidates) prune(rejected);
  least_ = share_of_one_pause();

  CandidatesChosen report;
  report.verdicts = ranking_;
  report.verdicts.insert(report.verdicts.end(), rejected.begin(), rejected.end());
  for (const Verdict& verdict : rejected) let_go(region_of(verdict));
  vm_.note("g1_candidates_chosen", {count("candidates", ranking_.size()), count("old_regions", report.verdicts.size()),
                                    bytes("reclaimable", reclaimable_), bytes("live_limit", live_limit_)});
  vm_.events.emit(report);
}

// The worst candidates cost the most for the least, so the waste that is allowed is spent on them.
void Candidates::prune(std::vector<Verdict>& rejected) {
  if (share_of_one_pause() == ranking_.size()) return;
  const std::size_t kept = share_of_one_pause() - regions_.profile.extra_pruned;
  Bytes waste = 0;
  while (ranking_.size() > kept && (waste += reclaimable(ranking_.back())) <= allowed_waste()) {
    reclaimable_ -= reclaimable(ranking_.back());
    rejected.push_back(ranking_.back());
    rejected.back().outcome = "not_worth_it";
    ranking_.pop_back();
  }
}

void Candidates::let_go(Region& region) const {
  if (!regions_.profile.tracks_every_old_region) RememberedSets::stop_tracking(region);
}

void Candidates::drop() {
  for (const Verdict& candidate : waiting()) let_go(region_of(candidate));
  ranking_.clear();
  taken_ = reclaimable_ = 0;
}

bool Candidates::are_worth_a_pause() {
  if (regions_.profile.prunes_candidates) {
    return vm_.decide("g1_candidates_remain", count("candidates", waiting().size()) > count("none", 0),
                      {bytes("reclaimable", reclaimable_)});
  }
  return vm_.decide("g1_mixed_is_worthwhile", bytes("reclaimable", reclaimable_) > bytes("waste", allowed_waste()),
                    {count("candidates", waiting().size())});
}

std::string_view Candidates::reason_to_stop(std::size_t taken, std::optional<double> ms_left) const {
  const bool were_pruned = regions_.profile.prunes_candidates;
  const std::size_t most = divide_up(regions_.committed() * most_percent_, 100);
  if (empty()) return "g1_mixed_took_all";
  if (taken >= (were_pruned ? std::max(most, least_) : most)) return "g1_mixed_took_most";
  if (!were_pruned && reclaimable_ <= allowed_waste()) return "g1_mixed_left_waste";
  if (taken < least_) return {};
  if (!ms_left) return "g1_mixed_took_least";
  return predictor_.old_ms(region_of(waiting().front())) > *ms_left ? "g1_mixed_ran_out_of_time" : "";
}

RegionList Candidates::take(std::optional<double> ms_left, CollectionSetChosen& report) {
  report.candidates = waiting();
  const Bytes reclaimable_before = reclaimable_;
  RegionList chosen;
  while ((report.limit = reason_to_stop(chosen.size(), ms_left)).empty()) {
    Verdict& candidate = ranking_[taken_++];
    chosen.push_back(&region_of(candidate));
    reclaimable_ -= reclaimable(candidate);
    candidate.predicted_ms = predictor_.old_ms(*chosen.back());
    report.predicted_ms += candidate.predicted_ms;
    if (ms_left) *ms_left -= candidate.predicted_ms;
  }
  report.chosen = chosen.size();
  vm_.note(report.limit,
           {count("chosen", chosen.size()), bytes("reclaimable", reclaimable_before - reclaimable_),
            count("waiting", waiting().size()), duration("predicted", report.predicted_ms * millisecond)});
  return chosen;
}

}  // namespace gcsim::g1
