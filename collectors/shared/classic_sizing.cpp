// How the generations are laid out at first, and resized after a collection.
#include <algorithm>

#include "collectors/shared/classic.h"
#include "collectors/shared/generation_events.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

using namespace figures;

// Young's wanted size grows by this much for each thread that is no daemon.
constexpr Bytes young_size_per_thread = 5320;

unsigned copying_threads(const Config& config, Classic::Copying copying) {
  if (copying == Classic::Copying::serial) return 1;
  return std::max(1U, static_cast<unsigned>(config.flags.number(flags::ParallelGCThreads)));
}

}  // namespace

Classic::Classic(Vm& vm, Copying copying, unsigned promotion_average_weight)
    : CardMarkingCollector{vm},
      sizes_{size_generations(vm.config, grain)},
      copying_{copying},
      threads_{copying_threads(vm.config, copying)},
      promoted_{promotion_average_weight},
      profile_{classic_profiles[vm.config.jdk]},
      pretenure_size_{align_down(vm.config.flags.number(flags::PretenureSizeThreshold), word_size)},
      tenuring_threshold_{max_tenuring_threshold(vm.config)},
      survivor_plabs_{vm.config, flags::YoungPLABSize} {
  lay_out_young(sizes_.young.initial);
}

void Classic::resize(bool collected_old) {
  if (collected_old) {
    resize_old();
    vm_.heap.metaspace.resize();
  }
  resize_young();
  if (collected_old) scavenge_would_fail_ = allocates_in_from_space_ = !promotion_is_safe() && !young_.eden.empty();
  vm_.events.emit(GenerationsSized{vm_.usage()});
  after_collection();
}

void Classic::lay_out_young(Bytes size) {
  const Bytes share = align_down(size / (vm_.config.flags.number(flags::SurvivorRatio) + 2), grain);
  const Bytes beside_objects = align_down((size - align_up(young_.eden.used(), grain)) / 2, grain);
  const Bytes survivor = std::max(std::min(share, beside_objects), grain);
  young_.eden.set_bounds(0, size - 2 * survivor);
  young_.from.set_bounds(young_.eden.end, survivor);
  young_.to.set_bounds(young_.from.end, survivor);
}

// Young follows the size of old, but only while no survivor would have to move.
void Classic::resize_young() {
  if (!young_.from.empty() || !young_.to.empty()) return;
  const Bytes size = young_.capacity() + young_.to.capacity();
  const Bytes share = old_usage().capacity / vm_.config.flags.number(flags::NewRatio) + young_size_per_thread;
  const Bytes wanted = std::clamp(align_up(share, grain), sizes_.young.initial, sizes_.young.max);
  if (wanted == size || (wanted < size && !young_.eden.empty())) return;
  vm_.note("young_resized", {bytes("from", size), bytes("to", wanted), bytes("old_capacity", old_usage().capacity)});
  lay_out_young(wanted);
}

}  // namespace gcsim
