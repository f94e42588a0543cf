// One cycle, from top to bottom, and then the barrier that lets the program run beside it.
#include "collectors/zgc/zgc.h"

#include "collectors/shared/marker.h"
#include "sim/time/prices.h"

namespace gcsim::zgc {

template <class Visit>
void Zgc::for_each_root(Visit visit) {
  vm_.heap.roots.for_each(visit);
  if (!profile_.unloads_classes) vm_.heap.metaspace.for_each_loader(visit);
}

// A new good colour makes every reference in the heap look unvisited, without touching any.
void Zgc::mark_start() {
  if (!may_pause(&Zgc::mark_start)) return;
  {
    Safepoint safepoint{vm_, profile_.mark_start_operation};
    const Pause stop = pause(names::mark_start, profile_.mark_start_operation);
    safepoint.retire_tlabs();
    pages_.begin_cycle();
    colours_.flip_to_marked();
    vm_.barriers.loads = true;
    vm_.barriers.loads_from_young = false;
    stage_ = Stage::marking;
    ++mark_starts_;
    director_.set_stalled(false);
    record_usage(at_mark_start);
    for_each_root([&](ObjectId root) { marking_.grey(root, null); });
    pay_for_pause(stop, {.slots = vm_.heap.roots.stack.size()});
  }
  begin_phase(names::mark, Threads::workers);
  then(&Zgc::mark, prices::concurrent_roots, {.slots = vm_.heap.roots.stack.size()});
}

void Zgc::mark() {
  if (marking_.has_work()) return then(&Zgc::mark, prices::healing_mark, marking_.scan(next_slice()));
  then(&Zgc::mark_end, profile_.marking_terminates_briefly ? prices::brief_mark_termination : prices::mark_termination);
}

// The barrier may have found more since the workers agreed that they were done. If that is much, marking goes on.
void Zgc::mark_end() {
  end_phase();
  {
    const Pause stop = pause(names::mark_end, profile_.mark_end_operation);
    if (marking_.has_work()) ++cycle_->report.completions;
    while (marking_.has_work() && vm_.now() - stop.record.start < profile_.longest_mark_end) {
      vm_.spend(prices::healing_mark, marking_.scan(next_slice()));
    }
    if (!marking_.has_work()) record_usage(at_mark_end);
    pay_for_pause(stop, {});
  }
  if (!marking_.has_work()) return process_references();
  vm_.note("zgc_mark_continues", {figures::duration("limit", profile_.longest_mark_end)});
  ++cycle_->report.continuations;
  begin_phase(names::mark_continue, Threads::workers);
  mark();
}

// From mark end on, the program gets null from a reference whose referent was not marked. So all are judged at once.
void Zgc::process_references() {
  if (!profile_.prepares_relocation_set) begin_phase(names::mark_free);
  begin_phase(names::references, Threads::workers);
  const Work work = marking_.process_references();
  stage_ = Stage::marked;
  if (profile_.unloads_classes) unload_classes(vm_, marking_);
  vm_.heap.metaspace.resize();
  then(&Zgc::reset_relocation_set, profile_.unloads_classes ? prices::weak_roots_and_classes : prices::weak_roots,
       work);
}

// Marking has healed every live reference, so nothing needs the last cycle's forwarding tables any more.
void Zgc::reset_relocation_set() {
  begin_phase(names::reset);
  forwarding_.reset();
  then(&Zgc::select_relocation_set, prices::forwarding_tables);
}

void Zgc::select_relocation_set() {
  if (profile_.prepares_relocation_set) begin_phase(names::destroy);
  begin_phase(names::select);
  colours_.forget_if([&](ObjectId id) { return !marking_.is_live(id); });
  cycle_->selection = select_pages(vm_, pages_, marking_);
  vm_.act({ObjectAction::whitened});
  then(&Zgc::free_empty_pages, prices::page_selection, {.objects = pages_.memory.used() / granule});
}

// The pages lie at the start of a vast table, so most are free again long before the walk over it ends. A stalled
// thread gets its chance after each batch.
void Zgc::free_empty_pages() {
  while (cycle_->selection.empty.size() >= profile_.empty_pages_freed_together) {
    release_empty_pages(profile_.empty_pages_freed_together);
    if (is_stalled()) return then(&Zgc::free_empty_pages, {});
  }
  then(&Zgc::prepare_relocation_set, mark_starts_ == 1 ? prices::first_page_table_walk : prices::page_table_walk);
}

void Zgc::release_empty_pages(std::size_t count) {
  for (std::deque<Page*>& empty = cycle_->selection.empty; count-- > 0; empty.pop_front()) pages_.release(*empty[0]);
}

void Zgc::prepare_relocation_set() {
  release_empty_pages(cycle_->selection.empty.size());
  if (profile_.prepares_relocation_set) begin_phase(names::prepare);
  then(&Zgc::relocate_start, prices::forwarding_tables, {.bytes = cycle_->selection.forwarding_tables});
}

// The second flip. Only the objects that roots lead to must move before the program goes on.
void Zgc::relocate_start() {
  if (!may_pause(&Zgc::relocate_start)) return;
  {
    const Pause stop = pause(names::relocate_start, profile_.relocate_start_operation);
    colours_.flip_to_remapped();
    stage_ = Stage::remapping;
    pages_.for_each([&](const Page& page) {
      if (!page.is_new) return;
      for (const ObjectId id : page.objects) colours_.track(id);
    });
    record_usage(at_relocate_start);
    relocation_.begin(cycle_->selection, cycle_->request.workers);
    for_each_root([&](ObjectId root) { relocation_.move_root(root); });
    pay_for_pause(stop, {.slots = vm_.heap.roots.stack.size()});
  }
  begin_phase(names::relocate, Threads::workers);
  then(&Zgc::relocate, prices::relocation, relocation_.take_work());
}

// References to the old places stay as they are, until the barrier or the next marking comes across them.
void Zgc::relocate() {
  if (!relocation_.has_work()) return end_cycle();
  // A stalled thread gets the first chance at a freed page.
  const bool has_freed = relocation_.release_emptied_page();
  if (relocation_.has_work() && !(has_freed && is_stalled())) relocation_.move_some(next_slice());
  then(&Zgc::relocate, prices::relocation, relocation_.take_work());
}

void Zgc::on_load(ObjectId holder, std::uint32_t slot) {
  if (colours_.is_good(holder, slot)) return;
  if (barrier_is_broken_) return notice_stale_read(holder, slot);

  const ObjectId target = vm_.heap[holder].slots()[slot];
  if (stage_ == Stage::marking && !marking_.is_live(target)) {
    vm_.act(
        {.verb = ObjectAction::barrier, .object = holder, .other = target, .slot = slot, .why = "zgc_marked_on_load"});
    marking_.grey(target, holder);
  }
  if (relocation_.must_move(target) && !relocation_.move_for_program(target)) wait_for_workers_to_move(target);
  forwarding_.heal(holder, colours_.of(holder), slot, "zgc_healed_on_load");
}

// Not a barrier: the reference that was stored simply brings its colour along.
void Zgc::on_store(ObjectId holder, std::uint32_t slot, ObjectId /*previous*/, ObjectId /*value*/) {
  colours_.of(holder).set(slot, colours_.good());
}

// A load is no safepoint, so only relocation itself goes on meanwhile.
void Zgc::wait_for_workers_to_move(ObjectId id) {
  const Nanos start = vm_.now();
  vm_.note("zgc_relocation_stall");
  while (relocation_.must_move(id)) {
    if (!relocation_.release_emptied_page()) relocation_.move_some(UINT64_MAX);
  }
  vm_.moment.clock.wait_until(vm_.wake_time());
  vm_.moment.clock.spend(cost_of_slice(prices::relocation, relocation_.take_work()));
  report_stall(names::relocation_stall, Counter::relocation_stall, start);
}

}  // namespace gcsim::zgc
