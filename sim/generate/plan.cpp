#include "sim/generate/plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <exception>
#include <optional>

#include "sim/base/errors.h"
#include "sim/generate/trial.h"
#include "sim/jvm/log_flags.h"
#include "sim/jvm/log_options.h"
#include "sim/jvm/pasted.h"
#include "sim/jvm/profile.h"
#include "sim/log/console.h"

namespace gcsim {
namespace {

constexpr std::string_view usual_workload = "steady-service";
constexpr Bytes usual_size = MB;
constexpr std::uint64_t collections_after_the_events = 20;

template <class Items, class Item>
void add_once(Items& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

/// A file of the same name must not take the built-in scenario's place, here or in the command that repeats the run.
Scenario workload(const std::string& name, Bytes percent = 100) {
  const bool is_plain = percent == 100 && access(name.c_str(), F_OK) != 0;
  return load_scenario(is_plain ? name : fmt::format("{}@{}%", name, percent));
}

bool names_log_file(const Config& config) {
  return std::ranges::any_of(config.log_options, [](const std::string& option) {
    const std::optional<std::string> file = log_file_of(option);
    return file && !names_stdout(*file);
  });
}

class Planner {
 public:
  Planner(const Order& order, CollectorDescriptors collectors, const RareEvents& catalogue)
      : order_{order}, catalogue_{catalogue} {
    plan_.request = order.request;
    plan_.scenario = order.scenario != nullptr ? *order.scenario : workload(std::string{usual_workload});
    plan_.collectors = collectors;
    plan_.goal = order.goal;
    plan_.damages = order.damages;
  }

  Plan make() {
    if (!order_.events.empty()) choose_jvm();
    const Config config = probe(plan_.request);
    plan_.request.jdk = config.jdk;
    plan_.has_log_file = names_log_file(config);
    add_flags(config);
    refuse_impossible_damage(probe(plan_.request));

    if (!plan_.events.empty()) {
      choose_workload();
    } else if (order_.scenario == nullptr) {
      // In a smaller heap the service would not fit. In a larger one, it is just collected less often.
      use_workload(std::string{usual_workload}, 100);
      if (!plan_.goal.is_limited()) plan_.goal.size = usual_size;
    }
    refuse_endless_run();
    return std::move(plan_);
  }

 private:
  Config probe(Request request) const {
    request.default_log = false;
    return set_up(request, plan_.scenario, plan_.collectors).config;
  }

  /// What the user left open is filled in with the first JDK and collector that have all the events.
  void choose_jvm() {
    const bool collector_is_open = !chooses_collector(order_.request, plan_.collectors);
    std::exception_ptr refusal;
    std::optional<Config> fallback;
    for (const Jdk jdk : all_jdks) {
      if (order_.request.jdk.value_or(jdk) != jdk) continue;
      plan_.request.jdk = jdk;
      try {
        const Config config = probe(plan_.request);
        if (find_events(config.collector, jdk)) return;
        if (!fallback) fallback = config;
      } catch (const JvmRefusal&) {
        if (!refusal) refusal = std::current_exception();
        continue;
      }
      for (const RareEvent& event : catalogue_.all()) {
        if (!collector_is_open || event.name != order_.events[0] || !find_events(event.collector, jdk)) continue;
        plan_.request.collector = event.collector;
        return;
      }
    }
    if (!fallback) std::rethrow_exception(refusal);
    refuse_pairing(collector_is_open ? "" : fallback->collector);
  }

  bool find_events(std::string_view collector, Jdk jdk) {
    plan_.events.clear();
    for (const std::string& name : order_.events) {
      if (const RareEvent* event = catalogue_.find(name, collector, jdk)) plan_.events.push_back(*event);
    }
    return plan_.events.size() == order_.events.size();
  }

  [[noreturn]] void refuse_pairing(std::string_view collector) const {
    std::string message =
        fmt::format("{}{} {} {}.", collector.empty() ? "No collector" : collector,
                    order_.request.jdk ? fmt::format(" on JDK {}", profile_of(*order_.request.jdk).feature) : "",
                    collector.empty() ? "can have" : "cannot have", fmt::join(order_.events, " together with "));
    for (const std::string& name : order_.events) {
      message += fmt::format("\n  {}: {}. It needs {}.", name, catalogue_.about(name), catalogue_.whereabouts(name));
    }
    throw UserError{message};
  }

  /// The user's flags come last, so that they win.
  void add_flags(const Config& config) {
    std::vector<std::string> added;
    if (!has_logging_flag(config)) added = detailed_log(config.jdk, plan_.events);
    for (const RareEvent& event : plan_.events) {
      for (const std::string& flag : clean_flags(event.flags).flags) add_once(added, flag);
    }
    std::vector<std::string>& flags = plan_.request.flags;
    std::erase_if(added, [&](const std::string& flag) { return std::ranges::count(flags, flag) > 0; });
    flags.insert(flags.begin(), added.begin(), added.end());
  }

  void refuse_endless_run() const {
    const CollectorDescriptor& collector = *set_up(plan_.request, plan_.scenario, plan_.collectors).collector;
    if (!collector.never_collects || !plan_.goal.is_limited() || plan_.goal.time != never) return;
    throw UserError{fmt::format("{} has no collections, so its log does not grow. Use --until, or another collector.",
                                collector.choice.name)};
  }

  void refuse_impossible_damage(const Config& config) const {
    if (plan_.damages.has(Damage::torn_stamps)) {
      if (profile_of(config.jdk).unified_logging) {
        throw UserError{"Only JDK 8 tears its stamps: later ones write each line at once. Use --jdk 8."};
      }
      if (!config.flags.on(flags::PrintGCTimeStamps) && !config.flags.on(flags::PrintGCDateStamps)) {
        throw UserError{"This log has no stamps to tear. Add -XX:+PrintGCTimeStamps or -XX:+PrintGCDateStamps."};
      }
    }
    if (plan_.damages.has(Damage::two_runs) && plan_.has_log_file) {
      throw UserError{"A JVM begins its own log file afresh, so two runs cannot share one. Log to stdout, with -o."};
    }
    if (plan_.damages.has(Damage::cut_end) && order_.scenario != nullptr && !plan_.goal.is_limited()) {
      throw UserError{"Say where the log is cut off, with --size, --collections or --until."};
    }
  }

  /// Its rates follow the size of the heap.
  void use_workload(const std::string& name, Bytes most_percent) {
    plan_.scenario = workload(name);
    const Bytes percent = std::clamp<Bytes>(probe(plan_.request).heap.max * 100 / probe({}).heap.max, 1, most_percent);
    if (percent != 100) plan_.scenario = workload(name, percent);
  }

  /// Each event's first workload is tried, then each one's second, and so on.
  void choose_workload() {
    std::size_t rounds = 1;
    for (const RareEvent& event : plan_.events) rounds = std::max(rounds, event.workloads.size());
    std::optional<Trial> best;
    for (std::size_t round = 0; round < (order_.scenario == nullptr ? rounds : 1); ++round) {
      if (order_.scenario == nullptr) use_workload(workloads_of(round), UINT32_MAX);
      Trial trial = try_out(plan_, order_.scenario == nullptr);
      if (trial.unseen.empty() && trial.extent.is_within(plan_.first_goal())) return adopt(trial);
      if (!best || !best->unseen.empty()) best = std::move(trial);
    }
    refuse_after(*best);
  }

  std::string workloads_of(std::size_t round) const {
    std::vector<std::string> names;
    for (const RareEvent& event : plan_.events) {
      add_once(names, event.workloads[std::min(round, event.workloads.size() - 1)]);
    }
    return fmt::format("{}", fmt::join(names, "+"));
  }

  void adopt(const Trial& trial) {
    plan_.hidden = trial.hidden;
    if (plan_.goal.is_limited() || order_.scenario != nullptr) return;
    const std::uint64_t runs = plan_.damages.has(Damage::two_runs) ? 2 : 1;
    plan_.goal.collections = runs * (trial.extent.collections + collections_after_the_events);
  }

  [[noreturn]] void refuse_after(const Trial& trial) const {
    if (trial.unseen.empty()) {
      throw UserError{fmt::format("To get to {}, the run needs {}, and it would end at {}. Ask for more.",
                                  fmt::join(order_.events, " and "), trial.extent.spelled(),
                                  plan_.first_goal().spelled())};
    }
    throw UserError{fmt::format(
        "{} did not occur: {} {} after {}. {}", fmt::join(trial.unseen, " and "), plan_.scenario.name,
        trial.ran_out_of_memory ? "ran out of memory" : "had not caused it", trial.extent.spelled(),
        order_.scenario != nullptr ? "Leave the scenario out, and one is chosen that does."
                                   : "Leave out the flags that size or tune the collector, or ask for fewer events.")};
  }

  const Order& order_;
  const RareEvents& catalogue_;
  Plan plan_;
};

}  // namespace

Plan make_plan(const Order& order, CollectorDescriptors collectors, const RareEvents& catalogue) {
  return Planner{order, collectors, catalogue}.make();
}

std::vector<std::string> detailed_log(Jdk jdk, std::span<const RareEvent> events) {
  if (!profile_of(jdk).unified_logging) {
    return {"-XX:+PrintGCDetails", "-XX:+PrintGCDateStamps", "-XX:+PrintGCTimeStamps"};
  }
  std::vector<std::string> selectors{"gc*"};
  for (const RareEvent& event : events) {
    if (!event.shown_by.empty()) add_once(selectors, event.shown_by);
  }
  return {fmt::format("-Xlog:{}", fmt::join(selectors, ","))};
}

bool chooses_collector(const Request& request, CollectorDescriptors collectors) {
  const FlagTable table = flag_table_of(collectors);
  return !request.collector.empty() ||
         std::ranges::any_of(request.flags, [&](std::string_view flag) { return table.turns_a_collector_on(flag); });
}

}  // namespace gcsim
