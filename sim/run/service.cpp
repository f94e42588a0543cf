#include "sim/run/service.h"

#include <algorithm>
#include <bit>

namespace gcsim {
namespace {

/// Not a whole number, or every collection would come at the same point of a slice.
constexpr double slices_per_eden = 31.618;
constexpr Nanos shortest_slice = microsecond;
constexpr Nanos first_slice = 100 * microsecond;
constexpr Nanos longest_slice = 60 * second;
/// Garbage comes in smaller helpings, so that a collector that samples the allocation rate sees an even one.
constexpr Nanos usual_tick = 20 * millisecond;
constexpr Nanos most_ticks_per_slice = 16;
/// Requests queue during a pause, but clients give up after this long.
constexpr Nanos longest_backlog = second;
/// From this many slices on, a lifetime needs no rounding to whole ones.
constexpr Nanos slices_of_a_long_life = 8;
constexpr Bytes largest_cohort_member = 256 * KB;

/// Objects that die within about 3% of their lifetime share one root.
Nanos rounded_death(Nanos birth, Nanos lifetime) {
  if (lifetime == never) return never;
  const auto grain = static_cast<Nanos>(std::bit_floor(static_cast<std::uint64_t>(lifetime / 32 + 1)));
  return (birth + lifetime + grain / 2) / grain * grain;
}

}  // namespace

RootIndex Mortals::spare_root() {
  if (spare_.empty()) return mutator_.add_roots(1);
  const RootIndex root = spare_.back();
  spare_.pop_back();
  return root;
}

RootIndex Mortals::chain(Nanos death) {
  const auto [entry, fresh] = chains_.try_emplace(death);
  if (fresh) entry->second = spare_root();
  return entry->second;
}

RootIndex Mortals::single(Nanos death) { return singles_.emplace(death, spare_root())->second; }

Nanos Mortals::next_death() const {
  return std::min(chains_.empty() ? never : chains_.begin()->first, singles_.empty() ? never : singles_.begin()->first);
}

void Mortals::expire(Nanos ahead) {
  const auto release = [&](auto& roots) {
    for (; !roots.empty() && roots.begin()->first <= mutator_.vm().now() + ahead; roots.erase(roots.begin())) {
      mutator_.set_root(roots.begin()->second, null);
      spare_.push_back(roots.begin()->second);
    }
  };
  release(chains_);
  release(singles_);
}

ServicePhase::ServicePhase(const step::Rate& rate, Mutator& mutator, Mortals& mortals, Random& lengths)
    : rate_{rate},
      mutator_{mutator},
      mortals_{mortals},
      lengths_{lengths},
      one_by_one_{rate.length.high > largest_cohort_member},
      mean_size_{mutator.layout().primitive_array(1, (rate.length.low + rate.length.high) / 2, 0).size},
      start_{mutator.poll()},
      end_{rate.duration == never ? never : start_ + rate.duration},
      served_{start_},
      slice_end_{start_},
      allocated_before_slice_{mutator.allocated()},
      kept_(rate.lifetimes.size()) {}

double ServicePhase::rate_at(Nanos time) const {
  const double progress = static_cast<double>(time - start_) / static_cast<double>(rate_.duration);
  return ((1 - progress) * static_cast<double>(rate_.first_rate) + progress * static_cast<double>(rate_.last_rate)) /
         second;
}

Nanos ServicePhase::choose_slice() {
  const Vm& vm = mutator_.vm();
  const Bytes supply = vm.collector->tlab_supply().capacity;
  const auto eden = static_cast<double>(supply > 0 ? supply : vm.config.heap.initial / 4);
  const Nanos longest = std::min({slice_ == 0 ? first_slice : 2 * slice_, longest_slice, end_ - served_});
  // Other threads fill eden too.
  const auto by_all =
      static_cast<double>(mutator_.allocated() - std::exchange(allocated_before_slice_, mutator_.allocated()));
  const double rate =
      std::max({rate_at(served_), rate_at(served_ + longest), slice_ == 0 ? 0 : by_all / static_cast<double>(slice_)});
  const double fitting = std::max<double>(eden / slices_per_eden / rate, shortest_slice);
  return static_cast<Nanos>(std::min(fitting, static_cast<double>(longest)));
}

void ServicePhase::begin_slice() {
  slice_ = choose_slice();
  slice_end_ = served_ + slice_;
  tick_ = static_cast<Nanos>(divide_up(slice_, std::clamp<Nanos>(slice_ / usual_tick, 1, most_ticks_per_slice)));
  const Nanos birth = served_ + (mutator_.vm().now() - served_) / slice_ * slice_;
  const double bytes = rate_at(served_ + slice_ / 2) * static_cast<double>(slice_);
  garbage_rate_ = 0;
  // The last slice's objects die halfway, so a collection in between finds too much alive as often as too little.
  divide(bytes / 2, birth + 1);
  mortals_.expire(1);
  divide(bytes / 2, birth + 1);
}

// A trickle of long-lived objects is saved up, or a leak of hours would be a record for every slice.
double ServicePhase::smallest_lump() const {
  const Vm& vm = mutator_.vm();
  return static_cast<double>(std::min(vm.config.heap.initial / 8192, vm.collector->tlab_supply().capacity / 256));
}

void ServicePhase::divide(double bytes, Nanos birth) {
  const auto span = static_cast<double>(slice_);
  for (std::size_t i = 0; i < kept_.size(); ++i) {
    const auto [lifetime, share, site] = rate_.lifetimes[i];
    auto& [earlier, later] = kept_[i];
    const Nanos slices = lifetime / slice_;
    if (slices >= slices_of_a_long_life) {
      later += bytes * share;
      if (later >= smallest_lump() || slice_end_ >= end_) keep(later, rounded_death(birth - tick_ / 2, lifetime), site);
      continue;
    }
    // A life of 2.3 slices is one of 3 for 30% of the bytes and one of 2 for the rest, which keeps as much alive.
    const double longer_lived = bytes * share * static_cast<double>(lifetime % slice_) / span;
    keep(later += longer_lived, birth + (slices + 1) * slice_, site);
    if (slices > 0) keep(earlier += bytes * share - longer_lived, birth + slices * slice_, site);
    if (slices == 0) garbage_rate_ += (bytes * share - longer_lived) / span;
  }
}

Shape ServicePhase::draw_shape(SiteId site) {
  const auto [low, high] = rate_.length;
  return mutator_.layout().primitive_array(1, low + lengths_.below(high - low + 1), site);
}

void ServicePhase::keep(Debt& debt, Nanos death, SiteId site) {
  // In Java, each object also takes a slot in whatever holds it.
  const auto unit = static_cast<double>(mean_size_ + mutator_.layout().reference);
  auto count = static_cast<std::uint64_t>(debt / unit);
  debt -= static_cast<double>(count) * unit;
  if (one_by_one_) {
    for (; count > 0; --count) {
      const ObjectId object = mutator_.allocate(draw_shape(site));
      mutator_.set_root(mortals_.single(death), object);
    }
  } else if (count > 0) {
    count += count * mutator_.layout().reference / mean_size_;
    mutator_.allocate_cohort({mean_size_, 0, Kind::primitive_array, site}, count, mortals_.chain(death));
  }
}

void ServicePhase::discard(Debt& debt) {
  const SiteId site = rate_.garbage_site;
  auto count = static_cast<std::uint64_t>(debt / static_cast<double>(mean_size_));
  debt -= static_cast<double>(count * mean_size_);
  if (!one_by_one_) return mutator_.allocate_garbage({mean_size_, 0, Kind::primitive_array, site}, count);
  for (; count > 0; --count) mutator_.allocate_garbage(draw_shape(site));
}

Nanos ServicePhase::serve() {
  if (served_ >= slice_end_) {
    served_ = std::max(served_, mutator_.vm().now() - longest_backlog);
    if (finished()) return served_;
    begin_slice();
  }
  const Nanos span = std::min(tick_, slice_end_ - served_);
  discard(garbage_ += garbage_rate_ * static_cast<double>(span));
  return served_ += span;
}

}  // namespace gcsim
