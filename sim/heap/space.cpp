#include "sim/heap/space.h"

#include <map>

#include "sim/heap/usage.h"

namespace gcsim {

std::vector<Area> HeapMap::area_totals() const {
  std::map<std::pair<Role, std::string_view>, Area> by_role;
  for (const Area& area : areas()) {
    Area& total = by_role.try_emplace({area.role, area.name}, Area{area.role, area.name}).first->second;
    total.used += area.used;
    total.capacity += area.capacity;
  }
  std::vector<Area> totals;
  totals.reserve(by_role.size());
  for (const auto& [role, total] : by_role) totals.push_back(total);
  return totals;
}

HeapUsage HeapMap::usage() const {
  HeapUsage usage;
  for (const Area& area : areas()) {
    usage.total.used += area.used;
    usage.total.reserved += area.capacity;
    if (area.role != Role::to_space) usage.total.capacity += area.capacity;
  }
  return usage;
}

}  // namespace gcsim
