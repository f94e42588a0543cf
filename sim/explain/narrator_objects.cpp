// Sentences about objects: what happens to them, why they live, and why there is no room for one.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/explain/narrator.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

constexpr std::array<std::string_view, 13> verb_names{"allocated", "garbage_allocated", "split",    "stored", "barrier",
                                                      "greyed",    "blackened",         "whitened", "moved",  "stayed",
                                                      "counted",   "cleared",           "freed"};

Bytes largest_hole(const Heap& heap, const Area& area) {
  ObjectList objects{area.objects.begin(), area.objects.end()};
  heap.objects.sort_by_address(objects);
  Bytes largest = 0;
  Address end = area.bottom;
  for (const ObjectId id : objects) {
    largest = std::max(largest, excess(heap[id].address, end));
    end = heap[id].end();
  }
  return std::min(std::max(largest, excess(area.bottom + area.capacity, end)), excess(area.capacity, area.used));
}

/// How the heap's free memory is cut up.
struct FreeRoom {
  Bytes total = 0;
  Bytes largest = 0;    ///< In one piece that an allocation may use.
  Bytes survivors = 0;  ///< Kept for the collector's copies.
  Bytes tails = 0;      ///< Behind humongous objects, whether or not the collector counts them as used.
  Bytes uncommitted = 0;
};

FreeRoom free_room(const Heap& heap, std::vector<Area> areas, Bytes heap_size) {
  std::ranges::sort(areas, {}, &Area::bottom);
  // A heap that is nothing but two halves allocates in the one that holds the survivors.
  const bool has_other_areas = areas.size() > 2;
  FreeRoom room{.uncommitted = heap_size};
  Bytes run = 0;
  Address end = 0;
  Bytes humongous_capacity = 0;
  Bytes humongous_size = 0;
  for (const Area& area : areas) {
    const Bytes free = excess(area.capacity, area.used);
    room.total += free;
    room.uncommitted = excess(room.uncommitted, area.capacity);
    run = area.role != Role::free ? 0 : (area.bottom == end ? run : 0) + free;
    end = area.bottom + area.capacity;
    if (area.role == Role::to_space || (area.role == Role::survivor && has_other_areas)) {
      room.survivors += free;
    } else if (area.role == Role::humongous) {
      humongous_capacity += area.capacity;
      for (const ObjectId id : area.objects) humongous_size += heap[id].size();
    } else {
      room.largest = std::max({room.largest, run, area.has_holes ? largest_hole(heap, area) : free});
    }
  }
  room.total += room.uncommitted;
  room.tails = excess(humongous_capacity, humongous_size);
  return room;
}

}  // namespace

const Area* area_at(std::span<const Area> areas, Address address) {
  const auto found = std::ranges::find_if(
      areas, [&](const Area& area) { return address >= area.bottom && address < area.bottom + area.capacity; });
  return found == areas.end() ? nullptr : &*found;
}

std::string Narrator::place(Role role, std::string_view name) const {
  constexpr std::array<std::string_view, 8> roles{"eden",      "survivor", "to_space", "old",
                                                  "humongous", "archive",  "free",     "plain"};
  if (role != Role::plain || name.empty()) {
    return catalogue_.say(fmt::format("place.{}", roles[static_cast<std::size_t>(role)]));
  }
  const std::string key = fmt::format("area.{}", name);
  return catalogue_.has(key) ? catalogue_.say(key) : std::string{name};
}

std::string Narrator::place_of(ObjectId id) const {
  const std::vector<Area> areas = map_->areas();
  const Area* area = area_at(areas, (*heap_)[id].address);
  return area == nullptr ? place(Role::plain) : place(area->role, area->name);
}

Words Narrator::words_for(const ObjectAction& action) const {
  const auto name = [&](ObjectId id) { return id == null ? "null" : names_.full((*heap_)[id].site); };
  const bool is_garbage = action.verb == ObjectAction::garbage_allocated;
  const bool has_slot = action.verb == ObjectAction::stored || action.verb == ObjectAction::barrier;
  Words words{words::text("object", is_garbage ? names_.full(action.slot) : name(action.object)),
              {"other", name(action.other), static_cast<double>(action.other)},
              words::number("count", action.size)};
  if (action.object == null) {
    words.push_back(words::size("size", action.size));
    if (has_slot) words.push_back(words::text("slot", names_.root(action.slot)));
    return words;
  }
  const Object& object = (*heap_)[action.object];
  words.push_back(words::size("size", object.size()));
  words.push_back(words::number("age", object.age));
  if (has_slot) {
    const bool exists = action.slot < object.slots().size();
    words.push_back(words::text("slot", names_.brief(object.site) + (exists ? names_.slot(object, action.slot) : "")));
  }
  return words;
}

std::string Narrator::reason(std::string_view why, const Words& words) const {
  if (why.empty()) return "";
  const std::string sentence = first_of({fmt::format("why.{}", why), std::string{why}}, words);
  return sentence.empty() ? catalogue_.say("rule.fact", {words::text("rule", spaced(why))}) : sentence;
}

std::string Narrator::tell(const ObjectAction& action) const {
  Words words = words_for(action);
  const bool has_arrived = action.verb == ObjectAction::allocated || action.verb == ObjectAction::moved;
  if (has_arrived) words.push_back(words::text("place", place_of(action.object)));
  const std::string key = fmt::format("action.{}", verb_names[action.verb]);
  const std::string what = action.object == null ? first_of({key + ".all", key}, words) : catalogue_.say(key, words);
  return catalogue_.join(what, reason(action.why, words));
}

std::string Narrator::why_alive(ObjectId id) const {
  const Reachability trace{*heap_};
  if (!trace.reaches(id)) return catalogue_.say("alive.not");
  return catalogue_.say(trace.reaches_strongly(id) ? "alive.strongly" : "alive.weakly",
                        {words::text("path", names_.path(*heap_, trace.path_to(id)))});
}

std::string Narrator::tell(const OutOfMemoryThrown& error) const {
  const Bytes request = moment_->request;
  const FreeRoom room = free_room(*heap_, map_->areas(), config_.heap.max);
  const Words words{words::text("error", error.error),
                    words::text("object", names_.full(moment_->request_site)),
                    words::size("request", request),
                    words::size("heap", config_.heap.max),
                    words::size("free", room.total),
                    words::size("largest", room.largest),
                    words::size("survivors", room.survivors),
                    words::size("tails", room.tails),
                    words::size("uncommitted", room.uncommitted),
                    words::size("metaspace", error.usage.metaspace.total().committed),
                    words::size("max_metaspace", config_.flags.number(flags::MaxMetaspaceSize))};
  if (error.error != "Java heap space") return first_of({fmt::format("oom.{}", error.error), "oom.other"}, words);
  if (request > config_.heap.max) return catalogue_.say("oom.too_large", words);
  return catalogue_.say(room.total < request     ? "oom.full"
                        : room.largest < request ? "oom.cut_up"
                                                 : "oom.unusable",
                        words);
}

}  // namespace gcsim
