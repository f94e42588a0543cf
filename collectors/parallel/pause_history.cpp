#include "collectors/parallel/pause_history.h"

#include <algorithm>

namespace gcsim {
namespace {

constexpr double intervals_until_overdue = 10;

}  // namespace

void PauseHistory::sample(Nanos start, Nanos end, Bytes size) {
  const auto pause = static_cast<double>(end - start);
  const auto interval = static_cast<double>(std::max<Nanos>(end - last_end_, 1));
  pause_.sample(pause);
  cost_.sample(pause / interval);
  interval_.sample(interval);
  last_end_ = end;

  const double size_step = static_cast<double>(size) - mean_size_;
  mean_size_ += size_step / static_cast<double>(count());
  mean_pause_ += (pause - mean_pause_) / static_cast<double>(count());
  covariance_ += size_step * (pause - mean_pause_);
}

double PauseHistory::cost_at(Nanos now) const {
  const double patience = intervals_until_overdue * interval_.mean();
  const auto waited = static_cast<double>(now - last_end_);
  return waited > patience ? cost() * patience / waited : cost();
}

bool PauseHistory::shrinking_should_help() const { return covariance_ >= 0; }

}  // namespace gcsim
