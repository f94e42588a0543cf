#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/scenario/entries.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

/// Resolves the names of classes, fields and variables while a scenario is read. Along a straight run of steps it
/// also knows what each variable holds, so that many a store through null is refused before the run.
class Names {
 public:
  explicit Names(Scenario& scenario) : scenario_{scenario} {}

  void declare_classes(const Entry& classes);
  std::uint32_t class_named(std::string_view name, Position position);
  /// A primitive, `ref`, `Object` or a class.
  ValueType type_named(std::string_view name, Position position) const;

  void note_tree_of(std::uint32_t class_index) { tree_classes_.insert(class_index); }

  step::Place place(const Entry& entry);
  /// As `place`, but the variable may also be one that has ended with its scope.
  step::Place checked_place(const Entry& entry);

  /// What a step stores. Without a site, nothing is known of it.
  struct Value {
    bool is_null = false;
    std::optional<step::SiteIndex> site;
    std::uint64_t length = UINT64_MAX;
  };
  void store(const step::Place& place, Position position, const Value& value);
  step::VariableIndex declare_collection(const Entry& name, Variable::Kind kind);
  /// A variable that some step must declare as a list or a cache.
  step::VariableIndex collection(std::string_view name, Position position);

  /// Steps may be skipped or repeated from here on.
  void forget_values() { ++run_; }
  /// Another thread may change any variable from here on.
  void expect_races() { racing_ = true; }

  void open_scope(bool of_thread);
  /// Returns the variables that end here.
  std::vector<step::VariableIndex> close_scope();
  bool in_thread() const { return thread_scope_.has_value(); }

  /// Refuses variables that no step ever sets, and takes the slots from fields that no step uses.
  void finish();

 private:
  struct Usage {
    Position first_mention;
    std::optional<Position> as_collection;
    std::optional<Position> as_object;
    Value value;
    std::uint64_t run = 0;  ///< `value` holds while this equals `run_`.
  };

  void declare_fields(ScenarioClass& type, const Entry& fields);
  step::VariableIndex variable(std::string_view name, Position position);
  std::vector<step::Access> path(std::string_view text, Position position);
  void check_access(const step::Place& place, Position position) const;
  [[noreturn]] void refuse_unset(step::VariableIndex index) const;

  using Index = std::map<std::string, std::uint32_t, std::less<>>;
  Scenario& scenario_;
  Index classes_;
  Index fields_;
  Index visible_;
  Index ended_;
  std::set<std::uint32_t> tree_classes_;
  std::vector<Usage> usages_;
  std::vector<std::vector<step::VariableIndex>> scopes_;
  std::optional<std::size_t> thread_scope_;
  std::uint64_t run_ = 1;
  bool racing_ = false;
};

}  // namespace gcsim
