#include "sim/explain/store_history.h"

namespace gcsim {

void StoreHistory::add(const ObjectAction& action, bool of_interest) {
  if (action.verb == ObjectAction::allocated) serials_[action.object] = ++births_;
  if (action.verb == ObjectAction::split) serials_[action.other] = ++births_;
  if (action.verb == ObjectAction::stored) store(action, of_interest);
}

void StoreHistory::store(const ObjectAction& action, bool of_interest) {
  const bool is_root = action.object == null;
  ++stores_;
  if (is_root && !narrator_.names().is_variable(action.slot)) return;
  const std::uint32_t line = narrator_.moment().line;
  if (auto old = references_.extract(key(action.object, action.slot))) {
    old.mapped().line = line;
    old.mapped().store = stores_;
    if (old.mapped().value != action.other) last_overwritten_[old.mapped().value_serial] = old.mapped();
  }
  if (action.other == null || !of_interest) return;
  const Object holder = is_root ? Object{} : narrator_.heap()[action.object];
  references_[key(action.object, action.slot)] = {holder,  is_root,      action.slot,           line,
                                                  stores_, action.other, serials_[action.other]};
}

std::string StoreHistory::name(const Reference& reference) const {
  const ObjectNames& names = narrator_.names();
  if (reference.is_root) return names.root(reference.slot);
  return names.brief(reference.holder.site) + names.slot(reference.holder, reference.slot);
}

std::string StoreHistory::how_lost(ObjectId id) const {
  const auto found = last_overwritten_.find(serials_[id]);
  const Reference* dropped = found == last_overwritten_.end() ? nullptr : &found->second;
  const Reference* remaining = nullptr;
  for (const auto& [place, reference] : references_) {
    // A list's outgrown arrays still hold what the list has since let go of.
    const bool is_outgrown = dropped != nullptr && !dropped->is_root && dropped->holder.site == reference.holder.site;
    if (reference.value_serial != serials_[id] || reference.is_root || is_outgrown) continue;
    if (remaining == nullptr || reference.store > remaining->store) remaining = &reference;
  }

  const Catalogue& catalogue = narrator_.catalogue();
  std::string told;
  if (dropped != nullptr) {
    const bool was_finalized = !dropped->is_root && dropped->holder.kind == Kind::finalizer;
    told = catalogue.say(was_finalized        ? "lost.finalized"
                         : dropped->line == 0 ? "lost.with_main"
                                              : "lost.dropped",
                         {words::text("place", name(*dropped)), words::number("line", dropped->line)});
  }
  if (remaining == nullptr) return told;
  const char* key = remaining->holder.is_reference() ? "lost.weakly_held" : "lost.held_by_garbage";
  return catalogue.join(told, catalogue.say(key, {words::text("place", name(*remaining))}));
}

bool StoreHistory::has_just_left(ObjectId id) const {
  const auto found = last_overwritten_.find(serials_[id]);
  return found != last_overwritten_.end() && found->second.store == stores_;
}

}  // namespace gcsim
