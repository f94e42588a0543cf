#include "collectors/registry.h"

#include <array>

// One line for each collector: the name of its descriptor.
#define GCSIM_COLLECTORS(COLLECTOR)       \
  COLLECTOR(serial_collector)             \
  COLLECTOR(parnew_collector)             \
  COLLECTOR(parallel_collector)           \
  COLLECTOR(cms_collector)                \
  COLLECTOR(g1_collector)                 \
  COLLECTOR(zgc_collector)                \
  COLLECTOR(reference_counting_collector) \
  COLLECTOR(mark_sweep_collector)         \
  COLLECTOR(mark_compact_collector)       \
  COLLECTOR(semispace_collector)          \
  /* end */

namespace gcsim {

#define GCSIM_DECLARE(name) extern const CollectorDescriptor name;
GCSIM_COLLECTORS(GCSIM_DECLARE)

CollectorDescriptors builtin_collectors() {
#define GCSIM_LIST(name) &(name),
  static constexpr std::array descriptors{GCSIM_COLLECTORS(GCSIM_LIST)};
  return descriptors;
}

}  // namespace gcsim
