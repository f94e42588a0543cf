#include "sim/run/descriptor.h"

#include <array>

#include "collectors/zgc/flags.h"
#include "collectors/zgc/log.h"
#include "collectors/zgc/zgc.h"

namespace gcsim {
namespace {

constexpr std::array barriers{zgc::load_barrier};

}  // namespace

extern const CollectorDescriptor zgc_collector{
    .choice = {.name = "zgc",
               .summary = "Marks and moves objects while the program runs, behind a load barrier.",
               .selected_by = &flags::UseZGC,
               .exists = {false, true, true, true},
               .flags = flags::zgc_flags,
               .barriers = barriers,
               .tune = zgc::tune},
    .create = create_collector<zgc::Zgc>,
    .unified_log = zgc::make_writer,
};

}  // namespace gcsim
