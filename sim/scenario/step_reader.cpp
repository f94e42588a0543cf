#include "sim/scenario/step_reader.h"

#include <algorithm>
#include <array>

#include "sim/base/spelling.h"
#include "sim/scenario/limits.h"
#include "sim/scenario/quantity.h"

namespace gcsim {
namespace {

using Action = StepReader::Action;

template <class... Words>
constexpr auto words(Words... all) {
  return std::array<std::string_view, sizeof...(all)>{all...};
}

std::vector<std::string_view> verb_names() {
  std::vector<std::string_view> names;
  for (const StepReader::Verb& verb : StepReader::verbs()) names.push_back(verb.keys.front());
  return names;
}

[[noreturn]] void refuse_without_verb(const Entries& step, Position position) {
  const std::vector<std::string_view> names = verb_names();
  for (const Entry& entry : step) {
    if (entry.key.starts_with('-')) refuse(entry.position, "A space must follow the dash that begins a step.");
    const auto takes_key = [&](const StepReader::Verb& verb) { return std::ranges::count(verb.keys, entry.key) > 0; };
    if (std::ranges::any_of(StepReader::verbs(), takes_key)) continue;
    const std::string suggestion = did_you_mean(entry.key, names);
    refuse(entry.position, "'{:.60}' is not a step.{}", entry.key,
           suggestion.empty() ? " Use " + one_of(names) + "." : suggestion);
  }
  refuse(position, "This step has no verb, such as 'new'. If it belongs to the step above, remove its dash.");
}

step::Sleep parse_wait(std::string_view text) {
  const auto [low, high] = range_ends(text);
  const Nanos longest = parse_duration(high);
  // In 5..20ms, the unit serves both ends.
  const bool bare = low.size() < text.size() && low.find_first_not_of("0123456789") == low.npos;
  const std::string_view unit = high.substr(std::min(high.find_first_not_of("0123456789."), high.size()));
  const Nanos shortest = parse_duration(std::string{low}.append(bare ? unit : ""));
  if (shortest == longest) return {shortest};
  if (shortest > longest) throw UserError{"This range runs backwards. Put the shorter time first."};
  if (shortest % millisecond != 0 || longest % millisecond != 0 || (longest - shortest) / millisecond >= INT32_MAX) {
    throw UserError{"A range of times draws whole milliseconds, and spans at most 24 days. Write it as in 0ms..20ms."};
  }
  return {shortest, static_cast<std::uint32_t>((longest - shortest) / millisecond)};
}

const step::Target* first_collection_in(const Steps& steps) {
  for (const Step& step : steps) {
    const auto* copy = std::get_if<step::Copy>(&step.action);
    const auto* made = std::get_if<step::New>(&step.action);
    const step::Target* target = copy ? &copy->target : made ? &made->target : nullptr;
    if (target && target->kind == step::Target::Kind::collection) return target;
  }
  return nullptr;
}

}  // namespace

Nanos span_of(const Entry& entry) {
  if (entry.is("forever")) return never;
  const Nanos span = entry.parsed(parse_duration);
  if (span == 0) refuse(entry.value->position, "'{}' needs a time above zero, or forever.", entry.key);
  return span;
}

const std::vector<StepReader::Verb>& StepReader::verbs() {
  static const std::vector<Verb> all{
      {{"new", "as", "into", "count", "finalize", "rescue"}, &StepReader::read_new},
      {{"tree", "depth", "as", "into", "count"}, &StepReader::read_tree},
      {{"set", "to"}, &StepReader::read_set},
      {{"add", "into"}, &StepReader::read_add},
      {{"drop"}, &StepReader::read_drop},
      {{"list"}, &StepReader::read_list},
      {{"cache", "slots", "evict"}, &StepReader::read_cache},
      {{"clear"}, &StepReader::read_clear},
      {{"soft", "as", "into", "count"}, &StepReader::read_reference},
      {{"weak", "as", "into", "count"}, &StepReader::read_reference},
      {{"phantom", "as", "into", "count"}, &StepReader::read_reference},
      {{"load-classes", "size", "as", "into"}, &StepReader::read_load_classes},
      {{"rate", "to", "size", "lifetimes", "for"}, &StepReader::read_rate},
      {{"repeat", "steps", "extendable"}, &StepReader::read_loop},
      {{"for", "steps", "extendable"}, &StepReader::read_loop},
      {{"chance", "then", "else"}, &StepReader::read_chance},
      {{"since-jdk", "then", "else"}, &StepReader::read_since_jdk},
      {{"scope"}, &StepReader::read_scope},
      {{"try", "catch"}, &StepReader::read_try},
      {{"threads", "steps"}, &StepReader::read_threads},
      {{"join"}, &StepReader::read_join},
      {{"sleep"}, &StepReader::read_wait},
      {{"critical"}, &StepReader::read_wait},
      {{"gc"}, &StepReader::read_gc},
      {{"say"}, &StepReader::read_say},
      {{"print"}, &StepReader::read_print},
      {{"check", "in", "is", "age"}, &StepReader::read_check},
  };
  return all;
}

Steps StepReader::steps(const Entry* list) {
  if (!list) return {};
  if (list->is_empty()) refuse(list->position, "'{}' is empty. Indent its steps under it, each after '- '.", list->key);
  Steps all;
  names_.forget_values();
  for (const Entry& element : list->elements()) all.push_back(step(*element.value));
  names_.forget_values();
  return all;
}

Step StepReader::step(const YamlNode& node) {
  if (node.kind == YamlNode::Kind::nothing)
    refuse(node.position, "An empty step stands before this point. Remove its dash or comma.");
  if (node.kind == YamlNode::Kind::list)
    refuse(node.position, "A step cannot be a list. Remove the extra dash or brackets.");
  // A bare word, such as gc, is a verb without a value.
  const YamlNode nothing{YamlNode::Kind::nothing, node.position};
  const YamlNode bare{YamlNode::Kind::mapping, node.position, "", {&node, &nothing}};
  const Entries entries{node.kind == YamlNode::Kind::text ? bare : node, Entries::Keys::keywords};
  const Verb& verb = verb_of(entries, node.position);
  entries.allow_only(verb.keys, fmt::format("a '{}' step", verb.keys.front()));
  return {(this->*verb.read)(*entries.find(verb.keys.front()), entries), node.position};
}

const StepReader::Verb& StepReader::verb_of(const Entries& step, Position position) {
  const Verb* found = nullptr;
  for (const Verb& verb : verbs()) {
    const Entry* entry = step.find(verb.keys.front());
    // 'for' is a verb, and also a key of 'rate'.
    if (!entry || (found && std::ranges::count(found->keys, entry->key) > 0)) continue;
    if (found) {
      refuse(entry->position, "A step has one verb, but this has '{}' and '{}'. Begin each step with its own '- '.",
             found->keys.front(), entry->key);
    }
    found = &verb;
  }
  if (!found) refuse_without_verb(step, position);
  return *found;
}

Action StepReader::read_loop(const Entry& verb, const Entries& step) {
  step::Loop loop;
  if (verb.key == "for") {
    loop.duration = span_of(verb);
  } else if (!verb.is("forever")) {
    loop.times = verb.number(0, scenario_limit::count);
  }
  if (const Entry* extendable = step.find("extendable")) loop.extendable = extendable->is_true();
  loop.body = steps(&step.require("steps", "{repeat: 3, steps: [gc]}"));
  if (const step::Target* kept = first_collection_in(loop.body);
      kept && loop.times >= step::Loop::fewest_passes_in_bulk) {
    loop.bundle_site = add_site({Site::Kind::opaque, "objects"}, verb, *kept);
  }
  return loop;
}

Action StepReader::read_chance(const Entry& verb, const Entries& step) {
  if (!step.find("else")) step.require("then", "{chance: 0.5, then: [gc]}");
  return step::Chance{verb.parsed(parse_share), steps(step.find("then")), steps(step.find("else"))};
}

Action StepReader::read_since_jdk(const Entry& verb, const Entries& step) {
  if (!step.find("else")) step.require("then", "{since-jdk: 11, then: [gc]}");
  return step::SinceJdk{static_cast<int>(verb.number(8, 99)), steps(step.find("then")), steps(step.find("else"))};
}

Action StepReader::read_scope(const Entry& verb, const Entries& /*step*/) {
  names_.open_scope(false);
  return step::Scope{steps(&verb), names_.close_scope()};
}

Action StepReader::read_try(const Entry& verb, const Entries& step) {
  const Entry* handler = step.find("catch");
  return step::Try{steps(&verb), steps(handler && !handler->is_empty() ? handler : nullptr)};
}

Action StepReader::read_threads(const Entry& verb, const Entries& step) {
  if (names_.in_thread())
    refuse(verb.position, "Only the main thread starts threads. Move this step out of the outer 'threads'.");
  const auto count = static_cast<std::uint32_t>(verb.number(1, scenario_limit::threads));
  names_.expect_races();
  names_.open_scope(true);
  return step::Threads{count, steps(&step.require("steps", "{threads: 4, steps: [{new: 1M}]}")), names_.close_scope()};
}

Action StepReader::read_join(const Entry& verb, const Entries& /*step*/) {
  if (!verb.is_empty())
    refuse(verb.value->position, "'join' waits for all threads and takes no value. Write just '- join'.");
  if (names_.in_thread()) refuse(verb.position, "Only the main thread waits for others. Move 'join' out of 'threads'.");
  return step::Join{};
}

Action StepReader::read_wait(const Entry& verb, const Entries& /*step*/) {
  const step::Sleep wait = verb.parsed(parse_wait);
  return verb.key == "sleep" ? Action{wait} : Action{step::Critical{wait}};
}

Action StepReader::read_gc(const Entry& verb, const Entries& /*step*/) {
  if (verb.is_empty()) return step::Gc{};
  return step::Gc{
      static_cast<step::Gc::Cause>(verb.choice(words("system", "heap-inspection", "heap-dump", "jcmd", "jvmti")))};
}

Action StepReader::read_say(const Entry& verb, const Entries& /*step*/) {
  if (verb.is_empty())
    refuse(verb.position, "'say' has no text. Write some after the colon, in quotes if it starts with '#'.");
  return step::Say{verb.prose()};
}

Action StepReader::read_print(const Entry& verb, const Entries& /*step*/) {
  constexpr std::string_view opening = "${";
  constexpr std::string_view closing = ".size}";
  step::Print print;
  std::string_view rest = verb.is_empty() ? "" : verb.text();
  for (std::size_t start = rest.find(opening); start != rest.npos; start = rest.find(opening)) {
    const std::size_t end = rest.find(closing, start);
    if (end == rest.npos)
      refuse(verb.value->position, "Only a list's size can be printed. Write it as in ${{records.size}}.");
    const std::string_view name = rest.substr(start + opening.size(), end - start - opening.size());
    print.pieces.push_back({std::string{rest.substr(0, start)}, names_.collection(name, verb.value->position)});
    rest.remove_prefix(end + closing.size());
  }
  print.pieces.push_back({std::string{rest}});
  return print;
}

Action StepReader::read_check(const Entry& verb, const Entries& step) {
  using Claim = step::Check::Claim;
  constexpr std::uint64_t oldest_age = 15;
  if (step.size() == 1)
    refuse(verb.position, "This check claims nothing. Add 'in', 'is' or 'age', as in {{check: a, in: old}}.");
  step::Check check{names_.checked_place(verb)};
  if (const Entry* space = step.find("in")) {
    check.claims.push_back(static_cast<Claim>(space->choice(words("eden", "survivor", "young", "old", "humongous"))));
  }
  if (const Entry* state = step.find("is")) {
    constexpr std::array states{Claim::alive, Claim::gone, Claim::cleared, Claim::not_cleared};
    check.claims.push_back(states[state->choice(words("alive", "gone", "cleared", "not-cleared"))]);
  }
  if (const Entry* age = step.find("age")) check.age = age->number(0, oldest_age);
  return check;
}

}  // namespace gcsim
