#include "sim/explain/log_origin.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <functional>

#include "sim/base/characters.h"
#include "sim/base/spelling.h"
#include "sim/jvm/profile.h"
#include "sim/log/text.h"
#include "sim/run/vm.h"
#include "sim/scenario/scenario.h"

namespace gcsim {
namespace {

constexpr Bytes heap_grain = 2 * MB;

Bytes nearest_heap_size(Bytes size) { return std::max(align_down(size + heap_grain / 2, heap_grain), heap_grain); }

bool lists(std::string_view list, std::string_view item) {
  return list.empty() || std::ranges::count(split(list, ','), item) > 0;
}

// The command is meant to be pasted into a shell, and a log may hold anything.
std::string quoted(std::string_view argument) {
  std::string text{argument};
  std::erase_if(text, [](unsigned char c) { return c == '\'' || c < ' '; });
  const auto is_plain = [](char c) { return is_letter_or_digit(c) || is_one_of(c, "-+:=.,/_"); };
  return std::ranges::all_of(text, is_plain) ? text : "'" + text + "'";
}

}  // namespace

LoggedSize parse_logged_size(std::string_view text) {
  constexpr Bytes largest = Bytes{1} << 50;
  const bool is_address = text.starts_with("0x");
  const char* end = text.data() + text.size();
  Bytes number = 0;
  const char* rest = std::from_chars(text.data() + (is_address ? 2 : 0), end, number, is_address ? 16 : 10).ptr;
  const Bytes unit = text.ends_with('K') ? KB : text.ends_with('M') ? MB : text.ends_with('G') ? GB : 1;
  const bool has_tenths = end - rest > 2;
  return {std::min(number, largest / unit) * unit + (has_tenths ? (rest[1] - '0') * unit / 10 : 0), unit};
}

LogOrigin::LogOrigin(CollectorDescriptors collectors) : all_{collectors} {
  std::ranges::copy_if(all_, std::back_inserter(collectors_), &CollectorDescriptor::is_hotspots);
}

void LogOrigin::narrow(const LinePattern& pattern) {
  const auto writes_it = [&](const auto* each) { return lists(pattern.collectors, each->choice.name); };
  if (std::ranges::none_of(all_, writes_it)) unmodelled_ = pattern.collectors;
  std::erase_if(collectors_, std::not_fn(writes_it));
  std::erase_if(jdks_, [&](Jdk jdk) { return !lists(pattern.jdks, std::to_string(profile_of(jdk).feature)); });
}

void LogOrigin::note_size(std::string_view part, const Fragment::Field& field) {
  const LoggedSize size = parse_logged_size(field.text);
  if (field.name == "capacity" || field.name == "was") first_capacities_.emplace(part, size);
  if (field.name == "capacity" && part == "heap") largest_capacity_ = std::max(largest_capacity_, size.bytes);
  if (field.name == "initial") initial_ = size.bytes;
  if (field.name == "max") max_ = size.bytes;
  if (field.name == "max_mb") max_ = size.bytes * MB;
  if (field.name == "low") lowest_address_ = std::min(lowest_address_, size.bytes);
  if (field.name == "high") highest_address_ = std::max(highest_address_, size.bytes);
}

void LogOrigin::add(const Fragment& fragment) {
  for (const Fragment::Field& field : fragment.fields) {
    if (field.name == "version") {
      version_ = field.text.substr(0, field.text.find_first_not_of("0123456789."));
    } else if (field.name == "flags") {
      logged_flags_ = field.text;
    } else if (field.name != "_") {
      note_size(fragment.part, field);
    }
  }
  if (!seen_.insert(fragment.pattern).second) return;
  narrow(*fragment.pattern);
  for (const std::string_view pattern : split(fragment.pattern->flag, ',')) {
    std::string flag{pattern.substr(0, pattern.find('{'))};
    for (const Fragment::Field& field : fragment.fields) {
      if (pattern.ends_with(fmt::format("{{{}}}", field.name))) flag += field.text;
    }
    const auto name_of = [](std::string_view text) {
      return text.starts_with("-XX:") ? text.substr(0, text.find('=')) : text;
    };
    if (!flag.empty() && std::ranges::count(flags_, name_of(flag), name_of) == 0) flags_.push_back(flag);
  }
}

void LogOrigin::add(const PauseFigures& pause) {
  if (!first_pause_ && pause.contains("heap.after")) first_pause_ = pause;
}

Jdk LogOrigin::likely_jdk() const {
  int feature = 0;
  std::from_chars(version_.data(), version_.data() + version_.size(), feature);
  std::optional<Jdk> best;
  for (const Jdk jdk : jdks_) {
    const bool has_collector = collectors_.size() != 1 || collectors_[0]->choice.exists[jdk];
    if (has_collector && (!best || profile_of(jdk).feature <= feature)) best = jdk;
  }
  return best.value_or(Jdk::v8);
}

std::string LogOrigin::writer(const Catalogue& catalogue) const {
  if (!unmodelled_.empty()) return catalogue.say("log.unmodelled", {words::text("collector", unmodelled_)});
  if (!can_be_reproduced()) return catalogue.say("log.several_jvms");
  std::vector<std::string> names;
  for (const CollectorDescriptor* collector : collectors_) {
    const std::string name = catalogue.say(fmt::format("collector.{}.name", collector->choice.name));
    names.push_back(name.empty() ? std::string{collector->choice.name} : name);
  }
  const bool is_legacy = !profile_of(jdks_.back()).unified_logging;
  const bool is_unified = profile_of(jdks_.front()).unified_logging;
  const bool is_open = std::ssize(collectors_) == std::ranges::count_if(all_, &CollectorDescriptor::is_hotspots);
  const Words words{words::text("version", version_),
                    words::text("collector", fmt::format("{}", fmt::join(names, catalogue.say("log.or"))))};
  const char* jdk = !version_.empty() ? "log.version" : is_legacy ? "log.legacy" : is_unified ? "log.unified" : "";
  return catalogue.join(catalogue.say(jdk, words),
                        catalogue.say(is_open ? "log.any_collector" : "log.collector", words));
}

std::optional<LoggedSize> LogOrigin::capacity(std::string_view part) const {
  const auto found = first_capacities_.find(part);
  return found == first_capacities_.end() ? std::nullopt : std::optional{found->second};
}

std::optional<Bytes> LogOrigin::proven_max() const {
  return max_ || highest_address_ <= lowest_address_ ? max_ : highest_address_ - lowest_address_;
}

// Each collector rounds in its own way, so the flags are tried on the model.
bool LogOrigin::reproduces_sizes(const std::vector<std::string>& flags) const try {
  const Request request{.jdk = likely_jdk(), .flags = flags, .collector = std::string{collectors_[0]->choice.name}};
  const Setup setup = set_up(request, Scenario{}, all_);
  Vm vm{setup.config, 0};
  vm.collector = setup.collector->create(vm);
  const HeapUsage usage = vm.usage();
  const auto agrees = [&](std::string_view part, const Usage& ours) {
    const std::optional<LoggedSize> logged = capacity(part);
    return !logged || align_down(ours.capacity, logged->unit) == align_down(logged->bytes, logged->unit);
  };
  return agrees("heap", usage.total) && agrees("young", usage.young);
} catch (const std::runtime_error&) {
  return false;
}

// Logs leave one survivor space out of every capacity, so the sizes follow from a guess at the survivor ratio.
std::vector<std::string> LogOrigin::size_flags() const {
  constexpr std::array<Bytes, 12> ratios{8, 6, 4, 2, 1, 3, 5, 7, 10, 12, 16, 32};
  const std::optional<LoggedSize> young = capacity("young");
  const std::optional<LoggedSize> old = capacity("old");
  const bool has_exact_total = capacity("heap") && capacity("heap")->unit == KB;
  const Bytes total =
      young && old && !has_exact_total ? young->bytes + old->bytes : capacity("heap").value_or(LoggedSize{}).bytes;
  if (total == 0 && !initial_ && !proven_max()) return {};

  const auto flags_for = [&](Bytes survivor) {
    const Bytes initial = initial_.value_or(total == 0 ? *proven_max() : nearest_heap_size(total + survivor));
    const Bytes max = proven_max().value_or(nearest_heap_size(std::max(largest_capacity_, total) + survivor));
    return std::vector{"-Xms" + text::exact_size(std::min(initial, max)), "-Xmx" + text::exact_size(max)};
  };
  if (collectors_.empty() || reproduces_sizes(flags_for(0))) return flags_for(0);
  for (const int further_flags : {0, 1, 2, 3}) {
    for (const Bytes ratio : ratios) {
      const Bytes survivor = (young ? young->bytes : total / 3) / (ratio + 1);
      const Bytes young_size = excess(nearest_heap_size(total + survivor), excess(total, young ? young->bytes : total));
      std::vector<std::string> flags = flags_for(survivor);
      if ((further_flags & 1) != 0) flags.push_back("-Xmn" + text::exact_size(young_size));
      if ((further_flags & 2) != 0) flags.push_back(fmt::format("-XX:SurvivorRatio={}", ratio));
      if ((young || further_flags == 0) && reproduces_sizes(flags)) return flags;
    }
  }
  return flags_for(young ? young->bytes / 9 : 0);
}

std::string LogOrigin::arguments() const {
  if (!can_be_reproduced()) return "";
  const Profile& profile = profile_of(likely_jdk());
  std::vector<std::string> flags;
  if (!logged_flags_.empty()) {
    for (const std::string_view flag : split(logged_flags_, ' ')) {
      if (flag.starts_with("-XX:")) flags.emplace_back(flag);
    }
  } else {
    if (collectors_.size() <= 2) flags.push_back(fmt::format("-XX:+{}", collectors_.back()->choice.selected_by->name));
    for (std::string& flag : size_flags()) flags.push_back(std::move(flag));
    std::ranges::copy_if(flags_, std::back_inserter(flags), [&](const std::string& flag) {
      return !flag.starts_with(profile.unified_logging ? "-XX:+Print" : "-Xlog");
    });
    if (std::ranges::count(flags, profile.unified_logging ? "-Xlog:gc*" : "-XX:+PrintGCDetails") == 0) {
      flags.emplace_back(profile.unified_logging ? "-Xlog:gc" : "-XX:+PrintGC");
    }
  }
  std::ranges::transform(flags, flags.begin(), quoted);
  return fmt::format("--jdk {} {}", profile.feature, fmt::join(flags, " "));
}

// The JVM's own objects are a megabyte or so. In a larger figure they cannot be told from the program's.
std::string LogOrigin::startup_remark(const Catalogue& catalogue) const {
  constexpr Bytes most_live = 2 * MB;
  constexpr Bytes most_used = 4 * MB;
  if (!first_pause_) return catalogue.say("log.startup.no_pause");
  const auto figure = [&](std::string_view name) {
    const auto found = first_pause_->find(name);
    return found == first_pause_->end() ? LoggedSize{} : parse_logged_size(found->second);
  };
  const bool knows_young = figure("young.after").bytes > 0;
  const LoggedSize live = figure(knows_young ? "young.after" : "heap.after");
  const Bytes before = figure(knows_young ? "young.before" : "heap.before").bytes;
  if (live.bytes == 0 || live.bytes > most_live || live.unit > KB) return catalogue.say("log.startup.unknown");
  const Bytes promoted =
      excess(before - std::min(before, live.bytes), excess(figure("heap.before").bytes, figure("heap.after").bytes));
  const Bytes used = before - promoted;
  return catalogue.say("log.startup", {words::size("live", align_down(live.bytes, KB)), words::size("before", before),
                                       words::size("promoted", promoted),
                                       words::size("used", promoted > 0 && used <= most_used ? used : 0)});
}

std::vector<std::string> LogOrigin::remarks(const Catalogue& catalogue) const {
  if (!can_be_reproduced()) return {};
  std::vector<std::string> lines;
  if (logged_flags_.empty()) lines.push_back(catalogue.say(proven_max() ? "log.sizes" : "log.sizes_without_max"));
  lines.push_back(startup_remark(catalogue));
  return lines;
}

}  // namespace gcsim
