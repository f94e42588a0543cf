#include "sim/jvm/ergonomics.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/base/errors.h"
#include "sim/jvm/checks.h"
#include "sim/jvm/dialect.h"
#include "sim/jvm/profile.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

using namespace flags;

constexpr Bytes heap_grain = 2 * MB;
constexpr Bytes compressed_oops_reach = 32 * GB - heap_grain;
constexpr Bytes lowest_heap_address = 2 * GB;

bool is_on(const FlagValues& values, const Flag* flag) { return flag && values.on(*flag); }

std::vector<const CollectorChoice*> selected_collectors(const Config& config, const FlagTable& table) {
  std::vector<const CollectorChoice*> selected;
  std::vector<const Flag*> partners;
  for (const CollectorChoice* choice : table.collectors()) {
    const bool by_flag = is_on(config.flags, choice->selected_by) || is_on(config.flags, choice->also_selected_by);
    if (!by_flag && choice->name != config.collector) continue;
    selected.push_back(choice);
    partners.push_back(choice->combines_with);
  }
  std::erase_if(selected, [&](const CollectorChoice* choice) {
    return choice->selected_by && lists(partners, choice->selected_by->name);
  });
  return selected;
}

JvmRefusal conflict(const Config& config, const std::vector<const CollectorChoice*>& selected) {
  const std::string hint =
      fmt::format("The flags choose both {} and {}: keep one.", selected[0]->name, selected[1]->name);
  if (dialects[config.jdk].checks_every_range) {
    return JvmRefusal::at_initialization("Multiple garbage collectors selected", hint);
  }
  return JvmRefusal::of_arguments(
      "Conflicting collector combinations in option list; please refer to the release notes for the combinations "
      "allowed",
      hint);
}

const CollectorChoice& default_collector(const Config& config, const FlagTable& table) {
  const FlagValues& values = config.flags;
  const bool server =
      !values.on(NeverActAsServerClassMachine) && (config.cpus > 1 || values.on(AlwaysActAsServerClassMachine));
  const CollectorChoice* usual = nullptr;
  const CollectorChoice* simplest = nullptr;
  for (const CollectorChoice* choice : table.collectors()) {
    if (choice->is_default[config.jdk] && server) usual = choice;
    if (choice->is_default_on_one_cpu) simplest = choice;
  }
  if (!usual) usual = simplest;
  if (!usual) throw UserError{"No registered collector is a default: choose one with --collector."};
  if (!usual->selected_by || !values.given(*usual->selected_by)) return *usual;
  if (simplest && dialects[config.jdk].falls_back_on_simplest_collector) return *simplest;
  throw JvmRefusal::at_initialization("Garbage collector not selected (default collector explicitly disabled)",
                                      "Turn another collector on; gcsim list shows their flags.");
}

void turn_fractions_into_percentages(FlagValues& values) {
  for (const auto& [fraction, percentage] :
       {std::pair{&MaxRAMFraction, &MaxRAMPercentage}, std::pair{&MinRAMFraction, &MinRAMPercentage},
        std::pair{&InitialRAMFraction, &InitialRAMPercentage}}) {
    if (values.given(*fraction)) values.set_default(*percentage, 100.0 / values.real(*fraction));
  }
}

Bytes share_of_ram(const Config& config, const Flag& percentage) {
  return static_cast<Bytes>(std::min(static_cast<double>(config.ram) * config.flags.real(percentage) / 100, 1e18));
}

Bytes default_max_heap(const Config& config) {
  const FlagValues& values = config.flags;
  const Bytes modest = values.number(MaxHeapSize);
  const Bytes on_small_machine = share_of_ram(config, MinRAMPercentage);
  Bytes size = on_small_machine < modest ? on_small_machine : std::max(share_of_ram(config, MaxRAMPercentage), modest);
  const bool may_compress = !values.given(UseCompressedOops) || values.on(UseCompressedOops);
  // The default machine never reaches this limit, so the user has named the memory or a share of it.
  if (may_compress && (values.given(UseCompressedOops) || dialects[config.jdk].compressed_oops_limit_given_ram)) {
    size = std::min(size, compressed_oops_reach - lowest_heap_address);
  }
  return std::max(size, values.number(values.given(InitialHeapSize) ? InitialHeapSize : MinHeapSize));
}

void choose_heap_sizes(Config& config) {
  FlagValues& values = config.flags;
  if (!values.given(MaxHeapSize)) values.set(MaxHeapSize, default_max_heap(config));
  const Bytes max = values.number(MaxHeapSize);
  const Bytes both_generations = std::min(values.number(NewSize) + values.number(OldSize), max);
  if (values.number(InitialHeapSize) == 0) {
    const Bytes share = share_of_ram(config, InitialRAMPercentage);
    values.set(InitialHeapSize, std::min(std::max({share, both_generations, values.number(MinHeapSize)}), max));
  }
  if (values.number(MinHeapSize) == 0)
    values.set(MinHeapSize, std::min(both_generations, values.number(InitialHeapSize)));
}

