#include "sim/run/pause.h"

#include <algorithm>
#include <utility>

#include "sim/time/prices.h"

namespace gcsim {
namespace {

// Until a phase ends, its `cpu` holds the process's time at its start.
PhaseRecord begin_phase(Vm& vm, PhaseRecord record) {
  record.start = vm.now();
  vm.events.emit(PhaseBegan{record});
  record.cpu = vm.moment.clock.cpu();
  return record;
}

void end_phase(Vm& vm, PhaseRecord& record) {
  record.duration = vm.now() - record.start;
  record.cpu = vm.moment.clock.cpu() - record.cpu;
  vm.events.emit(PhaseEnded{record});
}

}  // namespace

Safepoint::Safepoint(Vm& vm, std::string_view operation) : vm_{vm}, operation_{operation}, start_{vm.now()} {
  if (vm_.safepoint_depth_++ > 0) return;
  vm_.before_safepoint();
  vm_.heap.objects.unmute_all();
  // The mutator works on meanwhile, so that wait is not lost to it.
  const Nanos still_running = std::max<Nanos>(vm_.cannot_stop_until_ - start_, 0);
  vm_.time_stopped_ -= still_running;
  time_to_stop_ = still_running + vm_.jitter_.vary({prices::reaching_a_safepoint}).elapsed;
  vm_.jitter_.draw();
  vm_.events.emit(SafepointBegan{operation_, time_to_stop_});
  vm_.moment.clock.wait_until(start_ + time_to_stop_);
}

void Safepoint::retire_tlabs() {
  if (std::exchange(vm_.tlabs_retired_, true)) return;
  const TlabSupply supply = vm_.collector->tlab_supply();
  vm_.heap.tlabs.retire_all(supply.used, supply.capacity);
  vm_.heap.unrecorded.condemn();
}

Safepoint::~Safepoint() noexcept(false) {
  if (--vm_.safepoint_depth_ > 0) return;
  if (std::exchange(vm_.tlabs_retired_, false)) {
    const TlabSupply supply = vm_.collector->tlab_supply();
    vm_.heap.tlabs.resize_all(supply.capacity, supply.largest);
  }
  if (is_unwinding()) return;
  vm_.moment.clock.wait_until(vm_.now() + prices::leaving_a_safepoint);
  const Nanos duration = vm_.now() - start_;
  vm_.time_stopped_ += duration;
  if (vm_.collector_is_working_ && !vm_.work_set_in_safepoint_) vm_.wake_time_ += duration;
  vm_.work_set_in_safepoint_ = false;
  vm_.jitter_.draw();
  vm_.events.emit(SafepointEnded{operation_, time_to_stop_, duration});
}

Pause::Pause(Vm& vm, PauseKind kind, Cause cause, const Options& options)
    : vm_{vm}, safepoint_{vm, options.operation}, outer_{vm.current_pause_}, cpu_at_start_{vm.moment.clock.cpu()} {
  if (kind != PauseKind::marking) safepoint_.retire_tlabs();
  record = {.id = options.id ? *options.id : vm_.next_gc_id(),
            .kind = kind,
            .name = options.name,
            .cause = cause,
            .depth = outer_ == nullptr ? 0 : outer_->depth + 1,
            .threads = options.threads,
            .start = vm_.now(),
            .before = vm_.usage()};
  if (outer_ != nullptr && kind == PauseKind::full) outer_->encloses_full = true;
  vm_.events.emit(PauseBegan{record});
  vm_.events.ask_who_watches();
  vm_.current_pause_ = &record;
  if (kind == PauseKind::marking) return;
  // Every collector scans a class as a root in the first collection after its loading.
  if (const std::uint64_t classes = vm_.heap.metaspace.take_new_classes())
    vm_.spend(prices::new_classes, {.objects = classes});
}

Pause::~Pause() noexcept(false) {
  vm_.current_pause_ = outer_;
  if (is_unwinding()) return;
  record.duration = vm_.now() - record.start;
  record.cpu = vm_.moment.clock.cpu() - cpu_at_start_;
  record.after = vm_.usage();
  if (record.kind == PauseKind::full) vm_.heap.soft_clock.used_after_old_collection = record.after.total.used;
  vm_.events.emit(PauseEnded{record});
  vm_.events.ask_who_watches();
  if (outer_ == nullptr) vm_.verify();
}

Phase::Phase(Vm& vm, GcId id, std::string_view name, unsigned threads)
    : vm_{vm}, record_{begin_phase(vm, {id, name, false, threads})} {}

Phase::~Phase() noexcept(false) {
  if (!is_unwinding()) end_phase(vm_, record_);
}

void ConcurrentPhase::begin(GcId id, std::string_view name, unsigned threads) {
  record_ = begin_phase(vm_, {id, name, true, threads});
  running_ = true;
}

void ConcurrentPhase::end(bool aborted) {
  running_ = false;
  record_.aborted = aborted;
  end_phase(vm_, record_);
}

}  // namespace gcsim
