#include "sim/scenario/scenario.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include "sim/base/characters.h"
#include "sim/base/spelling.h"
#include "sim/scenario/limits.h"
#include "sim/scenario/step_reader.h"
#include "sim/scenario/typed_text.h"

namespace gcsim {
namespace {

/// YAML forbids indenting with tabs, but editors do it. They are taken where the tab stops make no difference.
std::unique_ptr<Document> document_with_tabs(std::string& source) {
  std::unique_ptr<Document> document;
  std::string chosen;
  std::optional<Fault> fault;
  for (const std::size_t width : {2, 4, 8}) {
    std::string text = with_tab_stops(source, width);
    std::unique_ptr<Document> reading;
    try {
      text = with_plain_punctuation(text);
      reading = std::make_unique<Document>(text);
    } catch (const Fault& error) {
      // The reading that gets furthest has most likely the tab stops that were meant.
      if (!fault || error.position.line > fault->position.line) fault = error;
      continue;
    }
    if (document && !document->means_the_same_as(*reading)) {
      const auto line = std::count(source.begin(), std::ranges::find(source, '\t'), '\n');
      refuse({static_cast<std::uint32_t>(line + 1)},
             "Tabs and spaces are mixed, so the indentation is ambiguous. Indent with spaces.");
    }
    if (!document) {
      document = std::move(reading);
      chosen = std::move(text);
    }
  }
  if (!document) refuse(fault->position, "{} Indent with spaces, not tabs.", fault->message);
  source = std::move(chosen);
  return document;
}

/// Leaves `source` as the text that positions refer to.
std::unique_ptr<Document> document_of(std::string& source) {
  if (source.find('\t') != std::string::npos && with_tab_stops(source, 2) != source) return document_with_tabs(source);
  source = with_plain_punctuation(source);
  return std::make_unique<Document>(source);
}

std::int64_t seed_of(const Entry& entry) {
  const std::string_view text = entry.text();
  std::int64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc{} || end != text.data() + text.size()) {
    refuse(entry.value->position, "The seed must be a whole number that fits in a Java long, such as 42.");
  }
  return seed;
}

int jdk_of(const Entry& entry) {
  constexpr std::array versions{8, 11, 17, 21};
  return entry.is("1.8") ? 8 : versions[entry.choice(std::array<std::string_view, 4>{"8", "11", "17", "21"})];
}

void read(Scenario& scenario, const YamlNode& root) {
  if (root.kind != YamlNode::Kind::mapping) {
    refuse(root.position, "A scenario needs 'steps:' and under it a list of steps, such as '- new: 2M'.");
  }
  const Entries top{root, Entries::Keys::keywords};
  top.allow_only(
      std::array<std::string_view, 8>{"title", "about", "jdk", "collector", "flags", "seed", "classes", "steps"},
      "a scenario");
  if (const Entry* title = top.find("title")) scenario.title = title->prose();
  if (const Entry* about = top.find("about")) scenario.about = about->prose();
  if (const Entry* jdk = top.find("jdk")) scenario.jdk = jdk_of(*jdk);
  if (const Entry* collector = top.find("collector")) {
    scenario.collector = collector->text();
    scenario.collector_position = collector->value->position;
  }
  if (const Entry* seed = top.find("seed")) scenario.seed = seed_of(*seed);
  if (const Entry* flags = top.find("flags"); flags && !flags->is_empty()) {
    scenario.flags_position = flags->value->position;
    for (const Entry& flag : flags->elements()) {
      scenario.flags.append(scenario.flags.empty() ? "" : "\n").append(flag.text());
    }
    if (scenario.flags.size() > scenario_limit::flags_text) {
      refuse(flags->position, "The flags are limited to {} KB.", scenario_limit::flags_text / KB);
    }
  }
  Names names{scenario};
  if (const Entry* classes = top.find("classes")) names.declare_classes(*classes);
  scenario.steps = StepReader{scenario, names}.steps(&top.require("steps", "steps: [{new: 2M}]"));
  names.finish();
}

bool is_gc_log(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != text.npos; };
  return (has("[GC ") || has("[Full GC ") || has("][gc")) && !has("steps");
}

bool starts_character(char byte) { return !continues_character(byte); }

std::string_view line_of(std::string_view text, std::uint32_t line) {
  for (; line > 1; --line) {
    const std::size_t end = text.find('\n');
    text.remove_prefix(end == text.npos ? text.size() : end + 1);
  }
  return text.substr(0, text.find('\n'));
}

}  // namespace

Scenario parse_scenario(std::string_view text, std::string name) {
  Scenario scenario{.name = std::move(name)};
  if (text.size() > scenario_limit::file_size) {
    throw UserError{fmt::format("{}: A scenario is limited to {} MB. Shorten it with 'repeat' and 'count'.",
                                scenario.name, scenario_limit::file_size / MB)};
  }
  try {
    scenario.source = decoded(text);
    read(scenario, document_of(scenario.source)->root());
  } catch (const Fault& fault) {
    if (is_gc_log(scenario.source)) {
      throw UserError{fmt::format("{0} is a GC log, not a scenario. Try: gcsim explain --log {0}", scenario.name)};
    }
    throw UserError{message_at(scenario, fault.position, fault.message)};
  }
  return scenario;
}

std::string message_at(const Scenario& scenario, Position position, std::string_view message) {
  constexpr std::size_t longest_shown = 200;
  const std::string_view line = line_of(scenario.source, position.line);
  const std::string_view before = line.substr(0, position.column - 1);
  const auto column = line.empty() ? position.column : std::ranges::count_if(before, starts_character) + 1;
  std::string text = fmt::format("{}:{}:{}: {}", scenario.name, position.line, column, message);
  if (line.empty() || line.size() > longest_shown) return text;
  // Characters of three bytes or more are mostly Chinese, and take two cells.
  const auto wide = std::ranges::count_if(before, [](char byte) { return (byte & 0xE0) == 0xE0; });
  return fmt::format("{}\n{:5} | {}\n      | {:>{}}", text, position.line, line, '^', column + wide);
}

std::optional<step::VariableIndex> last_variable_of_main(const Scenario& scenario) {
  for (auto index = static_cast<step::VariableIndex>(scenario.variables.size()); index-- > 0;) {
    if (!scenario.variables[index].rescues && !scenario.variables[index].per_thread) return index;
  }
  return std::nullopt;
}

std::string spelled(const Scenario& scenario, const step::Place& place) {
  std::string text = scenario.variables[place.variable].name;
  for (const step::Access& access : place.path) {
    switch (access.kind) {
      case step::Access::Kind::field: text += "." + scenario.field_names[access.index]; break;
      case step::Access::Kind::element: text += fmt::format("[{}]", access.index); break;
      case step::Access::Kind::random_element: text += "[random]"; break;
    }
  }
  return text;
}

}  // namespace gcsim
