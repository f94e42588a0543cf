#pragma once

#include <string_view>
#include <vector>

#include "sim/scenario/entries.h"
#include "sim/scenario/names.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

/// Compiles the YAML of steps, and records their variables and allocation sites in the scenario.
class StepReader {
 public:
  using Action = decltype(Step::action);

  struct Verb {
    std::vector<std::string_view> keys;  ///< The verb itself, and then the keys that may go with it.
    Action (StepReader::*read)(const Entry& verb, const Entries& step);
  };
  static const std::vector<Verb>& verbs();

  StepReader(Scenario& scenario, Names& names) : scenario_{scenario}, names_{names} {}

  Steps steps(const Entry* list);

 private:
  Step step(const YamlNode& node);
  static const Verb& verb_of(const Entries& step, Position position);

  step::SiteIndex add_site(Site site, const Entry& verb, const step::Target& target = {});
  step::Target target(const Entries& step);
  void note_store(const step::Target& target, const Entry& verb, std::uint64_t count, const Names::Value& value);
  void read_finalizer(step::New& allocation, const Entries& step);
  std::vector<step::Rate::Lifetime> lifetimes(const Entry& table);

  // Objects (read_objects.cpp).
  Action read_new(const Entry& verb, const Entries& step);
  Action read_tree(const Entry& verb, const Entries& step);
  Action read_set(const Entry& verb, const Entries& step);
  Action read_add(const Entry& verb, const Entries& step);
  Action read_drop(const Entry& verb, const Entries& step);
  Action read_list(const Entry& verb, const Entries& step);
  Action read_cache(const Entry& verb, const Entries& step);
  Action read_clear(const Entry& verb, const Entries& step);
  Action read_reference(const Entry& verb, const Entries& step);
  Action read_load_classes(const Entry& verb, const Entries& step);
  Action read_rate(const Entry& verb, const Entries& step);

  // Control, time and words (step_reader.cpp).
  Action read_loop(const Entry& verb, const Entries& step);
  Action read_chance(const Entry& verb, const Entries& step);
  Action read_since_jdk(const Entry& verb, const Entries& step);
  Action read_scope(const Entry& verb, const Entries& step);
  Action read_try(const Entry& verb, const Entries& step);
  Action read_threads(const Entry& verb, const Entries& step);
  Action read_join(const Entry& verb, const Entries& step);
  Action read_wait(const Entry& verb, const Entries& step);
  Action read_gc(const Entry& verb, const Entries& step);
  Action read_say(const Entry& verb, const Entries& step);
  Action read_print(const Entry& verb, const Entries& step);
  Action read_check(const Entry& verb, const Entries& step);

  Scenario& scenario_;
  Names& names_;
};

/// A positive time, or `never` for "forever".
Nanos span_of(const Entry& entry);

}  // namespace gcsim
