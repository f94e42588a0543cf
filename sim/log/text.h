#pragma once

#include <cstdint>
#include <string>

#include "sim/heap/usage.h"
#include "sim/jvm/config.h"

/// The fragments that HotSpot's logs are made of.
namespace gcsim::text {

/// `time` in multiples of `unit`, rounded. Much faster than formatting a `double`.
std::string fixed(Nanos time, Nanos unit, int decimals);
/// "0.0033475"
inline std::string seconds(Nanos time) { return fixed(time, second, 7); }
/// "3.480"
inline std::string millis(Nanos time, int decimals = 3) { return fixed(time, millisecond, decimals); }

/// "6815K->255K(9216K)"
std::string change(const Usage& before, const Usage& after);
/// "6M->6M(19M)"
std::string change_in_mb(const Usage& before, const Usage& after);
/// "6964K(9216K)->449K(9216K)"
std::string change_with_capacities(const Usage& before, const Usage& after);
/// "[Metaspace: 2726K->2726K(1056768K)]"
std::string metaspace_change(const MetaspaceUsage& before, const MetaspaceUsage& after);
/// In the largest unit that divides it: "20M", "512K".
std::string exact_size(Bytes size);

/// "2024-01-01T00:00:00.035+0000"
std::string date(StartTime start, Nanos uptime);
/// "2024-01-01 00:00:00", with the given separators.
std::string date_to_the_second(StartTime start, Nanos uptime, char before_time, char in_time);

}  // namespace gcsim::text
