#include "sim/run/runtime_profile.h"

#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

constexpr ChunkPool::Rules non_class_of_8{.at_start = {2448 * KB, 4100 * KB, 4352 * KB, 8 * MB},
                                          .reserve_step = 2 * MB,
                                          .chunk_header = 40,
                                          .counts_header_as_used = true};
constexpr ChunkPool::Rules classes_of_8{.at_start = {282 * KB, 386 * KB, 512 * KB},
                                        .chunks = {2 * KB, 2 * KB, 2 * KB, 2 * KB, 32 * KB},
                                        .chunk_header = 40,
                                        .counts_header_as_used = true};

constexpr ChunkPool::Rules as_on_11(ChunkPool::Rules rules, Bytes used) {
  rules.at_start.used = used;
  rules.chunk_header = 64;
  rules.counts_header_as_used = false;
  rules.chunks_merge = true;
  return rules;
}

constexpr ChunkPool::Rules elastic_non_class(Bytes used) {
  return {.at_start = {used, 128 * KB, 192 * KB, 64 * MB},
          .chunks = {4 * KB, 4 * KB, 4 * KB, 8 * KB, 16 * KB},
          .reserve_step = 64 * MB,
          .is_elastic = true};
}
constexpr ChunkPool::Rules elastic_classes{
    .at_start = {4 * KB, 64 * KB, 128 * KB}, .chunks = {2 * KB, 2 * KB, 4 * KB, 8 * KB, 16 * KB}, .is_elastic = true};

constexpr Bytes byte_buffer = 8 * KB + 16;
constexpr Bytes char_buffer = 16 * KB + 16;

