#include "sim/view/cast.h"

#include <algorithm>
#include <utility>

namespace gcsim::view {
namespace {

// More than this cannot be told apart on a projector.
constexpr std::size_t largest_cast = 40;
constexpr std::size_t cast_from_a_crowd = 12;
constexpr std::size_t most_references = 40;
constexpr std::size_t most_slots_read = 4096;

bool can_stand_alone(const Object& object) { return object.site != jvm_site && object.kind != Kind::cohort; }

bool contains(const ObjectList& list, ObjectId id) { return std::ranges::find(list, id) != list.end(); }

}  // namespace

std::int64_t Cast::serial_of(ObjectId id) const {
  const auto found = members_.find(id);
  return found == members_.end() ? 0 : found->second.serial;
}

ObjectList Cast::ids() const {
  ObjectList ids;
  for (const auto& [id, member] : members_) ids.push_back(id);
  return ids;
}

void Cast::add(const ObjectAction& action) {
  if (action.verb != ObjectAction::allocated) return;
  if (const auto found = members_.find(action.object); found != members_.end()) found->second.id_was_reused = true;
}

// Of a crowd: the large objects, and those nearest to the variables.
ObjectList Cast::choose(const Occasion& occasion, const Reachability& trace) {
  const Heap& heap = narrators_.english.heap();
  const Bytes large = narrators_.english.map().usage().total.capacity / 24;
  // Of small garbage at birth, only the odd object that missed its TLAB has a record.
  const auto is_stray = [&](ObjectId id) {
    return !trace.reaches(id) && heap[id].size() < large / 4 && !members_.contains(id) &&
           narrators_.english.names().site(heap[id].site)->variable.empty();
  };
  const auto qualifies = [&](ObjectId id) { return census_.has(id) && can_stand_alone(heap[id]) && !is_stray(id); };
  ObjectList all;
  ObjectList chosen;
  for (ObjectId id = 1; id < census_.present().size(); ++id) {
    const bool could_count = census_.has(id) && (all.size() <= largest_cast || heap[id].size() >= large);
    if (!could_count || !qualifies(id)) continue;
    if (all.size() <= largest_cast) all.push_back(id);
    if (heap[id].size() >= large) chosen.push_back(id);
  }
  if (all.size() <= largest_cast) return all;

  has_grouped_ = true;
  const std::size_t wanted = chosen.size() + cast_from_a_crowd;
  const auto take = [&](ObjectId id) {
    if (qualifies(id) && !contains(chosen, id)) chosen.push_back(id);
  };
  for (const ObjectId id : trace.reached()) {
    if (chosen.size() == wanted) break;
    if (!qualifies(id)) continue;
    // A few of an array's many plain elements would say nothing that their block does not.
    const ObjectId holder = trace.path_to(id).back().holder;
    if (holder == null || heap[holder].kind != Kind::reference_array || !heap[id].slots().empty()) take(id);
  }
  take(occasion.subject);
  take(occasion.other);
  return chosen;
}

void Cast::retire(const Occasion& occasion, const ObjectList& chosen, const Reachability& trace) {
  const Heap& heap = narrators_.english.heap();
  for (auto entry = members_.begin(); entry != members_.end();) {
    auto& [id, member] = *entry;
    // Where no action was heard, an id may have passed to another object unseen.
    const bool is_same = census_.has(id) && !member.id_was_reused && heap[id].site == member.record.site &&
                         heap[id].words == member.record.words &&
                         (census_.follows() || occasion.follows_pause || heap[id].address == member.record.address);
    const bool is_lost = !census_.has(id) && trace.reaches_strongly(id);
    if (is_lost && std::exchange(member.life, Life::lost) != Life::lost) note(member, occasion.step, Event::lost);
    if (is_lost || (is_same && contains(chosen, id))) {
      ++entry;
      continue;
    }
    note(member, occasion.step, is_same ? Event::grouped : Event::freed);
    entry = members_.erase(entry);
  }
}

void Cast::observe(ObjectId id, const Occasion& occasion, std::span<const Area> areas, const Reachability& trace) {
  const Object& object = narrators_.english.heap()[id];
  const auto [entry, is_new] = members_.try_emplace(id);
  Member& member = entry->second;
  if (is_new) member.serial = ++serials_;
  const bool has_moved = object.address != member.record.address;
  member.record = object;
  if (is_new || has_moved)
    note(member, occasion.step, is_new ? Event::seen : Event::moved, area_at(areas, object.address));

  const Life life = trace.reaches_strongly(id) || id == occasion.newborn ? Life::alive
                    : trace.reaches(id)                                  ? Life::weakly_held
                                                                         : Life::garbage;
  if (std::exchange(member.life, life) != life && life == Life::garbage) note(member, occasion.step, Event::died);
}

// A dead object's slots may hold ids that have been used again, so it keeps only the references that it was seen with.
void Cast::add_references(Row& row, ObjectId id) const {
  const Member& member = members_.at(id);
  const Object& object = narrators_.english.heap()[id];
  const auto known = std::span{member.row}.subspan(std::min(member.row.size(), Scene::first_reference_column));
  for (const ObjectId target : object.slots().first(std::min(object.slots().size(), most_slots_read))) {
    const std::int64_t reference = object.is_reference() ? -serial_of(target) : serial_of(target);
    if (reference == 0 || (member.life == Life::garbage && std::ranges::count(known, reference) == 0)) continue;
    if (std::find(row.begin() + Scene::first_reference_column, row.end(), reference) == row.end())
      row.push_back(reference);
    if (row.size() == Scene::first_reference_column + most_references) return;
  }
}

Row Cast::row_of_member(ObjectId id, const Reachability& trace) {
  Member& member = members_.at(id);
  if (member.life == Life::lost) {
    member.row[Scene::life_column] = static_cast<std::int64_t>(Life::lost);
    return member.row;
  }
  const Object& object = member.record;
  const auto site = static_cast<SiteId>(object.site);
  const auto links = trace.path_to(id);
  const Text name = narrators_.both([&](const Narrator& each) { return each.names().brief(site); });
  const Text type = narrators_.both([&](const Narrator& each) { return each.names().full(site); });
  const Text path = narrators_.both([&](const Narrator& each) { return each.names().path(each.heap(), links); });
  // Labels are numbered as they come, and compilers evaluate arguments in different orders.
  const std::int64_t name_label = labels_.index_of(name);
  const std::int64_t type_label = labels_.index_of(type);
  const std::int64_t path_label = labels_.index_of(path);
  Row row = row_of(member.serial, object.address, object.size(), name_label, type_label, object.age, census_.mark(id),
                   member.life, path_label, census_.count(id));
  add_references(row, id);
  return member.row = std::move(row);
}

std::vector<Row> Cast::update(const Occasion& occasion, std::span<const Area> areas, const Reachability& trace) {
  const ObjectList chosen = choose(occasion, trace);
  retire(occasion, chosen, trace);
  for (const ObjectId id : chosen) observe(id, occasion, areas, trace);
  std::vector<Row> rows;
  rows.reserve(members_.size());
  for (const auto& [id, member] : members_) rows.push_back(row_of_member(id, trace));
  return rows;
}

void Cast::dismiss(std::size_t step) {
  for (const auto& [id, member] : members_) note(member, step, Event::grouped);
  members_.clear();
}

void Cast::note(const Member& member, std::size_t step, Event event, const Area* area) {
  const Role role = area == nullptr ? Role::plain : area->role;
  const Text place =
      area == nullptr ? Text{} : narrators_.both([&](const Narrator& each) { return each.place(role, area->name); });
  lives_.push_back(row_of(member.serial, step, event, role, labels_.index_of(place), member.record.age));
}

}  // namespace gcsim::view
