#include "collectors/zgc/pages.h"

#include <algorithm>
#include <array>

namespace gcsim::zgc {
namespace {

constexpr std::array<std::string_view, 3> page_names{"small page", "medium page", "large page"};
constexpr Bytes places_in_medium_page = 8192;

}  // namespace

Pages::Pages(Vm& vm, const Settings& settings, Statistics& statistics, AllocationRate& rate)
    : memory{vm, settings, statistics},
      vm_{vm},
      settings_{settings},
      statistics_{statistics},
      rate_{rate},
      small_(settings.open_small_pages) {}

PageType Pages::type_for(Bytes object_size) const {
  if (object_size <= granule / objects_per_page) return PageType::small;
  return object_size <= settings_.medium_page / objects_per_page ? PageType::medium : PageType::large;
}

Page*& Pages::open_page(PageType type, Purpose purpose, unsigned thread) {
  const bool by_worker = purpose == Purpose::worker_relocates;
  if (type == PageType::medium) {
    return by_worker && !settings_.profile.workers_share_medium_page ? workers_medium_ : medium_;
  }
  if (!by_worker) return small_[cpu_of(thread)];
  if (thread >= workers_small_.size()) workers_small_.resize(thread + 1);
  return workers_small_[thread];
}

Page* Pages::take(Bytes object_size, Purpose purpose) {
  const PageType type = type_for(object_size);
  const Bytes size = type == PageType::medium ? settings_.medium_page : align_up(object_size, granule);
  const bool by_worker = purpose == Purpose::worker_relocates;
  if (!memory.take(size, purpose == Purpose::allocation ? settings_.reserve : 0, by_worker)) return nullptr;

  if (spare_records_.empty()) spare_records_.push_back(&records_.emplace_back());
  Page& page = *spare_records_.back();
  spare_records_.pop_back();
  page.clear();
  page.set_bounds(find_addresses(size), size);
  page.type = type;
  page.alignment = type == PageType::small   ? word_size
                   : type == PageType::large ? granule
                                             : size / places_in_medium_page;
  page.is_new = true;
  page.chosen = false;
  enter(page, &page);

  ledger_.taken += size;
  ledger_.highest_use = std::max(ledger_.highest_use, memory.used());
  if (by_worker || (purpose == Purpose::program_relocates && settings_.profile.keeps_reserve)) {
    ledger_.taken_for_copies += size;
  }
  if (!by_worker) {
    rate_.count(size, vm_.now());
    statistics_.count(Counter::allocation, size);
  }
  return &page;
}

void Pages::release(Page& page) {
  enter(page, nullptr);
  first_gap_ = std::min<std::size_t>(first_gap_, page.bottom / granule);
  spare_records_.push_back(&page);
  memory.give_back(page.capacity());
  ledger_.freed += page.capacity();
  ledger_.lowest_use = std::min(ledger_.lowest_use, memory.used());
}

Address Pages::find_addresses(Bytes size) {
  while (first_gap_ < table_.size() && table_[first_gap_] != nullptr) ++first_gap_;
  const std::size_t granules = size / granule;
  std::size_t start = first_gap_;
  for (std::size_t i = start; i < table_.size() && i < start + granules; ++i) {
    if (table_[i] != nullptr) start = i + 1;
  }
  if (start + granules > table_.size()) table_.resize(start + granules);
  return start * granule;
}

void Pages::enter(const Page& page, Page* entry) {
  for (Address address = page.bottom; address < page.end; address += granule) table_[address / granule] = entry;
}

void Pages::begin_cycle() {
  std::ranges::fill(small_, nullptr);
  workers_small_.clear();
  medium_ = workers_medium_ = nullptr;
  for_each([](Page& page) {
    page.is_new = false;
    page.live = page.live_objects = 0;
  });
  ledger_ = {.highest_use = memory.used(), .lowest_use = memory.used()};
}

std::vector<Area> Pages::areas() const {
  std::vector<Area> areas;
  Bytes unused = memory.capacity() - memory.used();
  const auto add_free_granules = [&](Address end) {
    Address address = areas.empty() ? 0 : areas.back().bottom + areas.back().capacity;
    for (; address < end && unused > 0; address += granule, unused -= granule) {
      areas.push_back({Role::free, "free", address, 0, granule});
    }
  };
  for_each([&](Page& page) {
    add_free_granules(page.bottom);
    // An object that the load barrier moved stays listed until a worker, or this, comes across it.
    if (page.chosen) std::erase_if(page.objects, [&](ObjectId id) { return !page.contains(vm_.heap[id].address); });
    const Role role = page.type == PageType::large ? Role::humongous : Role::plain;
    Area& area = areas.emplace_back(Area::of(page, role, page_names[static_cast<std::size_t>(page.type)]));
    area.chosen = page.chosen;
    if (!page.is_new) area.live = static_cast<std::int64_t>(page.live);
  });
  add_free_granules(UINT64_MAX);
  return areas;
}

}  // namespace gcsim::zgc
