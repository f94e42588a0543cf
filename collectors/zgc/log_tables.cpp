#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <variant>

#include "collectors/zgc/log.h"
#include "sim/log/text.h"

namespace gcsim::zgc {
namespace {

using Channel = UnifiedLog::Channel;
/// Mark start, mark end, relocate start, relocate end, high and low.
using Row = std::array<std::optional<Bytes>, 6>;

void print_row(const Channel& out, const Settings& settings, GcId id, std::string_view label, const Row& row) {
  constexpr std::size_t width = 18;
  constexpr std::size_t up_to_unit = 8;
  std::string line;
  for (const std::optional<Bytes>& size : row) {
    const std::string cell = size ? share_of_heap(*size, settings, " ") : "-";
    const std::size_t start = line.size();
    line.append(up_to_unit - (size ? std::min(cell.find('M'), up_to_unit) : 0), ' ').append(cell);
    line.resize(start + width, ' ');
    line += ' ';
  }
  out(id, "{:>10} {}", label, line);
}

enum class Scale : std::uint8_t { milliseconds, per_second, megabytes, megabytes_per_second };

struct Measure {
  std::string_view group;
  std::string_view title;  ///< Empty for a step's own.
  std::variant<Counter, std::string_view> source;
  Scale scale = Scale::milliseconds;
  bool Profile::*needs = nullptr;
  bool Profile::*unless = nullptr;
};

constexpr auto long_report = &Profile::reports_pages;
constexpr auto preparing = &Profile::prepares_relocation_set;
constexpr auto in_place = &Profile::relocates_in_place;

constexpr std::array<Measure, 30> measures{{
    {"Collector", "Garbage Collection Cycle", names::cycle},
    {"Critical", "Allocation Stall", Counter::allocation_stall, Scale::per_second},
    {"Critical", "", names::allocation_stall},
    {"Critical", "GC Locker Stall", Counter::gc_locker_stall, Scale::per_second},
    {"Critical", "", names::gc_locker_stall},
    {"Critical", "Relocation Stall", Counter::relocation_stall, Scale::per_second, in_place},
    {"Critical", "", names::relocation_stall, Scale::milliseconds, in_place},
    {"Memory", "Allocation Rate", Counter::allocation, Scale::megabytes_per_second},
    {"Memory", "Heap Used After Mark", names::used[1], Scale::megabytes, nullptr, long_report},
    {"Memory", "Heap Used After Relocation", names::used[3], Scale::megabytes, nullptr, long_report},
    {"Memory", "Heap Used Before Mark", names::used[0], Scale::megabytes, nullptr, long_report},
    {"Memory", "Heap Used Before Relocation", names::used[2], Scale::megabytes, nullptr, long_report},
    {"Memory", "Out Of Memory", Counter::out_of_memory, Scale::per_second},
    {"Memory", "Page Cache Flush", Counter::cache_flush, Scale::megabytes_per_second},
    {"Memory", "Page Cache Hit L1", Counter::cache_hit, Scale::per_second},
    {"Memory", "Page Cache Hit L3", Counter::cache_split, Scale::per_second, &Profile::splits_cached_pages},
    {"Memory", "Page Cache Miss", Counter::cache_miss, Scale::per_second},
    {"Memory", "Uncommit", Counter::uncommit, Scale::megabytes_per_second, &Profile::uncommits},
    {"Phase", "", names::destroy, Scale::milliseconds, preparing},
    {"Phase", "", names::mark},
    {"Phase", "", names::mark_continue},
    {"Phase", "", names::mark_free, Scale::milliseconds, nullptr, preparing},
    {"Phase", "", names::prepare, Scale::milliseconds, preparing},
    {"Phase", "", names::references},
    {"Phase", "", names::relocate},
    {"Phase", "", names::reset},
    {"Phase", "", names::select},
    {"Phase", "", names::mark_end},
    {"Phase", "", names::mark_start},
    {"Phase", "", names::relocate_start},
}};

std::string format_figure(std::uint64_t value, Scale scale) {
  if (scale == Scale::milliseconds) return text::millis(static_cast<Nanos>(value));
  return std::to_string(scale == Scale::per_second ? value : value / MB);
}

void print_measure(const Channel& out, const Measure& measure, const Statistics& statistics) {
  constexpr std::array<std::string_view, 4> units{"ms", "ops/s", "MB", "MB/s"};
  std::string figures;
  for (const History::Summary& summary : std::visit([&](auto key) { return statistics.of(key); }, measure.source)) {
    figures += fmt::format("{:>9} / {:<9} ", format_figure(summary.mean(), measure.scale),
                           format_figure(summary.max, measure.scale));
  }
  const std::string_view title =
      measure.title.empty() ? title_of_step(std::get<std::string_view>(measure.source)) : measure.title;
  out(" {:>10}: {:<41} {}  {}", measure.group, title, figures, units[static_cast<std::size_t>(measure.scale)]);
}

}  // namespace

std::string share_of_heap(Bytes size, const Settings& settings, std::string_view gap) {
  // As printf does, this rounds a tie to the even number.
  const double percent = std::nearbyint(static_cast<double>(size) / static_cast<double>(settings.heap.max) * 100);
  return fmt::format("{}M{}({}%)", size / MB, gap, static_cast<std::uint64_t>(percent));
}

void print_heap_table(const Channel& out, const Settings& settings, const CycleEnded& cycle) {
  const auto print = [&](std::string_view label, const Row& row) { print_row(out, settings, cycle.id, label, row); };
  const CycleEnded::Point& start = cycle.points[0];
  const CycleEnded::Point& marked = cycle.points[1];
  const CycleEnded::Point& relocating = cycle.points[2];
  const CycleEnded::Point& end = cycle.points[3];
  const auto by_use = [&](auto of, Bytes high, Bytes low) {
    return Row{of(start.used), of(marked.used), of(relocating.used), of(end.used), of(high), of(low)};
  };
  const auto reserve = [&](Bytes used) { return std::min(settings.reserve, settings.heap.max - used); };
  const auto free = [&](Bytes used) { return settings.heap.max - used - reserve(used); };
  const auto garbage = [&](const CycleEnded::Point& point) {
    const Bytes gone = cycle.live + point.reclaimed;
    return settings.profile.garbage_wraps_around ? start.used - gone : excess(start.used, gone);
  };
  const auto [least, most] = std::minmax({start.capacity, marked.capacity, relocating.capacity, end.capacity});

  out(cycle.id, "{:10} {:^18} {:^18} {:^18} {:^18} {:^18} {:^18} ", "", "Mark Start", "Mark End", "Relocate Start",
      "Relocate End", "High", "Low");
  print("Capacity:", {start.capacity, marked.capacity, relocating.capacity, end.capacity, most, least});
  if (settings.profile.keeps_reserve) print("Reserve:", by_use(reserve, cycle.lowest_use, cycle.highest_use));
  print("Free:", by_use(free, cycle.lowest_use, cycle.highest_use));
  print("Used:", by_use([](Bytes used) { return used; }, cycle.highest_use, cycle.lowest_use));
  print("Live:", {{{}, cycle.live, cycle.live, cycle.live}});
  print("Allocated:", {{{}, marked.allocated, relocating.allocated, end.allocated}});
  print("Garbage:", {{{}, garbage(marked), garbage(relocating), garbage(end)}});
  print("Reclaimed:", {{{}, {}, relocating.reclaimed, end.reclaimed}});
}

void print_statistics(const Channel& out, const Profile& profile, const Statistics& statistics) {
  constexpr int width = 153;
  out("{:=<{}}", "=== Garbage Collection Statistics ", width);
  out("{:61}Last 10s              Last 10m              Last 10h                Total", "");
  out("{:61}Avg / Max             Avg / Max             Avg / Max             Avg / Max", "");
  for (const Measure& measure : measures) {
    if ((measure.needs == nullptr || profile.*measure.needs) &&
        (measure.unless == nullptr || !(profile.*measure.unless))) {
      print_measure(out, measure, statistics);
    }
  }
  out("{:=<{}}", "", width);
}

}  // namespace gcsim::zgc
