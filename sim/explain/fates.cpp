#include "sim/explain/fates.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace gcsim {
namespace {

constexpr std::array<std::string_view, 9> fate_names{
    "moved", "copied_again", "moved_within", "stayed", "in_place", "kept_dead", "cleared", "freed", "dead_in_place"};

}  // namespace

void Fates::begin(std::vector<Area> areas) {
  before_ = std::move(areas);
  std::ranges::sort(before_, {}, &Area::bottom);
  groups_.clear();
  if (std::exchange(has_moves_, false)) moves_.reset();
}

Fates::Members* Fates::count(Group& group, ObjectId id) {
  const Object& object = narrator_.heap()[id];
  Members& members = group.sites[object.site];
  const bool is_first = !std::exchange(members.has_record, true);
  members.count += object.members();
  members.size += object.size();

  return is_first && object.site != jvm_site ? &members : nullptr;
}

void Fates::add(const ObjectAction& action, const StoreHistory* history) {
  if (action.verb == ObjectAction::moved || action.verb == ObjectAction::stayed) {
    moves_[action.object] = {true, action.verb == ObjectAction::moved, action.why, action.from};
    has_moves_ = true;
  } else if (action.verb == ObjectAction::cleared) {
    if (narrator_.heap()[action.object].site == jvm_site) return;
    Members* first = count(groups_[{Fate::cleared}], action.object);
    if (first) first->note = narrator_.catalogue().say("fate.cleared.note", narrator_.words_for(action));
  } else if (action.verb == ObjectAction::freed) {
    if (has_moves_) moves_[action.object] = {};
    if (narrator_.heap()[action.object].site == jvm_site) return;
    Group& group = groups_[{Fate::freed, action.why}];
    if (group.sites.empty()) group.reason = narrator_.reason(action.why, narrator_.words_for(action));
    Members* first = count(group, action.object);
    if (first != nullptr && history != nullptr) first->note = history->how_lost(action.object);
  }
}

void Fates::add(const GarbageFreed& garbage) {
  Members& members = groups_[{Fate::freed}].sites[garbage.site];
  members.count += garbage.count;
  members.size += garbage.size;
}

/// Sorts the objects that are still in the heap into groups.
struct Fates::Census {
  Fates& fates;
  Bystanders bystanders;
  const StoreHistory* history;
  const Narrator& narrator = fates.narrator_;
  const Heap& heap = narrator.heap();
  Reachability trace{heap};
  /// Saves naming the places for each of many objects.
  std::map<std::tuple<Fate, const char*, const Area*, const Area*>, Group*> known;

  const Area* origin(Address address) const {
    const auto above = std::ranges::upper_bound(fates.before_, address, {}, &Area::bottom);
    return above == fates.before_.begin() ? nullptr : &*std::prev(above);
  }

  std::string note(ObjectId id) const {
    if (!trace.reaches(id)) return history != nullptr ? history->how_lost(id) : "";
    const bool is_strong = trace.reaches_strongly(id);
    const std::string path = narrator.names().path(heap, trace.path_to(id));
    return narrator.catalogue().say(is_strong ? "held.strongly" : "held.weakly", {words::text("path", path)});
  }

  Group& group(Fate fate, ObjectId id, const Move& move, const Area& area) {
    const Area* from = move.found_room ? origin(move.from) : nullptr;
    Group*& group = known[{fate, move.why.data(), from, &area}];
    if (group != nullptr) return *group;
    const std::string_view why = fate == Fate::moved ? move.why : "";
    const std::string source = from != nullptr ? narrator.place(from->role, from->name) : "";
    const std::string target = narrator.place(area.role, area.name);
    if (fate == Fate::moved && (source.empty() || source == target)) {
      fate = area.role == Role::survivor ? Fate::copied_again : Fate::moved_within;
    }
    group = &fates.groups_[{fate, why, fate == Fate::moved ? source : "", target}];
    if (group->sites.empty()) group->reason = narrator.reason(why, narrator.words_for({ObjectAction::moved, id}));
    return *group;
  }

