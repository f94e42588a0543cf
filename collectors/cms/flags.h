#pragma once

#include <array>
#include <cstdint>

#include "sim/jvm/flag.h"

namespace gcsim::flags {

inline constexpr Flag UseConcMarkSweepGC{.name = "UseConcMarkSweepGC",
                                         .status = {ok, deprecated("9.0"), unknown, unknown},
                                         .instead = "-XX:+UseG1GC or -XX:+UseZGC",
                                         .help = "Mark and sweep the old generation while the program runs."};
inline constexpr Flag CMSYoungGenPerWorker{
    .name = "CMSYoungGenPerWorker",
    .type = FlagType::size,
    .initial = 64 * MB,
    .status = until_11,
    .range = always(between(1, unlimited)),
    .category = "pd product",
    .help = "Unless its size is given, the young generation gets at most 1.3 times this for each GC thread."};

// When a cycle starts

inline constexpr Flag CMSInitiatingOccupancyFraction{
    .name = "CMSInitiatingOccupancyFraction",
    .type = FlagType::intx,
    .initial = -1,
    .status = until_11,
    .range = between(INT64_MIN, 100),
    .instead = "-XX:InitiatingHeapOccupancyPercent with G1",
    .help = "A cycle starts when the old generation is fuller than this percentage. Unless given, 92."};
inline constexpr Flag CMSTriggerRatio{
    .name = "CMSTriggerRatio",
    .type = FlagType::uintx,
    .initial = 80,
    .status = until_11,
    .range = always(percent),
    .help = "Without CMSInitiatingOccupancyFraction, a cycle starts when this percentage of MinHeapFreeRatio is used."};
inline constexpr Flag UseCMSInitiatingOccupancyOnly{.name = "UseCMSInitiatingOccupancyOnly",
                                                    .status = until_11,
                                                    .instead = "-XX:-G1UseAdaptiveIHOP with G1",
                                                    .help = "Never start a cycle on a forecast."};
inline constexpr Flag CMSBootstrapOccupancy{
    .name = "CMSBootstrapOccupancy",
    .type = FlagType::uintx,
    .initial = 50,
    .status = until_11,
    .range = always(percent),
    .help = "Until there are statistics for a forecast, a cycle starts at this percentage."};
inline constexpr Flag CMSIncrementalSafetyFactor{.name = "CMSIncrementalSafetyFactor",
                                                 .type = FlagType::uintx,
                                                 .initial = 10,
                                                 .status = until_11,
                                                 .range = percent,
                                                 .help = "The percentage of free space that the forecast leaves out."};
inline constexpr Flag CMSTriggerInterval{.name = "CMSTriggerInterval",
                                         .type = FlagType::intx,
                                         .initial = -1,
                                         .status = until_11,
                                         .range = between(-1, INT64_MAX),
                                         .category = "manageable",
                                         .help = "A cycle starts this many milliseconds after the last. -1 is off."};
inline constexpr Flag CMSWaitDuration{
    .name = "CMSWaitDuration",
    .type = FlagType::intx,
    .initial = 2000,
    .status = until_11,
    .category = "manageable",
    .help = "The idle CMS thread looks after each collection, and otherwise after this many milliseconds."};
inline constexpr Flag ExplicitGCInvokesConcurrentAndUnloadsClasses{
    .name = "ExplicitGCInvokesConcurrentAndUnloadsClasses",
    .status = only_8,
    .instead = "-XX:+ExplicitGCInvokesConcurrent",
    .help = "System.gc() starts a concurrent cycle that unloads classes."};

// Incremental mode

inline constexpr Flag CMSIncrementalMode{
    .name = "CMSIncrementalMode",
    .status = {warns("Using incremental CMS is deprecated and will likely be removed in a future release"), unknown,
               unknown, unknown},
    .help = "Run cycle after cycle, but only for a share of the time between two scavenges."};
inline constexpr Flag CMSIncrementalPacing{.name = "CMSIncrementalPacing",
                                           .initial = true,
                                           .status = only_8,
                                           .help = "Adapt that share, so that each cycle finishes in time."};
inline constexpr Flag CMSIncrementalDutyCycle{.name = "CMSIncrementalDutyCycle",
                                              .type = FlagType::uintx,
                                              .initial = 10,
                                              .status = only_8,
                                              .help = "The first share of incremental mode, in percent."};
inline constexpr Flag CMSIncrementalDutyCycleMin{.name = "CMSIncrementalDutyCycleMin",
                                                 .type = FlagType::uintx,
                                                 .status = only_8,
                                                 .help = "The least share that pacing chooses, in percent."};

// Precleaning

inline constexpr Flag CMSPrecleaningEnabled{.name = "CMSPrecleaningEnabled",
                                            .initial = true,
                                            .status = until_11,
                                            .help = "Rescan changed objects before the remark pause, to shorten it."};
inline constexpr Flag CMSScheduleRemarkEdenSizeThreshold{
    .name = "CMSScheduleRemarkEdenSizeThreshold",
    .type = FlagType::size,
    .initial = 2 * MB,
    .status = until_11,
    .help = "With more than this in eden, abortable precleaning waits for a better moment to remark."};
inline constexpr Flag CMSScheduleRemarkEdenPenetration{
    .name = "CMSScheduleRemarkEdenPenetration",
    .type = FlagType::uintx,
    .initial = 50,
    .status = until_11,
    .range = always(percent),
    .help = "Abortable precleaning ends when eden is fuller than this percentage."};
inline constexpr Flag CMSMaxAbortablePrecleanTime{.name = "CMSMaxAbortablePrecleanTime",
                                                  .type = FlagType::intx,
                                                  .initial = 5000,
                                                  .status = until_11,
                                                  .range = between(0, INT64_MAX),
                                                  .help = "Abortable precleaning ends after this many milliseconds."};
inline constexpr Flag CMSMaxAbortablePrecleanLoops{
    .name = "CMSMaxAbortablePrecleanLoops",
    .type = FlagType::uintx,
    .status = until_11,
    .help = "Abortable precleaning ends after this many passes. 0 is no limit."};
inline constexpr Flag CMSAbortablePrecleanMinWorkPerIteration{
    .name = "CMSAbortablePrecleanMinWorkPerIteration",
    .type = FlagType::uintx,
    .initial = 100,
    .status = until_11,
    .help = "Abortable precleaning sleeps after a pass that found fewer dirty cards than this."};
inline constexpr Flag CMSAbortablePrecleanWaitMillis{.name = "CMSAbortablePrecleanWaitMillis",
                                                     .type = FlagType::intx,
                                                     .initial = 100,
                                                     .status = until_11,
                                                     .range = between(0, INT64_MAX),
                                                     .category = "manageable",
                                                     .help = "How long abortable precleaning sleeps between passes."};

// The pauses

inline constexpr Flag CMSConcurrentMTEnabled{.name = "CMSConcurrentMTEnabled",
                                             .initial = true,
                                             .status = until_11,
                                             .help = "Mark with ConcGCThreads threads rather than one."};
inline constexpr Flag CMSParallelInitialMarkEnabled{.name = "CMSParallelInitialMarkEnabled",
                                                    .initial = true,
                                                    .status = until_11,
                                                    .help = "Use several threads in the initial mark."};
inline constexpr Flag CMSParallelRemarkEnabled{.name = "CMSParallelRemarkEnabled",
                                               .initial = true,
                                               .status = until_11,
                                               .help = "Use several threads in the remark."};
inline constexpr Flag CMSScavengeBeforeRemark{
    .name = "CMSScavengeBeforeRemark",
    .status = until_11,
    .help = "Collect the young generation in the remark pause, so that its dead objects are no roots."};
inline constexpr Flag CMSClassUnloadingEnabled{.name = "CMSClassUnloadingEnabled",
                                               .initial = true,
                                               .status = until_11,
                                               .help = "A concurrent cycle unloads classes."};
inline constexpr Flag UseCMSCompactAtFullCollection{
    .name = "UseCMSCompactAtFullCollection",
    .initial = true,
    .status = {warns("UseCMSCompactAtFullCollection is deprecated and will likely be removed in a future release."),
               unknown, unknown, unknown},
    .help = "A full collection compacts. Otherwise it only marks and sweeps."};
inline constexpr Flag CMSFullGCsBeforeCompaction{
    .name = "CMSFullGCsBeforeCompaction",
    .type = FlagType::uintx,
    .status = {warns("CMSFullGCsBeforeCompaction is deprecated and will likely be removed in a future release."),
               unknown, unknown, unknown},
    .help = "This many full collections after a concurrent cycle only mark and sweep, where that may do."};

inline constexpr std::array cms{&CMSYoungGenPerWorker,
                                &CMSInitiatingOccupancyFraction,
                                &CMSTriggerRatio,
                                &UseCMSInitiatingOccupancyOnly,
                                &CMSBootstrapOccupancy,
                                &CMSIncrementalSafetyFactor,
                                &CMSTriggerInterval,
                                &CMSWaitDuration,
                                &ExplicitGCInvokesConcurrentAndUnloadsClasses,
                                &CMSIncrementalMode,
                                &CMSIncrementalPacing,
                                &CMSIncrementalDutyCycle,
                                &CMSIncrementalDutyCycleMin,
                                &CMSPrecleaningEnabled,
                                &CMSScheduleRemarkEdenSizeThreshold,
                                &CMSScheduleRemarkEdenPenetration,
                                &CMSMaxAbortablePrecleanTime,
                                &CMSMaxAbortablePrecleanLoops,
                                &CMSAbortablePrecleanMinWorkPerIteration,
                                &CMSAbortablePrecleanWaitMillis,
                                &CMSConcurrentMTEnabled,
                                &CMSParallelInitialMarkEnabled,
                                &CMSParallelRemarkEnabled,
                                &CMSScavengeBeforeRemark,
                                &CMSClassUnloadingEnabled,
                                &UseCMSCompactAtFullCollection,
                                &CMSFullGCsBeforeCompaction};

}  // namespace gcsim::flags
