#include "collectors/shared/generation_sizes.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "sim/jvm/checks.h"
#include "sim/jvm/shared_flags.h"

namespace gcsim {
namespace {

struct SizingProfile {
  /// A heap that starts at its largest starts with its whole young generation. JDK 8 also needs it unable to shrink.
  bool young_is_full_when_heap_starts_full = true;
  /// `NewSize` is cut to fit the initial heap at once, with a warning, and raises a smaller `MaxNewSize` without one.
  bool fits_new_size_first = true;
  /// What `OldSize` leaves of the initial heap goes to the young generation.
  bool old_size_leaves_the_rest_to_young = true;
  /// Unless `NewSize` is given, young shrinks no further than to its share of the smallest heap.
  bool young_keeps_its_share = false;
  /// Otherwise old may shrink so far that the heap is smaller than `-Xms`.
  bool old_keeps_the_minimum_heap = true;
  /// With less, eden fills up before the JVM is able to collect.
  Bytes young_to_boot = 384 * KB;
};

constexpr PerJdk<SizingProfile> sizing_profiles{
    {false, false, false, true}, {.old_keeps_the_minimum_heap = false}, {}, {.young_to_boot = 256 * KB}};

/// What the user or a collector's ergonomics asked for, before the generations were fitted into the heap.
std::optional<Bytes> asked(const FlagValues& values, const Flag& flag) {
  const FlagValues::Setting* setting = values.find(flag);
  if (!setting || !setting->listed) return {};
  return setting->listed->bits;
}

class Sizing {
 public:
  Sizing(const Config& config, Bytes grain)
      : values_{config.flags},
        profile_{sizing_profiles[config.jdk]},
        heap_{config.heap},
        grain_{grain},
        asked_new_{asked(values_, flags::NewSize)},
        asked_max_new_{asked(values_, flags::MaxNewSize)},
        new_size_{whole_young(asked_new_.value_or(flags::NewSize.initial[config.jdk].bits))},
        old_size_{std::max(
            align_down(asked(values_, flags::OldSize).value_or(flags::OldSize.initial[config.jdk].bits), grain),
            grain)} {}

  GenerationSizes sizes() const {
    HeapSizes young = size_young();
    HeapSizes old{.max = std::max(excess(heap_.max, young.max), grain_)};
    const bool keeps_old_size =
        values_.given(flags::OldSize) && fitted_old_size() == old_size_ && old_size_ < heap_.initial;
    if (keeps_old_size && !profile_.old_size_leaves_the_rest_to_young) {
      old.initial = std::min(old_size_, old.max);
      young.initial = std::min(young.initial, whole_young(heap_.initial - old_size_));
      young.min = std::min(young.min, young.initial);
    } else {
      if (values_.given(flags::OldSize) && profile_.old_size_leaves_the_rest_to_young) {
        young.initial = std::clamp(excess(heap_.initial, fitted_old_size()), young.min, young.max);
      }
      old.initial = std::clamp(excess(heap_.initial, young.initial), grain_, old.max);
    }
    old.min =
        profile_.old_keeps_the_minimum_heap ? std::clamp(excess(heap_.min, young.min), grain_, old.initial) : grain_;
    return {young, old};
  }

  std::vector<std::string> warnings() const {
    std::vector<std::string> lines;
    if (profile_.fits_new_size_first && values_.given(flags::NewSize) && *asked_new_ >= heap_.initial) {
      lines.emplace_back("NewSize was set larger than initial heap size, will use initial heap size.");
    }
    if (values_.given(flags::OldSize)) warn_of_old_size(lines);
    if (!values_.given(flags::MaxNewSize)) return lines;
    if (*asked_max_new_ >= heap_.max) {
      lines.push_back(
          fmt::format("MaxNewSize ({}k) is equal to or greater than the entire heap ({}k).  A new max generation size "
                      "of {}k will be used.",
                      *asked_max_new_ / KB, heap_.max / KB, (heap_.max - grain_) / KB));
    } else if (!profile_.fits_new_size_first && *asked_max_new_ >= grain_ && *asked_max_new_ % grain_ == 0 &&
               new_size_ > *asked_max_new_) {
      lines.push_back(fmt::format(
          "NewSize ({0}k) is greater than the MaxNewSize ({1}k). A new max generation size of {0}k will be used.",
          new_size_ / KB, *asked_max_new_ / KB));
    }
    return lines;
  }

 private:
  void warn_of_old_size(std::vector<std::string>& lines) const {
    const bool is_flexible = profile_.old_size_leaves_the_rest_to_young;
    const bool was_changed = fitted_old_size() != old_size_ || *asked(values_, flags::OldSize) % grain_ != 0;
    if (!is_flexible && was_changed) return;
    const HeapSizes young = size_young();
    if (fitted_old_size() > excess(heap_.max, young.max)) {
      lines.push_back(
          fmt::format("Inconsistency between maximum heap size and maximum generation sizes: using maximum heap = {}{} "
                      "-XX:OldSize flag is being ignored",
                      heap_.max, is_flexible ? "," : ""));
    }
    if (!is_flexible && old_size_ + young.min + grain_ < heap_.min) {
      lines.push_back(fmt::format(
          "Inconsistency between minimum heap size and minimum generation sizes: using minimum heap = {}", heap_.min));
    }
  }

