#include "collectors/g1/regions.h"

#include <algorithm>
#include <bit>

#include "collectors/g1/flags.h"
#include "sim/base/errors.h"

namespace gcsim::g1 {
namespace {

constexpr std::array roles_in_use{Role::eden, Role::survivor, Role::old, Role::humongous, Role::archive};
// The JVM maps its closed and its open archive into a region each.
constexpr std::size_t mapped_archives = 2;

std::string_view name_of(Role role) {
  switch (role) {
    case Role::eden: return "eden";
    case Role::survivor: return "survivor";
    case Role::old: return "old";
    case Role::humongous: return "humongous";
    case Role::archive: return "archive";
    default: return "free";
  }
}

}  // namespace

Regions::Regions(Vm& vm)
    : profile{g1_profiles[vm.config.jdk]},
      size{vm.config.flags.number(flags::G1HeapRegionSize)},
      shift_{static_cast<unsigned>(std::countr_zero(size))},
      regions_(vm.config.heap.max / size),
      free_{regions_.size()},
      uncommitted_{regions_.size()} {
  for (std::size_t number = 0; number < regions_.size(); ++number) {
    regions_[number].set_bounds(number * size, size);
    regions_[number].mark_top = number * size;
    uncommitted_.insert(number);
  }
  commit(vm.config.heap.initial / size);
}

Bytes Regions::used() const {
  Bytes total = 0;
  for (const Role role : roles_in_use) total += used(role);
  return total;
}

Region* Regions::take(Role role) {
  if (free_.empty()) return nullptr;
  Region& region = regions_[role == Role::old ? free_.lowest() : free_.highest()];
  claim(region, role);
  if (role != Role::old) (role == Role::eden ? eden : survivors).push_back(&region);
  return &region;
}

void Regions::claim(Region& region, Role role) {
  (is_committed(region) ? free_ : uncommitted_).erase(number_of(region));
  set_role(region, role);
}

void Regions::set_role(Region& region, Role role) {
  if (region.role != Role::free) {
    --totals(region.role).count;
    totals(region.role).used -= region.used();
  }
  if (role != Role::free) {
    ++totals(role).count;
    totals(role).used += region.used();
  }
  const bool is_young = role == Role::eden || role == Role::survivor;
  region.role = role;
  region.old = !is_young;
  region.is_tracked = is_young || (role == Role::old && profile.tracks_every_old_region);
}

void Regions::make_old(Region& region) { set_role(region, Role::old); }

void Regions::release(Region& region) {
  set_role(region, Role::free);
  region.clear();
  region.cards.clear();
  region.fate = Fate::stays;
  region.is_counted = false;
  region.survived = region.marked = region.garbage = region.tidy_cards = 0;
  region.mark_top = region.bottom;
  if (&region == being_filled) being_filled = nullptr;
  free_.insert(number_of(region));
}

Placement Regions::allocate_humongous(Bytes bytes) {
  const std::size_t length = needed_for(bytes);
  std::size_t first = free_.lowest_run(length);
  if (first == RegionSet::none && uncommitted() > 0) first = free_.joined_with(uncommitted_).lowest_run(length);
  if (first == RegionSet::none) return {};

  const std::size_t committed_before = committed();
  Bytes rest = profile.humongous_tail_counts_as_used ? length * size : bytes;
  for (Region& region : all().subspan(first, length)) {
    claim(region, Role::humongous);
    rest -= allocate(region, std::min(rest, size)).size;
  }
  if (committed() != committed_before) {
    if (profile.humongous_grows_heap_by_its_length) commit(committed_before + length - committed());
    mapped_since_resizing_ = 0;
  }
  humongous.push_back(&regions_[first]);
  return {first * size, bytes, &regions_[first].objects, true};
}

void Regions::release_humongous(Region& first, Bytes bytes) {
  for (Region& region : all().subspan(number_of(first), needed_for(bytes))) release(region);
}

void Regions::commit(std::size_t count) {
  for (; count > 0 && !uncommitted_.empty(); --count) {
    const std::size_t number = uncommitted_.lowest();
    uncommitted_.erase(number);
    free_.insert(number);
    mapped_since_resizing_ = 0;
  }
}

void Regions::uncommit(std::size_t count) {
  for (; count > 0 && !free_.empty(); --count) {
    const std::size_t number = free_.highest();
    free_.erase(number);
    uncommitted_.insert(number);
    mapped_since_resizing_ = 0;
  }
}

std::vector<Placement> Regions::place_archive(Bytes bytes) {
  const bool stands_apart = profile.archive == Archive::own_regions;
  const std::size_t length = stands_apart ? mapped_archives : needed_for(bytes);
  if (profile.archive == Archive::none || length >= regions_.size()) return {};

  const Bytes share = stands_apart ? align_up(bytes / length, word_size) : size;
  unread_archive = bytes;
  std::vector<Placement> parts;
  for (Region& region : all().last(length)) {
    mapped_since_resizing_ += is_committed(region) ? 0 : 1;
    claim(region, stands_apart ? Role::archive : Role::old);
    // The closed archive lies in the heap's last megabyte, and the space below it in that region is lost.
    if (stands_apart && &region == &regions_.back()) allocate(region, size - MB);
    parts.push_back(allocate(region, std::min(bytes, share)));
    bytes -= parts.back().size;
  }
  return parts;
}

std::vector<Area> Regions::areas() const {
  std::vector<Area> areas;
  areas.reserve(committed());
  for_each_committed([&](const Region& region) {
    Area& area = areas.emplace_back(Area::of(region, region.role, name_of(region.role)));
    area.chosen = region.fate == Fate::evacuated;
    if (region.is_counted) area.live = static_cast<std::int64_t>(region.live());
    if (region.mark_top > region.bottom) area.mark_top = static_cast<std::int64_t>(region.mark_top);
  });
  return areas;
}

std::vector<Area> Regions::area_totals() const {
  std::vector<Area> areas;
  const auto add = [&](Role role, std::size_t regions, Bytes bytes) {
    if (regions > 0) areas.push_back({role, name_of(role), 0, bytes, regions * size});
  };
  for (const Role role : roles_in_use) add(role, count(role), used(role));
  add(Role::free, free(), 0);
  std::ranges::sort(areas, {}, &Area::role);
  return areas;
}

void Regions::verify() const {
  for (const Role role : roles_in_use) {
    Totals found;
    for (const Region& region : regions_) {
      if (region.role == role) found = {found.count + 1, found.used + region.used()};
    }
    ensure(found.count == count(role) && found.used == used(role),
           "{} {} regions use {} bytes, but the totals say {} and {}", found.count, name_of(role), found.used,
           count(role), used(role));
  }
}

}  // namespace gcsim::g1
