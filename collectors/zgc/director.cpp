#include "collectors/zgc/director.h"

#include <algorithm>
#include <cmath>

#include "collectors/zgc/flags.h"

namespace gcsim::zgc {
namespace {

using namespace figures;

// A normal variable exceeds its mean by this many deviations once in a thousand times.
constexpr double one_in_a_thousand = 3.290527;
constexpr std::uint64_t cycles_to_warm_up = 3;
constexpr double longest_cycle = 10.0 * second;
constexpr double unsteady = 0.15;
constexpr Nanos longest_rest = 300 * second;
// If the program runs at half speed during a cycle, resting this many times as long costs it 1% in all.
constexpr double rest_per_cycle = 49;

double at_worst(const DecayingSeries& times) { return times.mean() + one_in_a_thousand * times.deviation(); }

Nanos interval_of(double seconds) {
  return seconds > 0 ? static_cast<Nanos>(std::min(seconds * second, static_cast<double>(never) / 4)) : never / 2;
}

}  // namespace

Director::Director(Vm& vm, const Settings& settings, const Memory& memory, const AllocationRate& rate)
    : vm_{vm},
      settings_{settings},
      memory_{memory},
      rate_{rate},
      spike_tolerance_{vm.config.flags.real(flags::ZAllocationSpikeTolerance)},
      timer_interval_{interval_of(vm.config.flags.real(flags::ZCollectionInterval))},
      is_proactive_{vm.config.flags.on(flags::ZProactive)} {}

std::optional<Request> Director::decide() {
  const unsigned workers = settings_.concurrent_workers;
  if (follows_a_stall()) return Request{causes::allocation_stall, settings_.most_workers()};
  if (settings_.profile.timer_comes_first && timer_is_due()) return Request{causes::timer, workers};
  if (is_warming_up()) return Request{causes::warmup, workers};
  if (timer_is_due()) return Request{causes::timer, workers};
  if (const auto needed = workers_to_outrun_allocation()) return Request{causes::allocation_rate, *needed};
  if (is_nearly_full()) return Request{causes::high_usage, workers};
  if (can_afford_a_cycle()) return Request{causes::proactive, workers};
  return std::nullopt;
}

bool Director::follows_a_stall() {
  if (!has_stalled_ || !settings_.profile.watches_stalls_and_usage) return false;
  vm_.note("zgc_cycle_after_stall");
  return true;
}

bool Director::timer_is_due() {
  return vm_.notice("zgc_timer", duration("since", vm_.now() - last_end_) >= duration("interval", timer_interval_));
}

// The first cycles come early, to learn how long one takes.
bool Director::is_warming_up() {
  const std::uint64_t share = 10 * (warmup_cycles_ + 1);
  return !is_warm() &&
         vm_.notice("zgc_warmup", bytes("used", memory_.used()) >= bytes("threshold", settings_.soft_max * share / 100),
                    {percent("share", share)});
}

bool Director::is_warm() const { return warmup_cycles_ >= cycles_to_warm_up; }

std::optional<unsigned> Director::workers_to_outrun_allocation() {
  if (warmup_cycles_ == 0) return std::nullopt;
  const bool is_dynamic = settings_.dynamic_workers;
  const double mean = rate_.mean();
  const double deviation = rate_.deviation();
  const double expected = is_dynamic ? std::max(mean, rate_.forecast()) : mean;
  const double worst_rate = expected * spike_tolerance_ + deviation * one_in_a_thousand + 1;
  const double unsteadiness = is_dynamic ? deviation / (mean + 1) : 0;
  const double time_left = static_cast<double>(free()) / worst_rate / (1 + unsteadiness) * second;

  const unsigned workers = is_dynamic ? workers_for(time_left, unsteadiness) : settings_.concurrent_workers;
  // The next chance to start is a tick away.
  const double needed = cycle_time(workers) + tick;
  if (vm_.notice("zgc_allocation_rate", duration("time_left", time_left) <= duration("needed", needed),
                 {bytes("free", free()), bytes("rate", worst_rate), duration("cycle", cycle_time(workers))})) {
    return workers;
  }
  if (is_dynamic && vm_.notice("zgc_more_workers", count("needed", workers) > count("last", last_workers_))) {
    return workers;
  }
  return std::nullopt;
}

double Director::cycle_time(unsigned workers) const { return at_worst(serial_) + at_worst(parallel_) / workers; }

unsigned Director::workers_for(double time_left, double unsteadiness) const {
  if (!is_warm()) return settings_.concurrent_workers;
  const double all = settings_.concurrent_workers;
  const double last = last_workers_;
  const auto to_finish_in = [&](double time) {
    return at_worst(parallel_) / std::max<double>(time - at_worst(serial_), millisecond);
  };
  const auto whole = [&](double workers) { return static_cast<unsigned>(std::clamp(std::ceil(workers), 1.0, all)); };
  const double needed = to_finish_in(std::min(time_left, longest_cycle));
  if (unsteadiness >= unsteady) return whole(std::max({needed, all / 2, last}));
  if (whole(needed) >= last_workers_) return whole(needed);

  // Fewer workers take longer. They must also do for the cycle after this one, with half a worker to spare.
  const double slowdown = cycle_time(whole(needed)) - cycle_time(last_workers_);
  const double next_time_left = time_left + static_cast<double>(vm_.now() - last_end_) - slowdown;
  return std::clamp(whole(to_finish_in(next_time_left) + 0.5), whole(needed), last_workers_);
}

// A slow program never trips the rule above, however little is left.
bool Director::is_nearly_full() {
  return settings_.profile.watches_stalls_and_usage &&
         vm_.notice("zgc_high_usage", bytes("free", free()) <= bytes("least", settings_.soft_max / 20));
}

bool Director::can_afford_a_cycle() {
  return is_proactive_ && is_warm() &&
         vm_.notice("zgc_proactive",
                    duration("since", vm_.now() - last_end_) >= duration("interval", proactive_interval()),
                    {bytes("grown", excess(memory_.used(), used_at_last_end_)),
                     duration("cycle", cycle_time(settings_.concurrent_workers))});
}

Nanos Director::proactive_interval() const {
  const auto affordable = static_cast<Nanos>(rest_per_cycle * cycle_time(settings_.concurrent_workers));
  const bool has_grown = memory_.used() >= used_at_last_end_ + settings_.soft_max / 10;
  return has_grown ? affordable : std::max(affordable, longest_rest);
}

Nanos Director::next_look() const {
  if (!rate_.is_at_rest()) return rate_.next_tick();
  const Nanos rest = is_proactive_ && is_warm() ? std::min(timer_interval_, proactive_interval()) : timer_interval_;
  return rate_.tick_from(last_end_ + rest);
}

void Director::cycle_ended(const Request& cycle, Nanos duration, Nanos in_parallel) {
  const Profile& profile = settings_.profile;
  if (!profile.has_dynamic_workers) in_parallel = duration;
  serial_.add(static_cast<double>(duration - in_parallel));
  parallel_.add(static_cast<double>(in_parallel) * cycle.workers);
  if (profile.every_cycle_warms_up || cycle.cause == causes::warmup) ++warmup_cycles_;
  last_end_ = vm_.now();
  used_at_last_end_ = memory_.used();
  last_workers_ = cycle.workers;
}

}  // namespace gcsim::zgc
