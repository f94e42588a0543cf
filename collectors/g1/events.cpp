#include "collectors/g1/events.h"

#include <string>

#include "collectors/g1/regions.h"

namespace gcsim::g1 {
namespace {

void add(Fields& fields, std::string_view name, auto value) { fields.number(name, static_cast<double>(value)); }

void add_verdict(Fields& fields, const Verdict& verdict, std::string_view outcome) {
  fields.begin_group("");
  add(fields, "region", verdict.region);
  add(fields, "live", verdict.live);
  add(fields, "predicted_ms", verdict.predicted_ms);
  fields.text("outcome", outcome);
  fields.end();
}

char letter_of(const Region& region) {
  switch (region.role) {
    case Role::eden: return 'E';
    case Role::survivor: return 'S';
    case Role::old: return 'O';
    case Role::humongous: return region.objects.empty() ? 'h' : 'H';
    case Role::archive: return 'A';
    default: return '.';
  }
}

}  // namespace

void EvacuationTimes::describe(Fields& fields) const {
  add(fields, "root_scan_wait_ns", root_scan_wait);
  add(fields, "prepare_ns", prepare);
  add(fields, "roots_ns", roots);
  add(fields, "dirty_cards_ns", dirty_cards);
  add(fields, "remembered_cards_ns", remembered_cards);
  add(fields, "copy_ns", copy);
  add(fields, "references_ns", references);
  add(fields, "failure_ns", failure);
  add(fields, "clear_cards_ns", clear_cards);
  add(fields, "free_regions_ns", free_regions);
  add(fields, "copied", copied);
  add(fields, "dirty_cards", dirty_card_count);
  add(fields, "remembered_cards", remembered_card_count);
}

void CandidatesChosen::describe(Fields& fields) const {
  fields.begin_list("old_regions");
  for (const Verdict& verdict : verdicts) add_verdict(fields, verdict, verdict.outcome);
  fields.end();
}

void CollectionSetChosen::describe(Fields& fields) const {
  add(fields, "eden_regions", eden);
  add(fields, "survivor_regions", survivors);
  add(fields, "predicted_ms", predicted_ms);
  if (candidates.empty()) return;
  fields.text("limit", limit);
  fields.begin_list("old_regions");
  for (std::size_t rank = 0; rank < candidates.size(); ++rank) {
    add_verdict(fields, candidates[rank], rank < chosen ? "chosen" : "waiting");
  }
  fields.end();
}

Bytes RegionStates::used_in_open_regions() const {
  Bytes used = 0;
  for (const Region* region : regions.eden) used += region->free() > 0 ? region->used() : 0;
  return used;
}

void RegionStates::describe(Fields& fields) const {
  std::string letters;
  for (const Region& region : regions.all()) letters += regions.is_committed(region) ? letter_of(region) : '_';
  letters.erase(letters.find_last_not_of('_') + 1);
  add(fields, "region_size", regions.size);
  fields.text("states", letters);
}

}  // namespace gcsim::g1
