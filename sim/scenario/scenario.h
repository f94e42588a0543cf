#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/steps.h"

namespace gcsim {

/// What a field or an array's element holds.
struct ValueType {
  std::string_view name = "Object";  ///< As Java spells it.
  std::uint8_t primitive_size = 0;   ///< 0 for a reference.

  bool is_reference() const { return primitive_size == 0; }
};

struct ScenarioClass {
  struct Field {
    std::string name;
    ValueType type;
  };
  std::string name;
  std::vector<Field> fields;
  /// For each slot of an object's record, its field's index in `Scenario::field_names`. A field that stays null because
  /// no step uses it has no slot.
  std::vector<std::uint32_t> references;
};

struct Variable {
  enum class Kind : std::uint8_t { object, list, cache, random_cache };
  std::string name;
  Kind kind = Kind::object;
  bool per_thread = false;
  bool rescues = false;  ///< A finalizer stores its object here.
  bool checked = false;  ///< A `check` asks about it, perhaps after it was dropped.
};

/// A place in the program where objects are born. Each object remembers its site.
struct Site {
  enum class Kind : std::uint8_t { instance, array, list, reference, opaque };
  Kind kind = Kind::opaque;
  std::string type;      ///< "Node", "byte[]", "ArrayList".
  std::string variable;  ///< Where the object is stored first, as in "holder.payload"; empty for garbage.
  std::uint32_t line = 0;
  std::uint32_t class_index = 0;  ///< Of an instance.
  ValueType element;              ///< Of an array.
};

/// A checked program. It depends on no JDK or object layout and a run never changes it, so parallel runs share one.
struct Scenario {
  std::string name;    ///< The file's path, the built-in's name or "<stdin>", for messages.
  std::string path;    ///< The file that it was read from, if any.
  std::string source;  ///< UTF-8 with "\n" line ends.
  Prose title;
  Prose about;
  std::optional<int> jdk;
  std::string collector;  ///< As `--collector` names it, or empty.
  Position collector_position;
  std::string flags;  ///< As typed.
  Position flags_position;
  std::int64_t seed = 0;
  std::vector<ScenarioClass> classes;
  std::vector<std::string> field_names;  ///< Of the classes' reference fields, each name once.
  std::vector<bool> field_is_used;       ///< By the same index: some place goes through it.
  std::vector<Variable> variables;       ///< In the order of first mention.
  std::vector<Site> sites;
  Steps steps;
};

/// Reads a file, standard input ("-") or a built-in scenario. A fault is a `UserError` with line, column and a fix.
Scenario load_scenario(std::string_view file_or_builtin);

/// `name` stands before the line and column in messages.
Scenario parse_scenario(std::string_view text, std::string name);

/// "file:line:column: message", and under it the line of source with a caret.
std::string message_at(const Scenario& scenario, Position position, std::string_view message);

/// The Java program keeps its variables alive by storing each in one field at its end, and this one stays there.
std::optional<step::VariableIndex> last_variable_of_main(const Scenario& scenario);

/// A place as a scenario spells it: "record.table[3]".
std::string spelled(const Scenario& scenario, const step::Place& place);

/// `scenarios/course/03-ages.yaml` has the name "ages" and the group "course".
struct BuiltinScenario {
  std::string_view name;
  std::string_view group;
  std::string_view text;
};

/// In the order of their paths, which is the teaching order within a group.
std::vector<BuiltinScenario> builtin_scenarios();

}  // namespace gcsim