constexpr PerJdk<RuntimeProfile> runtime_profiles{
    {.startup = {.without_archive = {31 * millisecond, 359 * KB, 261'384, 1},
                 .softly_live = 11'488,
                 .unused_table_entries = 1488,
                 .in_tiny_objects = 8976,
                 .depth_ends = {69'128, 100'336, 151'816, 196'400, 215'800, 243'600, 248'000, 249'900},
                 .large_arrays = {{{120 * KB, 142'504, byte_buffer},
                                   {130 * KB, 154'272, char_buffer},
                                   {154 * KB, 178'320, char_buffer},
                                   {146 * KB, 217'816, byte_buffer},
                                   {194 * KB, 234'968, byte_buffer}}}},
     .first_use = {{544, 3000}, {3016, 648}, {168, 272}, {248, 896}, {3616, 16000}, {15360, 12120}, {2192, 7448}},
     .kept_for_system_gc = 344,
     .allocated_as_main_ends = 112,
     .allocated_at_exit = 512,
     .allocated_for_uncaught_error = 3600,
     .tlab_end_reserve = 16,
     .clears_phantom_references = false,
     .jcmd_cause = causes::system_gc,
     .last_metaspace_cause = causes::last_ditch,
     .non_class_metaspace = non_class_of_8,
     .class_metaspace = classes_of_8,
     .class_blocks = {3, 18, 3, 0, 3, 6, 11, 0, 0, 63}},
    {.startup = {.without_archive = {39 * millisecond, 596 * KB, 502'256, 2},
                 .softly_live = 680,
                 .in_tiny_objects = 14'352,
                 .depth_ends = {81'416, 140'872, 251'216, 361'424, 408'920, 453'432, 474'560, 502'000},
                 .large_arrays = {{{55 * KB, 234'408, byte_buffer},
                                   {322 * KB, 242'808, byte_buffer},
                                   {79 * KB, 273'360, char_buffer},
                                   {104 * KB, 344'432, char_buffer},
                                   {71 * KB, 421'560, byte_buffer},
                                   {96 * KB, 445'128, byte_buffer}}}},
     .first_use = {{232, 1928}, {3272, 360}, {168, 128}, {1584, 640}, {2192, 10928}, {4952, 9040}, {1624, 5824}},
     .kept_for_system_gc = 248,
     .allocated_as_main_ends = 112,
     .allocated_at_exit = 512,
     .allocated_for_uncaught_error = 4608,
     .tlab_end_reserve = 576,
     .clears_phantom_references = true,
     .jcmd_cause = causes::diagnostic_command,
     .last_metaspace_cause = causes::metadata_clear_soft,
     .non_class_metaspace = as_on_11(non_class_of_8, 3153 * KB),
     .class_metaspace = as_on_11(classes_of_8, 298 * KB),
     .class_blocks = {3, 17, 3, 3, 3, 6, 11, 0, 0, 65}},
    {.startup = {.without_archive = {27 * millisecond, 532 * KB, 459'856, 2},
                 .with_archive = {20 * millisecond, 110 * KB, 90 * KB, 1},
                 .archived = 948 * KB,
                 .softly_live = 0,
                 .depth_ends = {86'680, 144'712, 247'912, 336'456, 376'800, 417'144, 437'040, 459'800},
                 .large_arrays = {{{78 * KB, 230'608, byte_buffer},
                                   {343 * KB, 239'088, byte_buffer},
                                   {101 * KB, 264'032, char_buffer},
                                   {126 * KB, 319'736, char_buffer},
                                   {93 * KB, 388'904, byte_buffer},
                                   {118 * KB, 408'616, byte_buffer}}}},
     .first_use = {{152, 1992}, {2888, 352}, {104, 168}, {1744, 664}, {3152, 9856}, {4424, 8416}, {1824, 5224}},
     .kept_for_system_gc = 216,
     .allocated_as_main_ends = 0,
     .allocated_at_exit = 512,
     .allocated_for_uncaught_error = 4416,
     .tlab_end_reserve = 576,
     .clears_phantom_references = true,
     .jcmd_cause = causes::diagnostic_command,
     .last_metaspace_cause = causes::metadata_clear_soft,
     .non_class_metaspace = elastic_non_class(118 * KB),
     .class_metaspace = elastic_classes,
     .class_blocks = {2, 17, 3, 2, 2, 6, 11, 0, 0, 65},
     .metaspace_for_first_loader = 64 * KB},
    {.startup = {.without_archive = {21 * millisecond, 560 * KB, 470 * KB, 3},
                 .with_archive = {21 * millisecond, 75 * KB, 67'352, 3},
                 .archived = 1'099'512,
                 .archived_garbage = 6824,
                 .softly_live = 224,
                 .depth_ends = {1'000, 13'952, 20'208, 57'096, 63'224, 66'472, 66'944, 67'300},
                 .large_arrays = {{{22 * KB, 21'696, char_buffer}, {39 * KB, 39'752, char_buffer}}}},
     .first_use = {{384, 1368}, {2000, 344}, {640, 144}, {472, 608}, {2848, 8112}, {3320, 7344}, {18984, 10824}},
     .kept_for_system_gc = 56,
     .allocated_as_main_ends = 0,
     .allocated_at_exit = 256,
     .allocated_for_uncaught_error = 2544,
     .tlab_end_reserve = 576,
     .clears_phantom_references = true,
     .jcmd_cause = causes::diagnostic_command,
     .last_metaspace_cause = causes::metadata_clear_soft,
     .non_class_metaspace = elastic_non_class(68 * KB),
     .class_metaspace = elastic_classes,
     .class_blocks = {2, 17, 3, 0, 2, 7, 11, 2, 2, 65},
     .metaspace_for_first_loader = 64 * KB},
};

// MaxMetaspaceSize lowers the flag on every JDK, but JDK 8 has made its reservation by then.
constexpr PerJdk<bool> reserves_class_space_before_limiting_it{true, false, false, false};

constexpr PerJdk<bool> tlab_takes_any_remainder{true, false, false, false};

}  // namespace

const RuntimeProfile& runtime_profile(Jdk jdk) { return runtime_profiles[jdk]; }

Tlabs::Rules tlab_rules(const Config& config) {
  const FlagValues& values = config.flags;
  // Without TLABs, a run of small objects still gets its room in one piece, which must waste nothing.
  if (!values.on(flags::UseTLAB)) return {.min_size = 0, .end_reserve = 0};
  const std::uint64_t waste_percent = std::max<std::uint64_t>(values.number(flags::TLABWasteTargetPercent), 1);
  return {.resize = values.on(flags::ResizeTLAB),
          .fixed_size = values.number(flags::TLABSize),
          .min_size = align_up(values.number(flags::MinTLABSize), word_size),
          .end_reserve = runtime_profile(config.jdk).tlab_end_reserve,
          .refills = static_cast<unsigned>(std::max<std::uint64_t>(100 / (2 * waste_percent), 2)),
          .takes_any_remainder = tlab_takes_any_remainder[config.jdk]};
}

Metaspace::Rules metaspace_rules(const Config& config) {
  const RuntimeProfile& profile = runtime_profile(config.jdk);
  Metaspace::Rules rules{.non_class = profile.non_class_metaspace,
                         .classes = profile.class_metaspace,
                         .blocks = profile.class_blocks,
                         .for_first_loader = profile.metaspace_for_first_loader,
                         .has_class_space = config.compressed_class_pointers,
                         .initial_mark = config.flags.number(flags::MetaspaceSize),
                         .max = config.flags.number(flags::MaxMetaspaceSize),
                         .min_free_percent = config.flags.number(flags::MinMetaspaceFreeRatio),
                         .max_free_percent = config.flags.number(flags::MaxMetaspaceFreeRatio)};
  const Flag& class_space = flags::CompressedClassSpaceSize;
  const bool keeps_default = reserves_class_space_before_limiting_it[config.jdk] && !config.flags.given(class_space);
  rules.classes.at_start.reserved =
      keeps_default ? class_space.initial[config.jdk].bits : config.flags.number(class_space);
  rules.classes.most_committed = config.flags.number(class_space);
  if (!rules.has_class_space) rules.non_class.at_start.used += rules.classes.at_start.used;
  return rules;
}

}  // namespace gcsim