void check_heap_sizes(const Config& config, const HeapSizes& heap) {
  const auto refuse_if = [](bool faulty, std::string_view reason, const char* hint) {
    if (faulty) throw JvmRefusal::at_initialization(reason, hint);
  };
  const char* needs_unit = "A size without k, m or g counts bytes. Heaps start at 2m.";
  const char* order = "-Xms must not exceed -Xmx.";
  refuse_if(heap.initial > heap.max, "Initial heap size set to a larger value than the maximum heap size", order);
  refuse_if(heap.min > heap.max, "Incompatible minimum and maximum heap sizes specified", order);
  refuse_if(heap.max < dialects[config.jdk].smallest_max_heap, "Too small maximum heap", needs_unit);
  refuse_if(heap.initial < MB, "Too small initial heap", needs_unit);
  refuse_if(heap.min < MB, "Too small minimum heap", needs_unit);
  refuse_if(align_up(heap.min, heap_grain) > align_up(heap.initial, heap_grain),
            "Incompatible minimum and initial heap sizes specified", "InitialHeapSize must not be below -Xms.");
}

void align_heap_sizes(Config& config) {
  FlagValues& values = config.flags;
  check_heap_sizes(config, {values.number(MinHeapSize), values.number(InitialHeapSize), values.number(MaxHeapSize)});
  const auto aligned = [&](const Flag& flag) {
    const Bytes size = align_up(values.number(flag), heap_grain);
    if (size != values.number(flag)) values.settle(flag, size);
    return size;
  };
  config.heap = {aligned(MinHeapSize), aligned(InitialHeapSize), aligned(MaxHeapSize)};
}

/// Turns the flag on unless the user or `possible` rules that out.
bool compress_if(Config& config, const Flag& flag, bool possible, const char* warning) {
  FlagValues& values = config.flags;
  if (!values.given(flag) && values.on(flag) != possible) values.set(flag, possible);
  if (values.on(flag) && !possible) {
    config.warnings.emplace_back(warning);
    values.give(flag, false);
  }
  return values.on(flag);
}

void choose_pointers(Config& config) {
  config.compressed_oops = compress_if(config, UseCompressedOops, config.heap.max <= compressed_oops_reach,
                                       "Max heap size too large for Compressed Oops");
  const bool possible = config.compressed_oops || !dialects[config.jdk].class_pointers_need_compressed_oops;
  config.compressed_class_pointers = compress_if(config, UseCompressedClassPointers, possible,
                                                 "UseCompressedClassPointers requires UseCompressedOops");
}

void size_metaspace(Config& config) {
  FlagValues& values = config.flags;
  const Dialect& dialect = dialects[config.jdk];
  if (dialect.boot_metaspace != 0) {
    values.set_default(MaxMetaspaceSize, align_down(values.number(MaxMetaspaceSize), dialect.metaspace_grain));
  }
  const Bytes limit = values.number(MaxMetaspaceSize);
  const Bytes first = std::max(align_down(std::min(values.number(MetaspaceSize), limit), dialect.metaspace_grain),
                               dialect.metaspace_grain);
  if (first != values.number(MetaspaceSize)) {
    if (values.given(MetaspaceSize)) {
      values.settle(MetaspaceSize, first);
    } else {
      values.set_default(MetaspaceSize, first);
    }
  }
  if (!dialect.checks_every_range && first < 256 * KB) {
    throw JvmRefusal::at_initialization("Too small initial Metaspace size", "Metaspace starts at 256k.");
  }
}

void size_class_space(Config& config) {
  const Bytes boot = dialects[config.jdk].boot_metaspace;
  const Bytes limit = config.flags.number(MaxMetaspaceSize);
  if (limit <= boot && boot != 0) {
    throw JvmRefusal::at_initialization("MaxMetaspaceSize is too small.",
                                        fmt::format("It must be above {}m.", boot / MB));
  }
  if (limit < dialects[config.jdk].metaspace_grain) {
    throw JvmRefusal::at_initialization("OutOfMemoryError: Metaspace", "A size without k, m or g counts bytes.");
  }
  const Bytes given = config.flags.number(CompressedClassSpaceSize);
  const Bytes class_space =
      boot != 0 ? std::min(given, limit - boot) : align_up(std::min(given, limit / 5 * 4), 16 * MB);
  if (class_space != given) config.flags.set(CompressedClassSpaceSize, class_space);
}

}  // namespace

void size_machine(Config& config) {
  FlagValues& values = config.flags;
  if (values.integer(ActiveProcessorCount) > 0) config.cpus = values.number(ActiveProcessorCount);
  if (values.given(MaxRAM)) config.ram = values.number(MaxRAM);
  values.set_default(ParallelGCThreads, config.cpus <= 8 ? config.cpus : 8 + (config.cpus - 8) * 5 / 8);
}

const CollectorChoice& choose_collector(Config& config, const FlagTable& table) {
  const std::vector<const CollectorChoice*> selected = selected_collectors(config, table);
  if (selected.size() > 1) throw conflict(config, selected);
  const CollectorChoice& choice = selected.empty() ? default_collector(config, table) : *selected[0];
  if (!choice.exists[config.jdk]) {
    throw MissingCollector{fmt::format("JDK {} has no {} collector", profile_of(config.jdk).feature, choice.name)};
  }
  config.collector = choice.name;
  const bool fell_back =
      selected.empty() && !choice.is_default[config.jdk] && dialects[config.jdk].falls_back_on_simplest_collector;
  if (choice.selected_by && !config.flags.on(*choice.selected_by) && !fell_back)
    config.flags.set(*choice.selected_by, true);
  return choice;
}

void size_memory(Config& config) {
  turn_fractions_into_percentages(config.flags);
  choose_heap_sizes(config);
  check_limits(config);
  align_heap_sizes(config);
  choose_pointers(config);
  size_metaspace(config);
  if (config.compressed_class_pointers) size_class_space(config);
}

}  // namespace gcsim
