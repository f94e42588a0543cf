// The steps that make, store and drop objects.

#include <array>
#include <cmath>

#include "sim/base/spelling.h"
#include "sim/scenario/limits.h"
#include "sim/scenario/quantity.h"
#include "sim/scenario/step_reader.h"

namespace gcsim {
namespace {

using Action = StepReader::Action;
constexpr ValueType byte_type{"byte", 1};

step::Range parse_length(std::string_view text) {
  const auto [low, high] = range_ends(text);
  const step::Range length{parse_size(low), parse_size(high)};
  if (length.low > length.high) throw UserError{"This range runs backwards. Put the smaller length first."};
  if (length.high > scenario_limit::array_length || length.high - length.low == scenario_limit::array_length) {
    throw UserError{
        "A Java array has fewer than 2G elements. Use several arrays, or long[] for eight bytes in each element."};
  }
  return length;
}

bool is_size(std::string_view text) {
  return text.find_first_of("0123456789(-+.") == (text.starts_with('_') ? 1 : 0) || text.empty();
}

std::uint64_t count_of(const Entries& step) {
  const Entry* count = step.find("count");
  return count ? count->number(0, scenario_limit::count) : 1;
}

Site array_of(ValueType element) {
  return {.kind = Site::Kind::array, .type = std::string{element.name} + "[]", .element = element};
}

Site instance_of(const Scenario& scenario, std::uint32_t class_index) {
  return {.kind = Site::Kind::instance, .type = scenario.classes[class_index].name, .class_index = class_index};
}

}  // namespace

step::SiteIndex StepReader::add_site(Site site, const Entry& verb, const step::Target& target) {
  if (scenario_.sites.size() == scenario_limit::sites) {
    refuse(verb.position, "A scenario allocates in at most {} steps. Use loops.", scenario_limit::sites);
  }
  site.line = verb.position.line;
  if (target.kind != step::Target::Kind::garbage) site.variable = spelled(scenario_, target.place);
  if (target.kind == step::Target::Kind::collection) site.variable += "[]";
  scenario_.sites.push_back(std::move(site));
  return static_cast<step::SiteIndex>(scenario_.sites.size() - 1);
}

step::Target StepReader::target(const Entries& step) {
  const Entry* as = step.find("as");
  const Entry* into = step.find("into");
  if (as && into)
    refuse(into->position, "A step has 'as' or 'into', not both. Keep 'as', and follow it with an 'add' step.");
  if (as) return {step::Target::Kind::place, names_.place(*as)};
  if (into) return {step::Target::Kind::collection, {names_.collection(into->text(), into->value->position)}};
  return {};
}

void StepReader::note_store(const step::Target& target, const Entry& verb, std::uint64_t count,
                            const Names::Value& value) {
  if (target.kind == step::Target::Kind::place)
    names_.store(target.place, verb.position, count > 0 ? value : Names::Value{});
}

Action StepReader::read_new(const Entry& verb, const Entries& step) {
  const std::string_view text = verb.text();
  const Position position = verb.value->position;
  step::New allocation{.count = count_of(step), .target = target(step)};
  Site site = array_of(byte_type);
  if (const std::size_t bracket = text.find('['); bracket != text.npos) {
    const std::string_view length = text.substr(bracket + 1, text.size() - bracket - 2);
    if (text.find(']') != text.size() - 1 || trimmed(length).empty())
      refuse(position, "An array has one length, as in \"byte[2M]\".");
    site = array_of(names_.type_named(trimmed(text.substr(0, bracket)), position));
    allocation.length = verb.parsed([&](std::string_view) { return parse_length(length); });
  } else if (is_size(text)) {
    allocation.length = verb.parsed(parse_length);
  } else {
    site = instance_of(scenario_,
                       names_.class_named(text.substr(0, text.size() - (text.ends_with("()") ? 2 : 0)), position));
  }
  const Bytes widest_element = site.element.is_reference() ? word_size : site.element.primitive_size;
  allocation.small = allocation.length.high * widest_element <= step::small_garbage_limit;
  allocation.site = add_site(std::move(site), verb, allocation.target);
  note_store(allocation.target, verb, allocation.count, {.site = allocation.site, .length = allocation.length.high});
  read_finalizer(allocation, step);
  return allocation;
}

void StepReader::read_finalizer(step::New& allocation, const Entries& step) {
  const Entry* finalize = step.find("finalize");
  const Entry* rescue = step.find("rescue");
  if (finalize ? !finalize->is_true() : !rescue) {
    if (rescue) refuse(rescue->position, "Only a finalizer can rescue an object. Write 'finalize: true'.");
    return;
  }
  const Entry& cause = finalize ? *finalize : *rescue;
  if (scenario_.sites[allocation.site].kind != Site::Kind::instance) {
    refuse(cause.position,
           "An array has no finalize method. Allocate a class, and keep the array in one of its fields.");
  }
  allocation.finalizer_site = add_site({Site::Kind::reference, "Finalizer"}, cause);
  if (!rescue) return;
  const step::Place place = names_.place(*rescue);
  if (!place.path.empty() || scenario_.variables[place.variable].per_thread) {
    refuse(rescue->value->position, "'rescue' takes a variable of the main thread, without a field or an index.");
  }
  names_.store(place, rescue->position, {});
  names_.expect_races();
  allocation.rescuer = place.variable;
  scenario_.variables[place.variable].rescues = true;
}

Action StepReader::read_tree(const Entry& verb, const Entries& step) {
  const std::uint32_t class_index = names_.class_named(verb.text(), verb.value->position);
  names_.note_tree_of(class_index);
  const std::size_t branches = scenario_.classes[class_index].references.size();
  const Entry& depth = step.require("depth", "{tree: Node, depth: 10}");
  step::Tree tree{
      .depth = static_cast<std::uint32_t>(depth.number(0, INT32_MAX)), .count = count_of(step), .target = target(step)};
  if (branches == 0 && tree.depth > 0)
    refuse(verb.value->position, "'{}' has no ref field for a child. Give it one.", verb.text());
  if (std::pow(branches, tree.depth) > scenario_limit::count) {
    refuse(depth.value->position, "No heap holds a tree of {}^{} leaves. Choose a smaller depth.", branches,
           tree.depth);
  }
  tree.site = add_site(instance_of(scenario_, class_index), verb, tree.target);
  note_store(tree.target, verb, tree.count, {.site = tree.site});
  return tree;
}

Action StepReader::read_set(const Entry& verb, const Entries& step) {
  const Entry& source = step.require("to", "{set: a.next, to: b}");
  if (source.is("null")) return read_drop(verb, step);
  const step::Target destination{step::Target::Kind::place, names_.place(verb)};
  step::Copy copy{names_.place(source), destination};
  note_store(destination, verb, 1, {});
  return copy;
}

Action StepReader::read_add(const Entry& verb, const Entries& step) {
  step.require("into", "{add: record, into: records}");
  return step::Copy{names_.place(verb), target(step)};
}

Action StepReader::read_drop(const Entry& verb, const Entries& /*step*/) {
  step::Drop drop;
  for (const Entry& element : verb.elements()) {
    if (element.text().find(',') != std::string_view::npos) {
      refuse(element.value->position, "Several places go between brackets: [{:.80}].", element.text());
    }
    drop.places.push_back(names_.place(element));
    names_.store(drop.places.back(), element.position, {.is_null = true});
  }
  return drop;
}

Action StepReader::read_list(const Entry& verb, const Entries& /*step*/) {
  const step::Target list{step::Target::Kind::place, {names_.declare_collection(verb, Variable::Kind::list)}};
  const step::NewList creation{list.place.variable, add_site({Site::Kind::list, "ArrayList"}, verb, list),
                               add_site(array_of({}), verb, list)};
  scenario_.sites.back().variable += ".elementData";
  return creation;
}

Action StepReader::read_cache(const Entry& verb, const Entries& step) {
  const Entry* evict = step.find("evict");
  const bool at_random = evict && evict->choice(std::array<std::string_view, 2>{"oldest", "random"}) == 1;
  const step::VariableIndex variable =
      names_.declare_collection(verb, at_random ? Variable::Kind::random_cache : Variable::Kind::cache);
  const std::uint64_t slots =
      step.require("slots", "{cache: sessions, slots: 1000}").number(1, scenario_limit::array_length);
  return step::NewCache{variable, add_site(array_of({}), verb, {step::Target::Kind::place, {variable}}),
                        static_cast<std::uint32_t>(slots)};
}

Action StepReader::read_clear(const Entry& verb, const Entries& /*step*/) {
  return step::Clear{names_.collection(verb.text(), verb.value->position)};
}

Action StepReader::read_reference(const Entry& verb, const Entries& step) {
  using enum step::NewReference::Strength;
  const auto strength = verb.key == "soft" ? soft : verb.key == "weak" ? weak : phantom;
  const char* type = strength == soft ? "SoftReference" : strength == weak ? "WeakReference" : "PhantomReference";
  step::NewReference reference{
      .strength = strength, .referent = names_.place(verb), .count = count_of(step), .target = target(step)};
  reference.site = add_site({Site::Kind::reference, type}, verb, reference.target);
  note_store(reference.target, verb, reference.count, {.site = reference.site});
  return reference;
}

Action StepReader::read_load_classes(const Entry& verb, const Entries& step) {
  constexpr std::uint64_t most_classes = 10'000'000;
  step::LoadClasses load{.classes = static_cast<std::uint32_t>(verb.number(0, most_classes)), .target = target(step)};
  // A class is made of one method, and a method's code is limited to 64K.
  if (const Entry* size = step.find("size")) load.class_size = size->number(1, 64 * KB);
  load.loader_site = add_site({Site::Kind::opaque, "ClassLoader"}, verb, load.target);
  load.part_site = add_site({Site::Kind::opaque, "ClassLoader data"}, verb);
  load.class_site = add_site({Site::Kind::opaque, "Class"}, verb);
  note_store(load.target, verb, 1, {.site = load.loader_site});
  return load;
}

Action StepReader::read_rate(const Entry& verb, const Entries& step) {
  constexpr step::Range usual_length{100, 400};
  const Entry* last = step.find("to");
  const Entry* size = step.find("size");
  step::Rate rate{.first_rate = verb.parsed(parse_rate),
                  .last_rate = (last ? *last : verb).parsed(parse_rate),
                  .duration = span_of(step.require("for", "{rate: 200M/s, for: 10m}, or with 'for: forever'")),
                  .length = size ? size->parsed(parse_length) : usual_length};
  if (rate.first_rate == 0 && rate.last_rate == 0)
    refuse(verb.value->position, "The rate must be above zero. For a rest, use 'sleep'.");
  if (last && rate.duration == never)
    refuse(last->position, "A rate cannot change evenly for ever. Give 'for' a time.");
  const Entry* table = step.find("lifetimes");
  rate.lifetimes =
      table ? lifetimes(*table) : std::vector<step::Rate::Lifetime>{{0, 1, add_site(array_of(byte_type), verb)}};
  rate.garbage_site = add_site(array_of(byte_type), verb);
  return rate;
}

std::vector<step::Rate::Lifetime> StepReader::lifetimes(const Entry& table) {
  if (table.value->kind != YamlNode::Kind::mapping) {
    refuse(table.position, "'lifetimes' gives each time its share, as in {{10ms: 95%, 30s: 4.9%, forever: 0.1%}}.");
  }
  std::vector<step::Rate::Lifetime> all;
  double total = 0;
  for (const Entry& entry : Entries{*table.value, Entries::Keys::names}) {
    if (all.size() == scenario_limit::lifetimes)
      refuse(entry.position, "A rate has at most {} lifetimes.", scenario_limit::lifetimes);
    const YamlNode key{YamlNode::Kind::text, entry.position, entry.key};
    const Entry time{"lifetime", entry.position, &key};
    all.push_back({time.is("forever") ? never : time.parsed(parse_duration), entry.parsed(parse_share),
                   add_site(array_of(byte_type), entry)});
    scenario_.sites.back().variable = "alive " + entry.key;
    total += all.back().share;
  }
  if (std::abs(total - 1) > 1e-9) {
    refuse(table.position, "The lifetimes add up to {:.10g}%. Change the shares so that they make 100%.", total * 100);
  }
  return all;
}

}  // namespace gcsim
