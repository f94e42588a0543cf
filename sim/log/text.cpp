#include "sim/log/text.h"

#include <fmt/core.h>

#include <chrono>
#include <cstdlib>

namespace gcsim::text {
namespace {

constexpr std::int64_t millis_per_minute = 60'000;

std::int64_t local_millis(StartTime start, Nanos uptime) {
  return start.epoch_millis + start.zone_minutes * millis_per_minute + uptime / millisecond;
}

}  // namespace

std::string fixed(Nanos time, Nanos unit, int decimals) {
  for (int i = 0; i < decimals && unit > 1; ++i) unit /= 10;
  std::string digits = std::to_string((std::abs(time) + unit / 2) / unit);
  const auto places = static_cast<std::size_t>(decimals);
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  if (places > 0) digits.insert(digits.size() - places, 1, '.');
  return time < 0 ? '-' + digits : digits;
}

std::string change(const Usage& before, const Usage& after) {
  return fmt::format("{}K->{}K({}K)", before.used / KB, after.used / KB, after.capacity / KB);
}

std::string change_in_mb(const Usage& before, const Usage& after) {
  return fmt::format("{}M->{}M({}M)", before.used / MB, after.used / MB, after.capacity / MB);
}

std::string change_with_capacities(const Usage& before, const Usage& after) {
  return fmt::format("{}K({}K)->{}K({}K)", before.used / KB, before.capacity / KB, after.used / KB,
                     after.capacity / KB);
}

std::string metaspace_change(const MetaspaceUsage& before, const MetaspaceUsage& after) {
  return fmt::format("[Metaspace: {}]", change({before.total().used}, {after.total().used, after.total().reserved}));
}

std::string exact_size(Bytes size) {
  if (size >= GB && size % GB == 0) return fmt::format("{}G", size / GB);
  if (size >= MB && size % MB == 0) return fmt::format("{}M", size / MB);
  if (size >= KB && size % KB == 0) return fmt::format("{}K", size / KB);
  return fmt::format("{}B", size);
}

std::string date_to_the_second(StartTime start, Nanos uptime, char before_time, char in_time) {
  const std::chrono::sys_time<std::chrono::milliseconds> moment{std::chrono::milliseconds{local_millis(start, uptime)}};
  const auto midnight = std::chrono::floor<std::chrono::days>(moment);
  const std::chrono::year_month_day day{midnight};
  const std::chrono::hh_mm_ss time{moment - midnight};
  return fmt::format("{:04}-{:02}-{:02}{}{:02}{}{:02}{}{:02}", int{day.year()}, unsigned{day.month()},
                     unsigned{day.day()}, before_time, time.hours().count(), in_time, time.minutes().count(), in_time,
                     time.seconds().count());
}

std::string date(StartTime start, Nanos uptime) {
  const int zone = std::abs(start.zone_minutes);
  return fmt::format("{}.{:03}{}{:02}{:02}", date_to_the_second(start, uptime, 'T', ':'),
                     (local_millis(start, uptime) % 1000 + 1000) % 1000, start.zone_minutes < 0 ? '-' : '+', zone / 60,
                     zone % 60);
}

}  // namespace gcsim::text
