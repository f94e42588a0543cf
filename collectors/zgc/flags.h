#pragma once

#include <array>

#include "collectors/shared/workers.h"
#include "sim/jvm/flag.h"

namespace gcsim::flags {

inline constexpr Flag UseZGC{.name = "UseZGC",
                             .status = {unknown, experimental, ok, ok},
                             .help = "Mark and move objects while the program runs."};
inline constexpr Flag SoftMaxHeapSize{.name = "SoftMaxHeapSize",
                                      .type = FlagType::size,
                                      .status = from_17,
                                      .category = "manageable",
                                      .help = "The size that ZGC tries to stay below. Unless given, -Xmx."};
inline constexpr Flag ZAllocationSpikeTolerance{
    .name = "ZAllocationSpikeTolerance",
    .type = FlagType::real,
    .initial = 2.0,
    .status = from_11,
    .help = "By what factor ZGC expects that the allocation rate may rise. With dynamic workers, 1 unless given."};
inline constexpr Flag ZCollectionInterval{.name = "ZCollectionInterval",
                                          .type = FlagType::real,
                                          .status = from_11,
                                          .help = "Start a cycle this many seconds after the last one; 0 for never."};
inline constexpr Flag ZFragmentationLimit{.name = "ZFragmentationLimit",
                                          .type = FlagType::real,
                                          .initial = 25.0,
                                          .status = from_11,
                                          .range = {FlagRange{}, FlagRange{}, FlagRange{}, between(0.0, 100.0)},
                                          .help = "The percentage of garbage above which a page may be relocated."};
inline constexpr Flag ZProactive{.name = "ZProactive",
                                 .initial = true,
                                 .status = {unknown, diagnostic, ok, ok},
                                 .help = "Collect early while cycles take under 2% of the time."};
inline constexpr Flag ZStallOnOutOfMemory{.name = "ZStallOnOutOfMemory",
                                          .initial = true,
                                          .status = {unknown, ok, unknown, unknown},
                                          .help = "Wait for a cycle when the heap is full, instead of failing."};
inline constexpr Flag ZStatisticsInterval{.name = "ZStatisticsInterval",
                                          .type = FlagType::uint32,
                                          .initial = 10,
                                          .status = {unknown, ok, diagnostic, diagnostic},
                                          .range = between(1, UINT32_MAX),
                                          .help = "The seconds between the tables of gc+stats."};
inline constexpr Flag ZUncommit{
    .name = "ZUncommit", .initial = true, .status = from_17, .help = "Give idle memory back, down to -Xms."};
inline constexpr Flag ZUncommitDelay{.name = "ZUncommitDelay",
                                     .type = FlagType::uintx,
                                     .initial = 300,
                                     .status = from_17,
                                     .help = "The seconds that memory must be idle before it is given back."};

inline constexpr std::array zgc_flags{
    &SoftMaxHeapSize, &ZAllocationSpikeTolerance,  &ZCollectionInterval, &ZFragmentationLimit,
    &ZProactive,      &ZStallOnOutOfMemory,        &ZStatisticsInterval, &ZUncommit,
    &ZUncommitDelay,  &UseDynamicNumberOfGCThreads};

}  // namespace gcsim::flags
