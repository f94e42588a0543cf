#include "sim/log/heap_text.h"

#include <iterator>

#include "sim/log/log_profile.h"

namespace gcsim {

// A compressed reference is cheapest to decode if the heap ends below 4G, and next cheapest below 32G. The lowest 2G
// are left to the C heap.
std::uint64_t heap_base(const Config& config) {
  constexpr std::uint64_t lowest = 2 * GB;
  constexpr std::uint64_t mapped_memory = 0x7f00'0000'0000;
  const Bytes size = config.heap.max;
  const LogProfile& profile = log_profiles[config.jdk];
  const std::uint64_t anywhere = align_down(excess(mapped_memory, size), 64 * MB);
  if (!config.compressed_oops) return anywhere;
  if (lowest + size <= 4 * GB) return 4 * GB - size;
  if (profile.class_space_follows_heap && config.compressed_class_pointers && lowest + size <= 31 * GB)
    return 31 * GB - size;
  if (lowest + size <= 32 * GB) return 32 * GB - size;
  return profile.class_space_follows_heap ? anywhere : 64 * GB + 2 * MB;
}

std::string HeapText::address(Address offset) const { return fmt::format("{:#018x}", base_ + offset); }

void HeapText::generation(std::string_view title, int width, const Usage& usage, Address end) {
  line(" {:<{}} total {}K, used {}K [{}, {}, {})", title, width, usage.capacity / KB, usage.used / KB,
       address(usage.bottom), address(end), address(usage.bottom + usage.reserved));
}

void HeapText::metaspace(const MetaspaceUsage& usage) {
  const auto add = [&](std::string_view title, const MetaspaceUsage::Part& part) {
    const bool with_capacity = log_profiles[config.jdk].metaspace_shows_capacity;
    line("{:<17}used {}K, {}committed {}K, reserved {}K", title, part.used / KB,
         with_capacity ? fmt::format("capacity {}K, ", part.capacity / KB) : "", part.committed / KB,
         part.reserved / KB);
  };
  add(" Metaspace", usage.total());
  if (config.compressed_class_pointers) add("  class space", usage.classes);
}

void HeapText::add_line(fmt::string_view format, fmt::format_args values) {
  fmt::vformat_to(std::back_inserter(text_), format, values);
  text_ += '\n';
}

}  // namespace gcsim
