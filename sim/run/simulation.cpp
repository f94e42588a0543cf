#include "sim/run/simulation.h"

#include "sim/run/interpreter.h"
#include "sim/run/startup.h"
#include "sim/scenario/analysis.h"

namespace gcsim {
namespace {

RunEnded run_main(const Scenario& scenario, Mutator& mutator) {
  try {
    run_program(scenario, mutator);
    return {Outcome::finished};
  } catch (const RunStopped&) {
    return {Outcome::stopped};
  } catch (const OutOfMemoryError& error) {
    return {Outcome::out_of_memory, error.message};
  }
}

// In Java, these are held by static fields.
std::vector<RootIndex> outliving_main(const Scenario& scenario, Outcome outcome) {
  std::vector<RootIndex> roots;
  for (RootIndex index = 0; index < scenario.variables.size(); ++index) {
    if (scenario.variables[index].rescues) roots.push_back(index);
  }
  const std::optional<step::VariableIndex> last = last_variable_of_main(scenario);
  if (last && outcome == Outcome::finished) roots.push_back(*last);
  return roots;
}

void start(Mutator& mutator, const CollectorDescriptor& collector) {
  Vm& vm = mutator.vm();
  vm.events.emit(RunStarted{vm.moment, vm.heap, *vm.collector, vm.usage()});
  vm.events.ask_who_watches();
  try {
    start_jvm(mutator, collector.is_hotspots());
  } catch (const OutOfMemoryError&) {
    throw JvmRefusal::at_initialization("java.lang.OutOfMemoryError: Java heap space",
                                        "The JVM's own objects do not fit. Raise -Xmx, or lower --startup-live.");
  }
}

}  // namespace

void check_start(const Config& config, const CollectorDescriptor& collector) {
  Vm vm{config, 0};
  vm.collector = collector.create(vm);
  Mutator mutator{vm};
  start(mutator, collector);
}

RunEnded simulate(const Config& config, const CollectorDescriptor& collector, const Scenario& scenario,
                  std::span<Listener* const> listeners) {
  Vm vm{config, config.seed.value_or(scenario.seed)};
  for (Listener* listener : listeners) vm.events.add(*listener);
  vm.collector = collector.create(vm);
  Mutator mutator{vm};
  start(mutator, collector);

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
