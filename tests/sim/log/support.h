#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "collectors/registry.h"
#include "sim/base/spelling.h"
#include "sim/command/run.h"
#include "sim/scenario/scenario.h"

namespace gcsim::testing {

using Lines = std::vector<std::string>;

/// About a hundred young collections in a heap of 20M, and a few full ones.
inline constexpr std::string_view busy_scenario = R"(
flags: -Xmx20m -Xms20m
steps:
  - {cache: kept, slots: 6000}
  - repeat: 300
    steps:
      - {new: 1K, count: 1000}
      - {new: 1K, count: 300, into: kept}
      - {weak: kept}
      - sleep: 20ms
  - print: nearly done
  - gc
)";

inline std::string read_file(const std::string& path) {
  std::ifstream file{path, std::ios::binary};
  return {std::istreambuf_iterator<char>{file}, {}};
}

inline Lines lines_of(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '\n');
  return {parts.begin(), parts.end() - (parts.back().empty() ? 1 : 0)};
}

inline bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// The working directory is a new, empty one while this lives.
class EmptyFolder {
 public:
  EmptyFolder() {
    std::filesystem::create_directory(path_);
    std::filesystem::current_path(path_);
  }
  ~EmptyFolder() {
    std::filesystem::current_path(previous_);
    std::filesystem::remove_all(path_);
  }

  std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator{path_}) {
      found[entry.path().filename()] = read_file(entry.path());
    }
    return found;
  }

  Lines names() const {
    Lines found;
    for (const auto& [name, text] : files()) found.push_back(name);
    return found;
  }

 private:
  std::filesystem::path previous_ = std::filesystem::current_path();
  std::filesystem::path path_ = std::filesystem::temp_directory_path() / ("gcsim-log-" + std::to_string(getpid()));
};

inline CapturedRun run_with(const Request& request, std::string_view yaml, const LoggingOptions& options = {}) {
  const Scenario scenario = parse_scenario(yaml, "test.yaml");
  StringOutput out;
  StringOutput err;
  const RunEnded end = run_logged(set_up(request, scenario, builtin_collectors()), scenario, out, err, {}, options);
  return {out.text, err.text, end};
}

inline CapturedRun run_serial(Jdk jdk, const std::string& flags, std::string_view yaml = busy_scenario,
                              const LoggingOptions& options = {}) {
  return run_with({.jdk = jdk, .flags = {"-XX:+UseSerialGC " + flags}}, yaml, options);
}

}  // namespace gcsim::testing
