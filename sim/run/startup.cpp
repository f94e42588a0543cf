#include "sim/run/startup.h"

#include <algorithm>

#include "sim/base/errors.h"
#include "sim/jvm/shared_flags.h"
#include "sim/run/jvm_objects.h"
#include "sim/run/runtime_profile.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

// The JVM's threads come after `main`'s number only until the program starts its own.
constexpr unsigned first_jvm_thread = 1;

// Each barely uses its TLAB. `kept` bytes of the first stay alive, so that ZGC's page for its CPU is not empty.
void let_other_threads_allocate(Mutator& mutator, unsigned threads, Bytes kept) {
  for (unsigned i = 0; i < threads; ++i) {
    mutator.switch_to_thread(first_jvm_thread + i);
    i == 0 && kept > 0 ? keep_for_jvm(mutator, kept) : mutator.allocate_garbage(small_object);
  }
  mutator.switch_to_thread(0);
}

// For --startup-used. The rest of eden's use is put down to other threads' TLABs, as it is under an IDE.
void fill_eden_to(Mutator& mutator, Bytes used) {
  Collector& collector = *mutator.vm().collector;
  if (collector.tlab_supply().capacity == 0) {
    // Without TLABs each object has a record, so a large amount is made of larger objects.
    constexpr Bytes most_fillers = 100'000;
    const Bytes missing = excess(used, collector.usage().total.used);
    const Shape filler{.size = std::max(small_object.size, align_up(missing / most_fillers, word_size))};
    return mutator.allocate_garbage(filler, missing / filler.size);
  }
  if (const Bytes eden = collector.tlab_supply().capacity; used > eden) {
    throw UserError{fmt::format("--startup-used is more than eden's {}K. Lower it, or raise -Xmn.", eden / KB)};
  }
  for (Bytes missing = align_down(excess(used, collector.tlab_supply().used), word_size); missing > 0;) {
    const TlabSupply supply = collector.tlab_supply();
    const Bytes size = std::min({missing, supply.available, supply.largest});
    if (size == 0 || !collector.new_tlab(size, size)) break;
    missing -= size;
  }
}

}  // namespace

void start_jvm(Mutator& mutator, bool is_hotspot) {
  Vm& vm = mutator.vm();
  const Config& config = vm.config;
  const StartupObjects startup = is_hotspot ? runtime_profile(config.jdk).startup : StartupObjects{.depth_ends = {KB}};
  if (config.flags.on(flags::AlwaysPreTouch)) {
    vm.spend({}, {.fresh_bytes = config.heap.initial});
    vm.heap.pages.touch(0, 2 * config.heap.max);
  }

  const Bytes archived = map_archive(vm, startup);
  const StartupObjects::Totals& usual = archived > 0 ? startup.with_archive : startup.without_archive;
  // Wider references and headers make the same objects about a third larger.
  const auto scaled = [&](Bytes size) { return config.compressed_oops ? size : align_up(size * 135 / 100, word_size); };
  const Bytes usual_live = scaled(usual.live);
  const Bytes garbage = scaled(usual.allocated) - usual_live;
  const Bytes live = config.startup_live.value_or(std::min(usual_live, config.startup_used.value_or(usual_live)));
  const bool others_keep_some = usual.other_threads > 0 && !config.startup_used && live > KB;
  const Bytes kept_by_others = others_keep_some ? small_object.size : 0;

  // In a tiny eden these objects cause a collection, which then comes late in start-up, as it does in the JVM.
  if (is_hotspot) vm.run_for({usual.time_to_main, {.user = usual.time_to_main}});
  allocate_live_objects(mutator, startup, live - kept_by_others);
  if (config.startup_used) {
    fill_eden_to(mutator, *config.startup_used);
  } else {
    mutator.allocate_garbage(small_object, garbage / small_object.size);
    let_other_threads_allocate(mutator, usual.other_threads, kept_by_others);
  }
  vm.heap.tlabs.set_aside_other_threads();

  mutator.forget_work();
  vm.events.emit(MainStarted{vm.usage(), live, archived});
}

void exit_jvm(Mutator& mutator, bool prints_error, std::span<const RootIndex> outliving) {
  Vm& vm = mutator.vm();
  const RuntimeProfile& profile = runtime_profile(vm.config.jdk);
  mutator.at_line(0);
  vm.note("main_ends");
  mutator.switch_to_thread(0);
  mutator.set_running_threads(1);
  for (RootIndex root = mutator.root_count(); root-- > 0;) {
    if (mutator.root(root) != null && std::ranges::count(outliving, root) == 0) mutator.set_root(root, null);
  }
  if (prints_error) {
    mutator.allocate_garbage(small_object, profile.allocated_for_uncaught_error / small_object.size);
    vm.run_for({prices::uncaught_error});
  }
  if (profile.allocated_as_main_ends > 0) mutator.allocate_garbage({.size = profile.allocated_as_main_ends});
  // A new Java thread ends the JVM. It runs on the CPU that `main` had, since threads take the CPUs in turn.
  vm.heap.tlabs.set_aside_other_threads();
  mutator.switch_to_thread(vm.config.cpus);
  mutator.allocate_garbage(small_object, profile.allocated_at_exit / small_object.size);
  mutator.poll();
  vm.run_for({prices::shutting_down});
}

}  // namespace gcsim