  void sort(ObjectId id, const Area& area) {
    const Move move = std::as_const(fates.moves_)[id];
    // The little of the JVM's own that is dead teaches nothing, so it counts with the rest.
    const bool is_live = trace.reaches(id) || heap[id].site == jvm_site;
    if (!move.happened && bystanders < (is_live ? Bystanders::all : Bystanders::garbage)) return;

    const Fate untouched = is_live ? Fate::in_place : Fate::dead_in_place;
    const Fate fate = !move.happened     ? untouched
                      : !move.found_room ? Fate::stayed
                      : is_live          ? Fate::moved
                                         : Fate::kept_dead;
    Group& fellows = group(fate, id, move, area);
    if (Members* first = fates.count(fellows, id)) first->note = note(id);
    if (area.role != Role::survivor) return;
    Members& members = fellows.sites[heap[id].site];
    members.ages_differ |= members.age != 0 && members.age != heap[id].age;
    members.age = std::max<unsigned>(members.age, heap[id].age);
  }
};

void Fates::take_census(Bystanders bystanders, const StoreHistory* history) {
  Census census{*this, bystanders, history};
  const std::vector<Area> areas = narrator_.map().areas();
  for (const Area& area : areas) {
    for (const ObjectId id : area.objects) census.sort(id, area);
  }
}

std::vector<Margin::Row> Fates::rows(const Group& group) const {
  const std::size_t most_rows = in_depth_ ? 20 : 5;
  const Catalogue& catalogue = narrator_.catalogue();
  std::vector<std::pair<SiteId, Members>> sites{group.sites.begin(), group.sites.end()};
  std::ranges::stable_sort(sites, std::greater{}, [](const auto& site) { return site.second.size; });
  std::vector<Margin::Row> rows;
  for (const auto& [site, members] : std::span{sites}.first(std::min(sites.size(), most_rows))) {
    const bool are_many = members.count > 1;
    const Words words{words::text("note", members.note), words::number("age", members.age)};
    const std::string age =
        members.age == 0 ? "" : catalogue.say(members.ages_differ ? "fate.ages" : "fate.age", words);
    const std::string note = are_many && !members.note.empty() ? catalogue.say("fate.sample", words) : members.note;
    rows.push_back(
        {narrator_.names().full(site) + (are_many && site != jvm_site ? fmt::format(" ×{}", members.count) : ""),
         fmt::format("{:>7}", words::size_text(members.size)), catalogue.join(age, note)});
  }
  if (sites.size() > most_rows) {
    rows.push_back({catalogue.say("fate.more", {words::number("count", sites.size() - most_rows)})});
  }
  return rows;
}

bool Fates::is_news() {
  std::string outline;
  for (const auto& [heading, group] : groups_) {
    outline += fmt::format("{} {} {}", static_cast<int>(heading.fate), heading.why, heading.to);
    for (const auto& [site, members] : group.sites) outline += fmt::format(" {}:{}", site, members.age);
  }
  return in_depth_ || told_.insert(outline).second;
}

std::string Fates::report(Bystanders bystanders, const StoreHistory* history) {
  if (has_moves_ || bystanders != Bystanders::none) take_census(bystanders, history);
  if (!is_news()) groups_.clear();
  const Catalogue& catalogue = narrator_.catalogue();
  std::set<std::string_view> reasons_given;
  std::string out;
  for (const auto& [heading, group] : groups_) {
    const std::string title = catalogue.say(fmt::format("fate.{}", fate_names[static_cast<std::size_t>(heading.fate)]),
                                            {words::text("from", heading.from), words::text("to", heading.to)});
    const bool gives_reason = reasons_given.insert(heading.why).second;
    out += margin_.paragraph(catalogue.join(title, gives_reason ? group.reason : ""), Style::plain, "▸ ");
    out += margin_.table(rows(group), 4);
  }
  begin();
  return out;
}

}  // namespace gcsim
