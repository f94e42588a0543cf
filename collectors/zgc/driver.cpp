// The thread that runs the cycles: when they start, how their steps take time, and what is reported at their end.
#include <algorithm>
#include <utility>

#include "collectors/zgc/flags.h"
#include "collectors/zgc/zgc.h"
#include "sim/time/prices.h"

namespace gcsim::zgc {
namespace {

// A phase begins with slices of a few objects, so that even in a tiny heap the program's steps come between them.
constexpr std::uint64_t shortest_slice = 4;
constexpr std::uint64_t longest_slice = 4096;
constexpr std::uint64_t slices_to_double = 4;

// The whole initial heap is committed before the JVM goes on.
Nanos initialize_heap(Vm& vm, const Settings& settings) {
  vm.spend(prices::commit, {.bytes = settings.initial_pages + settings.reserve});
  return vm.now() + settings.profile.director_starts_after;
}

}  // namespace

Zgc::Zgc(Vm& vm)
    : vm_{vm},
      settings_{vm.config},
      started_{initialize_heap(vm, settings_)},
      statistics_interval_{vm.config.flags.integer(flags::ZStatisticsInterval) * second} {
  rest_until(rate_.next_tick());
}

void Zgc::wake() {
  keep_house();
  if (!cycle_) return consult_director();
  (this->*next_)();
}

void Zgc::keep_house() {
  pages_.memory.uncommit();
  if (vm_.now() < next_statistics_) return;
  while (next_statistics_ <= vm_.now()) next_statistics_ += statistics_interval_;
  statistics_.catch_up();
  vm_.events.emit(StatisticsTaken{statistics_});
}

void Zgc::consult_director() {
  if (vm_.now() < next_look_) return rest_until(next_look_);
  rate_.catch_up(vm_.now());
  if (const std::optional<Request> request = director_.decide()) return start_cycle(*request);
  rest_until(director_.next_look());
}

void Zgc::rest_until(Nanos next_look) {
  next_look_ = next_look;
  vm_.sleep_until(std::min({next_look, next_statistics_, pages_.memory.next_uncommit()}));
}

void Zgc::collect(Cause cause) {
  if (cause == gcsim::causes::heap_inspection || cause == gcsim::causes::heap_dump) return vm_.note("zgc_walks_heap");
  if (cause == gcsim::causes::metadata_threshold) return static_cast<void>(start_cycle_for_metaspace());
  if (cause == gcsim::causes::gc_locker) {
    // Either a pause has waited for the critical section, or a request from the program has.
    if (held_back_since_ != never) return vm_.work_for({});
    if (!cycle_) start_cycle({gcsim::causes::system_gc, settings_.most_workers()});
    return;
  }
  vm_.wait_for([&] { return !cycle_; });
  start_cycle({cause, settings_.most_workers()});
  vm_.wait_for([&] { return !cycle_; });
}

bool Zgc::start_cycle_for_metaspace() {
  if (!cycle_) start_cycle({gcsim::causes::metadata_threshold, settings_.concurrent_workers});
  return true;
}

void Zgc::shut_down() {
  if (!profile_.aborts_at_exit) return vm_.wait_for([&] { return !cycle_; });
  if (!cycle_ || next_ == &Zgc::announce_cycle) return;
  if (phase_.is_running()) phase_.end(true);
  cycle_->report.aborted = true;
  cycle_->report.duration = vm_.now() - cycle_->start;
  vm_.events.emit(cycle_->report);
}

void Zgc::start_cycle(const Request& request) {
  cycle_ = Cycle{request};
  next_ = &Zgc::announce_cycle;
  vm_.work_for({prices::waking_the_driver});
}

void Zgc::announce_cycle() {
  Request& request = cycle_->request;
  if (is_stalled()) request.workers = settings_.most_workers();
  CycleBegan began;
  began.id = cycle_->report.id = vm_.next_gc_id();
  began.cause = cycle_->report.cause = request.cause;
  began.workers = cycle_->report.workers = request.workers;
  began.clears_soft_references =
      is_stalled() || request.cause == causes::allocation_stall || is_last_for_metaspace(request.cause);
  began.usage = vm_.usage();
  cycle_->start = vm_.now();
  vm_.events.emit(began);
  marking_.begin(began.clears_soft_references ? SoftReferences::clear_all : SoftReferences::by_age);
  mark_start();
}

void Zgc::record_usage(Point when) {
  const Pages::Ledger& ledger = pages_.ledger();
  const Bytes used = pages_.memory.used();
  CycleEnded::Point& point = cycle_->report.points[when];
  point = {pages_.memory.capacity(), used, ledger.taken, excess(ledger.freed, ledger.taken_for_copies)};
  if (!profile_.keeps_reserve) {
    // The program's copies lie in its own pages, among its new objects.
    if (when == at_relocate_end) point.reclaimed = excess(point.reclaimed, relocation_.moved_by_program());
    point.allocated = excess(used + point.reclaimed, cycle_->report.points[at_mark_start].used);
  }
  statistics_.sample(names::used[when], used);
}

void Zgc::end_cycle() {
  end_phase();
  record_usage(at_relocate_end);
  CycleEnded& report = cycle_->report;
  report.duration = vm_.now() - cycle_->start;
  report.highest_use = pages_.ledger().highest_use;
  report.lowest_use = pages_.ledger().lowest_use;
  report.live = marking_.live();
  report.references_encountered = marking_.encountered();
  report.pages = cycle_->selection.tallies;
  report.forwarding_tables = cycle_->selection.forwarding_tables;
  report.usage = vm_.usage();
  vm_.events.emit(report);

  statistics_.sample(names::cycle, report.duration);
  director_.cycle_ended(cycle_->request, report.duration, cycle_->in_parallel);
  vm_.heap.soft_clock.used_after_old_collection = pages_.memory.used();
  cycle_.reset();
  vm_.verify();
  rate_.catch_up(vm_.now());
  rest_until(rate_.next_tick());
}

void Zgc::report_stall(std::string_view kind, Counter counter, Nanos start) {
  statistics_.count(counter);
  statistics_.sample(kind, vm_.now() - start);
  vm_.events.emit(Stalled{kind, vm_.now() - start, vm_.moment.thread});
}

// A thread in a JNI critical section holds an address without a colour, so neither flip may happen under it.
bool Zgc::may_pause(Step retry) {
  end_phase();
  next_ = retry;
  if (vm_.collection_is_held_back()) {
    held_back_since_ = std::min(held_back_since_, vm_.now());
    return false;
  }
  if (held_back_since_ != never) {
    report_stall(names::gc_locker_stall, Counter::gc_locker_stall, std::exchange(held_back_since_, never));
  }
  return true;
}

Pause Zgc::pause(std::string_view name, std::string_view operation) {
  const unsigned threads = profile_.roots_are_concurrent ? 1 : settings_.parallel_workers;
  return {vm_, PauseKind::marking, cycle_->request.cause, {name, threads, cycle_->report.id, operation}};
}

void Zgc::pay_for_pause(const Pause& pause, const Work& roots) {
  if (profile_.roots_are_concurrent) {
    vm_.spend(prices::colour_flip, {});
  } else {
    vm_.spend(prices::roots_in_pause, roots, pause.record.threads);
  }
  statistics_.sample(pause.record.name, vm_.now() - pause.record.start);
}

void Zgc::end_phase() {
  if (!phase_.is_running()) return;
  phase_.end();
  const PhaseRecord& phase = phase_.record();
  statistics_.sample(phase.name, phase.duration);
  if (phase_is_parallel_) cycle_->in_parallel += phase.duration;
}

void Zgc::begin_phase(std::string_view name, Threads threads) {
  end_phase();
  phase_is_parallel_ = threads == Threads::workers;
  phase_.begin(cycle_->report.id, name, phase_is_parallel_ ? cycle_->request.workers : 1);
  steps_in_phase_ = 0;
}

void Zgc::then(Step step, const Price& price, const Work& work) {
  next_ = step;
  vm_.work_for(cost_of_slice(price, work));
}

// The workers are woken once for a phase, not for each slice.
Cost Zgc::cost_of_slice(const Price& price, const Work& work) {
  const unsigned threads = phase_.record().threads;
  const Cost whole = vm_.cost(price, work, threads);
  const Cost waking = vm_.cost({}, {}, threads);
  return {whole.elapsed - waking.elapsed, whole.cpu - waking.cpu};
}

std::uint64_t Zgc::next_slice() {
  const std::uint64_t steps = std::clamp(steps_in_phase_ / slices_to_double, shortest_slice, longest_slice);
  steps_in_phase_ += steps;
  return steps;
}

}  // namespace gcsim::zgc
