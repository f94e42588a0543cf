#pragma once

#include <array>

#include "sim/jvm/flag.h"

/// JDK 8's logging flags. Later JDKs have `-Xlog`, and keep only the first two.
namespace gcsim::flags {

inline constexpr Flag PrintGC{.name = "PrintGC",
                              .category = {"manageable", "product", "product", "product"},
                              .instead = "-Xlog:gc",
                              .help = "One line for each collection (-verbose:gc)."};
inline constexpr Flag PrintGCDetails{.name = "PrintGCDetails",
                                     .category = {"manageable", "product", "product", "product"},
                                     .instead = "-Xlog:gc*",
                                     .help = "Each generation's sizes, CPU times, and the heap at exit."};
inline constexpr Flag PrintGCTimeStamps{.name = "PrintGCTimeStamps",
                                        .status = only_8,
                                        .category = "manageable",
                                        .instead = "-Xlog:gc*::uptime",
                                        .help = "Begin each collection with the seconds since start-up."};
inline constexpr Flag PrintGCDateStamps{.name = "PrintGCDateStamps",
                                        .status = only_8,
                                        .category = "manageable",
                                        .instead = "-Xlog:gc*::time",
                                        .help = "Begin each collection with the date and time."};
inline constexpr Flag PrintGCCause{.name = "PrintGCCause",
                                   .initial = true,
                                   .status = only_8,
                                   .instead = "-Xlog:gc",
                                   .help = "Name the cause of each collection."};
inline constexpr Flag PrintGCID{.name = "PrintGCID",
                                .status = only_8,
                                .category = "manageable",
                                .instead = "-Xlog:gc",
                                .help = "Number the collections."};
inline constexpr Flag PrintTenuringDistribution{.name = "PrintTenuringDistribution",
                                                .status = only_8,
                                                .instead = "-Xlog:gc+age=trace",
                                                .help = "The tenuring threshold and the bytes of each age."};
inline constexpr Flag PrintHeapAtGC{.name = "PrintHeapAtGC",
                                    .status = only_8,
                                    .category = "product rw",
                                    .instead = "-Xlog:gc+heap=debug",
                                    .help = "The heap before and after each collection."};
inline constexpr Flag PrintReferenceGC{
    .name = "PrintReferenceGC",
    .status = only_8,
    .instead = "-Xlog:gc+ref*=debug",
    .help = "The soft, weak, final and phantom references that each collection found."};
inline constexpr Flag PrintGCApplicationStoppedTime{.name = "PrintGCApplicationStoppedTime",
                                                    .status = only_8,
                                                    .instead = "-Xlog:safepoint",
                                                    .help = "How long each pause stopped the program."};
inline constexpr Flag PrintGCApplicationConcurrentTime{.name = "PrintGCApplicationConcurrentTime",
                                                       .status = only_8,
                                                       .instead = "-Xlog:safepoint",
                                                       .help = "How long the program ran between pauses."};
inline constexpr Flag PrintPromotionFailure{.name = "PrintPromotionFailure",
                                            .status = only_8,
                                            .instead = "-Xlog:gc+promotion=debug",
                                            .help = "The size of the object that could not be promoted."};
inline constexpr Flag UseGCLogFileRotation{.name = "UseGCLogFileRotation",
                                           .status = only_8,
                                           .instead = "-Xlog:gc*:file=gc.log::filecount=5,filesize=20M",
                                           .help = "Rotate the file of -Xloggc."};
inline constexpr Flag NumberOfGCLogFiles{.name = "NumberOfGCLogFiles",
                                         .type = FlagType::uintx,
                                         .status = only_8,
                                         .instead = "-Xlog:gc*:file=gc.log::filecount=5",
                                         .help = "The number of files in the rotation."};
inline constexpr Flag GCLogFileSize{.name = "GCLogFileSize",
                                    .type = FlagType::size,
                                    .initial = 8 * KB,
                                    .status = only_8,
                                    .instead = "-Xlog:gc*:file=gc.log::filesize=20M",
                                    .help = "The size at which a log file is rotated."};

inline constexpr std::array logging{&PrintGC,
                                    &PrintGCDetails,
                                    &PrintGCTimeStamps,
                                    &PrintGCDateStamps,
                                    &PrintGCCause,
                                    &PrintGCID,
                                    &PrintTenuringDistribution,
                                    &PrintHeapAtGC,
                                    &PrintReferenceGC,
                                    &PrintGCApplicationStoppedTime,
                                    &PrintGCApplicationConcurrentTime,
                                    &PrintPromotionFailure,
                                    &UseGCLogFileRotation,
                                    &NumberOfGCLogFiles,
                                    &GCLogFileSize};

}  // namespace gcsim::flags
