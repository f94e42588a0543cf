#include "sim/generate/corpus.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <fstream>
#include <future>
#include <mutex>

#include "sim/base/spelling.h"
#include "sim/command/output_file.h"
#include "sim/generate/generate.h"
#include "sim/jvm/log_options.h"
#include "sim/jvm/profile.h"
#include "sim/log/json_line.h"

namespace gcsim {
namespace {

constexpr std::uint64_t collections_of_an_ordinary_log = 100;

struct Style {
  std::string_view name;
  std::string_view legacy;  ///< Empty for the log that `generate` writes by default.
  std::string_view unified;
};

constexpr Style styles[] = {
    {"brief", "-XX:+PrintGC -XX:+PrintGCTimeStamps", "-Xlog:gc"},
    {"detailed", "", ""},
    {"verbose",
     "-Xloggc:/dev/stdout -XX:+PrintGCDetails -XX:+PrintGCDateStamps -XX:+PrintTenuringDistribution -XX:+PrintHeapAtGC "
     "-XX:+PrintGCApplicationStoppedTime",
     "-Xlog:gc*,gc+age=trace,gc+heap=debug,safepoint::time,uptime,level,tags"},
};

struct Cell {
  Jdk jdk;
  std::string_view collector;
  const Style* style;
  std::string event;  ///< Empty for an ordinary log.

  std::string folder() const { return fmt::format("jdk{}-{}", profile_of(jdk).feature, collector); }
  std::string stem() const {
    return fmt::format("{}/{}.{}", folder(), event.empty() ? "ordinary" : event, style->name);
  }
};

class Corpus {
 public:
  Corpus(const CorpusOrder& corpus, CollectorDescriptors collectors)
      : corpus_{corpus}, order_{corpus.order}, collectors_{collectors}, catalogue_{collectors} {
    for (const Jdk jdk : all_jdks) {
      if (order_.request.jdk.value_or(jdk) == jdk) add_cells(jdk);
    }
    refuse_missing_cells();
    rows_.resize(cells_.size());
    failures_.resize(cells_.size());
  }

  CorpusWritten write() {
    for (const Cell& cell : cells_) {
      std::error_code error;
      std::filesystem::create_directories(path_of(cell.folder()), error);
      if (error) throw UserError{fmt::format("Cannot create '{}': {}.", path_of(cell.folder()), error.message())};
    }
    std::vector<std::future<void>> workers(std::min<std::size_t>(corpus_.jobs, cells_.size()));
    for (auto& worker : workers) worker = std::async(std::launch::async, [this] { work(); });
    for (auto& worker : workers) worker.get();

    write_file(path_of("manifest.jsonl"), fmt::format("{}{}", earlier_rows(), fmt::join(rows_, "")));
    std::erase(rows_, "");
    std::erase(failures_, "");
    return {rows_.size(), failures_};
  }

 private:
  std::string path_of(std::string_view name) const { return fmt::format("{}/{}", corpus_.folder, name); }

  /// Of the logs that an earlier corpus left in the folder, and that this one has not replaced.
  std::string earlier_rows() const {
    const auto key_of = [](std::string_view row) { return row.substr(0, row.find(R"(,"events":)")); };
    std::string kept;
    std::ifstream manifest{path_of("manifest.jsonl")};
    for (std::string row; std::getline(manifest, row);) {
      if (std::ranges::count(rows_, key_of(row), key_of) == 0) kept += row + '\n';
    }
    return kept;
  }

  void add_cells(Jdk jdk) {
    if (order_.damages.has(Damage::torn_stamps) && profile_of(jdk).unified_logging) return;
    for (const CollectorDescriptor* collector : collectors_) {
      const std::string_view name = collector->choice.name;
      if (!collector->is_hotspots() || !collector->choice.exists[jdk] || !is_wanted(name, jdk)) continue;
      std::vector<std::string> events;
      if (order_.events.empty()) events.emplace_back();
      for (const std::string_view event : catalogue_.names()) {
        const bool is_asked_for = order_.events.empty() || std::ranges::count(order_.events, event) > 0;
        if (is_asked_for && catalogue_.find(event, name, jdk) != nullptr) events.emplace_back(event);
      }
      for (const std::string& event : events) {
        for (const Style& style : styles) cells_.push_back({jdk, name, &style, event});
      }
    }
  }

