#pragma once

#include <deque>
#include <vector>

#include "collectors/zgc/allocation_rate.h"
#include "collectors/zgc/memory.h"

namespace gcsim::zgc {

/// A small or medium page holds objects of up to this fraction of its size.
inline constexpr Bytes objects_per_page = 8;

struct Page : Space {
  PageType type = PageType::small;
  Bytes alignment = word_size;
  /// Taken since the last mark start. All its objects count as live, and none of them moves in this cycle.
  bool is_new = true;
  bool chosen = false;  ///< In the relocation set, and not yet emptied.
  Bytes live = 0;
  std::uint64_t live_objects = 0;

  Bytes room_for(Bytes size) const { return (size + alignment - 1) & ~(alignment - 1); }
  bool fits(Bytes size) const { return room_for(size) <= free(); }
  Placement place(Bytes size) { return {allocate(room_for(size)).address, size, &objects}; }
};

enum class Purpose : std::uint8_t { allocation, program_relocates, worker_relocates };

/// The heap: pages at multiples of 2M, in an address space that is larger than the memory behind it.
class Pages {
 public:
  /// Since the last mark start.
  struct Ledger {
    Bytes taken = 0;
    Bytes taken_for_copies = 0;
    Bytes freed = 0;
    Bytes highest_use = 0;
    Bytes lowest_use = 0;
  };

  Pages(Vm& vm, const Settings& settings, Statistics& statistics, AllocationRate& rate);

  Page& at(Address address) const { return *table_[address / granule]; }
  PageType type_for(Bytes object_size) const;

  /// The page that such objects go into, or null. `thread` counts the program's threads or the workers.
  Page*& open_page(PageType type, Purpose purpose, unsigned thread);
  Page* open_small_page(unsigned thread) const { return small_[cpu_of(thread)]; }

  /// A new page for an object of that size, or null if the heap is full.
  Page* take(Bytes object_size, Purpose purpose);
  void release(Page& page);

  /// Closes the open pages. All pages so far are the ones that this cycle collects.
  void begin_cycle();

  /// In the order of addresses. `visit` may release its page.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < table_.size();) {
      Page* page = table_[i];
      i += page == nullptr ? 1 : page->capacity() / granule;
      if (page != nullptr) visit(*page);
    }
  }

  std::vector<Area> areas() const;
  const Ledger& ledger() const { return ledger_; }

  Memory memory;

 private:
  std::size_t cpu_of(unsigned thread) const { return thread < small_.size() ? thread : thread % small_.size(); }
  Address find_addresses(Bytes size);
  void enter(const Page& page, Page* entry);

  Vm& vm_;
  const Settings& settings_;
  Statistics& statistics_;
  AllocationRate& rate_;
  std::vector<Page*> table_;   ///< One entry for each granule.
  std::size_t first_gap_ = 0;  ///< No granule below it is free.
  std::deque<Page> records_;
  std::vector<Page*> spare_records_;
  std::vector<Page*> small_;  ///< One for each CPU.
  std::vector<Page*> workers_small_;
  Page* medium_ = nullptr;
  Page* workers_medium_ = nullptr;
  Ledger ledger_;
};

}  // namespace gcsim::zgc
