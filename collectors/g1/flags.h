#pragma once

#include <array>

#include "collectors/shared/workers.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim::flags {

inline constexpr Flag UseG1GC{.name = "UseG1GC",
                              .help = "Divide the heap into regions, and collect the emptiest within a pause goal."};
inline constexpr Flag G1HeapRegionSize{
    .name = "G1HeapRegionSize",
    .type = FlagType::size,
    .range = {FlagRange{}, between(0, 32 * MB), between(0, 32 * MB), between(0, 512 * MB)},
    .help = "The size of a region. Unless given, the heap gets about 2048 of them."};

// The young generation

inline constexpr Flag G1NewSizePercent{.name = "G1NewSizePercent",
                                       .type = FlagType::uintx,
                                       .initial = 5,
                                       .status = experimental,
                                       .range = always(percent),
                                       .help = "The smallest young generation, as a percentage of the heap."};
inline constexpr Flag G1MaxNewSizePercent{.name = "G1MaxNewSizePercent",
                                          .type = FlagType::uintx,
                                          .initial = 60,
                                          .status = experimental,
                                          .range = always(percent),
                                          .help = "The largest young generation, as a percentage of the heap."};
inline constexpr Flag G1ReservePercent{.name = "G1ReservePercent",
                                       .type = FlagType::uintx,
                                       .initial = 10,
                                       .range = {FlagRange{}, between(0, 50), between(0, 50), between(0, 50)},
                                       .help = "The percentage of the heap that eden leaves free for survivors."};
inline constexpr Flag G1ConfidencePercent{.name = "G1ConfidencePercent",
                                          .type = FlagType::uintx,
                                          .initial = 50,
                                          .range = {FlagRange{}, percent, percent, percent},
                                          .help = "The margin on each prediction, in percent of its deviation."};
inline constexpr Flag GCPauseIntervalMillis{
    .name = "GCPauseIntervalMillis",
    .type = FlagType::uintx,
    .help = "The pauses in any span this long should total at most the goal. Unless given, the goal plus 1."};
inline constexpr Flag GCLockerEdenExpansionPercent{.name = "GCLockerEdenExpansionPercent",
                                                   .type = FlagType::uintx,
                                                   .initial = 5,
                                                   .range = percent,
                                                   .help = "How far eden may overrun while the GC locker is held."};
inline constexpr Flag G1RSetUpdatingPauseTimePercent{
    .name = "G1RSetUpdatingPauseTimePercent",
    .type = FlagType::intx,
    .initial = 10,
    .range = percent,
    .help = "The share of the pause goal for dirty cards. Background threads refine the rest."};
inline constexpr Flag G1EagerReclaimHumongousObjects{
    .name = "G1EagerReclaimHumongousObjects",
    .initial = true,
    .status = {experimental, experimental, experimental, unknown},
    .help = "Every young pause frees the humongous primitive arrays that nothing refers to."};
inline constexpr Flag G1UsePreventiveGC{.name = "G1UsePreventiveGC",
                                        .initial = {false, false, true, false},
                                        .status = {unknown, unknown, diagnostic, ignored("21.0")},
                                        .help = "Pause early when the survivors might not fit in the free regions."};

// Marking

inline constexpr Flag InitiatingHeapOccupancyPercent{
    .name = "InitiatingHeapOccupancyPercent",
    .type = FlagType::uintx,
    .initial = 45,
    .range = always(percent),
    .help = "Marking starts when old and humongous regions pass this percentage of the heap."};
inline constexpr Flag G1UseAdaptiveIHOP{.name = "G1UseAdaptiveIHOP",
                                        .initial = {false, true, true, true},
                                        .status = from_11,
                                        .help = "Learn how late marking can start and still finish in time."};
inline constexpr Flag G1AdaptiveIHOPNumInitialSamples{.name = "G1AdaptiveIHOPNumInitialSamples",
                                                      .type = FlagType::size,
                                                      .initial = 3,
                                                      .status = {unknown, experimental, experimental, experimental},
                                                      .range = between(1, INT64_MAX),
                                                      .help = "The cycles to watch before that threshold is used."};
inline constexpr Flag ClassUnloadingWithConcurrentMark{.name = "ClassUnloadingWithConcurrentMark",
                                                       .initial = true,
                                                       .help = "Unload dead classes at the end of a marking cycle."};
inline constexpr Flag G1PeriodicGCInterval{.name = "G1PeriodicGCInterval",
                                           .type = FlagType::uintx,
                                           .status = from_17,
                                           .category = "manageable",
                                           .help = "Collect after this many milliseconds without a pause. 0 never."};
inline constexpr Flag G1PeriodicGCInvokesConcurrent{.name = "G1PeriodicGCInvokesConcurrent",
                                                    .initial = true,
                                                    .status = from_17,
                                                    .help = "That collection is a marking cycle, not a full one."};

// Mixed pauses

inline constexpr Flag G1MixedGCLiveThresholdPercent{.name = "G1MixedGCLiveThresholdPercent",
                                                    .type = FlagType::uintx,
                                                    .initial = 85,
                                                    .status = experimental,
                                                    .range = percent,
                                                    .help = "Mixed pauses leave old regions with this much alive."};
inline constexpr Flag G1HeapWastePercent{.name = "G1HeapWastePercent",
                                         .type = FlagType::uintx,
                                         .initial = 5,
                                         .range = percent,
                                         .help = "Garbage up to this percentage of the heap is not worth a pause."};
inline constexpr Flag G1MixedGCCountTarget{.name = "G1MixedGCCountTarget",
                                           .type = FlagType::uintx,
                                           .initial = 8,
                                           .help = "The most mixed pauses that should follow one marking cycle."};
inline constexpr Flag G1OldCSetRegionThresholdPercent{
    .name = "G1OldCSetRegionThresholdPercent",
    .type = FlagType::uintx,
    .initial = 10,
    .status = experimental,
    .range = percent,
    .help = "The most old regions in one mixed pause, as a percentage of the heap."};

// The size of the heap

inline constexpr Flag G1ExpandByPercentOfAvailable{
    .name = "G1ExpandByPercentOfAvailable",
    .type = FlagType::intx,
    .initial = 20,
    .status = experimental,
    .range = percent,
    .help = "When pauses take too much time, the heap grows by this percentage of what it still can."};

inline constexpr std::array of_g1{&G1HeapRegionSize,
                                  &G1NewSizePercent,
                                  &G1MaxNewSizePercent,
                                  &G1ReservePercent,
                                  &G1ConfidencePercent,
                                  &GCPauseIntervalMillis,
                                  &GCLockerEdenExpansionPercent,
                                  &G1RSetUpdatingPauseTimePercent,
                                  &G1EagerReclaimHumongousObjects,
                                  &G1UsePreventiveGC,
                                  &InitiatingHeapOccupancyPercent,
                                  &G1UseAdaptiveIHOP,
                                  &G1AdaptiveIHOPNumInitialSamples,
                                  &ClassUnloadingWithConcurrentMark,
                                  &G1PeriodicGCInterval,
                                  &G1PeriodicGCInvokesConcurrent,
                                  &G1MixedGCLiveThresholdPercent,
                                  &G1HeapWastePercent,
                                  &G1MixedGCCountTarget,
                                  &G1OldCSetRegionThresholdPercent,
                                  &G1ExpandByPercentOfAvailable,
                                  &UseDynamicNumberOfGCThreads};

}  // namespace gcsim::flags
