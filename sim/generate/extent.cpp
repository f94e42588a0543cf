#include "sim/generate/extent.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/log/text.h"

namespace gcsim {
namespace {

std::string rounded_size(Bytes size) {
  if (size < KB) return fmt::format("{} bytes", size);
  const auto [unit, letter] = size >= GB ? std::pair{GB, 'G'} : size >= MB ? std::pair{MB, 'M'} : std::pair{KB, 'K'};
  return fmt::format("{:.1f}{}", static_cast<double>(size) / static_cast<double>(unit), letter);
}

}  // namespace

double Extent::share_of(const Extent& goal) const {
  const auto share = [](auto part, auto whole) { return static_cast<double>(part) / static_cast<double>(whole); };
  return std::min(1.0,
                  std::max({share(size, goal.size), share(collections, goal.collections), share(time, goal.time)}));
}

Extent Extent::after(const Extent& done) const {
  const auto rest = [](std::uint64_t goal, std::uint64_t part) {
    return goal == unlimited ? goal : std::max<std::uint64_t>(excess(goal, part), 1);
  };
  return {rest(size, done.size), rest(collections, done.collections),
          time == never ? never : std::max<Nanos>(time - done.time, 1)};
}

Extent Extent::half() const { return after({size / 2, collections / 2, time / 2}); }

std::string Extent::spelled() const {
  std::vector<std::string> parts;
  if (size != unlimited) parts.push_back(rounded_size(size) + " of log");
  if (collections != unlimited)
    parts.push_back(fmt::format("{} collection{}", collections, collections == 1 ? "" : "s"));
  if (time != never) parts.push_back(text::fixed(time, second, 3) + " s");
  return fmt::format("{}", fmt::join(parts, ", "));
}

void Odometer::on(const RunEnded& /*end*/) {
  end_ = moment_->clock.now();
  moment_ = nullptr;
}

void Odometer::on(const PauseBegan& began) {
  if (began.pause.depth == 0) count(began.pause.id, began.pause.kind == PauseKind::marking);
}

void Odometer::on(const PhaseBegan& began) {
  if (!began.phase.concurrent) return;
  count(began.phase.id, false);
  if (began.phase.id == latest_) ++open_phases_;
}

void Odometer::on(const PhaseEnded& ended) {
  if (ended.phase.concurrent && ended.phase.id == latest_) --open_phases_;
}

void Odometer::on(const Detail& detail) {
  if (awaits_cycle_end_ && detail.type().ends_with("cycle_ended")) awaits_cycle_end_ = false;
}

void Odometer::count(GcId id, bool marks) {
  if (latest_ && id <= *latest_) return;
  latest_ = id;
  open_phases_ = 0;
  awaits_cycle_end_ = marks;
  ++collections_;
}

}  // namespace gcsim
