#include "sim/view/painter.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace gcsim::view {
namespace {

constexpr std::size_t most_regions = 4096;
constexpr std::size_t most_roots = 24;
constexpr std::size_t most_cards = 200;
constexpr Bytes blocks_across_the_heap = 128;
constexpr std::size_t first_age_column = 3;

/// Neighbours that are drawn as one.
struct Block {
  Address address;
  Address end;
  Bytes bytes;
  std::uint64_t members;
  SiteId site;
  Mark mark;
  bool is_garbage;
  bool is_mixed = false;

  bool is_jvms() const { return site == jvm_site; }

  // The JVM's own objects become one quiet block. Others stay apart where they differ, unless they are too small to
  // see.
  bool absorbs(const Block& next, const Area& area, Bytes grain) const {
    if (next.address < end || next.address >= area.bottom + area.capacity) return false;
    const Bytes gap = next.address - end;
    if (is_jvms() != next.is_jvms()) return false;
    if (is_jvms() && !area.has_holes) return gap <= 4 * grain;
    const bool is_alike = site == next.site && mark == next.mark && is_garbage == next.is_garbage;
    return gap <= grain / 4 && (is_alike || next.end - address <= grain);
  }

  void absorb(const Block& next) {
    is_mixed |= site != next.site;
    if (next.bytes > bytes) std::tie(mark, is_garbage) = std::pair{next.mark, next.is_garbage};
    if (is_jvms()) std::tie(mark, is_garbage) = std::pair{std::max(mark, next.mark), false};
    end = next.end;
    bytes += next.bytes;
    members += next.members;
  }
};

std::vector<Area> side_by_side(std::vector<Area> areas) {
  Address next = 0;
  for (Area& area : areas) area.bottom = std::exchange(next, next + area.capacity);
  return areas;
}

// While a collector copies, it may keep a space's top to itself.
void raise_tops(std::vector<Area>& areas, const Scene& scene) {
  const auto cover = [&](Address address, Bytes size) {
    const Area* found = area_at(areas, address);
    if (found == nullptr || found->has_holes) return;
    Area& area = areas[static_cast<std::size_t>(found - areas.data())];
    area.used = std::max(area.used, std::min(address + size - area.bottom, area.capacity));
  };
  for (const Row& object : scene.objects) {
    if (object[Scene::life_column] != static_cast<std::int64_t>(Cast::Life::lost)) cover(object[1], object[2]);
  }
  for (const Row& block : scene.blocks) cover(block[0], block[1]);
}

}  // namespace

void Painter::begin(const RunStarted& run) {
  has_regions_ = std::ranges::any_of(run.map.areas(), [](const Area& area) { return area.role == Role::free; });
}

void Painter::add(const TenuringChosen& chosen) {
  ages_ = row_of(2, chosen.threshold, chosen.desired_survivor_size);
  collector_counts_ages_ = !chosen.bytes_by_age.empty();
  for (const Bytes bytes : chosen.bytes_by_age) ages_.push_back(static_cast<std::int64_t>(bytes));
}

void Painter::count_ages() {
  if (ages_.empty() || collector_counts_ages_) return;
  ages_.resize(first_age_column);
  ages_.resize(first_age_column + oldest_age + 1);
  const Heap& heap = narrators_.english.heap();
  for (const Area& area : narrators_.english.map().areas()) {
    if (area.role != Role::survivor) continue;
    for (const ObjectId id : area.objects)
      ages_[first_age_column + heap[id].age] += static_cast<std::int64_t>(heap[id].size());
  }
}

std::int64_t Painter::name_of(const Area& area) {
  const auto [entry, is_new] = area_names_.try_emplace(area.name);
  if (!is_new) return entry->second;
  const std::string key = "page.area." + std::string{area.name};
  return entry->second = labels_.index_of(narrators_.both([&](const Narrator& each) {
    return each.catalogue().has(key) ? each.catalogue().say(key) : each.place(Role::plain, area.name);
  }));
}

std::int64_t Painter::name_of(SiteId site) {
  const auto [entry, is_new] = site_names_.try_emplace(site);
  if (is_new)
    entry->second = labels_.index_of(narrators_.both([&](const Narrator& each) { return each.names().brief(site); }));
  return entry->second;
}

Row Painter::row_of_area(const Area& area, std::int64_t remembered) {
  return row_of(area.bottom, area.role, name_of(area), area.used, area.capacity, area.live, area.mark_top, area.chosen,
                area.has_holes, remembered);
}

