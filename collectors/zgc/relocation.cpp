#include "collectors/zgc/relocation.h"

#include <algorithm>
#include <utility>

namespace gcsim::zgc {

using namespace figures;

void Relocation::begin(Selection& selection, unsigned workers) {
  selection_ = &selection;
  next_ = 0;
  workers_ = workers;
  moved_by_program_ = 0;
  // The workers take objects from the end of a list.
  for (Page* page : selection.relocation_set) std::ranges::reverse(page->objects);
}

void Relocation::move_root(ObjectId id) {
  if (!must_move(id) || copy(id, Purpose::worker_relocates, "zgc_moved_as_root")) return;
  give_up_on(pages_.at(vm_.heap[id].address));
}

bool Relocation::move_for_program(ObjectId id) {
  if (copy(id, Purpose::program_relocates, "zgc_moved_by_barrier")) return true;
  if (settings_.profile.relocates_in_place) return false;
  give_up_on(pages_.at(vm_.heap[id].address));
  return true;
}

void Relocation::move_some(std::uint64_t steps) { evacuate(*selection_->relocation_set[next_], steps); }

void Relocation::evacuate(Page& page, std::uint64_t steps) {
  while (page.chosen && !page.objects.empty()) {
    vm_.heap.objects.prefetch_below(page.objects);
    const ObjectId id = page.objects.back();
    const bool is_here = page.contains(vm_.heap[id].address);
    if (is_here && steps-- == 0) return;
    page.objects.pop_back();
    if (is_here && !copy(id, Purpose::worker_relocates, "zgc_moved_by_worker")) {
      page.objects.push_back(id);
      give_up_on(page);
    }
  }
}

bool Relocation::release_emptied_page() {
  Page& page = *selection_->relocation_set[next_];
  evacuate(page, 0);
  if (page.chosen && !page.objects.empty()) return false;
  ++next_;
  if (!page.chosen) return false;
  pages_.release(page);
  return true;
}

bool Relocation::copy(ObjectId id, Purpose purpose, std::string_view why) {
  Page& from = pages_.at(vm_.heap[id].address);
  const Bytes unit = vm_.heap[id].unit();
  const bool by_worker = purpose == Purpose::worker_relocates;
  Page*& to = pages_.open_page(from.type, purpose, by_worker ? worker() : vm_.moment.thread);
  if (to == nullptr || !to->fits(unit)) {
    Page* page = pages_.take(unit, purpose);
    if (page == nullptr) return false;
    if (by_worker) work_.fresh_bytes += vm_.heap.pages.touch(page->bottom, page->capacity());
    to = page;
  }
  if (!to->fits(vm_.heap[id].size())) {
    const ObjectId rest = vm_.split(id, align_down(to->free(), unit));
    colours_.split(id, rest);
    from.objects.push_back(rest);
  }
  if (!by_worker) moved_by_program_ += vm_.heap[id].size();
  move(id, *to, why);
  return true;
}

void Relocation::move(ObjectId id, Page& to, std::string_view why) {
  const Object& object = vm_.heap[id];
  Placement place = to.place(object.size());
  place.old = true;
  if (place.address != object.address) forwarding_.add(id, object.address);
  work_ += {.objects = object.members(), .bytes = object.size()};
  vm_.move(id, place, why);
}

void Relocation::give_up_on(Page& page) {
  std::erase_if(page.objects, [&](ObjectId id) { return !page.contains(vm_.heap[id].address); });
  page.chosen = false;
  ++selection_->tallies[page.type].found_no_room;
  if (settings_.profile.relocates_in_place) return compact_in_place(page);
  leave_in_place(page);
}

// The page then takes in the objects of the next ones, which frees those.
void Relocation::compact_in_place(Page& page) {
  vm_.note("zgc_relocation_in_place", {bytes("live", page.live), bytes("page_size", page.capacity())});
  ObjectList objects = std::move(page.objects);
  vm_.heap.objects.sort_by_address(objects);
  page.clear();
  page.is_new = true;
  for (const ObjectId id : objects) move(id, page, "zgc_moved_in_place");
  pages_.open_page(page.type, Purpose::worker_relocates, worker()) = &page;
}

void Relocation::leave_in_place(Page& page) {
  vm_.note("zgc_relocation_incomplete", {bytes("live", page.live), bytes("page_size", page.capacity())});
  for (const ObjectId id : page.objects) vm_.act({ObjectAction::stayed, id});
}

Work Relocation::take_work() { return std::exchange(work_, {}); }

}  // namespace gcsim::zgc
