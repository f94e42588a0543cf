// The fixtures are real JDKs' answers, recorded by tools/flags/probe.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "collectors/registry.h"
#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/command/run.h"
#include "sim/jvm/flag_page.h"
#include "sim/jvm/known_flags.h"
#include "sim/jvm/profile.h"
#include "sim/scenario/scenario.h"

using namespace gcsim;

namespace {

using Values = std::map<std::string, std::string>;

std::string text_of(const std::string& path) {
  std::ifstream file{path};
  REQUIRE_MESSAGE(file, path);
  return {std::istreambuf_iterator<char>{file}, {}};
}

std::vector<std::string> split(const std::string& text, char delimiter) {
  std::vector<std::string> parts;
  std::istringstream stream{text};
  for (std::string part; std::getline(stream, part, delimiter);) {
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

std::string recorded_listing(Jdk jdk) {
  return text_of(fmt::format("tests/fixtures/flags/final-{}.txt", profile_of(jdk).feature));
}

Values values_in(const std::string& listing) {
  Values values;
  for (const std::string& line : split(listing, '\n')) {
    const std::vector<std::string> words = split(line, ' ');
    if (words.size() >= 5 && words[2].ends_with('=') && line.ends_with('}')) values[words[1]] = words[3];
  }
  return values;
}

Request request_for(Jdk jdk, const std::string& flags) {
  return {.jdk = jdk,
          .flags = split("-XX:ActiveProcessorCount=4 -XX:MaxRAM=8g " + flags, ' '),
          .logs_to_stdout_only = true,
          .default_log = false};
}

std::string refusal_words(const JvmRefusal& refusal) {
  std::string words = "refuses";
  for (std::string line : split(refusal.out + refusal.err, '\n')) {
    line = line.substr(0, std::min(line.find("Error: Could not create"), line.find("Error: A fatal exception")));
    if (line.starts_with("OpenJDK")) line = line.substr(line.find(": ") + 2);
    if (!line.empty() && line[0] != '[') words += fmt::format(" | {}", trimmed(line));
  }
  return words;
}

/// In the form of answers.txt.
std::string our_answer(Jdk jdk, const std::string& flags) {
  try {
    const Setup setup = set_up(request_for(jdk, flags), {}, builtin_collectors());
    StringOutput out;
    DiscardedOutput err;
    run_logged(setup, {}, out, err);
    std::string warnings;
    for (const LoggedWarning& warning : setup.config.logged_warnings) warnings += " | " + warning.text;
    for (const std::string& warning : setup.config.warnings) warnings += " | " + warning;
    std::string changed;
    const Values ours = values_in(out.text);
    for (const auto& [name, usual] : ours.empty() ? Values{} : values_in(recorded_listing(jdk))) {
      if (ours.contains(name) && ours.at(name) != usual) changed += fmt::format(" {}={}", name, ours.at(name));
    }
    return (warnings.empty() ? "accepts" : "warns") + warnings + (changed.empty() ? "" : " |" + changed);
  } catch (const JvmRefusal& refusal) {
    return refusal_words(refusal);
  } catch (const UserError& error) {
    return fmt::format("declines | {}", error.what());
  }
}

/// The JVM also adjusts flags of collectors that are not running, which the model has no reason to do.
std::string without_other_collectors_flags(const std::string& answer, Jdk jdk, const std::string& flags) {
  if (flags.find("PrintFlagsFinal") == std::string::npos) return answer;
  const FlagTable table = flag_table_of(builtin_collectors());
  std::string collector;
  try {
    collector = set_up(request_for(jdk, flags), {}, builtin_collectors()).config.collector;
  } catch (const std::runtime_error&) {
    return answer;
  }
  std::string kept;
  for (const std::string& word : split(answer, ' ')) {
    const Flag* flag = word.find('=') == std::string::npos ? nullptr : table.find(word.substr(0, word.find('=')));
    const std::vector<std::string_view> owners = flag ? table.owners(*flag) : std::vector<std::string_view>{};
    if (owners.empty() || std::ranges::count(owners, collector) > 0) kept += word + ' ';
  }
  return kept;
}

/// Calls `check(jdk, flags, answer)` for each answer in a file of the form of answers.txt.
template <class Check>
void for_each_answer(const std::string& path, Check check) {
  std::string flags;
  for (const std::string& line : split(text_of(path), '\n')) {
    if (line[0] == '-') flags = line;
    if (line[0] != ' ') continue;
    const std::size_t colon = line.find(':');
    for (const std::string& jdk : split(line.substr(0, colon), ' '))
      check(parse_jdk(jdk), flags, line.substr(colon + 2));
  }
}

}  // namespace

TEST_CASE("flags are accepted, warned about and refused as by the real JDKs, in the same words") {
  std::map<std::pair<Jdk, std::string>, std::string> deviations;
  for_each_answer("tests/fixtures/flags/deviations.txt",
                  [&](Jdk jdk, const std::string& flags, const std::string& ours) {
                    deviations[{jdk, flags}] = ours;
                  });
  int cases = 0;
  for_each_answer("tests/fixtures/flags/answers.txt", [&](Jdk jdk, const std::string& flags, const std::string& real) {
    ++cases;
    const std::string ours = our_answer(jdk, flags);
    if (real == "crashes") return;  // Any answer but a crash will do.
    const auto deviation = deviations.find({jdk, flags});
    const std::string& expected = deviation == deviations.end() ? real : deviation->second;
    const bool alike =
        without_other_collectors_flags(ours, jdk, flags) == without_other_collectors_flags(expected, jdk, flags);
    CHECK_MESSAGE(alike, fmt::format("JDK {} {}\n  expected: {}\n  ours:     {}", profile_of(jdk).feature, flags,
                                     expected, ours));
  });
  CHECK(cases > 1000);
}

TEST_CASE("PrintFlagsFinal shows each flag as the real JDK does") {
  const std::string flags =
      "-XX:+UnlockExperimentalVMOptions -XX:+UnlockDiagnosticVMOptions -XX:+UseSerialGC -XX:+PrintFlagsFinal";
  // Under another collector these keep their declared default and type, which the real JDKs may change.
  const std::set<std::string> settled_by_their_collector{"SoftMaxHeapSize", "ZCollectionInterval",
                                                         "ZFragmentationLimit"};
  for (const Jdk jdk : all_jdks) {
    const std::string ours = flag_printout(set_up(request_for(jdk, flags), {}, builtin_collectors()));
    for (const std::string& real : split(recorded_listing(jdk), '\n')) {
      const std::string flag = split(real, ' ')[1];
      if (settled_by_their_collector.contains(flag)) continue;
      const std::size_t name = ours.find(" " + flag + " ");
      REQUIRE_MESSAGE(name != std::string::npos, real);
      const std::size_t start = ours.rfind('\n', name) + 1;
      CAPTURE(profile_of(jdk).feature);
      CHECK(ours.substr(start, ours.find('\n', start) - start) == real);
    }
  }
}

TEST_CASE("a modelled flag exists, and is locked, in the JDKs where the real one is") {
  const FlagTable table = flag_table_of(builtin_collectors());
  for (const Flag* flag : table.flags()) {
    CAPTURE(std::string{flag->name});
    CHECK(!flag->help.empty());
    const std::optional<KnownFlag> real = find_known_flag(flag->name);
    REQUIRE(real);
    for (const Jdk jdk : all_jdks) {
      CAPTURE(profile_of(jdk).feature);
      const FlagStatus& status = flag->status[jdk];
      if (!status.warning) CHECK(static_cast<int>(status.kind) == static_cast<int>(real->status(jdk)));
    }
  }
}

TEST_CASE("docs/flags.md is current") {
  const bool current = text_of("docs/flags.md") == flag_page(flag_table_of(builtin_collectors()));
  CHECK_MESSAGE(current, "Run: build/gcsim list flags > docs/flags.md");
}
