#pragma once

#include <array>

#include "sim/jvm/flag.h"

/// The flags that collectors share. Odd defaults are HotSpot's 32-bit sizes scaled by 1.3.
namespace gcsim::flags {

// The size of the heap

inline constexpr Flag InitialHeapSize{.name = "InitialHeapSize",
                                      .type = FlagType::size,
                                      .help = "The heap at start-up (-Xms). 0 leaves it to InitialRAMPercentage."};
inline constexpr Flag MaxHeapSize{.name = "MaxHeapSize",
                                  .type = FlagType::size,
                                  .initial = 130862280,
                                  .help = "The largest heap (-Xmx). Unless given, it follows MaxRAMPercentage."};
inline constexpr Flag MinHeapSize{.name = "MinHeapSize",
                                  .type = FlagType::size,
                                  .status = from_17,
                                  .help = "The heap never shrinks below this (-Xms)."};
inline constexpr Flag MaxRAM{.name = "MaxRAM",
                             .type = FlagType::uint64,
                             .initial = 128 * GB,
                             .category = "pd product",
                             .help = "The memory that default heap sizes are a share of. Unless given, 8 GB."};
inline constexpr Flag MaxRAMPercentage{.name = "MaxRAMPercentage",
                                       .type = FlagType::real,
                                       .initial = 25.0,
                                       .range = percent,
                                       .help = "The default largest heap, as a share of memory."};
inline constexpr Flag MinRAMPercentage{.name = "MinRAMPercentage",
                                       .type = FlagType::real,
                                       .initial = 50.0,
                                       .range = percent,
                                       .help = "The default largest heap on a machine with little memory."};
inline constexpr Flag InitialRAMPercentage{.name = "InitialRAMPercentage",
                                           .type = FlagType::real,
                                           .initial = 1.5625,
                                           .range = percent,
                                           .help = "The default heap at start-up, as a share of memory."};
inline constexpr Flag MaxRAMFraction{.name = "MaxRAMFraction",
                                     .type = FlagType::uintx,
                                     .initial = 4,
                                     .status = {ok, deprecated("10.0"), deprecated("10.0"), deprecated("10.0")},
                                     .range = always(between(1, unlimited)),
                                     .instead = "-XX:MaxRAMPercentage",
                                     .help = "MaxRAMPercentage as a divisor."};
inline constexpr Flag MinRAMFraction{.name = "MinRAMFraction",
                                     .type = FlagType::uintx,
                                     .initial = 2,
                                     .status = {ok, deprecated("10.0"), deprecated("10.0"), deprecated("10.0")},
                                     .range = always(between(1, unlimited)),
                                     .instead = "-XX:MinRAMPercentage",
                                     .help = "MinRAMPercentage as a divisor."};
inline constexpr Flag InitialRAMFraction{.name = "InitialRAMFraction",
                                         .type = FlagType::uintx,
                                         .initial = 64,
                                         .status = {ok, deprecated("10.0"), deprecated("10.0"), deprecated("10.0")},
                                         .range = always(between(1, unlimited)),
                                         .instead = "-XX:InitialRAMPercentage",
                                         .help = "InitialRAMPercentage as a divisor."};
inline constexpr Flag MinHeapFreeRatio{
    .name = "MinHeapFreeRatio",
    .type = FlagType::uintx,
    .initial = 40,
    .range = percent,
    .category = "manageable",
    .help = "The heap grows when a collection leaves less than this percentage free."};
inline constexpr Flag MaxHeapFreeRatio{
    .name = "MaxHeapFreeRatio",
    .type = FlagType::uintx,
    .initial = 70,
    .range = percent,
    .category = "manageable",
    .help = "The heap shrinks when a collection leaves more than this percentage free."};
inline constexpr Flag MinHeapDeltaBytes{.name = "MinHeapDeltaBytes",
                                        .type = FlagType::size,
                                        .initial = 170392,
                                        .help = "The smallest step by which the heap grows or shrinks."};
inline constexpr Flag ShrinkHeapInSteps{.name = "ShrinkHeapInSteps",
                                        .initial = true,
                                        .status = from_11,
                                        .help = "Shrink over several full collections rather than at once."};
inline constexpr Flag AlwaysPreTouch{.name = "AlwaysPreTouch",
                                     .help = "Touch each page of the heap when it is committed, not at its first use."};

// Generations

inline constexpr Flag NewSize{
    .name = "NewSize", .type = FlagType::size, .initial = 1363144, .help = "The young generation at start-up (-Xmn)."};
inline constexpr Flag MaxNewSize{
    .name = "MaxNewSize", .type = FlagType::size, .initial = unlimited, .help = "The largest young generation (-Xmn)."};
inline constexpr Flag OldSize{
    .name = "OldSize", .type = FlagType::size, .initial = 5452592, .help = "The old generation at start-up."};
inline constexpr Flag NewRatio{.name = "NewRatio",
                               .type = FlagType::uintx,
                               .initial = 2,
                               .range = between(0, unlimited - 1),
                               .help = "The old generation's size divided by the young generation's."};
inline constexpr Flag SurvivorRatio{.name = "SurvivorRatio",
                                    .type = FlagType::uintx,
                                    .initial = 8,
                                    .range = between(1, unlimited - 2),
                                    .help = "Eden's size divided by one survivor space's."};
inline constexpr Flag TargetSurvivorRatio{
    .name = "TargetSurvivorRatio",
    .type = FlagType::uintx,
    .initial = 50,
    .range = always(percent),
    .help = "The tenuring threshold drops when survivors fill more than this percentage of their space."};
inline constexpr Flag MaxTenuringThreshold{
    .name = "MaxTenuringThreshold",
    .type = FlagType::uintx,
    .initial = 15,
    .range = {always(between(0, 15)), between(0, 16), between(0, 16), between(0, 16)},
    .help = "The age at which an object is promoted at the latest."};
inline constexpr Flag InitialTenuringThreshold{
    .name = "InitialTenuringThreshold",
    .type = FlagType::uintx,
    .initial = 7,
    .range = between(0, 16),
    .help = "The first tenuring threshold of a collector that adapts it to costs."};
inline constexpr Flag AlwaysTenure{.name = "AlwaysTenure", .help = "Promote every survivor at its first collection."};
inline constexpr Flag NeverTenure{.name = "NeverTenure", .help = "Promote only what does not fit in a survivor space."};
inline constexpr Flag PretenureSizeThreshold{
    .name = "PretenureSizeThreshold",
    .type = FlagType::size,
    .help = "Objects of this size or more that no TLAB serves go straight to the old generation. 0 is off."};
inline constexpr Flag MarkSweepDeadRatio{
    .name = "MarkSweepDeadRatio",
    .type = FlagType::uintx,
    .initial = 5,
    .range = always(percent),
    .help = "The percentage of the old generation that a compaction may leave dead rather than move what follows."};
inline constexpr Flag MarkSweepAlwaysCompactCount{.name = "MarkSweepAlwaysCompactCount",
                                                  .type = FlagType::uint32,
                                                  .initial = 4,
                                                  .range = always(between(1, UINT32_MAX)),
                                                  .help = "Every so many compactions leave nothing dead."};
inline constexpr Flag YoungPLABSize{.name = "YoungPLABSize",
                                    .type = FlagType::size,
                                    .initial = 4096,
                                    .help = "The words that a GC thread takes at a time for survivors."};
inline constexpr Flag OldPLABSize{.name = "OldPLABSize",
                                  .type = FlagType::size,
                                  .initial = 1024,
                                  .help = "The words that a GC thread takes at a time for promoted objects."};

// Metaspace

inline constexpr Flag MetaspaceSize{.name = "MetaspaceSize",
                                    .type = FlagType::size,
                                    .initial = {21810376, 21810376, 21 * MB, 21 * MB},
                                    .category = {"pd product", "pd product", "product", "product"},
                                    .help = "Class metadata first causes a collection at this size."};
inline constexpr Flag MaxMetaspaceSize{
    .name = "MaxMetaspaceSize", .type = FlagType::size, .initial = unlimited, .help = "The limit on class metadata."};
inline constexpr Flag MinMetaspaceFreeRatio{
    .name = "MinMetaspaceFreeRatio",
    .type = FlagType::uintx,
    .initial = 40,
    .range = between(0, 99),
    .help = "The Metaspace threshold rises when a collection leaves less than this percentage free."};
inline constexpr Flag MaxMetaspaceFreeRatio{
    .name = "MaxMetaspaceFreeRatio",
    .type = FlagType::uintx,
    .initial = 70,
    .range = always(percent),
    .help = "The Metaspace threshold falls when a collection leaves more than this percentage free."};
inline constexpr Flag CompressedClassSpaceSize{
    .name = "CompressedClassSpaceSize",
    .type = FlagType::size,
    .initial = GB,
    .range = always(between(MB, 3 * GB)),
    .help = "The part of Metaspace that is reserved for classes under compressed class pointers."};

// Allocation and layout

inline constexpr Flag UseTLAB{.name = "UseTLAB",
                              .initial = true,
                              .category = {"pd product", "pd product", "product", "product"},
                              .help = "Allocate from thread-local buffers."};
inline constexpr Flag TLABSize{
    .name = "TLABSize", .type = FlagType::size, .help = "A thread's first TLAB. 0 derives it from eden's size."};
inline constexpr Flag MinTLABSize{.name = "MinTLABSize",
                                  .type = FlagType::size,
                                  .initial = 2 * KB,
                                  .range = always(between(1, unlimited / 2)),
                                  .help = "The smallest TLAB."};
inline constexpr Flag ResizeTLAB{.name = "ResizeTLAB",
                                 .initial = true,
                                 .category = {"pd product", "pd product", "product", "product"},
                                 .help = "Resize each thread's TLAB after a collection."};
inline constexpr Flag TLABWasteTargetPercent{.name = "TLABWasteTargetPercent",
                                             .type = FlagType::uintx,
                                             .initial = 1,
                                             .range = always(between(1, 100)),
                                             .help = "The percentage of eden that half-used TLABs may waste."};
inline constexpr Flag UseCompressedOops{
    .name = "UseCompressedOops",
    .category = {"lp64_product", "lp64_product", "product lp64_product", "product lp64_product"},
    .help = "References take 4 bytes. Unless given, it is on for heaps under 32 GB."};
inline constexpr Flag UseCompressedClassPointers{
    .name = "UseCompressedClassPointers",
    .initial = {false, false, false, true},
    .category = {"lp64_product", "lp64_product", "product lp64_product", "product lp64_product"},
    .help = "Object headers take 12 bytes rather than 16. Unless given, it is on where it can be."};

// When to collect, and with how many threads

inline constexpr Flag DisableExplicitGC{.name = "DisableExplicitGC", .help = "System.gc() does nothing."};
inline constexpr Flag ExplicitGCInvokesConcurrent{
    .name = "ExplicitGCInvokesConcurrent",
    .help = "System.gc() starts a concurrent cycle instead of a full collection."};
inline constexpr Flag ScavengeBeforeFullGC{
    .name = "ScavengeBeforeFullGC", .initial = true, .help = "Collect the young generation before a full collection."};
inline constexpr Flag SoftRefLRUPolicyMSPerMB{
    .name = "SoftRefLRUPolicyMSPerMB",
    .type = FlagType::intx,
    .initial = 1000,
    .range = between(0, INT64_MAX),
    .help = "An unused soft reference lasts this many milliseconds for each free megabyte."};
inline constexpr Flag MaxGCPauseMillis{
    .name = "MaxGCPauseMillis",
    .type = FlagType::uintx,
    .initial = {unlimited, unlimited - 1, unlimited - 1, unlimited - 1},
    .range = {FlagRange{}, between(1, unlimited - 1), between(1, unlimited - 1), between(1, unlimited - 1)},
    .help = "The pause goal, in milliseconds."};
inline constexpr Flag GCTimeRatio{.name = "GCTimeRatio",
                                  .type = FlagType::uintx,
                                  .initial = 99,
                                  .help = "The throughput goal: the program's time divided by the collector's."};
inline constexpr Flag ParallelGCThreads{
    .name = "ParallelGCThreads",
    .type = FlagType::uint32,
    .help = "The threads that work in a pause. Unless given, one for each CPU up to 8, and 5/8 of the rest."};
inline constexpr Flag ConcGCThreads{
    .name = "ConcGCThreads", .type = FlagType::uint32, .help = "The threads that work while the program runs."};
inline constexpr Flag ActiveProcessorCount{.name = "ActiveProcessorCount",
                                           .type = FlagType::int32,
                                           .initial = -1,
                                           .help = "The number of CPUs. Unless given, 4."};

// The JVM itself

inline constexpr Flag NeverActAsServerClassMachine{
    .name = "NeverActAsServerClassMachine",
    .category = "pd product",
    .help = "Choose the default collector as on a machine with one CPU."};
inline constexpr Flag AlwaysActAsServerClassMachine{
    .name = "AlwaysActAsServerClassMachine", .help = "Choose the default collector as on a machine with several CPUs."};
inline constexpr PerJdk<FlagStatus> of_biased_locking{ok, ok, deprecated("15.0"), unknown};
inline constexpr Flag UseBiasedLocking{
    .name = "UseBiasedLocking",
    .initial = {true, true, false, false},
    .status = of_biased_locking,
    .help = "An instance's header then differs from the plain one, and promotion into free lists must save it there."};
inline constexpr Flag BiasedLockingStartupDelay{.name = "BiasedLockingStartupDelay",
                                                .type = FlagType::intx,
                                                .initial = {4000, 0, 0, 0},
                                                .status = of_biased_locking,
                                                .range = between(0, 2'147'483'640),
                                                .help = "Biased locking begins after so many milliseconds."};
inline constexpr Flag VerifyAfterGC{
    .name = "VerifyAfterGC",
    .status = diagnostic,
    .help = "Trace the heap again after each pause, and stop if the collector has lost an object."};
inline constexpr Flag UnlockExperimentalVMOptions{
    .name = "UnlockExperimentalVMOptions", .status = experimental, .help = "Allow experimental flags."};
inline constexpr Flag UnlockDiagnosticVMOptions{
    .name = "UnlockDiagnosticVMOptions", .status = diagnostic, .help = "Allow diagnostic flags."};
inline constexpr Flag IgnoreUnrecognizedVMOptions{.name = "IgnoreUnrecognizedVMOptions",
                                                  .help = "Skip unknown flags instead of refusing to start."};
inline constexpr Flag PrintCommandLineFlags{.name = "PrintCommandLineFlags",
                                            .help = "Print the flags that were given or that ergonomics set."};
inline constexpr Flag PrintFlagsFinal{.name = "PrintFlagsFinal", .help = "Print the value of each modelled flag."};
inline constexpr Flag PrintFlagsInitial{.name = "PrintFlagsInitial",
                                        .help = "Print the default of each modelled flag, and exit."};

// clang-format off
inline constexpr std::array shared{
    &InitialHeapSize, &MaxHeapSize, &MinHeapSize, &MaxRAM, &MaxRAMPercentage, &MinRAMPercentage,
    &InitialRAMPercentage, &MaxRAMFraction, &MinRAMFraction, &InitialRAMFraction, &MinHeapFreeRatio,
    &MaxHeapFreeRatio, &MinHeapDeltaBytes, &ShrinkHeapInSteps, &AlwaysPreTouch, &NewSize, &MaxNewSize, &OldSize,
    &NewRatio, &SurvivorRatio, &TargetSurvivorRatio, &MaxTenuringThreshold, &InitialTenuringThreshold, &AlwaysTenure,
    &NeverTenure, &PretenureSizeThreshold, &MarkSweepDeadRatio, &MarkSweepAlwaysCompactCount, &YoungPLABSize,
    &OldPLABSize, &MetaspaceSize, &MaxMetaspaceSize, &MinMetaspaceFreeRatio, &MaxMetaspaceFreeRatio,
    &CompressedClassSpaceSize, &UseTLAB, &TLABSize, &MinTLABSize, &ResizeTLAB, &TLABWasteTargetPercent,
    &UseCompressedOops, &UseCompressedClassPointers, &DisableExplicitGC, &ExplicitGCInvokesConcurrent,
    &ScavengeBeforeFullGC, &SoftRefLRUPolicyMSPerMB, &MaxGCPauseMillis, &GCTimeRatio, &ParallelGCThreads,
    &ConcGCThreads, &ActiveProcessorCount, &NeverActAsServerClassMachine, &AlwaysActAsServerClassMachine,
    &UseBiasedLocking, &BiasedLockingStartupDelay, &VerifyAfterGC, &UnlockExperimentalVMOptions,
    &UnlockDiagnosticVMOptions, &IgnoreUnrecognizedVMOptions, &PrintCommandLineFlags, &PrintFlagsFinal, &PrintFlagsInitial};
// clang-format on

}  // namespace gcsim::flags
