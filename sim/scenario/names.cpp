#include "sim/scenario/names.h"

#include <algorithm>
#include <array>

#include "sim/base/characters.h"
#include "sim/base/spelling.h"
#include "sim/scenario/limits.h"
#include "sim/scenario/quantity.h"

namespace gcsim {
namespace {

constexpr std::array<ValueType, 9> value_types{{{"Object", 0},
                                                {"boolean", 1},
                                                {"byte", 1},
                                                {"char", 2},
                                                {"short", 2},
                                                {"int", 4},
                                                {"float", 4},
                                                {"long", 8},
                                                {"double", 8}}};

template <class Index>
std::vector<std::string_view> keys_of(const Index& index) {
  std::vector<std::string_view> keys;
  for (const auto& entry : index) keys.push_back(entry.first);
  return keys;
}

void check_name(std::string_view name, Position position) {
  constexpr std::size_t longest = 200;
  const auto begins_name = [](char c) { return is_letter(c) || c == '_' || c == '$' || (c & 0x80) != 0; };
  const auto continues_name = [&](char c) { return begins_name(c) || is_digit(c) || c == '-'; };
  if (name.empty() || name.size() > longest || name == "null" || !begins_name(name[0]) ||
      !std::ranges::all_of(name, continues_name)) {
    refuse(position, "'{:.60}' cannot be a name. Begin with a letter and use up to {} letters, digits and '_'.", name,
           longest);
  }
}

std::string_view variable_part(std::string_view place) { return place.substr(0, place.find_first_of(".[")); }

}  // namespace

void Names::declare_classes(const Entry& classes) {
  if (classes.is_empty()) return;
  if (classes.value->kind != YamlNode::Kind::mapping) {
    refuse(classes.value->position, "'classes' gives each name its fields, as in Node: {{next: ref, value: int}}.");
  }
  const Entries declared{*classes.value, Entries::Keys::names};
  for (const Entry& entry : declared) {
    check_name(entry.key, entry.position);
    if (std::ranges::count(value_types, entry.key, &ValueType::name) > 0 || entry.key == "ref") {
      refuse(entry.position, "'{}' is a type already. Give the class another name.", entry.key);
    }
    classes_.emplace(entry.key, scenario_.classes.size());
    scenario_.classes.push_back({entry.key});
  }
  for (const Entry& entry : declared) declare_fields(scenario_.classes[classes_.at(entry.key)], entry);
  scenario_.field_is_used.resize(scenario_.field_names.size());
}

void Names::declare_fields(ScenarioClass& type, const Entry& fields) {
  if (!fields.is_empty() && fields.value->kind != YamlNode::Kind::mapping) {
    refuse(fields.value->position, "Give the fields with their types, as in {}: {{next: ref, value: int}}.", type.name);
  }
  for (const Entry& field : Entries{*fields.value, Entries::Keys::names}) {
    check_name(field.key, field.position);
    if (type.fields.size() == scenario_limit::fields)
      refuse(field.position, "A class has at most {} fields.", scenario_limit::fields);
    type.fields.push_back({field.key, type_named(field.text(), field.value->position)});
    if (!type.fields.back().type.is_reference()) continue;
    const auto [known, fresh] = fields_.emplace(field.key, scenario_.field_names.size());
    if (fresh) scenario_.field_names.push_back(field.key);
    type.references.push_back(known->second);
  }
}

std::uint32_t Names::class_named(std::string_view name, Position position) {
  if (const auto found = classes_.find(name); found != classes_.end()) return found->second;
  if (!type_named(name, position).is_reference())
    refuse(position, "'{0}' is not a class. For an array, write \"{0}[16]\".", name);
  const auto [object, fresh] = classes_.emplace("Object", scenario_.classes.size());
  if (fresh) scenario_.classes.push_back({"Object"});
  return object->second;
}

ValueType Names::type_named(std::string_view name, Position position) const {
  const std::string word = lower_case(name);
  if (word == "ref" || classes_.contains(name)) return {};
  std::vector<std::string_view> known = keys_of(classes_);
  known.emplace_back("ref");
  for (const ValueType& type : value_types) {
    if (lower_case(type.name) == word) return type;
    known.push_back(type.name);
  }
  const std::string suggestion = did_you_mean(name, known);
  refuse(position, "The type '{:.60}' is unknown.{}", name,
         suggestion.empty() ? " Declare it under 'classes', or use ref or a Java primitive." : suggestion);
}

step::VariableIndex Names::variable(std::string_view name, Position position) {
  if (const auto found = visible_.find(name); found != visible_.end()) return found->second;
  check_name(name, position);
  const auto index = static_cast<step::VariableIndex>(scenario_.variables.size());
  scenario_.variables.push_back({.name = std::string{name}, .per_thread = in_thread()});
  usages_.push_back({position});
  visible_.emplace(name, index);
  if (!scopes_.empty()) scopes_.back().push_back(index);
  return index;
}

std::vector<step::Access> Names::path(std::string_view text, Position position) {
  using Kind = step::Access::Kind;
  std::vector<step::Access> accesses;
  for (; !text.empty(); text = trimmed(text)) {
    if (accesses.size() == scenario_limit::path_length)
      refuse(position, "A place has at most {} parts.", scenario_limit::path_length);
    if (text[0] == '.') {
      const std::string_view name = variable_part(text.substr(1));
      const auto field = fields_.find(trimmed(name));
      if (field == fields_.end()) {
        const std::string suggestion = did_you_mean(name, keys_of(fields_));
        refuse(position, "No class has a ref field '{:.60}'.{}", name,
               suggestion.empty() ? " Declare it under 'classes'." : suggestion);
      }
      accesses.push_back({Kind::field, field->second});
      scenario_.field_is_used[field->second] = true;
      text.remove_prefix(1 + name.size());
      continue;
    }
    const std::size_t end = text.find(']');
    if (text[0] != '[' || end == text.npos)
      refuse(position, "A place is a variable and then any of .field, [3] and [random].");
    const YamlNode inside{YamlNode::Kind::text, position, std::string{text.substr(1, end - 1)}};
    const Entry index{"index", position, &inside};
    accesses.push_back(index.is("random") ? step::Access{Kind::random_element}
                                          : step::Access{Kind::element, static_cast<std::uint32_t>(index.number(
                                                                            0, scenario_limit::array_length))});
    text.remove_prefix(end + 1);
  }
  return accesses;
}

step::Place Names::place(const Entry& entry) {
  const std::string_view text = entry.text();
  const std::string_view name = variable_part(text);
  const Position position = entry.value->position;
  step::Place result{variable(trimmed(name), position), path(text.substr(name.size()), position)};
  check_access(result, position);
  return result;
}

step::Place Names::checked_place(const Entry& entry) {
  const auto ended = ended_.find(entry.text());
  const bool has_ended =
      ended != ended_.end() && !visible_.contains(entry.text()) && !scenario_.variables[ended->second].per_thread;
  step::Place result = has_ended ? step::Place{ended->second} : place(entry);
  if (result.path.empty()) scenario_.variables[result.variable].checked = true;
  return result;
}

void Names::check_access(const step::Place& place, Position position) const {
  const Usage& usage = usages_[place.variable];
  if (place.path.empty() || usage.run != run_ || racing_) return;
  const std::string& name = scenario_.variables[place.variable].name;
  if (usage.value.is_null) refuse(position, "'{0}' is null here. Give it an object first, with 'as: {0}'.", name);
  if (!usage.value.site) return;
  const Site& site = scenario_.sites[*usage.value.site];
  const step::Access first = place.path.front();
  if (first.kind == step::Access::Kind::field) {
    if (site.kind == Site::Kind::instance &&
        std::ranges::count(scenario_.classes[site.class_index].references, first.index) > 0)
      return;
    refuse(position, "'{}' holds a {} from line {}, which has no ref field '{}'. Use a class that has one.", name,
           site.type, site.line, scenario_.field_names[first.index]);
  }
  if (site.kind != Site::Kind::array || !site.element.is_reference()) {
    refuse(position, "'{}' holds a {} from line {}, which has no slots for references. Use \"Object[N]\".", name,
           site.type, site.line);
  }
  if (first.index >= usage.value.length) {
    refuse(position, "'{}' has {} slots, counted from 0. Use a smaller index or a longer array.", name,
           usage.value.length);
  }
}

void Names::store(const step::Place& place, Position position, const Value& value) {
  if (!place.path.empty()) return;
  Usage& usage = usages_[place.variable];
  if (!value.is_null && !usage.as_object) usage.as_object = position;
  usage.value = value;
  usage.run = run_;
}

step::VariableIndex Names::declare_collection(const Entry& name, Variable::Kind kind) {
  const step::VariableIndex index = collection(name.text(), name.value->position);
  Variable& declared = scenario_.variables[index];
  if (declared.kind != Variable::Kind::object && declared.kind != kind) {
    refuse(name.value->position, "'{}' is another kind of list or cache already. Choose a new name.", declared.name);
  }
  declared.kind = kind;
  usages_[index].run = 0;
  return index;
}

step::VariableIndex Names::collection(std::string_view name, Position position) {
  const step::VariableIndex index = variable(name, position);
  if (!usages_[index].as_collection) usages_[index].as_collection = position;
  return index;
}

void Names::open_scope(bool of_thread) {
  if (of_thread) thread_scope_ = scopes_.size();
  scopes_.emplace_back();
}

std::vector<step::VariableIndex> Names::close_scope() {
  std::vector<step::VariableIndex> ending = std::move(scopes_.back());
  scopes_.pop_back();
  if (thread_scope_ == scopes_.size()) thread_scope_.reset();
  for (const step::VariableIndex index : ending) {
    visible_.erase(scenario_.variables[index].name);
    ended_[scenario_.variables[index].name] = index;
  }
  return ending;
}

void Names::finish() {
  for (std::uint32_t type = 0; type < scenario_.classes.size(); ++type) {
    if (tree_classes_.contains(type)) continue;
    std::erase_if(scenario_.classes[type].references,
                  [&](std::uint32_t field) { return !scenario_.field_is_used[field]; });
  }
  for (step::VariableIndex index = 0; index < usages_.size(); ++index) {
    const Usage& usage = usages_[index];
    const Variable& variable = scenario_.variables[index];
    if (variable.kind != Variable::Kind::object) {
      if (usage.as_object)
        refuse(*usage.as_object, "'{0}' is a list or a cache. Use 'into: {0}', or another name.", variable.name);
    } else if (!usage.as_object) {
      refuse_unset(index);
    } else if (usage.as_collection) {
      refuse(*usage.as_collection,
             "'{}' is not a list or a cache. Make one with 'list' or 'cache', under another name.", variable.name);
    }
  }
}

void Names::refuse_unset(step::VariableIndex index) const {
  const std::string& name = scenario_.variables[index].name;
  const Usage& usage = usages_[index];
  std::vector<std::string_view> set;
  for (step::VariableIndex other = 0; other < usages_.size(); ++other) {
    const Variable& variable = scenario_.variables[other];
    if (usages_[other].as_object || variable.kind != Variable::Kind::object) set.push_back(variable.name);
  }
  if (std::ranges::count(set, name) > 0) {
    refuse(usage.first_mention,
           "'{0}' is set only inside a scope or a thread, and ends there. To share it, write 'drop: {0}' before that.",
           name);
  }
  std::string fix = did_you_mean(name, set);
  if (fix.empty()) fix = fmt::format(" Create it first, with '{}: {}'.", usage.as_collection ? "list" : "as", name);
  refuse(usage.first_mention, "No step sets the variable '{}'.{}", name, fix);
}

}  // namespace gcsim
