#include "sim/jvm/flag_table.h"

#include <algorithm>
#include <utility>

#include "sim/jvm/log_flags.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {

bool lists(FlagList flags, std::string_view name) {
  return std::any_of(flags.begin(), flags.end(), [&](const Flag* flag) { return flag && flag->name == name; });
}

FlagTable::FlagTable(std::vector<const CollectorChoice*> collectors) : collectors_{std::move(collectors)} {
  const auto add = [&](FlagList list) {
    for (const Flag* flag : list) {
      if (flag) flags_.push_back(flag);
    }
  };
  add(flags::shared);
  add(flags::logging);
  for (const CollectorChoice* choice : collectors_) {
    add(std::array{choice->selected_by, choice->also_selected_by, choice->combines_with});
    add(choice->flags);
  }
  std::stable_sort(flags_.begin(), flags_.end(), [](const Flag* a, const Flag* b) { return a->name < b->name; });
  const auto same_name = [](const Flag* a, const Flag* b) { return a->name == b->name; };
  flags_.erase(std::unique(flags_.begin(), flags_.end(), same_name), flags_.end());
}

const Flag* FlagTable::find(std::string_view name) const {
  const auto found = std::partition_point(flags_.begin(), flags_.end(), [&](const Flag* f) { return f->name < name; });
  return found != flags_.end() && (*found)->name == name ? *found : nullptr;
}

const CollectorChoice* FlagTable::collector(std::string_view name) const {
  for (const CollectorChoice* choice : collectors_) {
    if (choice->name == name) return choice;
  }
  return nullptr;
}

const Shorthand* FlagTable::shorthand(std::string_view option) const {
  for (const CollectorChoice* choice : collectors_) {
    const auto found = std::ranges::find(choice->shorthands, option, &Shorthand::option);
    if (found != choice->shorthands.end()) return &*found;
  }
  return nullptr;
}

bool FlagTable::selects_a_collector(std::string_view name) const {
  return std::any_of(collectors_.begin(), collectors_.end(), [&](const CollectorChoice* choice) {
    return lists(std::array{choice->selected_by, choice->also_selected_by}, name);
  });
}

std::vector<std::string_view> FlagTable::owners(const Flag& flag) const {
  std::vector<std::string_view> names;
  if (lists(flags::shared, flag.name) || lists(flags::logging, flag.name)) return names;
  for (const CollectorChoice* choice : collectors_) {
    if (lists(choice->flags, flag.name)) names.push_back(choice->name);
  }
  return names;
}

}  // namespace gcsim
