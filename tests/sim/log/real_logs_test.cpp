// The fixtures were recorded from OpenJDK 8u472, 11.0.30, 17.0.18 and 21.0.10.
#include <doctest/doctest.h>

#include <cctype>
#include <nlohmann/json.hpp>

#include "tests/sim/log/support.h"

namespace gcsim::testing {
namespace {

/// Figures become `#`, with their padding. The number of decimals, addresses' lengths and GC ids stay.
std::string layout_of(std::string_view line) {
  std::string layout;
  for (std::size_t i = 0; i < line.size();) {
    const bool is_address = line.substr(i).starts_with("0x");
    const std::size_t end =
        std::min(line.find_first_not_of(is_address ? "x0123456789abcdef" : "0123456789", i), line.size());
    const std::string_view before = line.substr(0, i);
    if (end == i) {
      layout += line[i++];
      continue;
    }
    if (is_address || before.ends_with('.')) {
      layout.append(end - i, '#');
    } else if (before.ends_with('#') || before.ends_with("GC(") || before.ends_with("invocations=") ||
               before.ends_with("full ")) {
      layout += line.substr(i, end - i);
    } else {
      if (line.substr(end).starts_with('%') || has(line, "- age")) layout.erase(layout.find_last_not_of(' ') + 1);
      layout += '#';
    }
    i = end;
  }
  // The JVM's order among equally good suggestions depends on its build.
  return layout.substr(0, layout.find(" Did you mean any of the following?"));
}

std::string layout_of(const Lines& lines) {
  std::string layout;
  for (const std::string& line : lines) layout += layout_of(line) + '\n';
  return layout;
}

TEST_CASE("a promotion failure and a declined scavenge are laid out as the JVM lays them out") {
  const std::string scenario = read_file("tests/fixtures/log_layouts/scenario.yaml");
  for (const std::string name : {"jdk8-serial-brief", "jdk8-serial-verbose", "jdk8-parnew-brief", "jdk8-parnew-bare",
                                 "jdk11-serial", "jdk17-serial", "jdk21-serial"}) {
    CAPTURE(name);
    // The first line has the flags.
    const Lines real = lines_of(read_file("tests/fixtures/log_layouts/" + name + ".log"));
    const Jdk jdk = parse_jdk(name.substr(0, name.find('-')));
    Lines ours = lines_of(run_with({.jdk = jdk, .flags = {real.front()}}, scenario).out);
    std::erase_if(ours, [](const std::string& line) { return has(line, "Version:"); });
    REQUIRE(ours.size() == real.size() - 1);
    for (std::size_t i = 0; i < ours.size(); ++i) CHECK(layout_of(ours[i]) == layout_of(real[i + 1]));
  }
}

Lines telling_lines(const std::string& text) {
  Lines lines = lines_of(text);
  std::erase_if(lines, [](const std::string& line) {
    return !has(line, "Using Serial") && !has(line, "logging") && !has(line, "deprecated") && !has(line, "ignored");
  });
  return lines;
}

TEST_CASE("each form of -Xlog is accepted, warned about or refused as by the JVM") {
  for (const nlohmann::json& real : nlohmann::json::parse(read_file("tests/fixtures/xlog_forms.json"))) {
    INFO(real["jdk"], " ", real["flags"]);
    const EmptyFolder folder;
    const auto check_streams = [&](const Lines& out, const Lines& err) {
      CHECK(layout_of(out) == layout_of(real["stdout"].get<Lines>()));
      CHECK(layout_of(err) == layout_of(real["stderr"].get<Lines>()));
    };
    try {
      const CapturedRun run =
          run_serial(parse_jdk(real["jdk"].dump()), real["flags"], "{flags: -Xmx20m, steps: [{new: 1K}]}");
      REQUIRE(real["refused"] == false);
      check_streams(telling_lines(run.out), telling_lines(run.err));
      CHECK(folder.files().size() == real["files"].size());
      for (const auto& [name, lines] : real["files"].items()) {
        CHECK(layout_of(telling_lines(read_file(name))) == layout_of(lines.get<Lines>()));
      }
    } catch (const JvmRefusal& refusal) {
      CHECK(real["refused"] == true);
      check_streams(lines_of(refusal.out), lines_of(refusal.err));
      CHECK(folder.files().empty());
    }
  }
}

}  // namespace
}  // namespace gcsim::testing
