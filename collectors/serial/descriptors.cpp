#include "collectors/serial/serial.h"
#include "collectors/serial/serial_log.h"
#include "collectors/shared/classic_flags.h"
#include "sim/jvm/shared_flags.h"
#include "sim/run/descriptor.h"

namespace gcsim {
namespace {

constexpr Flag UseSerialGC{.name = "UseSerialGC", .help = "Collect both generations with one thread."};

void tune_serial(Config& config) {
  config.flags.set_default(flags::ParallelGCThreads, 0);
  settle_generation_flags(config, Classic::grain);
}

void tune_parnew(Config& config) {
  tune_parallel_copying(config);
  config.warnings.emplace_back(
      "Using the ParNew young collector with the Serial old collector is deprecated and will likely be removed in a "
      "future release");
  settle_generation_flags(config, Classic::grain);
}

std::unique_ptr<Collector> create(Vm& vm) { return std::make_unique<Serial>(vm, copying_of(vm.config)); }

}  // namespace

extern const CollectorDescriptor serial_collector{
    .choice = {.name = "serial",
               .summary = "One thread copies the young generation and compacts the old one.",
               .selected_by = &UseSerialGC,
               .is_default_on_one_cpu = true,
               .barriers = card_barrier_only,
               .tune = tune_serial},
    .create = create,
    .legacy_log = serial_legacy_log,
    .unified_log = serial_unified_log,
};

extern const CollectorDescriptor parnew_collector{
    .choice = {.name = "parnew",
               .summary = "Serial, with several threads copying the young generation.",
               .selected_by = &flags::UseParNewGC,
               .exists = {true, false, false, false},
               .barriers = card_barrier_only,
               .tune = tune_parnew},
    .create = create,
    .legacy_log = serial_legacy_log,
};

}  // namespace gcsim
