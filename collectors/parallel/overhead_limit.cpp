#include "collectors/parallel/overhead_limit.h"

#include <algorithm>
#include <utility>

#include "collectors/parallel/flags.h"

namespace gcsim {
namespace {

using namespace figures;

constexpr unsigned most_strikes = 5;

double percent_free(Bytes live, Bytes capacity) {
  return 100 * static_cast<double>(excess(capacity, live)) / static_cast<double>(std::max<Bytes>(capacity, 1));
}

}  // namespace

void OverheadLimit::after_full_collection(const SizePolicy& policy, const ElasticYoung& young, const ElasticOld& old) {
  const FlagValues& values = vm_.config.flags;
  if (!values.on(flags::UseGCOverheadLimit) || !values.on(flags::UseAdaptiveSizePolicy)) return;

  const double free =
      std::max(percent_free(policy.mean_old_live(), old.limits.max),
               percent_free(std::min(young.eden.used(), policy.mean_eden_live()), policy.largest_eden()));
  const Figure free_limit = percent("free_limit", values.number(flags::GCHeapFreeLimit));
  const bool was_futile =
      free < free_limit.value &&
      vm_.notice("parallel_collection_was_futile",
                 percent("cost", 100 * policy.cost()) > percent("time_limit", values.number(flags::GCTimeLimit)),
                 {percent("free", free), free_limit, count("in_a_row", strikes_ + 1)});
  strikes_ = was_futile ? strikes_ + 1 : 0;
  if (vm_.notice("parallel_overhead_limit_exceeded", count("in_a_row", strikes_) >= count("limit", most_strikes))) {
    is_exceeded_ = true;
    strikes_ = 0;
  }
}

bool OverheadLimit::is_near() const { return strikes_ == most_strikes - 1; }

void OverheadLimit::enforce() {
  if (std::exchange(is_exceeded_, false)) throw OutOfMemoryError{"GC overhead limit exceeded"};
}

}  // namespace gcsim
