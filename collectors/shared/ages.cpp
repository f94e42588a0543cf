#include "collectors/shared/ages.h"

#include <algorithm>

#include "sim/jvm/shared_flags.h"

namespace gcsim {

using namespace figures;

unsigned AgeTable::choose_threshold(Vm& vm, Bytes survivor_capacity) const {
  const Bytes desired =
      survivor_capacity / word_size * vm.config.flags.number(flags::TargetSurvivorRatio) / 100 * word_size;
  const unsigned most = max_tenuring_threshold(vm.config);
  unsigned age = 1;
  Bytes total = 0;
  while (age <= oldest_age && (total += bytes_[age]) <= desired) ++age;
  const unsigned threshold = std::min(age, most);

  vm.decide("survivors_are_crowded", bytes("survivors", total) > bytes("target", desired),
            {count("age", std::min(age, oldest_age)), count("threshold", threshold), count("max_threshold", most)});
  vm.events.emit(TenuringChosen{desired, threshold, most, bytes_});
  return threshold;
}

unsigned max_tenuring_threshold(const Config& config) {
  if (config.flags.on(flags::AlwaysTenure)) return 0;
  return static_cast<unsigned>(config.flags.number(flags::MaxTenuringThreshold));
}

}  // namespace gcsim
