#include "collectors/shared/generation_sizes.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/jvm/profile.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

// JDK 8 gives young its full size from the start only if the heap can neither grow nor shrink.
constexpr PerJdk<bool> young_is_full_when_heap_starts_full{false, true, true, true};

// Eden and two survivors need a grain each.
constexpr Bytes smallest_young(Bytes grain) { return 3 * grain; }

HeapSizes size_young(const Config& config, Bytes grain) {
  const FlagValues& values = config.flags;
  const HeapSizes& heap = config.heap;
  const auto leaving_room = [&](Bytes young, Bytes whole) {
    return std::max(std::min(young, excess(whole, grain)), smallest_young(grain));
  };
  const auto share_of = [&](Bytes whole) { return align_down(whole / (values.number(flags::NewRatio) + 1), grain); };
  const bool has_new_size = values.find(flags::NewSize) != nullptr;
  const Bytes new_size = leaving_room(align_down(values.number(flags::NewSize), grain), heap.initial);

  HeapSizes young;
  young.max = values.find(flags::MaxNewSize) ? align_down(values.number(flags::MaxNewSize), grain) : share_of(heap.max);
  young.max = leaving_room(std::max(young.max, new_size), heap.max);
  young.initial = has_new_size ? new_size : std::max(share_of(heap.initial), new_size);
  young.min = has_new_size ? new_size : std::max(share_of(heap.min), new_size);
  if (heap.min == heap.max) young.min = young.initial = young.max;
  if (heap.initial == heap.max && young_is_full_when_heap_starts_full[config.jdk]) {
    if (values.given(flags::NewSize)) young.max = new_size;
    young.initial = young.max;
  }
  young.initial = leaving_room(std::min(young.initial, young.max), heap.initial);
  young.min = leaving_room(std::min(young.min, young.initial), heap.min);
  return young;
}

void warn(Config& config, const std::string& text) {
  if (profile_of(config.jdk).unified_logging) {
    config.logged_warnings.push_back({"gc,ergo", text});
  } else {
    config.warnings.push_back(text);
  }
}

}  // namespace

GenerationSizes size_generations(const Config& config, Bytes grain) {
  const HeapSizes& heap = config.heap;
  const HeapSizes young = size_young(config, grain);
  HeapSizes old{.max = std::max(excess(heap.max, young.max), grain)};
  const Bytes initial = config.flags.given(flags::OldSize) ? align_down(config.flags.number(flags::OldSize), grain)
                                                           : excess(heap.initial, young.initial);
  old.initial = std::clamp(initial, grain, old.max);
  old.min = std::clamp(excess(heap.min, young.min), grain, old.initial);
  return {young, old};
}

void settle_generation_flags(Config& config, Bytes grain) {
  FlagValues& values = config.flags;
  if (values.number(flags::SurvivorRatio) < 1 || values.number(flags::NewRatio) < 1) {
    throw JvmRefusal::at_initialization("Invalid young gen ratio specified",
                                        "SurvivorRatio and NewRatio must be at least 1.");
  }
  const GenerationSizes sizes = size_generations(config, grain);
  const Bytes max_new_size = values.number(flags::MaxNewSize);
  if (values.given(flags::MaxNewSize) && max_new_size >= config.heap.max) {
    warn(config,
         fmt::format("MaxNewSize ({}k) is equal to or greater than the entire heap ({}k).  A new max generation "
                     "size of {}k will be used.",
                     max_new_size / KB, config.heap.max / KB, (config.heap.max - grain) / KB));
  } else if (values.given(flags::MaxNewSize) && values.given(flags::NewSize) && sizes.young.initial > max_new_size &&
             values.number(flags::NewSize) > max_new_size) {
    warn(config,
         fmt::format("NewSize ({}k) is greater than the MaxNewSize ({}k). A new max generation size of {}k will "
                     "be used.",
                     sizes.young.initial / KB, max_new_size / KB, sizes.young.initial / KB));
  }
  values.set(flags::MinHeapDeltaBytes, align_up(values.number(flags::MinHeapDeltaBytes), grain));
}

}  // namespace gcsim
