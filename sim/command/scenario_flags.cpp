#include "sim/command/scenario_flags.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/errors.h"
#include "sim/command/setup.h"
#include "sim/jvm/arguments.h"
#include "sim/jvm/log_options.h"
#include "sim/jvm/pasted.h"
#include "sim/jvm/profile.h"
#include "sim/jvm/shared_flags.h"
#include "sim/jvm/startup.h"
#include "sim/scenario/scenario.h"

namespace gcsim {
namespace {

using Arguments = std::vector<std::string>;
using namespace flags;

constexpr std::size_t most_flags = 500;

/// A scenario's sizes were chosen together, so a new heap size or ratio sets aside those that would defeat it.
struct Displacement {
  std::array<const Flag*, 3> given;
  std::array<const Flag*, 6> displaces;
};

constexpr Displacement displacements[] = {
    {{&MaxHeapSize, &MaxRAMPercentage, &MaxRAMFraction},
     {&MaxHeapSize, &InitialHeapSize, &MinHeapSize, &NewSize, &MaxNewSize, &OldSize}},
    {{&InitialRAMPercentage, &InitialRAMFraction}, {&InitialHeapSize}},
    {{&NewRatio}, {&NewSize, &MaxNewSize}},
};

bool displaces(std::string_view given, std::string_view preset) {
  const auto applies = [&](const Displacement& each) {
    return lists(each.given, given) && lists(each.displaces, preset);
  };
  return given == preset || std::ranges::any_of(displacements, applies);
}

bool is_key(const std::string& flag) {
  return flag.starts_with("-XX:+UnlockExp") || flag.starts_with("-XX:+UnlockDiag");
}

bool contains(const Arguments& arguments, const std::string& argument) {
  return std::ranges::find(arguments, argument) != arguments.end();
}

template <class Attempt>
bool is_refused(Attempt attempt) {
  try {
    attempt();
    return false;
  } catch (const JvmRefusal&) {
    return true;
  }
}

class Defaults {
 public:
  Defaults(const Config& config, const Scenario& scenario, const FlagTable& table)
      : config_{config}, scenario_{scenario}, table_{table} {
    PastedFlags pasted = clean_flags(scenario.flags);
    // YAML's `>` joins the lines, so one comment would take all that follows.
    if (pasted.has_flag_in_comment && scenario.flags.find('\n') == std::string::npos) {
      throw fault("A flag stands in a comment. Remove it, or give the comment a line of its own under 'flags: |'.");
    }
    if (!pasted.others.empty()) throw fault(fmt::format("'{}' is not a JVM flag.", pasted.others[0]));
    if (pasted.flags.size() > most_flags) throw fault(fmt::format("There are more than {} flags.", most_flags));
    if (pasted.mended)
      notices_.push_back(fmt::format("Read the scenario's flags as: {}", fmt::join(pasted.flags, " ")));
    for (const std::string& flag : pasted.flags) add_without_file(flag);
  }

  Config start() {
    drop_if([&](const std::string& flag) { return is_overridden(flag); });
    std::optional<Config> started = try_start(flags_);
    if (!started) {
      drop_if([&](const std::string& flag) { return is_for_another_jdk(flag); });
      started = try_start(flags_);
    }
    if (!started) {
      refuse_if_wrong_everywhere();
      keep_what_fits();
      started = start_jvm(with(flags_), table_);
    }
    if (dropped_) {
      const std::string in_effect = fmt::format("{}", fmt::join(started->arguments, " "));
      notices_.push_back("Flags in effect: " + (in_effect.empty() ? "none" : in_effect));
    }
    started->notices.insert(started->notices.begin(), notices_.begin(), notices_.end());
    return *std::move(started);
  }

 private:
  /// Only the command line can name a file to write.
  void add_without_file(const std::string& flag) {
    if (flag == "-XX:+UseGCLogFileRotation" && names_file_) return;
    const std::optional<std::string> file = log_file_of(flag);
    if (!file) return flags_.push_back(flag);
    notices_.push_back(fmt::format("Only the command line can name a file, so the log for {} goes to stdout.", *file));
    names_file_ = true;
    if (flag.starts_with("-Xlog:")) return flags_.push_back(xlog_on_stdout(flag));
    std::erase(flags_, "-XX:+UseGCLogFileRotation");
    flags_.emplace_back("-verbose:gc");
    if (!profile_of(config_.jdk).unified_logging) flags_.emplace_back("-XX:+PrintGCTimeStamps");
  }

  template <class Predicate>
  void drop_if(Predicate gives_way) {
    Arguments kept;
    for (const std::string& flag : flags_) {
      if (!gives_way(flag)) {
        kept.push_back(flag);
      } else if (!contains(config_.arguments, flag) && !chooses_the_same_collector(flag)) {
        dropped_ = true;
        say_why_unless_asked_for(flag);
      }
    }
    flags_ = std::move(kept);
  }