  /// Whether the user's flags suit this JDK, and choose this collector or none.
  bool is_wanted(std::string_view collector, Jdk jdk) {
    Request request = order_.request;
    request.jdk = jdk;
    request.default_log = false;
    try {
      const Config config = set_up(request, Scenario{}, collectors_).config;
      if (has_logging_flag(config))
        throw UserError{"A corpus has each log style already. Leave the logging flags out."};
      return !chooses_collector(request, collectors_) || config.collector == collector;
    } catch (const JvmRefusal&) {
      if (!refusal_) refusal_ = std::current_exception();
      return false;
    }
  }

  void refuse_missing_cells() const {
    if (cells_.empty() && refusal_) std::rethrow_exception(refusal_);
    if (cells_.empty() && order_.damages.has(Damage::torn_stamps)) {
      throw UserError{
          "No log fits all these options. Only JDK 8 tears its stamps: later ones write each line at once."};
    }
    for (const std::string& event : order_.events) {
      if (std::ranges::count(cells_, event, &Cell::event) > 0) continue;
      throw UserError{
          fmt::format("No log of this corpus can have {}, which needs {}.", event, catalogue_.whereabouts(event))};
    }
    if (cells_.empty()) throw UserError{"No log fits all these options. Leave out --jdk, --collector or --damage."};
  }

  void work() {
    for (std::size_t i = next_++; i < cells_.size(); i = next_++) {
      if (corpus_.watcher != nullptr && corpus_.watcher->wants_to_stop()) return;
      try {
        rows_[i] = write_cell(cells_[i]);
      } catch (const UserError& error) {
        failures_[i] = fmt::format("{}: {}", cells_[i].stem(), error.what());
      } catch (const JvmRefusal& refusal) {
        failures_[i] = fmt::format("{}: {}", cells_[i].stem(), refusal.hint);
      }
      const std::lock_guard lock{progress_};
      if (corpus_.on_progress) corpus_.on_progress(++done_, cells_.size());
    }
  }

  Order order_of(const Cell& cell) const {
    Order order = order_;
    order.request.jdk = cell.jdk;
    order.request.collector = cell.collector;
    const Style& style = *cell.style;
    for (const std::string_view flag :
         split(profile_of(cell.jdk).unified_logging ? style.unified : style.legacy, ' ')) {
      if (!flag.empty()) order.request.flags.emplace_back(flag);
    }
    order.events.assign(cell.event.empty() ? 0 : 1, cell.event);
    if (cell.event.empty() && !order.goal.is_limited()) order.goal.collections = collections_of_an_ordinary_log;
    return order;
  }

  std::string write_cell(const Cell& cell) const {
    const Plan plan = make_plan(order_of(cell), collectors_, catalogue_);
    const std::string log = cell.stem() + ".log";
    const std::string truth = cell.stem() + ".jsonl";
    DiscardedOutput nowhere;
    const Generated generated = generate(plan, {.log_file = path_of(log),
                                                .events_file = path_of(truth),
                                                .out = nowhere,
                                                .err = nowhere,
                                                .log_name = log,
                                                .watcher = corpus_.watcher});
    if (!generated.is_complete) return {};
    JsonLine row;
    row.begin("log");
    row.text("log", log);
    row.text("events", truth);
    row.integer("jdk", profile_of(cell.jdk).feature);
    row.text("collector", cell.collector);
    row.text("style", cell.style->name);
    cell.event.empty() ? row.nothing("event") : row.text("event", cell.event);
    row.boolean("event_is_shown", !cell.event.empty() && plan.hidden.empty());
    row.begin_list("damage");
    for (const std::string_view name : plan.damages.names()) row.text({}, name);
    row.end();
    row.count("bytes", generated.extent.size);
    row.count("pauses", generated.pauses);
    row.integer("paused_ns", generated.paused);
    row.text("command", generated.command);
    return std::string{row.finish()};
  }

  const CorpusOrder& corpus_;
  const Order& order_;
  CollectorDescriptors collectors_;
  RareEvents catalogue_;
  std::exception_ptr refusal_;
  std::vector<Cell> cells_;
  std::vector<std::string> rows_;
  std::vector<std::string> failures_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex progress_;
  std::size_t done_ = 0;
};

}  // namespace

CorpusWritten write_corpus(const CorpusOrder& corpus, CollectorDescriptors collectors) {
  return Corpus{corpus, collectors}.write();
}

}  // namespace gcsim
