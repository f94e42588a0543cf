// Loads and stores in Java. Every variable and field is an Object, so each access casts.

#include <fmt/core.h>

#include <algorithm>

#include "sim/scenario/java_steps.h"

namespace gcsim {

using step::Access;

std::string JavaSteps::draw_below(const std::string& bound) { return fmt::format("random.nextInt({})", bound); }

std::string JavaSteps::draw(const step::Range& range) {
  if (range.fixed()) return std::to_string(range.low);
  return fmt::format("{} + {}", range.low, draw_below(std::to_string(range.high - range.low + 1)));
}

std::string JavaSteps::as_list(step::VariableIndex variable) const {
  return fmt::format("((java.util.ArrayList<Object>) {})", names_.variable(variable));
}

std::string JavaSteps::field_of(const std::string& object, std::uint32_t field, std::uint32_t class_index) const {
  return fmt::format("(({}) {}).{}", names_.type(class_index), object, JavaNames::field(scenario_.field_names[field]));
}

/// A field that several classes have is reached through a getter and a setter of this name.
std::string JavaSteps::accessor(std::uint32_t field) {
  std::string name = "field_" + JavaNames::field(scenario_.field_names[field]);
  if (!methods_.insert(name).second) return name;
  JavaLines getter;
  JavaLines setter;
  for (const std::uint32_t type : classes_with_field_[field]) {
    const std::string test =
        type == classes_with_field_[field].back() ? "" : fmt::format("if (o instanceof {}) ", names_.type(type));
    getter.push_back(fmt::format("{}return {};", test, field_of("o", field, type)));
    setter.push_back(fmt::format("{}{{ {} = value; return; }}", test, field_of("o", field, type)));
  }
  members_ += java_block(fmt::format("static Object {}(Object o)", name), getter);
  members_ += java_block(fmt::format("static void {}(Object o, Object value)", name), setter);
  return name;
}

std::string JavaSteps::load(const step::Place& place, std::size_t accesses) {
  if (accesses == 0) return names_.variable(place.variable);
  const std::string object = load(place, accesses - 1);
  const auto [kind, index] = place.path[accesses - 1];
  if (kind == Access::Kind::field) {
    const auto& owners = classes_with_field_[index];
    return owners.size() == 1 ? field_of(object, index, owners[0]) : fmt::format("{}({})", accessor(index), object);
  }
  if (accesses == 1 && scenario_.variables[place.variable].kind == Variable::Kind::list) {
    const std::string list = as_list(place.variable);
    return fmt::format("{}.get({})", list,
                       kind == Access::Kind::element ? std::to_string(index) : draw_below(list + ".size()"));
  }
  if (kind == Access::Kind::element) return fmt::format("((Object[]) {})[{}]", object, index);
  helpers_.insert("pick");
  return fmt::format("pick({}, random)", object);
}

JavaLines JavaSteps::store(const step::Place& place, const std::string& value) {
  if (place.path.empty()) return {fmt::format("{} = {};", load(place), value)};
  const std::string object = load(place, place.path.size() - 1);
  const auto [kind, index] = place.path.back();
  if (kind == Access::Kind::field && classes_with_field_[index].size() > 1) {
    return {fmt::format("{}({}, {});", accessor(index), object, value)};
  }
  if (kind != Access::Kind::field && place.path.size() == 1 &&
      scenario_.variables[place.variable].kind == Variable::Kind::list) {
    const std::string list = as_list(place.variable);
    return {fmt::format("{}.set({}, {});", list,
                        kind == Access::Kind::element ? std::to_string(index) : draw_below(list + ".size()"), value)};
  }
  if (kind != Access::Kind::random_element) return {fmt::format("{} = {};", load(place), value)};
  // The array's own place may draw too, so it is evaluated once.
  return {fmt::format("{{ Object[] slots = (Object[]) {}; slots[{}] = {}; slots = null; }}", object,
                      draw_below("slots.length"), value)};
}

JavaLines JavaSteps::add(step::VariableIndex collection, const std::string& value) {
  const std::string& name = names_.variable(collection);
  switch (scenario_.variables[collection].kind) {
    case Variable::Kind::random_cache: return store({collection, {{Access::Kind::random_element}}}, value);
    case Variable::Kind::cache:
      return {fmt::format("((Object[]) {0})[next_{0}] = {1};", name, value),
              fmt::format("if (++next_{0} == ((Object[]) {0}).length) next_{0} = 0;", name)};
    default: return {fmt::format("{}.add({});", as_list(collection), value)};
  }
}

JavaLines JavaSteps::deliver(const step::Target& target, const std::string& value, bool small) {
  if (target.kind == step::Target::Kind::place) return store(target.place, value);
  if (target.kind == step::Target::Kind::garbage) {
    return {small ? fmt::format("sink = {};", value) : fmt::format("largeSink = {}; largeSink = null;", value)};
  }
  const step::VariableIndex collection = target.place.variable;
  if (!traits_.threads || scenario_.variables[collection].per_thread) return add(collection, value);
  return java_block(fmt::format("synchronized ({})", names_.variable(collection)), add(collection, value));
}

JavaLines JavaSteps::declaration(step::VariableIndex variable) const {
  const std::string& name = names_.variable(variable);
  JavaLines lines{fmt::format("Object {} = null;", name)};
  if (scenario_.variables[variable].kind == Variable::Kind::cache)
    lines.push_back(fmt::format("int next_{} = 0;", name));
  return lines;
}

JavaLines JavaSteps::nulled(const std::vector<step::VariableIndex>& variables) const {
  JavaLines lines;
  for (const step::VariableIndex variable : variables) lines.push_back(names_.variable(variable) + " = null;");
  return lines;
}

}  // namespace gcsim