  /// Whoever overrides a scenario expects its flags to give way. One that disagrees with itself needs telling.
  void say_why_unless_asked_for(const std::string& flag) {
    if (config_.jdk != jdk_of({}, scenario_)) return;
    std::string why = "It conflicts with the scenario's collector or its other flags.";
    try {
      read_alone(flag, config_.jdk);
      if (config_.overrides_scenario || is_overridden_by_arguments(flag)) return;
    } catch (const JvmRefusal& refusal) {
      why = refusal.hint.empty() ? fmt::format("JDK {} refuses it.", profile_of(config_.jdk).feature) : refusal.hint;
    }
    notices_.push_back(fmt::format("The scenario's {} is left out. {}", flag, why));
  }

  bool is_overridden(const std::string& flag) const {
    return (table_.turns_a_collector_on(flag) && !config_.collector.empty()) || is_overridden_by_arguments(flag);
  }

  bool is_overridden_by_arguments(const std::string& flag) const {
    for (const std::string& argument : config_.arguments) {
      if (table_.turns_a_collector_on(flag) && table_.turns_a_collector_on(argument)) return true;
      for (const std::string_view given : flags_set_by(argument)) {
        const auto gives_way = [&](std::string_view preset) { return displaces(given, preset); };
        if (std::ranges::any_of(flags_set_by(flag), gives_way)) return true;
      }
    }
    return false;
  }

  bool chooses_the_same_collector(const std::string& flag) const {
    const Flag* own = config_.collector.empty() ? nullptr : table_.collector(config_.collector)->selected_by;
    return own != nullptr && flag == fmt::format("-XX:+{}", own->name);
  }

  /// The Unlock… flags of both sides. They must come first to serve both.
  Arguments keys() const {
    Arguments found;
    for (const Arguments* arguments : {&flags_, &config_.arguments}) {
      std::ranges::copy_if(*arguments, std::back_inserter(found), is_key);
    }
    return found;
  }

  Config with(const Arguments& defaults) const {
    Config config = config_;
    config.arguments.insert(config.arguments.begin(), defaults.begin(), defaults.end());
    if (std::ranges::any_of(defaults, [&](const std::string& flag) { return is_locked(flag); })) {
      std::stable_partition(config.arguments.begin(), config.arguments.end(), is_key);
    }
    return config;
  }

  bool is_locked(const std::string& flag) const {
    const std::vector<std::string_view> names = flags_set_by(flag);
    const Flag* modelled = names.empty() ? nullptr : table_.find(names[0]);
    const FlagStatus::Kind status = modelled ? modelled->status[config_.jdk].kind : FlagStatus::ok;
    return status == FlagStatus::experimental || status == FlagStatus::diagnostic;
  }

  std::optional<Config> try_start(const Arguments& defaults) const {
    std::optional<Config> started;
    is_refused([&] { started = start_jvm(with(defaults), table_); });
    return started;
  }

  void read_alone(const std::string& flag, Jdk jdk) const {
    Config config{.jdk = jdk, .arguments = keys()};
    config.arguments.push_back(flag);
    read_arguments(config, table_);
  }

  bool is_for_another_jdk(const std::string& flag) const {
    const auto attempt = [&](Jdk jdk) { read_alone(flag, jdk); };
    if (!is_refused([&] { attempt(config_.jdk); })) return false;
    refuse_unless_some_jdk_accepts(attempt);
    return true;
  }

  void refuse_if_wrong_everywhere() const {
    Arguments alone = keys();
    alone.insert(alone.end(), flags_.begin(), flags_.end());
    refuse_unless_some_jdk_accepts([&](Jdk jdk) { start_jvm(Config{.jdk = jdk, .arguments = alone}, table_); });
  }

  /// What no JDK accepts is the scenario's fault, such as a misspelling, and must not pass for a default that gave way.
  template <class Attempt>
  void refuse_unless_some_jdk_accepts(Attempt attempt) const {
    if (!std::ranges::all_of(all_jdks, [&](Jdk jdk) { return is_refused([&] { attempt(jdk); }); })) return;
    try {
      attempt(config_.jdk);
    } catch (const JvmRefusal& refusal) {
      const std::string hint = refusal.hint.empty() ? "The JVM refuses these flags." : refusal.hint;
      throw JvmRefusal{refusal.out, refusal.err, fault(hint).what()};
    }
  }

  /// Takes the defaults back one by one. One may need another, as MinHeapFreeRatio=80 needs a higher maximum.
  void keep_what_fits() {
    std::vector<bool> keeps(flags_.size());
    const auto kept = [&] {
      Arguments some;
      for (std::size_t i = 0; i < flags_.size(); ++i) {
        if (keeps[i]) some.push_back(flags_[i]);
      }
      return some;
    };
    for (int pass = 0; pass < 2; ++pass) {
      for (std::size_t i = 0; i < flags_.size(); ++i) {
        keeps[i] = true;
        keeps[i] = try_start(kept()).has_value();
      }
    }
    drop_if([fitting = kept()](const std::string& flag) { return !contains(fitting, flag); });
  }

  UserError fault(std::string_view message) const {
    return UserError{message_at(scenario_, scenario_.flags_position, message)};
  }

  const Config& config_;
  const Scenario& scenario_;
  const FlagTable& table_;
  Arguments flags_;
  std::vector<std::string> notices_;
  bool names_file_ = false;
  bool dropped_ = false;
};

}  // namespace

Config start_with_scenario_flags(const Config& config, const Scenario& scenario, const FlagTable& table) {
  return Defaults{config, scenario, table}.start();
}

}  // namespace gcsim
