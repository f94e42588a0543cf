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
constexpr Bytes root_chunk = 16 * MB;
constexpr Bytes node_size = 64 * MB;
constexpr Bytes boot_loader_chunk = 4 * MB;
constexpr Bytes padding_chunks = 4 * KB;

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

std::string usage_row(std::string_view name, const Part& part, const Wording& wording) {
  if (wording.is_elastic) return fmt::format("{:>11}: {} used.\n", name, scaled(part.used, 9));
  // A chunk of 64K has a header of 64 bytes.
  const Bytes overhead = part.capacity / KB;
  return fmt::format("{:>11}: {} capacity,{} used,{} free+waste,{} overhead. \n", name, scaled(part.capacity, 9),
                     with_share(part.used, part.capacity, 9),
                     with_share(excess(part.capacity, part.used + overhead), part.capacity, 9),
                     with_share(overhead, part.capacity, 9));
}

std::string space_row(std::string_view name, const Part& part, std::string_view end) {
  return fmt::format("{:>17}:  {} reserved, {} committed{}\n", name, scaled(part.reserved, 10),
                     with_share(part.committed, part.reserved, 10), end);
}

std::string virtual_space(const MetaspaceUsage& usage, const Wording& wording) {
  const auto nodes = [&](std::uint64_t count) { return wording.is_elastic ? fmt::format(",  {} nodes.", count) : " "; };
  return "Virtual space:\n" +
         space_row("Non-class space", usage.non_class, nodes(divide_up(usage.non_class.reserved, node_size))) +
         space_row("Class space", usage.classes, nodes(1)) +
         space_row("Both", usage.total(), wording.is_elastic ? ". " : " ");
}

// An elastic Metaspace also counts what is left of the root chunks that it has begun, committed or not.
std::string free_chunks(const MetaspaceUsage& usage, const Wording& wording) {
  const auto free_in = [&](const Part& part, Bytes set_aside) {
    if (!wording.is_elastic) return std::max(excess(part.committed, part.capacity), padding_chunks);
    return align_up(part.capacity + set_aside, root_chunk) - part.capacity - set_aside;
  };
  const Bytes non_class = free_in(usage.non_class, boot_loader_chunk);
  const Bytes classes = free_in(usage.classes, 0);
  return fmt::format("Chunk freelists:\n   Non-Class:  {}\n       Class:  {}\n        Both:  {}\n", scaled(non_class),
                     scaled(classes), scaled(non_class + classes));
}

std::string settings(const Config& config, const MetaspaceUsage& usage, const Wording& wording) {
  const Bytes most = config.flags.number(flags::MaxMetaspaceSize);
  std::string text = fmt::format(
      "MaxMetaspaceSize: {}\nCompressedClassSpaceSize: {}\nInitial GC threshold: {}\nCurrent GC threshold: {}\nCDS: "
      "{}\n",
      config.flags.given(flags::MaxMetaspaceSize) ? scaled(most) : "unlimited", scaled(usage.classes.reserved),
      scaled(std::min(config.flags.number(flags::MetaspaceSize), most)), scaled(usage.high_water_mark),
      wording.has_archive ? "on" : "off");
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
  return fmt::format("Metaspace ({}) allocation failed for size {}\n\nUsage:\n{}{}{}\n{}\n{}\n{}\n{}",
                     metaspace.class_space_is_full() ? "class" : "data", request / word_size,
                     usage_row("Non-class", usage.non_class, wording), usage_row("Class", usage.classes, wording),
                     usage_row("Both", usage.total(), wording), virtual_space(usage, wording),
                     free_chunks(usage, wording), settings(config, usage, wording),
                     wording.is_elastic ? "\n" + statistics(metaspace) + "\n" : "");
}

}  // namespace gcsim
