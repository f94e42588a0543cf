#include "sim/log/metaspace_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

using Part = MetaspaceUsage::Part;

struct Wording {
  bool is_elastic = true;
  bool has_archive = true;
  bool has_reclaim_policy = false;
};
constexpr PerJdk<Wording> wordings{{}, {.is_elastic = false, .has_archive = false}, {.has_reclaim_policy = true}, {}};

constexpr Bytes commit_granule = 64 * KB;
constexpr Bytes node_size = 64 * MB;
constexpr Bytes boot_loader_chunk = 4 * MB;
constexpr Bytes padding_chunks = 4 * KB;
constexpr Bytes chunk_header = 64;
constexpr Bytes usual_chunk = 64 * KB;
constexpr Bytes usual_class_chunk = 20 * KB;

std::string scaled(Bytes size, int width = 0) {
  if (size < KB) return fmt::format("{:{}} bytes", size, std::max(width - 3, 1));
  const Bytes unit = size >= GB ? GB : size >= MB ? MB : KB;
  const char letter = unit == GB ? 'G' : unit == MB ? 'M' : 'K';
  return fmt::format("{:{}.2f} {}B", static_cast<double>(size) / static_cast<double>(unit), std::max(width, 1), letter);
}

std::string with_share(Bytes size, Bytes whole, int width) {
  const double percent = 100 * static_cast<double>(size) / static_cast<double>(std::max<Bytes>(whole, 1));
  const std::string share = size > 0 && percent < 1        ? " <1"
                            : size < whole && percent > 99 ? ">99"
                                                           : fmt::format("{:3.0f}", percent);
  return fmt::format("{} ({}%)", scaled(size, width), share);
}

bool has_class_space(const MetaspaceUsage& usage) { return usage.classes.reserved > 0; }

// Without a class space, each table has one row and no labels.
std::string usage_table(const MetaspaceUsage& usage, const Wording& wording) {
  const int width = has_class_space(usage) ? 9 : 8;
  const auto row = [&](const Part& part, Bytes overhead) {
    if (wording.is_elastic) return fmt::format("{} used.\n", scaled(part.used, width));
    return fmt::format("{} capacity,{} used,{} free+waste,{} overhead. \n", scaled(part.capacity, width),
                       with_share(part.used, part.capacity, 9),
                       with_share(excess(part.capacity, part.used + overhead), part.capacity, 9),
                       with_share(overhead, part.capacity, 9));
  };
  const Bytes non_class = usage.non_class.capacity / usual_chunk * chunk_header;
  const Bytes classes = usage.classes.capacity / usual_class_chunk * chunk_header;
  if (!has_class_space(usage)) return row(usage.non_class, non_class);
  return fmt::format("  Non-class: {}      Class: {}       Both: {}", row(usage.non_class, non_class),
                     row(usage.classes, classes), row(usage.total(), non_class + classes));
}

std::string virtual_space(const MetaspaceUsage& usage, const Wording& wording) {
  const auto row = [&](const Part& part, const std::string& end) {
    return fmt::format("{} reserved, {} committed{}\n", scaled(part.reserved, 10),
                       with_share(part.committed, part.reserved, 10), wording.is_elastic ? end : " ");
  };
  const std::string non_class =
      row(usage.non_class, fmt::format(",  {} nodes.", divide_up(usage.non_class.reserved, node_size)));
  if (!has_class_space(usage)) return non_class;
  return fmt::format("  Non-class space:  {}      Class space:  {}             Both:  {}", non_class,
                     row(usage.classes, ",  1 nodes."), row(usage.total(), ". "));
}

