#include "sim/run/simulation.h"

#include "sim/run/interpreter.h"
#include "sim/run/jvm_objects.h"
#include "sim/run/startup.h"

namespace gcsim {
namespace {

RunEnded run_main(const Scenario& scenario, Mutator& mutator) {
  try {
    const Bytes for_classes = scenario.classes.size() * runtime_profile(mutator.vm().config.jdk).kept_for_each_class;
    if (for_classes > 0) keep_for_jvm(mutator, for_classes);
    run_program(scenario, mutator);
    return {Outcome::finished};
  } catch (const RunStopped&) {
    return {Outcome::stopped};
  } catch (const OutOfMemoryError& error) {
    return {Outcome::out_of_memory, error.message};
  }
}

// The Java program ends by storing each variable in one field, and the last stays there.
RootIndex outliving_main(const Scenario& scenario, Outcome outcome) {
  const bool has_one = outcome == Outcome::finished && !scenario.variables.empty();
  return has_one ? static_cast<RootIndex>(scenario.variables.size() - 1) : no_root;
}

}  // namespace

RunEnded simulate(const Config& config, const CollectorDescriptor& collector, const Scenario& scenario,
                  std::span<Listener* const> listeners) {
  Vm vm{config, config.seed.value_or(scenario.seed)};
  for (Listener* listener : listeners) vm.events.add(*listener);
  vm.collector = collector.create(vm);
  vm.events.emit(RunStarted{vm.moment, vm.heap, *vm.collector, vm.usage()});
  vm.events.ask_who_watches();

  Mutator mutator{vm};
  try {
    start_jvm(mutator, collector.is_hotspots());
  } catch (const OutOfMemoryError&) {
    throw JvmRefusal::at_initialization("java.lang.OutOfMemoryError: Java heap space",
                                        "The JVM's own objects do not fit. Raise -Xmx, or lower --startup-live.");
  }

  RunEnded end = run_main(scenario, mutator);
  end.allocated = mutator.allocated();
  try {
    if (collector.is_hotspots()) {
      exit_jvm(mutator, end.outcome == Outcome::out_of_memory, outliving_main(scenario, end.outcome));
    } else {
      vm.note("main_ends");
    }
  } catch (const OutOfMemoryError&) {
    // The JVM exits all the same.
  }
  vm.collector->shut_down();
  vm.verify();
  end.usage = vm.usage();
  vm.events.emit(end);
  return end;
}

}  // namespace gcsim
