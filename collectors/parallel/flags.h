#pragma once

#include <array>

#include "collectors/shared/workers.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim::flags {

inline constexpr Flag UseParallelGC{.name = "UseParallelGC",
                                    .help = "Collect both generations with several threads, for throughput."};
inline constexpr Flag UseParallelOldGC{.name = "UseParallelOldGC",
                                       .status = until_11,
                                       .instead = "-XX:+UseParallelGC",
                                       .help = "Parallel compacts with several threads. Off, it uses Serial Old."};

// The adaptive size policy

inline constexpr Flag UseAdaptiveSizePolicy{
    .name = "UseAdaptiveSizePolicy", .initial = true, .help = "Parallel resizes its spaces to meet its goals."};
inline constexpr Flag UseAdaptiveSizePolicyWithSystemGC{.name = "UseAdaptiveSizePolicyWithSystemGC",
                                                        .help = "Parallel learns from System.gc() too."};
inline constexpr Flag UsePSAdaptiveSurvivorSizePolicy{
    .name = "UsePSAdaptiveSurvivorSizePolicy",
    .initial = true,
    .help = "Parallel adapts the survivor spaces and the tenuring threshold."};
inline constexpr Flag UseAdaptiveSizePolicyFootprintGoal{.name = "UseAdaptiveSizePolicyFootprintGoal",
                                                         .initial = true,
                                                         .help = "Parallel shrinks the heap while it meets its goals."};
inline constexpr Flag MaxGCMinorPauseMillis{
    .name = "MaxGCMinorPauseMillis",
    .type = FlagType::uintx,
    .initial = unlimited,
    .status = {warns(
                   "Using MaxGCMinorPauseMillis as minor pause goal is deprecatedand will likely be removed in future "
                   "release"),
               deprecated("8.0"), deprecated("8.0"), deprecated("8.0")},
    .instead = "-XX:MaxGCPauseMillis",
    .help = "Parallel's goal for young pauses alone, in milliseconds."};
inline constexpr Flag InitialSurvivorRatio{.name = "InitialSurvivorRatio",
                                           .type = FlagType::uintx,
                                           .initial = 8,
                                           .help = "Parallel's young size divided by one survivor space's, at first."};
inline constexpr Flag MinSurvivorRatio{.name = "MinSurvivorRatio",
                                       .type = FlagType::uintx,
                                       .initial = 3,
                                       .range = between(3, unlimited),
                                       .help = "The same ratio when Parallel's survivor spaces are at their largest."};
inline constexpr Flag AdaptiveSizePolicyWeight{.name = "AdaptiveSizePolicyWeight",
                                               .type = FlagType::uintx,
                                               .initial = 10,
                                               .range = always(percent),
                                               .help = "The newest sample's weight in Parallel's means of sizes."};
inline constexpr Flag AdaptiveTimeWeight{.name = "AdaptiveTimeWeight",
                                         .type = FlagType::uintx,
                                         .initial = 25,
                                         .range = always(percent),
                                         .help = "The newest sample's weight in Parallel's means of times."};
inline constexpr Flag YoungGenerationSizeIncrement{.name = "YoungGenerationSizeIncrement",
                                                   .type = FlagType::uintx,
                                                   .initial = 20,
                                                   .range = always(percent),
                                                   .help = "The percentage by which Parallel grows eden."};
inline constexpr Flag YoungGenerationSizeSupplement{
    .name = "YoungGenerationSizeSupplement",
    .type = FlagType::uintx,
    .initial = 80,
    .range = always(percent),
    .help = "A further percentage for eden, which fades after start-up."};
inline constexpr Flag TenuredGenerationSizeIncrement{
    .name = "TenuredGenerationSizeIncrement",
    .type = FlagType::uintx,
    .initial = 20,
    .range = always(percent),
    .help = "The percentage by which Parallel grows the old generation's free room."};
inline constexpr Flag TenuredGenerationSizeSupplement{
    .name = "TenuredGenerationSizeSupplement",
    .type = FlagType::uintx,
    .initial = 80,
    .range = always(percent),
    .help = "A further percentage for that room, which fades after start-up."};
inline constexpr Flag AdaptiveSizeDecrementScaleFactor{
    .name = "AdaptiveSizeDecrementScaleFactor",
    .type = FlagType::uintx,
    .initial = 4,
    .range = always(between(1, unlimited)),
    .help = "Parallel's step of growth divided by that of shrinking."};

inline constexpr Flag PrintAdaptiveSizePolicy{.name = "PrintAdaptiveSizePolicy",
                                              .status = only_8,
                                              .instead = "-Xlog:gc+ergo*=debug",
                                              .help = "The figures behind each of Parallel's choices of size."};

// The overhead limit

inline constexpr Flag UseGCOverheadLimit{.name = "UseGCOverheadLimit",
                                         .initial = true,
                                         .help = "Parallel throws OutOfMemoryError rather than collect all the time."};
inline constexpr Flag GCTimeLimit{.name = "GCTimeLimit",
                                  .type = FlagType::uintx,
                                  .initial = 98,
                                  .range = always(percent),
                                  .help = "The overhead limit needs more than this percentage of time in collections."};
inline constexpr Flag GCHeapFreeLimit{.name = "GCHeapFreeLimit",
                                      .type = FlagType::uintx,
                                      .initial = 2,
                                      .range = always(percent),
                                      .help = "The overhead limit needs less than this percentage of the heap free."};

// Parallel Old

inline constexpr Flag UseMaximumCompactionOnSystemGC{.name = "UseMaximumCompactionOnSystemGC",
                                                     .initial = true,
                                                     .help = "Parallel Old leaves nothing dead after System.gc()."};
inline constexpr Flag HeapFirstMaximumCompactionCount{
    .name = "HeapFirstMaximumCompactionCount",
    .type = FlagType::uintx,
    .initial = 3,
    .help = "This full collection of Parallel Old leaves nothing dead."};
inline constexpr Flag HeapMaximumCompactionInterval{
    .name = "HeapMaximumCompactionInterval",
    .type = FlagType::uintx,
    .initial = 20,
    .help = "Parallel Old leaves dead objects in at most this many full collections in a row."};

inline constexpr std::array parallel{&UseAdaptiveSizePolicy,
                                     &UseAdaptiveSizePolicyWithSystemGC,
                                     &UsePSAdaptiveSurvivorSizePolicy,
                                     &UseAdaptiveSizePolicyFootprintGoal,
                                     &MaxGCMinorPauseMillis,
                                     &InitialSurvivorRatio,
                                     &MinSurvivorRatio,
                                     &AdaptiveSizePolicyWeight,
                                     &AdaptiveTimeWeight,
                                     &YoungGenerationSizeIncrement,
                                     &YoungGenerationSizeSupplement,
                                     &TenuredGenerationSizeIncrement,
                                     &TenuredGenerationSizeSupplement,
                                     &AdaptiveSizeDecrementScaleFactor,
                                     &PrintAdaptiveSizePolicy,
                                     &UseDynamicNumberOfGCThreads,
                                     &UseGCOverheadLimit,
                                     &GCTimeLimit,
                                     &GCHeapFreeLimit,
                                     &UseMaximumCompactionOnSystemGC,
                                     &HeapFirstMaximumCompactionCount,
                                     &HeapMaximumCompactionInterval};

}  // namespace gcsim::flags