  /// Eden and two survivors need a grain each.
  Bytes whole_young(Bytes size) const { return std::max(align_down(size, grain_), 3 * grain_); }
  Bytes leaving_room(Bytes young, Bytes whole) const { return whole_young(std::min(young, excess(whole, grain_))); }
  Bytes share_of(Bytes whole) const { return align_down(whole / (values_.number(flags::NewRatio) + 1), grain_); }

  Bytes wanted_new_size() const {
    if (profile_.fits_new_size_first && values_.given(flags::NewSize)) return leaving_room(new_size_, heap_.initial);
    return asked_max_new_ ? leaving_room(new_size_, heap_.max) : new_size_;
  }

  /// Where both generations together exceed the heap, both shrink in proportion.
  Bytes fitted_new_size() const {
    const Bytes wanted = wanted_new_size();
    if (wanted + old_size_ <= heap_.max) return wanted;
    const double factor = static_cast<double>(heap_.max) / static_cast<double>(wanted + old_size_);
    return whole_young(static_cast<Bytes>(static_cast<double>(wanted) * factor));
  }

  Bytes fitted_old_size() const {
    return wanted_new_size() + old_size_ <= heap_.max ? old_size_
                                                      : std::max(excess(heap_.max, fitted_new_size()), grain_);
  }

  HeapSizes size_young() const {
    Bytes new_size = fitted_new_size();
    const Bytes limit =
        asked_max_new_ ? std::max(leaving_room(*asked_max_new_, heap_.max), wanted_new_size()) : heap_.max;
    if (profile_.old_size_leaves_the_rest_to_young && values_.given(flags::OldSize) && !values_.given(flags::NewSize)) {
      const Bytes rest = excess(heap_.initial, fitted_old_size());
      if (rest >= 3 * grain_ && rest <= limit) new_size = rest;
    }
    // JDK 8 forgets that the user chose a NewSize once it has had to change it.
    const bool is_exact = values_.given(flags::NewSize) && (profile_.fits_new_size_first || new_size == new_size_);

    HeapSizes young;
    young.max = leaving_room(asked_max_new_ ? limit : std::max(share_of(heap_.max), new_size), heap_.max);
    young.initial = is_exact ? new_size : std::max(share_of(heap_.initial), new_size);
    young.min = asked_new_ || !profile_.young_keeps_its_share ? new_size : std::max(share_of(heap_.min), new_size);
    if (heap_.initial == heap_.max && profile_.young_is_full_when_heap_starts_full) {
      young.initial = young.max = is_exact ? new_size : young.max;
    }
    if (heap_.min == heap_.max) young.min = young.initial = young.max;
    young.initial = leaving_room(std::min(young.initial, young.max), heap_.initial);
    young.min = leaving_room(std::min(young.min, young.initial), heap_.min);
    return young;
  }

  const FlagValues& values_;
  const SizingProfile& profile_;
  HeapSizes heap_;
  Bytes grain_;
  std::optional<Bytes> asked_new_;
  std::optional<Bytes> asked_max_new_;
  Bytes new_size_;
  Bytes old_size_;
};

}  // namespace

GenerationSizes size_generations(const Config& config, Bytes grain) { return Sizing{config, grain}.sizes(); }

void settle_generation_flags(Config& config, Bytes grain) {
  if (config.flags.number(flags::NewRatio) == 0) {
    throw JvmRefusal::at_initialization("Invalid young gen ratio specified", "NewRatio must be at least 1.");
  }
  check_survivor_ratio(config, grain);
  const Sizing sizing{config, grain};
  for (const std::string& warning : sizing.warnings()) warn_of_ergonomics(config, warning);
  const GenerationSizes sizes = sizing.sizes();
  if (sizes.young.initial < sizing_profiles[config.jdk].young_to_boot) {
    throw JvmRefusal::at_initialization(
        fmt::format("GC triggered before VM initialization completed. Try increasing NewSize, current value {}K.",
                    sizes.young.initial / KB),
        "The JVM's own objects do not fit in eden. A size without k, m or g counts bytes.");
  }
  const auto settle = [&](const Flag& flag, Bytes size) {
    if (config.flags.number(flag) != size) config.flags.settle(flag, size);
  };
  settle(flags::NewSize, sizes.young.initial);
  settle(flags::MaxNewSize, sizes.young.max);
  settle(flags::OldSize, sizes.old.initial);
  settle(flags::MinHeapDeltaBytes, align_up(config.flags.number(flags::MinHeapDeltaBytes), grain));
}

}  // namespace gcsim