// An elastic Metaspace also counts what is left of the root chunks that it has begun, committed or not.
std::string free_chunks(const MetaspaceUsage& usage, const Wording& wording) {
  const auto free_in = [&](const Part& part, Bytes set_aside) {
    if (!wording.is_elastic) return std::max(excess(part.committed, part.capacity), padding_chunks);
    return align_up(part.capacity + set_aside, root_chunk) - part.capacity - set_aside;
  };
  const Bytes non_class = free_in(usage.non_class, boot_loader_chunk);
  if (!has_class_space(usage)) return scaled(non_class) + '\n';
  const Bytes classes = free_in(usage.classes, 0);
  return fmt::format("   Non-Class:  {}\n       Class:  {}\n        Both:  {}\n", scaled(non_class), scaled(classes),
                     scaled(non_class + classes));
}

std::string settings(const Config& config, const MetaspaceUsage& usage, const Wording& wording) {
  const Bytes most = config.flags.number(flags::MaxMetaspaceSize);
  std::string text = fmt::format(
      "MaxMetaspaceSize: {}\n{}\nInitial GC threshold: {}\nCurrent GC threshold: {}\nCDS: "
      "{}\n",
      config.flags.given(flags::MaxMetaspaceSize) ? scaled(most) : "unlimited",
      has_class_space(usage) ? "CompressedClassSpaceSize: " + scaled(usage.classes.reserved) : "No class space",
      scaled(std::min(config.flags.number(flags::MetaspaceSize), most)), scaled(usage.high_water_mark),
      wording.has_archive && has_class_space(usage) ? "on" : "off");
  if (!wording.is_elastic) return text;

  const auto with_policy = [&](std::string_view lines) { return wording.has_reclaim_policy ? lines : ""; };
  return text + fmt::format(
                    "{} - commit_granule_bytes: {}.\n - commit_granule_words: {}.\n"
                    " - virtual_space_node_default_size: {}.\n - enlarge_chunks_in_place: 1.\n"
                    "{} - use_allocation_guard: 0.\n{}",
                    with_policy("MetaspaceReclaimPolicy: balanced\n"), commit_granule, commit_granule / word_size,
                    node_size / word_size,
                    with_policy(" - new_chunks_are_fully_committed: 0.\n - uncommit_free_chunks: 1.\n"),
                    with_policy(" - handle_deallocations: 1.\n"));
}

// Single chunks are not simulated. These are estimates from what is in use, as if nothing had ever been freed.
std::string statistics(const Metaspace& metaspace) {
  const MetaspaceUsage usage = metaspace.usage();
  std::uint64_t loaders = 0;
  metaspace.for_each_loader([&](ObjectId) { ++loaders; });
  const std::uint64_t granules = usage.total().committed / commit_granule;
  const std::uint64_t chunks = 2 * granules + 6 * loaders;
  return fmt::format(
      "Internal statistics:\n\nnum_allocs_failed_limit: 1.\nnum_arena_births: {0}.\nnum_arena_deaths: 0.\n"
      "num_vsnodes_births: {1}.\nnum_vsnodes_deaths: 0.\nnum_space_committed: {2}.\nnum_space_uncommitted: 0.\n"
      "num_chunks_returned_to_freelist: 1.\nnum_chunks_taken_from_freelist: {3}.\nnum_chunk_merges: 1.\n"
      "num_chunk_splits: {3}.\nnum_chunks_enlarged: {3}.\nnum_inconsistent_stats: 0.\n",
      2 * (loaders + 3), divide_up(usage.non_class.reserved, node_size) + 1, granules, chunks);
}

}  // namespace

std::string metaspace_report(const Config& config, const Metaspace& metaspace, Bytes request) {
  const Wording& wording = wordings[config.jdk];
  const MetaspaceUsage usage = metaspace.usage();
  return fmt::format(
      "Metaspace ({}) allocation failed for size {}\n\nUsage:\n{}\nVirtual space:\n{}\nChunk freelists:\n{}\n{}\n{}",
      metaspace.class_space_is_full() ? "class" : "data", request / word_size, usage_table(usage, wording),
      virtual_space(usage, wording), free_chunks(usage, wording), settings(config, usage, wording),
      wording.is_elastic ? "\n" + statistics(metaspace) + "\n" : "");
}

}  // namespace gcsim
