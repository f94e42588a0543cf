#include "sim/run/startup.h"

#include <algorithm>

#include "sim/jvm/shared_flags.h"
#include "sim/run/runtime_profile.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

// The mean size of the JVM's own objects, which are mostly strings, their arrays and map entries.
constexpr Shape small_object{.size = 48};

// The JVM's threads come after `main`'s number only until the program starts its own.
constexpr unsigned first_jvm_thread = 1;

void keep_root(Mutator& mutator, RootIndex index) {
  Vm& vm = mutator.vm();
  vm.heap.roots.jvm.push_back(mutator.root(index));
  if (vm.barriers.root_stores) vm.collector->on_store(null, no_root, null, mutator.root(index));
  mutator.set_root(index, null);
}

Bytes map_archive(Vm& vm, Bytes size) {
  // The archive holds compressed references.
  if (size == 0 || !vm.config.compressed_oops) return 0;
  Bytes mapped = 0;
  for (const Placement& part : vm.collector->place_archive(size)) {
    const ObjectId id = vm.heap.objects.create({part.size, 1, Kind::cohort}, part.address);
    vm.heap[id].member_size() = small_object.size;
    vm.heap[id].old = part.old;
    part.residents->push_back(id);
    vm.heap.roots.jvm.push_back(id);
    vm.heap.pages.touch(part.address, part.size);
    vm.act({ObjectAction::allocated, id});
    mapped += part.size;
  }
  return mapped;
}

void allocate_live_objects(Mutator& mutator, const StartupObjects& startup, Bytes live) {
  const RootIndex chain = mutator.add_roots(1);
  const Bytes soft = std::min(startup.softly_live, live);
  if (soft > 0) {
    mutator.allocate_cohort(small_object, soft / small_object.size, chain);
    mutator.set_root(chain, mutator.allocate_reference(Kind::soft_reference, jvm_site, mutator.root(chain)));
  }

  Bytes done = soft;
  const auto fill_to = [&](Bytes end) {
    const std::uint64_t count = excess(end, done) / small_object.size;
    mutator.allocate_cohort(small_object, count, chain);
    done += count * small_object.size;
  };
  // A chain grows at its head, so the deepest objects come first.
  unsigned percent = 0;
  auto large = startup.large_arrays.begin();
  for (auto share = startup.depths.rbegin(); share != startup.depths.rend(); ++share) {
    percent += *share;
    const Bytes end = soft + (live - soft) * percent / 100;
    for (; large != startup.large_arrays.end() && large->size > 0 && large->after < end; ++large) {
      if (std::max(done, large->after) + large->size > live) continue;
      fill_to(large->after);
      mutator.allocate_cohort({.size = large->size}, 1, chain);
      done += large->size;
    }
    fill_to(end);
  }
  keep_root(mutator, chain);
  mutator.drop_roots_from(chain);
}

void let_thread_allocate(Mutator& mutator, unsigned thread) {
  mutator.switch_to_thread(thread);
  mutator.allocate_garbage(small_object);
  mutator.switch_to_thread(0);
}

// For --startup-used. The rest of eden's use is put down to other threads' TLABs, as it is under an IDE.
void fill_eden_to(Mutator& mutator, Bytes used) {
  Collector& collector = *mutator.vm().collector;
  if (collector.tlab_supply().capacity == 0) {
    return mutator.allocate_garbage(small_object, excess(used, collector.usage().total.used) / small_object.size);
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
  const RuntimeProfile& profile = runtime_profile(config.jdk);
  const StartupObjects startup = is_hotspot ? profile.startup : StartupObjects{.depths = {100}};
  if (config.flags.on(flags::AlwaysPreTouch)) {
    vm.spend({}, {.fresh_bytes = config.heap.initial});
    vm.heap.pages.touch(0, 2 * config.heap.max);
  }

  const Bytes archived = map_archive(vm, startup.archived);
  // Wider references and headers make the same objects about a third larger.
  const auto scaled = [&](Bytes size) { return config.compressed_oops ? size : size * 135 / 100; };
  const Bytes usual_live = scaled(archived > 0 ? startup.live_with_archive : startup.live);
  const Bytes garbage = scaled(archived > 0 ? startup.allocated_with_archive : startup.allocated) - usual_live;
  const Bytes live = config.startup_live.value_or(std::min(usual_live, config.startup_used.value_or(usual_live)));

  allocate_live_objects(mutator, startup, live);
  if (config.startup_used) {
    fill_eden_to(mutator, *config.startup_used);
  } else {
    mutator.allocate_garbage(small_object, garbage / small_object.size);
    for (unsigned i = 0; i < startup.other_threads; ++i) let_thread_allocate(mutator, first_jvm_thread + i);
  }
  vm.heap.tlabs.set_aside_other_threads();

  mutator.forget_work();
  if (is_hotspot) vm.run_for({profile.time_to_main, {.user = profile.time_to_main}});
  vm.events.emit(MainStarted{vm.usage(), live, archived});
}

void exit_jvm(Mutator& mutator, bool prints_error) {
  Vm& vm = mutator.vm();
  const RuntimeProfile& profile = runtime_profile(vm.config.jdk);
  mutator.at_line(0);
  vm.note("main_ends");
  mutator.switch_to_thread(0);
  mutator.set_running_threads(1);
  mutator.drop_roots_from(0);
  if (prints_error) {
    mutator.allocate_garbage(small_object, profile.allocated_for_uncaught_error / small_object.size);
    vm.run_for({prices::uncaught_error});
  }
  // `main` cleans up after itself, and a new thread takes its place to end the JVM.
  mutator.allocate_garbage(small_object);
  vm.heap.tlabs.set_aside_other_threads();
  mutator.switch_to_thread(first_jvm_thread);
  mutator.allocate_garbage(small_object, profile.allocated_at_exit / small_object.size);
  mutator.poll();
  vm.run_for({prices::shutting_down});
}

}  // namespace gcsim
