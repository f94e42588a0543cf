// Sentences about the run, its decisions and its pauses. Those about objects are in narrator_objects.cpp.
#include "sim/explain/narrator.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/base/characters.h"
#include "sim/jvm/profile.h"
#include "sim/log/totals.h"

namespace gcsim {
namespace {

std::string_view kind_name(const PauseRecord& pause) { return pause_kind_names[static_cast<std::size_t>(pause.kind)]; }

// Counts and tiny sizes differ by little all the time, and no other JVM's start-up would tip them.
bool is_close(const Comparison& comparison) {
  constexpr double closeness = 0.05;
  const double larger = std::max(comparison.left.value, comparison.right.value);
  if (comparison.left.unit == Unit::count || (comparison.left.unit == Unit::bytes && larger < 64 * KB)) return false;
  return std::abs(comparison.left.value - comparison.right.value) < closeness * larger;
}

std::string_view true_relation(const Comparison& comparison) {
  const std::string_view relation = comparison.relation;
  if (comparison.holds) return relation;
  return relation == "<" ? ">=" : relation == "<=" ? ">" : relation == ">" ? "<=" : "<";
}

// JDK 8 and 11 write a full collection inside the line of a young one, even where that was skipped.
bool is_only_a_frame(const PauseRecord& pause) {
  return pause.encloses_full && !pause.failed && pause.survived + pause.promoted == 0;
}

// Two sizes that differ must not read the same.
void tell_apart(Word& left, Word& right) {
  if (left.text != right.text || left.value == right.value) return;
  for (Word* side : {&left, &right}) side->text = fmt::format("{:.0f}B", side->value);
}

}  // namespace

std::string sentence_key(const Decision& decision) {
  return fmt::format("{}{}", decision.rule, !decision.comparison ? "" : decision.comparison->holds ? ".yes" : ".no");
}

std::string spaced(std::string_view name) {
  std::string text{name};
  std::ranges::replace(text, '_', ' ');
  return text;
}

Narrator::Narrator(Language language, const Config& config, const CollectorDescriptor& collector,
                   const Scenario& scenario)
    : catalogue_{language, &collector},
      names_{catalogue_, scenario},
      scenario_{scenario},
      config_{config},
      collector_{collector.choice} {}

void Narrator::begin(const RunStarted& run) {
  moment_ = &run.moment;
  heap_ = &run.heap;
  map_ = &run.map;
}

std::string Narrator::first_of(std::initializer_list<std::string> keys, const Words& words) const {
  const auto* key = std::ranges::find_if(keys, [&](const std::string& each) { return catalogue_.has(each); });
  return key == keys.end() ? "" : catalogue_.say(*key, words);
}

std::vector<std::string> Narrator::introduction() const {
  const auto is_given = [&](const Flag* flag) { return flag != nullptr && config_.flags.given(*flag); };
  const std::string name = first_of({fmt::format("collector.{}.name", collector_.name)});
  const std::string about = first_of({fmt::format("collector.{}", collector_.name)});
  const Profile& profile = profile_of(config_.jdk);
  const Words words{words::number("jdk", profile.feature), words::text("version", profile.version),
                    words::text("collector", name.empty() ? collector_.name : name),
                    words::text("about", about.empty() ? collector_.summary : about)};

  std::vector<std::string> lines{catalogue_.say(collector_.selected_by ? "intro.hotspot" : "intro.textbook", words)};
  if (collector_.selected_by != nullptr) {
    const bool was_chosen = is_given(collector_.selected_by) || is_given(collector_.also_selected_by);
    const bool is_small = collector_.is_default_on_one_cpu && (config_.cpus == 1 || config_.ram < 2 * GB);
    const char* usual = collector_.is_default[config_.jdk] ? "intro.default_collector" : "";
    const std::string why = was_chosen ? "" : is_small ? "intro.small_machine" : usual;
    const std::string format = profile.unified_logging ? "intro.unified_log" : "intro.legacy_log";
    lines.push_back(catalogue_.join(catalogue_.say(why, words), catalogue_.say(format, words)));
  }
  for (const FlagValues::Setting& setting : config_.flags.settings()) {
    const std::string key = fmt::format("given.{}", setting.flag->name);
    if (!setting.given || setting.value.bits == 0 || !catalogue_.has(key)) continue;
    lines.push_back(catalogue_.say(key, {words[2], words::size("size", setting.value.bits)}));
  }
  if (!config_.broken_barrier.empty()) {
    lines.push_back(catalogue_.say("intro.broken", {words::text("barrier", config_.broken_barrier)}));
  }
  return lines;
}

std::string Narrator::tell(const MainStarted& main) const {
  if (main.usage.total.used == 0) return "";
  const Bytes rest = excess(main.usage.total.used, main.live + main.archived);
  return catalogue_.say("startup", {words::size("used", main.usage.total.used), words::size("live", main.live),
                                    words::size("archived", main.archived), words::size("rest", rest)});
}

std::string Narrator::tell(const RunEnded& end) const {
  constexpr std::array keys{"end.finished", "end.stopped", "end.out_of_memory"};
  return catalogue_.say(keys[static_cast<std::size_t>(end.outcome)],
                        {words::size("allocated", end.allocated), words::duration("time", moment_->clock.now())});
}

std::string Narrator::tell(const Said& said) const {
  return std::string{catalogue_.language() == Language::chinese && !said.chinese.empty() ? said.chinese : said.english};
}

Word Narrator::word(const Figure& figure) const {
  const double value = figure.value;
  const auto whole = static_cast<Bytes>(std::min(std::abs(value), 1e18));
  const std::string sign = value <= -1 ? "-" : "";
  const std::string number = fmt::format("{:.{}f}", value, value == std::floor(value) ? 0 : 1);
  switch (figure.unit) {
    case Unit::bytes: return {figure.name, sign + words::size_text(whole), value};
    case Unit::nanoseconds: return {figure.name, sign + words::duration_text(static_cast<Nanos>(whole)), value};
    case Unit::percent: return {figure.name, number + "%", value};
    case Unit::site: return {figure.name, names_.full(static_cast<SiteId>(whole)), value};
    case Unit::count: break;
  }
  return {figure.name, number, value};
}

Reasoning Narrator::tell(const Decision& decision) const {
  Words words;
  if (decision.comparison) {
    words = {word(decision.comparison->left), word(decision.comparison->right)};
    if (decision.comparison->left.unit == Unit::bytes) tell_apart(words[0], words[1]);
  }
  for (const Figure& figure : decision.figures) words.push_back(word(figure));

  const std::string key = sentence_key(decision);
  const std::string rule{decision.rule};
  Reasoning told{.sentence = catalogue_.say(key, words), .flag = first_of({key + ".flag", rule + ".flag"}, words)};
  const bool has_sentence = catalogue_.has(key);
  if (!has_sentence) {
    const char* frame = !decision.comparison ? "rule.fact" : decision.comparison->holds ? "rule.yes" : "rule.no";
    told.sentence = catalogue_.say(frame, {words::text("rule", spaced(rule))});
    for (const Word& each : std::span{words}.last(decision.figures.size())) {
      told.sentence += fmt::format(" [{} {}]", spaced(each.name), each.text);
    }
  }
  if (!decision.comparison) return told;

  const Comparison& comparison = *decision.comparison;
  const auto is_missing = [&](const Word& side) { return told.sentence.find(side.text) == std::string::npos; };
  // Against zero, as in "is it empty?", one side says it all.
  if (!has_sentence || is_missing(words[0]) || (is_missing(words[1]) && words[1].value != 0)) {
    told.sentence += fmt::format(" [{} {} {} {} {}]", spaced(words[0].name), words[0].text, true_relation(comparison),
                                 spaced(words[1].name), words[1].text);
  }
  if (is_close(comparison)) {
    words.push_back(word({"margin", std::abs(comparison.left.value - comparison.right.value), comparison.left.unit}));
    told.close = first_of({key + ".close", rule + ".close", "rule.close"}, words);
  }
  return told;
}

std::string Narrator::title(const PauseRecord& pause) const {
  if (is_only_a_frame(pause)) return catalogue_.say("pause.frame.title");
  const std::string own = pause.name.empty() ? "" : first_of({fmt::format("pause.{}.title", pause.name)});
  if (!own.empty()) return own;
  const std::string kind = catalogue_.say(fmt::format("pause.{}.title", kind_name(pause)));
  if (pause.name.empty() || pause.name == kind_name(pause)) return kind;
  return catalogue_.say("pause.named", {words::text("kind", kind), words::text("name", spaced(pause.name))});
}

std::string Narrator::title(const PhaseRecord& phase) const {
  const std::string own = first_of({fmt::format("phase.{}.title", phase.name)});
  return own.empty() ? spaced(phase.name) : own;
}

std::string Narrator::purpose(const PauseRecord& pause) const {
  if (is_only_a_frame(pause)) return "";
  return first_of({fmt::format("pause.{}", pause.name), fmt::format("pause.{}", kind_name(pause))});
}

std::string Narrator::purpose(const PhaseRecord& phase) const {
  return catalogue_.say(fmt::format("phase.{}", phase.name));
}

std::string Narrator::cause(Cause cause) const {
  if (cause.name.empty()) return "";
  return first_of({fmt::format("cause.{}", cause.name), "cause.other"}, {words::text("cause", cause.name)});
}

std::string Narrator::result(const PauseRecord& pause) const {
  const Bytes before = pause.before.total.used;
  const Bytes after = pause.after.total.used;
  const bool only_stopped = pause.kind == PauseKind::marking && before == after;
  // A full collection or a failure makes the young collection's figures void.
  const bool were_copied = !pause.encloses_full && !pause.failed;
  return catalogue_.say(only_stopped ? "result.stopped" : "result",
                        {words::duration("time", pause.duration), words::size("before", before),
                         words::size("after", after), words::size("survived", were_copied ? pause.survived : 0),
                         words::size("promoted", were_copied ? pause.promoted : 0)});
}

std::string Narrator::where(std::uint32_t line) const {
  constexpr std::size_t longest = 72;
  if (line == 0) return catalogue_.say("where.jvm");
  const std::string_view source = names_.source_line(line);
  std::size_t end = std::min(source.size(), longest);
  while (end < source.size() && continues_character(source[end])) ++end;
  const std::string shown = fmt::format("{}{}", source.substr(0, end), end < source.size() ? "…" : "");
  return catalogue_.say("where.line", {words::number("line", line), words::text("source", shown)});
}

}  // namespace gcsim