std::vector<Row> Painter::blocks(std::span<const Area> areas, const Reachability& trace, ObjectId newborn) {
  const Heap& heap = narrators_.english.heap();
  ObjectList objects;
  for (ObjectId id = 1; id < census_.present().size(); ++id) {
    if (census_.has(id)) objects.push_back(id);
  }
  heap.objects.sort_by_address(objects);

  const Bytes grain = narrators_.english.map().usage().total.capacity / blocks_across_the_heap;
  std::vector<bool> is_in_cast(census_.present().size());
  for (const ObjectId id : cast.ids()) is_in_cast[id] = true;
  std::vector<Block> blocks;
  const Area* area = nullptr;
  for (const ObjectId id : objects) {
    const Object& object = heap[id];
    if (is_in_cast[id]) {
      if (object.size() > grain / 4) area = nullptr;
      continue;
    }
    const Block next{object.address,
                     object.end(),
                     object.size(),
                     object.members(),
                     static_cast<SiteId>(object.site),
                     census_.mark(id),
                     !trace.reaches(id) && id != newborn};
    if (area != nullptr && blocks.back().absorbs(next, *area, grain)) {
      blocks.back().absorb(next);
    } else {
      blocks.push_back(next);
      area = area_at(areas, next.address);
    }
  }
  std::vector<Row> rows;
  rows.reserve(blocks.size());
  for (const Block& block : blocks) {
    rows.push_back(row_of(block.address, block.end - block.address, block.bytes, block.members,
                          block.is_mixed ? 0 : name_of(block.site), block.is_jvms(), block.mark, block.is_garbage));
  }
  return rows;
}

// A variable is shown from when it first holds something.
std::vector<Row> Painter::roots() {
  const ObjectList& stack = narrators_.english.heap().roots.stack;
  std::vector<Row> rows;
  for (RootIndex index = 0; index < stack.size() && rows.size() < most_roots; ++index) {
    const bool is_variable = narrators_.english.names().is_variable(index);
    if (is_variable && stack[index] != null) variables_seen_.insert(index);
    const std::int64_t serial = stack[index] == null ? -1 : cast.serial_of(stack[index]);
    if (is_variable ? !variables_seen_.contains(index) : serial <= 0) continue;
    const Text name = is_variable ? narrators_.both([&](const Narrator& each) { return each.names().root(index); })
                                  : narrators_.say("page.root.temporary");
    rows.push_back(row_of(index, labels_.index_of(name), serial));
  }
  return rows;
}

std::map<Address, std::int64_t> Painter::paint_cards(Scene& scene) const {
  const Heap& heap = narrators_.english.heap();
  std::vector<NotedCard> cards = narrators_.english.map().noted_cards();
  std::erase_if(cards, [&](const NotedCard& card) {
    return !census_.has(card.holder) || !heap.is_old(card.holder) || heap[card.holder].site == jvm_site;
  });
  const auto key = [](const NotedCard& card) { return std::tuple{card.region, card.address, card.holder}; };
  std::ranges::sort(cards, {}, key);
  const auto is_same = [&](const NotedCard& a, const NotedCard& b) { return key(a) == key(b); };
  cards.erase(std::unique(cards.begin(), cards.end(), is_same), cards.end());

  std::map<Address, std::int64_t> remembered;
  const std::size_t stride = cards.size() / most_cards + 1;
  for (std::size_t index = 0; index < cards.size(); ++index) {
    const NotedCard& card = cards[index];
    if (card.region >= 0) ++remembered[static_cast<Address>(card.region)];
    if (index % stride != 0) continue;
    // Several holders may share a card, and each gets a key of its own.
    const Address address = std::max<Address>(card.address, heap[card.holder].address);
    scene.cards.push_back(row_of(address, cast.serial_of(card.holder), card.region >= 0));
  }
  return remembered;
}

void Painter::paint_objects(Scene& scene, std::span<const Area> areas, const Cast::Occasion& occasion) {
  const Heap& heap = narrators_.english.heap();
  census_.refresh();
  const Reachability trace{heap, &census_.present()};
  scene.objects = cast.update(occasion, areas, trace);
  scene.blocks = blocks(areas, trace, occasion.newborn);
  scene.roots = roots();
  for (const auto& [id, from] : census_.forwards()) {
    const Area* area = area_at(areas, from);
    if (area == nullptr || from >= area->bottom + area->used) continue;
    if (const std::int64_t serial = cast.serial_of(id)) scene.forwards.push_back(row_of(serial, from, heap[id].size()));
  }
}

Scene Painter::paint(Level level, const Cast::Occasion& occasion) {
  const HeapMap& map = narrators_.english.map();
  if (level != Level::totals && map.area_count() > most_regions) level = Level::totals;
  std::vector<Area> areas = level == Level::totals && has_regions_ ? side_by_side(map.area_totals()) : map.areas();

  Scene scene;
  std::map<Address, std::int64_t> remembered;
  if (level == Level::objects) {
    paint_objects(scene, areas, occasion);
    raise_tops(areas, scene);
    remembered = paint_cards(scene);
  } else {
    cast.dismiss(occasion.step);
  }
  for (const Area& area : areas) {
    const auto cards = remembered.find(area.bottom);
    if (area.capacity > 0) scene.areas.push_back(row_of_area(area, cards == remembered.end() ? 0 : cards->second));
  }
  const MetaspaceUsage metaspace = narrators_.english.heap().metaspace.usage();
  scene.gauges = {row_of(0, level, has_regions_ && level != Level::totals),
                  row_of(1, metaspace.total().used, metaspace.total().committed, metaspace.high_water_mark)};
  if (!ages_.empty()) scene.gauges.push_back(ages_);
  scene.sort();
  return scene;
}

}  // namespace gcsim::view
